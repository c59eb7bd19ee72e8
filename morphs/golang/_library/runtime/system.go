package runtime

import "unsafe"

// System calls of linux/amd64.
const (
	sysWrite     = 1
	sysNanosleep = 35
	sysFcntl     = 72
	sysGetrandom = 318
)

// errno returns the error in the result of a system call, or 0.
func errno(result int) uintptr {
	const lastErrno = 4095
	if result < 0 && result >= -lastErrno {
		return uintptr(-result)
	}
	return 0
}

//go:linkname syscall6 internal/runtime/syscall/linux.Syscall6
func syscall6(number, a1, a2, a3, a4, a5, a6 uintptr) (r1, r2, err uintptr) {
	result := systemCall(number, a1, a2, a3, a4, a5, a6)
	if err = errno(result); err != 0 {
		result = -1
	}
	return uintptr(result), 0, err
}

//go:linkname syscallNoError syscall.rawSyscallNoError
func syscallNoError(number, a1, a2, a3 uintptr) (r1, r2 uintptr) {
	return uintptr(systemCall(number, a1, a2, a3, 0, 0, 0)), 0
}

func entersyscall() {}
func exitsyscall()  { poll() }

func write(fd uintptr, p unsafe.Pointer, n int32) int32 {
	return int32(systemCall(sysWrite, fd, uintptr(p), uintptr(n), 0, 0, 0))
}

func fcntl(fd, command, arg int32) (result, err int32) {
	r, _, e := syscall6(sysFcntl, uintptr(fd), uintptr(command), uintptr(arg), 0, 0, 0)
	return int32(r), int32(e)
}

// vgetrandom is unsupported, so its callers make the system call.
func vgetrandom([]byte, uint32) (n int, supported bool) { return -1, false }

//go:linkname timeOfDay syscall.gettimeofday
func timeOfDay(t *struct{ seconds, microseconds int64 }) uintptr {
	wall := clock(clockRealtime)
	t.seconds, t.microseconds = wall/1e9, wall%1e9/1e3
	return 0
}

//go:linkname pageSize syscall.Getpagesize
func pageSize() int { return 4096 }

//go:linkname exitProcess syscall.Exit
func exitProcess(status int) { exit(int32(status)) }

//go:linkname beforeExit os.runtime_beforeExit
func beforeExit(int) {}

//morphc:native morph_go_broken_pipe
func dieOfBrokenPipe()

//go:linkname brokenPipe os.sigpipe
func brokenPipe() { dieOfBrokenPipe() }

// openPoll refuses every descriptor, so files use blocking calls.
//
//go:linkname openPoll internal/poll.runtime_pollOpen
func openPoll(uintptr) (context uintptr, err int) {
	const notPermitted = 1
	return 0, notPermitted
}

// checkClonePidfd makes package os know processes by number. Its own check would start one.
//
//go:linkname checkClonePidfd os.checkClonePidfd
func checkClonePidfd() error { return plainError("a program cannot start another") }

// nativeArgument returns nil past the last. Argument 0 is the program's name.
//
//morphc:native morph_go_argument reads
func nativeArgument(i int) unsafe.Pointer

//morphc:native morph_go_environment reads
func nativeEnvironment(i int) unsafe.Pointer

//morphc:native morph_c_length reads
func cLength(p unsafe.Pointer) int

//morphc:cold
func cStrings(element func(int) unsafe.Pointer) (list []string) {
	for i := 0; element(i) != nil; i++ {
		list = append(list, stringAt(element(i), cLength(element(i))))
	}
	return list[:len(list):len(list)]
}

//go:linkname arguments os.runtime_args
func arguments() []string { return cStrings(func(i int) unsafe.Pointer { return nativeArgument(i) }) }

//go:linkname environment syscall.runtime_envs
func environment() []string {
	return cStrings(func(i int) unsafe.Pointer { return nativeEnvironment(i) })
}

// Package syscall keeps the environment. Only GODEBUG matters here.

var (
	godebug    string
	godebugSet bool
)

//go:linkname noteSetenv syscall.runtimeSetenv
func noteSetenv(name, value string) {
	if name == "GODEBUG" {
		godebug, godebugSet = value, true
	}
}

//go:linkname noteUnsetenv syscall.runtimeUnsetenv
func noteUnsetenv(name string) { noteSetenv(name, "") }

//go:linkname noteClearenv syscall.runtimeClearenv
func noteClearenv(map[string]int) { noteUnsetenv("GODEBUG") }

//morphc:native getenv reads
func nativeGetenv(name unsafe.Pointer) unsafe.Pointer

// debugSetting returns the last value that GODEBUG, or else the main module, gives to a setting.
//
//morphc:cold
func debugSetting(name string) (value string) {
	if p := nativeGetenv(stringData("GODEBUG\x00")); p != nil && !godebugSet {
		godebug, godebugSet = stringAt(p, cLength(p)), true
	}
	for rest := defaultGODEBUG + "," + godebug + ","; rest != ""; {
		item := rest[:indexByteInString(rest, ',')]
		rest = rest[len(item)+1:]
		if n := len(name); len(item) > n && item[n] == '=' && item[:n] == name {
			value = item[n+1:]
		}
	}
	return value
}

// godebugSetting is the start of internal/godebug's Setting. Answering it here spares
// each program that package's concurrent map and its bisection of call stacks.
type godebugSetting struct{ name string }

//go:linkname settingValue internal/godebug.(*Setting).Value
func settingValue(s *godebugSetting) string {
	if s.name != "" && s.name[0] == '#' {
		return debugSetting(s.name[1:])
	}
	return debugSetting(s.name)
}

//go:linkname countSetting internal/godebug.(*Setting).IncNonDefault
func countSetting(*godebugSetting) {}

//go:linkname ignoreUpdates internal/godebug.setUpdate
//go:linkname ignoreUpdates internal/godebug.setNewIncNonDefault
func ignoreUpdates(unsafe.Pointer) {}

// fipsIndicator records whether the cryptography used so far is approved.
var fipsIndicator uint8

//go:linkname getIndicator crypto/internal/fips140.getIndicator
func getIndicator() uint8 { return fipsIndicator }

//go:linkname setIndicator crypto/internal/fips140.setIndicator
func setIndicator(indicator uint8) { fipsIndicator = indicator }
