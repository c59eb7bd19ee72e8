package runtime

import (
	"internal/goarch"
	"internal/goos"
)

// The platform. Compiler is gc because sizes, layouts and build constraints are gc's.
const (
	GOOS     string = goos.GOOS
	GOARCH   string = goarch.GOARCH
	Compiler        = "gc"
)

// Version returns the version of the Go installation that the program was built from.
func Version() string { return buildVersion }

// GOROOT returns the folder of that installation.
func GOROOT() string { return buildRoot }

// NumCPU is 1, since goroutines share one thread.
func NumCPU() int { return 1 }

var maxProcs = 1

// GOMAXPROCS remembers its setting, which has no effect.
func GOMAXPROCS(n int) int {
	previous := maxProcs
	if n > 0 {
		maxProcs = n
	}
	return previous
}

func SetDefaultGOMAXPROCS() { maxProcs = 1 }
func NumGoroutine() int     { return goroutinesAlive }
func NumCgoCall() int64     { return 0 }
func LockOSThread()         {}
func UnlockOSThread()       {}
func Breakpoint()           { fatal("breakpoint") }

// KeepAlive keeps an object from being collected while, say, only a uintptr refers to it.
func KeepAlive(x any) { keep(efaceOf(&x).data) }

// Nothing is finalized, and nothing moves.

func SetFinalizer(_, _ any) {}

type Cleanup struct{}

func AddCleanup[T, S any](*T, func(S), S) Cleanup { return Cleanup{} }
func (Cleanup) Stop()                             {}

type Pinner struct{ pinned []any }

func (p *Pinner) Pin(object any) { p.pinned = append(p.pinned, object) }

func (p *Pinner) Unpin() {
	KeepAlive(p.pinned)
	p.pinned = nil
}

// The stack cannot be inspected: it has no frames.

type Frames struct{}

type Frame struct {
	PC       uintptr
	Func     *Func
	Function string
	File     string
	Line     int
	Entry    uintptr
}

type Func struct{}

func Caller(int) (pc uintptr, file string, line int, ok bool) { return 0, "", 0, false }
func Callers(int, []uintptr) int                              { return 0 }
func CallersFrames([]uintptr) *Frames                         { return new(Frames) }
func (*Frames) Next() (frame Frame, more bool)                { return Frame{}, false }
func FuncForPC(uintptr) *Func                                 { return nil }
func (*Func) Name() string                                    { return "" }
func (*Func) Entry() uintptr                                  { return 0 }
func (*Func) FileLine(uintptr) (file string, line int)        { return "", 0 }

// Stack writes the heading of the current goroutine's trace.
func Stack(buffer []byte, _ bool) int {
	return copy(buffer, "goroutine "+intText(int64(current.id))+" [running]:\n")
}

// Profiles are empty.

var MemProfileRate = 512 * 1024

type StackRecord struct{ Stack0 [32]uintptr }

type MemProfileRecord struct {
	AllocBytes, FreeBytes     int64
	AllocObjects, FreeObjects int64
	Stack0                    [32]uintptr
}

type BlockProfileRecord struct {
	Count, Cycles int64
	StackRecord
}

func (*StackRecord) Stack() []uintptr           { return nil }
func (*MemProfileRecord) Stack() []uintptr      { return nil }
func (r *MemProfileRecord) InUseBytes() int64   { return r.AllocBytes - r.FreeBytes }
func (r *MemProfileRecord) InUseObjects() int64 { return r.AllocObjects - r.FreeObjects }

func MemProfile([]MemProfileRecord, bool) (n int, ok bool) { return 0, true }
func BlockProfile([]BlockProfileRecord) (n int, ok bool)   { return 0, true }
func MutexProfile([]BlockProfileRecord) (n int, ok bool)   { return 0, true }
func GoroutineProfile([]StackRecord) (n int, ok bool)      { return 0, true }
func ThreadCreateProfile([]StackRecord) (n int, ok bool)   { return 0, true }
func SetBlockProfileRate(int)                              {}
func SetCPUProfileRate(int)                                {}
func SetMutexProfileFraction(int) int                      { return 0 }
