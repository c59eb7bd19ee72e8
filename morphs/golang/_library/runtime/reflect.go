package runtime

import (
	"internal/abi"
	"unsafe"
)

//go:linkname reflectMove reflect.memmove
func reflectMove(to, from unsafe.Pointer, size uintptr) { memmove(to, from, size) }

//go:linkname clearPart reflect.typedmemclrpartial
func clearPart(_ *abi.Type, p unsafe.Pointer, _, size uintptr) { memclr(p, size) }

//go:linkname clearArray reflect.typedarrayclear
func clearArray(elem *abi.Type, p unsafe.Pointer, n int) { memclr(p, uintptr(n)*elem.Size_) }

//go:linkname copySlice reflect.typedslicecopy
func copySlice(elem *abi.Type, to, from slice) int {
	n := min(to.len, from.len)
	memmove(to.data, from.data, uintptr(n)*elem.Size_)
	return n
}

//go:linkname reflectGrow reflect.growslice
func reflectGrow(elem *abi.Type, s slice, more int) slice {
	s.data, s.cap = growSlice(s.data, s.cap, s.cap, s.len+more, elem.Size_, elem.Pointers())
	return s
}

//go:linkname reflectCheckSlice reflect.unsafeslice
func reflectCheckSlice(elem *abi.Type, p unsafe.Pointer, n int) { checkUnsafeSlice(p, n, elem.Size_) }

//go:linkname isOutsideHeap reflect.verifyNotInHeapPtr
func isOutsideHeap(uintptr) bool { return true }

var smallNumbers *[256]uint64

// getStaticuint64s returns the numbers to which reflect points the interfaces of one-byte values.
func getStaticuint64s() *[256]uint64 {
	if smallNumbers == nil {
		smallNumbers = new([256]uint64)
		for i := range smallNumbers {
			smallNumbers[i] = uint64(i)
		}
	}
	return smallNumbers
}

// reflect passes arguments and results in a frame. Lowering makes a thunk for each signature and direction.
var (
	// callThunks has an element for all code that a func value or a method table holds.
	callThunks []callThunk
	// frameThunks has an element for each func type, if the program makes functions by reflection.
	frameThunks []frameThunk
)

// A callThunk calls code with the arguments in a frame. Its address is a func(closure, frame unsafe.Pointer).
type callThunk struct{ thunk, code unsafe.Pointer }

// A frameThunk is code for a func type that puts its arguments in a frame, and calls callFromFrame.
type frameThunk struct {
	typ  *abi.FuncType
	code unsafe.Pointer
}

var thunkOf map[unsafe.Pointer]*callThunk

func reflectcall(_ *abi.Type, closure *unsafe.Pointer, frame unsafe.Pointer, _, _, _ uint32, _ *abi.RegArgs) {
	if *closure == unsafe.Pointer(&noThunk) {
		callFromFrame((*madeFunc)(unsafe.Pointer(closure)), frame)
		return
	}
	if thunkOf == nil {
		thunkOf = make(map[unsafe.Pointer]*callThunk, len(callThunks))
		for i := range callThunks {
			thunkOf[callThunks[i].code] = &callThunks[i]
		}
	}
	thunk := thunkOf[*closure]
	if thunk == nil {
		droppedMethod()
	}
	(*(*func(*unsafe.Pointer, unsafe.Pointer))(unsafe.Pointer(&thunk)))(closure, frame)
}

// noThunk's address is the code of a made function whose type no code of the program has. Only reflect can call it.
var noThunk byte

func frameCode(t *abi.FuncType) unsafe.Pointer {
	for _, thunk := range frameThunks {
		if sameSignature(thunk.typ, t) {
			return thunk.code
		}
	}
	return unsafe.Pointer(&noThunk)
}

func sameSignature(a, b *abi.FuncType) bool {
	same := a.InCount == b.InCount && a.OutCount == b.OutCount
	for i := 0; same && i < a.NumIn(); i++ {
		same = a.In(i) == b.In(i)
	}
	for i := 0; same && i < a.NumOut(); i++ {
		same = a.Out(i) == b.Out(i)
	}
	return same
}

// These have the layouts of reflect's Value, makeFuncCtxt, makeFuncImpl and methodValue.
type (
	reflectValue struct {
		typ  *abi.Type
		ptr  unsafe.Pointer
		flag uintptr
	}
	madeFunc struct {
		code     unsafe.Pointer
		isMethod bool // in place of fields that only gc's runtime reads
		_        [2]uintptr
	}
	madeFromBody struct {
		madeFunc
		typ  *abi.FuncType
		body *unsafe.Pointer
	}
	madeFromMethod struct {
		madeFunc
		method   int
		receiver reflectValue
	}
)

// The parts of a reflect.Value's flag.
const (
	flagReadOnly    = 1<<5 | 1<<6
	flagAddress     = 1<<7 | 1<<8
	flagMethodShift = 10
)

//go:linkname callReflect reflect.callReflect
func callReflect(f *madeFunc, frame unsafe.Pointer, resultsValid *bool, registers *abi.RegArgs)

//go:linkname callMethod reflect.callMethod
func callMethod(f *madeFunc, frame unsafe.Pointer, resultsValid *bool, registers *abi.RegArgs)

//go:linkname methodReceiver reflect.methodReceiver
func methodReceiver(op string, v reflectValue, method int) (receiver *abi.Type, t *abi.FuncType, closure *unsafe.Pointer)

//go:linkname valueType reflect.Value.Type
func valueType(v reflectValue) iface

//go:linkname makeFunc reflect.MakeFunc
func makeFunc(typ iface, body *unsafe.Pointer) reflectValue {
	t := (*abi.Type)(typ.data)
	if t.Kind() != abi.Func {
		panic("reflect: call of MakeFunc with non-Func type")
	}
	f := &madeFromBody{madeFunc{code: frameCode(t.FuncType())}, t.FuncType(), body}
	return reflectValue{t, unsafe.Pointer(f), uintptr(abi.Func)}
}

//go:linkname makeMethodValue reflect.makeMethodValue
func makeMethodValue(op string, v reflectValue) reflectValue {
	t := (*abi.Type)(valueType(v).data)
	receiver := reflectValue{v.typ, v.ptr, v.flag&(flagReadOnly|flagAddress) | uintptr(v.typ.Kind())}
	f := &madeFromMethod{madeFunc{code: frameCode(t.FuncType()), isMethod: true}, int(v.flag >> flagMethodShift), receiver}
	methodReceiver(op, receiver, f.method) // panics now if the call would
	return reflectValue{t, unsafe.Pointer(f), v.flag&flagReadOnly | uintptr(abi.Func)}
}

// callFromFrame runs a made function. What it stands for may recover in its place.
func callFromFrame(f *madeFunc, frame unsafe.Pointer) {
	if f.isMethod {
		m := (*madeFromMethod)(unsafe.Pointer(f))
		_, _, closure := methodReceiver("call", m.receiver, m.method)
		forwardOffer(f.code, *closure)
		callMethod(f, frame, new(bool), new(abi.RegArgs))
		return
	}
	if body := (*madeFromBody)(unsafe.Pointer(f)).body; body != nil {
		forwardOffer(f.code, *body)
	}
	callReflect(f, frame, new(bool), new(abi.RegArgs))
}

//go:linkname codeOfFunc internal/abi.FuncPCABI0
//go:linkname codeOfFunc internal/abi.FuncPCABIInternal
func codeOfFunc(f eface) uintptr { return *(*uintptr)(f.data) }

//go:linkname callerPC internal/runtime/sys.GetCallerPC
func callerPC() uintptr { return 0 }
