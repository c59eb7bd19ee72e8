package backend_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/morphc/morphc/nir"
)

var numberTypes = []nir.Type{nir.Bool, nir.I8, nir.I16, nir.I32, nir.I64, nir.F32, nir.F64}

// edges returns the awkward values of a type.
func edges(t nir.Type) []uint64 {
	var values []uint64
	if t.IsFloat() {
		for _, x := range []float64{0, 0.1, 0.5, math.Nextafter(0.5, 0), 1, 2.5, 127.9, 128, 256, 1 << 15, 1 << 16, 1 << 31, 1 << 32, 1e10,
			1 << 63, 1 << 64, 1e-45, 5e-324, math.MaxFloat32, 1e300, math.Inf(1), math.NaN()} {
			if t == nir.F32 {
				values = append(values, uint64(math.Float32bits(float32(x))), uint64(math.Float32bits(float32(-x))))
			} else {
				values = append(values, math.Float64bits(x), math.Float64bits(-x))
			}
		}
	} else {
		bits := int64(t.Bits())
		lowest := int64(-1) << (bits - 1)
		for _, n := range []int64{0, 1, 2, 7, -1, -2, -7, bits - 1, bits, bits + 1, lowest, lowest + 1, lowest - 1, 1<<60 + 1<<36 + 1, 0x5555555555555555} {
			values = append(values, t.Wrap(uint64(n)))
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

// opCase is an op at one type, with the type of its result.
type opCase struct {
	op       nir.Op
	from, to nir.Type
	flags    nir.Flags
}

func opCases() (cases []opCase) {
	for op := range nir.Ops() {
		for _, from := range numberTypes {
			if op.Evaluator() == nil || !op.Accepts(from) {
				continue
			}
			for _, to := range numberTypes {
				switch form := op.Form(); {
				case form == nir.FormConvert && op.Converts(from, to), form == nir.FormCompare && to == nir.Bool,
					(form == nir.FormUnary || form == nir.FormBinary) && to == from:
					cases = append(cases, opCase{op, from, to, 0})
				}
			}
			if op == nir.OpSDiv || op == nir.OpSRem {
				cases = append(cases, opCase{op, from, from, nir.NonZero | nir.NoOverflow})
			}
		}
	}
	return cases
}

func (c opCase) isUnary() bool { return c.op.Form() == nir.FormUnary || c.op.Form() == nir.FormConvert }

// operands returns the pairs of edge values for which the op gives a result.
func (c opCase) operands() (pairs [][2]uint64) {
	values := edges(c.from)
	for _, a := range values {
		for _, b := range values {
			overflows := c.flags != 0 && a == 1<<(c.from.Bits()-1) && c.from.Signed(b) == -1
			if c.isUnary() && b == 0 || !c.isUnary() && !overflows && (b != 0 || !c.op.IsDivision()) {
				pairs = append(pairs, [2]uint64{a, b})
			}
		}
	}
	return pairs
}

func (c opCase) want(pair [2]uint64) line {
	return shown(c.to, c.op.Evaluator()(c.from, c.to, pair[0], pair[1]), fmt.Sprintf("%s %s %#x to %s", c.op, c.from, pair, c.to))
}

// shown is what a function of addShowers prints.
func shown(t nir.Type, bits uint64, about string) line {
	if t.IsFloat() && nir.OpFNe.Evaluator()(t, nir.Bool, bits, bits) != 0 {
		bits = t.Wrap(math.MaxUint64)
	}
	return line{fmt.Sprintf("%x", bits), about}
}

func (c opCase) apply(b *nir.Builder, operands ...*nir.Value) *nir.Value {
	if c.isUnary() {
		operands = operands[:1]
	}
	in := b.Insert(b.NewInstr(c.op, b.Pos, []nir.Type{c.to}, operands...))
	in.Flags = c.flags
	return in.Result()
}

// addShowers makes a function for each type that prints the bits of a value, and all ones for any NaN.
func addShowers(t *testing.T, m *nir.Module) {
	for _, typ := range numberTypes {
		b := nir.NewBuilder(m.NewFunc("show_"+typ.String(), nir.Signature{Params: []nir.Type{typ}}))
		b.Attrs = nir.NoInline
		v := b.Params()[0]
		if typ.IsFloat() {
			pattern := map[nir.Type]nir.Type{nir.F32: nir.I32, nir.F64: nir.I64}[typ]
			v = b.Select(b.Binary(nir.OpFNe, v, v), b.Int(pattern, -1), b.Convert(nir.OpBitcast, v, pattern))
		}
		if v.Type() != nir.I64 {
			v = b.Convert(nir.OpZExt, v, nir.I64)
		}
		b.Call(m.Func("show"), v)
		finish(t, b)
	}
}

// addLoop makes a function that applies the op to each pair of a table, which the compiler cannot see into.
func (c opCase) addLoop(t *testing.T, m *nir.Module, tables map[string]*nir.Global, pairs [][2]uint64) *nir.Func {
	data, err := binary.Append(nil, binary.LittleEndian, pairs)
	if err != nil {
		t.Fatal(err)
	}
	table := tables[string(data)]
	if table == nil {
		table = m.NewGlobal("table", int64(len(data)), 8)
		table.Init, table.Linkage, tables[string(data)] = data, nir.Exported, table
	}
	b := nir.NewBuilder(m.NewFunc(c.op.String(), nir.Signature{}))
	b.Attrs = nir.NoInline
	at, loop, done := b.Declare("at", nir.I64), b.NewBlock("loop"), b.NewBlock("done")
	b.Jump(loop)
	b.SetBlock(loop)
	pair := b.PtrAdd(b.Addr(table), b.Get(at))
	result := c.apply(b, b.Load(c.from, nir.Mem{Base: pair}), b.Load(c.from, nir.Mem{Base: pair, Offset: 8}))
	b.Call(m.Func("show_"+c.to.String()), result)
	b.Set(at, b.Binary(nir.OpAdd, b.Get(at), b.Int(nir.I64, 16)))
	b.Branch(b.Binary(nir.OpULt, b.Get(at), b.Int(nir.I64, table.Size)), loop, done)
	b.SetBlock(done)
	finish(t, b)
	return b.Func
}

// TestEveryOp runs each op at each type on all pairs of edge values, and on a
// few of them as constants, against NIR's own evaluators.
func TestEveryOp(t *testing.T) {
	t.Parallel()
	m := parse(t, "import func @show(i64)")
	addShowers(t, m)
	main, tables := newMain(m), map[string]*nir.Global{}
	var want []line
	for i, c := range opCases() {
		pairs := c.operands()
		main.Call(c.addLoop(t, m, tables, pairs))
		for _, pair := range pairs {
			want = append(want, c.want(pair))
		}
		b := nir.NewBuilder(m.NewFunc("constants", nir.Signature{}))
		for _, pair := range [][2]uint64{pairs[i*37%len(pairs)], pairs[i*101%len(pairs)], pairs[len(pairs)-1]} {
			b.Call(m.Func("show_"+c.to.String()), c.apply(b, b.Const(c.from, pair[0]), b.Const(c.from, pair[1])))
			want = append(want, c.want(pair))
		}
		finish(t, b)
		main.Call(b.Func)
	}
	for _, typ := range numberTypes {
		for _, bits := range edges(typ) {
			main.Call(m.Func("show_"+typ.String()), main.Const(typ, bits))
			want = append(want, shown(typ, bits, fmt.Sprintf("the constant %s %#x", typ, bits)))
		}
	}
	finish(t, main)
	// The plain builds differ from the others in memory and loops alone.
	onEach(t, slices.DeleteFunc(slices.Clone(natives), func(n native) bool { return n.plain }),
		func(t *testing.T, n native) { wantLines(t, n.build(t, m), want) })
}
