package golang

import (
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// An intrinsic stands in for the body of a function, in place. Its arguments and results are flattened.
type intrinsic func(f *function, args kit.Value) kit.Value

// intrinsics are by link name. Only exact operations are among them.
var intrinsics = map[string]intrinsic{
	"runtime.allocate":       func(f *function, a kit.Value) kit.Value { return kit.Value{f.Alloc(a[0], 0)} },
	"runtime.allocateNoScan": func(f *function, a kit.Value) kit.Value { return kit.Value{f.Alloc(a[0], nir.NoScan)} },
	"runtime.memmove":        func(f *function, a kit.Value) kit.Value { f.MemCopy(a[0], a[1], a[2]); return nil },
	"runtime.memclr":         func(f *function, a kit.Value) kit.Value { f.clear(a[0], a[1]); return nil },
	"runtime.unwind":         func(f *function, _ kit.Value) kit.Value { f.Unwind(); return nil },
	"runtime.floatBits":      bitcast(nir.I64),
	"runtime.floatFromBits":  bitcast(nir.F64),

	// These only steer gc's escape analysis.
	"internal/abi.NoEscape":        func(_ *function, a kit.Value) kit.Value { return a },
	"internal/abi.EscapeNonString": func(*function, kit.Value) kit.Value { return nil },

	"math.Sqrt":            unary(nir.OpFSqrt),
	"math.sqrt":            unary(nir.OpFSqrt),
	"math.Floor":           unary(nir.OpFFloor),
	"math.Ceil":            unary(nir.OpFCeil),
	"math.Trunc":           unary(nir.OpFTrunc),
	"math.Abs":             unary(nir.OpFAbs),
	"math.Float32bits":     bitcast(nir.I32),
	"math.Float32frombits": bitcast(nir.F32),
	"math.Float64bits":     bitcast(nir.I64),
	"math.Float64frombits": bitcast(nir.F64),

	"math/bits.Mul64": func(f *function, a kit.Value) kit.Value {
		return kit.Value{f.Binary(nir.OpUMulH, a[0], a[1]), f.Binary(nir.OpMul, a[0], a[1])}
	},
}

func init() {
	for _, pkg := range []string{"math/bits.", "internal/runtime/sys."} {
		for _, width := range []string{"8", "16", "32", "64"} {
			intrinsics[pkg+"TrailingZeros"+width] = count(nir.OpCtz)
			intrinsics[pkg+"OnesCount"+width] = count(nir.OpPopcnt)
			intrinsics[pkg+"Len"+width] = bitLength
		}
	}
}

func unary(op nir.Op) intrinsic {
	return func(f *function, a kit.Value) kit.Value { return kit.Value{f.Unary(op, a[0])} }
}

func bitcast(to nir.Type) intrinsic {
	return func(f *function, a kit.Value) kit.Value { return kit.Value{f.Convert(nir.OpBitcast, a[0], to)} }
}

func count(op nir.Op) intrinsic {
	return func(f *function, a kit.Value) kit.Value {
		return kit.Value{f.resize(f.Unary(op, a[0]), nir.I64, false)}
	}
}

func bitLength(f *function, a kit.Value) kit.Value {
	return kit.Value{f.Binary(nir.OpSub, f.I64(int64(a[0].Type().Bits())), count(nir.OpClz)(f, a)[0])}
}
