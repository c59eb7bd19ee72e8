package golang

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// operandsOf returns the values that a call which is made later must keep.
func operandsOf(c *ssa.CallCommon) (operands []ssa.Value) {
	for _, v := range slices.Concat([]ssa.Value{c.Value}, c.Args) {
		switch v.(type) {
		case *ssa.Const, *ssa.Global, *ssa.Function, *ssa.Builtin:
		default:
			operands = append(operands, v)
		}
	}
	return operands
}

// callKept makes such a call, from the places of its operands. They stand for those values in this call alone:
// one may be the address of a result, which the function also reads where the defer did not run.
func (f *function) callKept(c *ssa.CallCommon, kept []kit.Place, notify func(code *nir.Value)) {
	outer := f.values
	f.values = map[ssa.Value]kit.Value{}
	for i, v := range operandsOf(c) {
		f.values[v] = f.Read(kept[i])
	}
	f.call(c, notify)
	f.values = outer
}

// postpone returns a func() that makes a call, for go and defer. If that is of recover, it gets the panic in offered.
func (f *function) postpone(c *ssa.CallCommon, offered *nir.Value) *nir.Value {
	if _, isClosure := c.Value.(*ssa.MakeClosure); isClosure && len(c.Args) == 0 && c.Signature().Results().Len() == 0 {
		return f.scalar(c.Value)
	}
	if c.IsInvoke() {
		f.nonNil(c.Value)
	}
	operands := operandsOf(c)
	shapes, captures := []*kit.Shape{word}, []kit.Value{{offered}}
	for _, v := range operands {
		shapes, captures = append(shapes, f.shapeOf(v)), append(captures, f.value(v))
	}
	pkg := f.pkg
	code := f.l.generate(f.Name()+"$later", kit.Signature{Params: []*kit.Shape{word}, Result: kit.Empty}, func(f *function) {
		closure := f.l.closureAt(f.Args[0][0], shapes)
		f.pkg, f.offered = pkg, f.Read(closure.Field(1))[0]
		kept := make([]kit.Place, len(operands))
		for i := range kept {
			kept[i] = closure.Field(2 + i)
		}
		f.callKept(c, kept, f.forwardOffer)
		f.Return()
	})
	code.Pos = f.Pos
	return f.newClosure(code, shapes, captures)
}
