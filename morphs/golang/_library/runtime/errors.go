package runtime

import "internal/abi"

// Error is the type of the panics that the language itself raises.
type Error interface {
	error
	RuntimeError()
}

// The names of these types are gc's, since programs can print them.
type (
	errorString string
	plainError  string // an errorString without its prefix
)

func (e errorString) Error() string { return "runtime error: " + string(e) }
func (errorString) RuntimeError()   {}
func (e plainError) Error() string  { return string(e) }
func (plainError) RuntimeError()    {}

// math/bits and the map code refer to these.
var (
	divideError   error = errorString("integer divide by zero")
	overflowError error = errorString("integer overflow")
	//go:linkname nilMapError internal/runtime/maps.errNilAssign
	nilMapError error = plainError("assignment to entry in nil map")
)

//morphc:noreturn
func panicError(text string) { panic(errorString(text)) }

//morphc:noreturn
func panicPlain(text string) { panic(plainError(text)) }

//morphc:noreturn
func panicNil() { panicError("invalid memory address or nil pointer dereference") }

//morphc:noreturn
func panicDivide() { panic(divideError) }

//morphc:noreturn
func panicShift() { panicError("negative shift amount") }

//morphc:noreturn
func panicMakeSlice(length, limit int) {
	if uint(length) > uint(limit) {
		panicError("makeslice: len out of range")
	}
	panicError("makeslice: cap out of range")
}

// panicIterator explains a call of a finished loop body, from go/ssa's state of the loop.
//
//morphc:noreturn
func panicIterator(state int) {
	const running, done = -1, -2
	switch state {
	case running:
		panicError("range function continued iteration after loop body panic")
	case done:
		panicError("range function continued iteration after whole loop exit")
	}
	panicError("range function continued iteration after function for loop body returned false")
}

//morphc:noreturn
func panicIteratorRecovered() {
	panicError("range function recovered a loop body panic and did not resume panicking")
}

// boundsError is an index or a slice bound x that does not fit y.
type boundsError struct {
	x      int64
	y      int
	signed bool
	code   abi.BoundsErrorCode
}

//morphc:noreturn
func panicBounds(x int64, y int, code abi.BoundsErrorCode, signed bool) {
	panic(boundsError{x, y, signed, code})
}

//morphc:noreturn
func panicIndex(x int64, y int) { panicBounds(x, y, abi.BoundsIndex, true) }

// boundsTexts has what comes before x, after it when it is negative, and otherwise before and after y.
var boundsTexts = [...]struct{ start, negative, middle, end string }{
	abi.BoundsIndex:      {"[", "]", "] with length ", ""},
	abi.BoundsSliceAlen:  {"[:", "]", "] with length ", ""},
	abi.BoundsSliceAcap:  {"[:", "]", "] with capacity ", ""},
	abi.BoundsSliceB:     {"[", ":]", ":", "]"},
	abi.BoundsSlice3Alen: {"[::", "]", "] with length ", ""},
	abi.BoundsSlice3Acap: {"[::", "]", "] with capacity ", ""},
	abi.BoundsSlice3B:    {"[:", ":]", ":", "]"},
	abi.BoundsSlice3C:    {"[", "::]", ":", ":]"},
}

func (boundsError) RuntimeError() {}

func (e boundsError) Error() string {
	x, y := digits(uint64(e.x), 10), digits(uint64(e.y), 10)
	if e.code == abi.BoundsConvert {
		return "runtime error: cannot convert slice with length " + y + " to array or pointer to array with length " + x
	}
	subject, text := "runtime error: slice bounds out of range ", &boundsTexts[e.code]
	if e.code == abi.BoundsIndex {
		subject = "runtime error: index out of range "
	}
	if e.signed && e.x < 0 {
		return subject + text.start + "-" + digits(uint64(-e.x), 10) + text.negative
	}
	return subject + text.start + x + text.middle + y + text.end
}

// A TypeAssertionError explains a type assertion that failed.
type TypeAssertionError struct {
	static, dynamic, asserted *abi.Type
	missingMethod             string
}

func (*TypeAssertionError) RuntimeError() {}

func (e *TypeAssertionError) Error() string {
	static, asserted := "interface", typeString(e.asserted)
	if e.static != nil {
		static = typeString(e.static)
	}
	if e.dynamic == nil {
		return "interface conversion: " + static + " is nil, not " + asserted
	}
	dynamic, reason := typeString(e.dynamic), ""
	switch {
	case e.missingMethod != "":
		return "interface conversion: " + dynamic + " is not " + asserted + ": missing method " + e.missingMethod
	case dynamic != asserted:
	case packageOf(e.dynamic) != packageOf(e.asserted):
		reason = " (types from different packages)"
	default:
		reason = " (types from different scopes)"
	}
	return "interface conversion: " + static + " is " + dynamic + ", not " + asserted + reason
}

//morphc:noreturn
func panicAssertion(static, dynamic, asserted *abi.Type) {
	panic(&TypeAssertionError{static: static, dynamic: dynamic, asserted: asserted})
}

//morphc:noreturn
func panicInterfaceAssertion(dynamic *abi.Type, asserted *abi.InterfaceType) {
	e := &TypeAssertionError{dynamic: dynamic, asserted: &asserted.Type}
	if dynamic != nil {
		e.missingMethod = matchMethods(asserted, dynamic, nil)
	}
	panic(e)
}

// A PanicNilError is what panic(nil) panics with.
type PanicNilError struct{ _ [0]*PanicNilError }

func (*PanicNilError) Error() string { return "panic called with nil argument" }
func (*PanicNilError) RuntimeError() {}

//go:linkname fatal internal/runtime/maps.fatal
//go:linkname fatal internal/sync.fatal
//go:linkname fatal internal/sync.throw
//go:linkname fatal sync.fatal
//go:linkname fatal sync.throw
//go:linkname fatal crypto/internal/fips140.fatal
//go:linkname fatal crypto/internal/sysrand.fatal
//go:linkname fatal crypto/rand.fatal
//morphc:noreturn
func fatal(text string) {
	println("fatal error:", text)
	exit(2)
}

// missingFunction is the body of a function of the standard library that nothing here supplies.
//
//morphc:noreturn
func missingFunction(name string) { fatal("morphc does not support " + name) }

// droppedMethod takes the place of a method that lowering found no way to call.
//
//morphc:noreturn
func droppedMethod() { fatal("unreachable method called") }
