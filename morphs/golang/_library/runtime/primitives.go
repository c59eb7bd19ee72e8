// Package runtime takes the place of Go's own in programs that morphc builds.
// It keeps gc's data layouts, so the rest of the standard library is used unchanged.
//
// Goroutines share one thread and are never interrupted, so nothing here takes a lock.
//
// Lowering calls unexported functions of this package by name. A go:linkname here
// supplies a function of another package, or replaces one that has a body.
// The other directives are:
//
//	//morphc:native SYMBOL [EFFECT...]   a C function; without effects it may do anything
//	//morphc:cold                        seldom called, and kept out of line
//	//morphc:noreturn                    cold, and ends only by panicking or exiting
package runtime

import (
	"internal/abi"
	"unsafe"
)

// Lowering expands these in place.

func allocate(size uintptr) unsafe.Pointer
func allocateNoScan(size uintptr) unsafe.Pointer
func memmove(to, from unsafe.Pointer, size uintptr)
func memclr(p unsafe.Pointer, size uintptr)
func unwind()

// runProgram initializes the packages and calls main.main. Lowering writes its body.
func runProgram()

// Lowering fills these in.
var (
	// nameData holds every encoded abi.Name; an abi.NameOff counts from it.
	nameData []byte
	// An abi.TypeOff and an abi.TextOff index these. Element 0 stands for none.
	typeTable []*abi.Type
	textTable []unsafe.Pointer

	// describeInexact is inexactText, if the program can panic with a float or complex number.
	describeInexact func(abi.Kind, unsafe.Pointer) string

	buildVersion, buildRoot, defaultGODEBUG string
)

// zerobase is the address of every object that has no size.
var zerobase uintptr

// zeroVal is what a map gives for a key that it lacks.
var zeroVal [abi.ZeroValSize]byte

//morphc:native memcmp reads
func memcmp(a, b unsafe.Pointer, size uintptr) int32

//morphc:native memchr reads
func memchr(p unsafe.Pointer, c int32, size uintptr) unsafe.Pointer

//morphc:native morph_exit
//morphc:noreturn
func exit(status int32)

//morphc:native morph_go_syscall
func systemCall(number, a1, a2, a3, a4, a5, a6 uintptr) int

//morphc:native morph_go_clock io
func clock(id int32) int64

// The clocks of Linux.
const (
	clockRealtime  = 0
	clockMonotonic = 1
)

func nanotime() int64 { return clock(clockMonotonic) }

// The layouts of the language's own values.
type (
	eface struct {
		typ  *abi.Type
		data unsafe.Pointer
	}
	iface struct {
		tab  *abi.ITab
		data unsafe.Pointer
	}
	slice struct {
		data     unsafe.Pointer
		len, cap int
	}
)

func efaceOf(v *any) *eface { return (*eface)(unsafe.Pointer(v)) }

func stringData(s string) unsafe.Pointer { return unsafe.Pointer(unsafe.StringData(s)) }

func sliceData(b []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(b)) }

// stringAt and bytesAt are unsafe.String and unsafe.Slice without their checks.

func stringAt(p unsafe.Pointer, n int) string {
	return *(*string)(unsafe.Pointer(&slice{data: p, len: n}))
}

func bytesAt(p unsafe.Pointer, n, capacity int) []byte {
	return *(*[]byte)(unsafe.Pointer(&slice{p, n, capacity}))
}
