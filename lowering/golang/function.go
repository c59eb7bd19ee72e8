package golang

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/frontend/golang"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// maxSlot is the size in bytes of the largest value on the stack. The smallest goroutine stack holds a few.
const maxSlot = 32 << 10

// function builds the body of one function, from source or not.
type function struct {
	*kit.Func
	l   *lowerer
	src *ssa.Function   // nil if it is generated
	pkg *golang.Package // where its code comes from; nil for a wrapper

	values map[ssa.Value]kit.Value
	parts  map[ssa.Value][]kit.Value // the elements of a tuple, or the operands of a concatenation still to be made
	blocks []*nir.Block              // by index; nil if no edge can be taken to it
	// incoming is where the edges into a block put the values of its large phis.
	incoming map[*ssa.Phi]kit.Place
	// folded are the instructions that another has taken over.
	folded map[ssa.Instruction]bool
	// positions are where the ranges over strings have got to.
	positions map[*ssa.Range]nir.Var
	// updated has the address of an element that the lookup in m[k] += x has found.
	updated map[*ssa.MapUpdate]*nir.Value

	order golang.Order
	block *ssa.BasicBlock
	rest  []ssa.Instruction // what follows in block

	checked  map[ssa.Value]*ssa.BasicBlock // where a pointer was last found not to be nil
	nilPanic map[*nir.Block]*nir.Block     // by handler

	deferring
}

func newFunction(l *lowerer, code *nir.Func, sig kit.Signature) *function {
	f := &function{Func: kit.NewFunc(code, sig), l: l, values: map[ssa.Value]kit.Value{}, nilPanic: map[*nir.Block]*nir.Block{}}
	f.MaxSlot = maxSlot
	return f
}

// settleClasses marks lengths as not negative, and takes the alias classes off code that may not keep to them.
func (f *function) settleClasses() {
	length, keep := f.l.module.Class(lengthClass), f.l.typeSafe && f.pkg != nil && !f.pkg.Unsafe
	for in := range f.Instrs() {
		if in.Class == length && in.Op() == nir.OpLoad && f.l.typeSafe {
			in.Flags |= nir.NonNegative
		}
		if !keep {
			in.Class = nir.AnyClass
		}
	}
}

func (f *function) lowerSource(fn *ssa.Function, mapType *descriptor) {
	f.src, f.pkg = fn, f.l.program.PackageOf(fn)
	if expand := intrinsics[golang.LinkName(fn)]; expand != nil {
		f.Return(expand(f, slices.Concat(f.Args...))...)
		return
	}
	if fn.Blocks == nil {
		f.stop("missingFunction", f.text(fn.String())...)
		return
	}
	f.parts, f.incoming, f.folded = map[ssa.Value][]kit.Value{}, map[*ssa.Phi]kit.Place{}, map[ssa.Instruction]bool{}
	f.positions, f.updated, f.checked = map[*ssa.Range]nir.Var{}, map[*ssa.MapUpdate]*nir.Value{}, map[ssa.Value]*ssa.BasicBlock{}
	f.order = golang.NewOrder(fn)
	f.l.noteLocalTypes(fn)
	f.bindParameters()
	if mapType != nil {
		f.values[fn.Params[0]] = kit.Value{f.Addr(mapType.global)}
	}
	order := f.makeBlocks()
	f.beginDefers(order)
	f.Jump(f.blocks[0])
	for _, b := range order {
		f.lowerBlock(b)
	}
	f.finishDefers()
}

func (f *function) bindParameters() {
	args := f.Args
	if takesClosure(f.src) {
		f.bindCaptures(args[0][0])
		args = args[1:]
	}
	for i, p := range f.src.Params {
		f.values[p] = args[i]
		name(args[i], p.Name())
	}
}

func name(v kit.Value, name string) {
	for _, part := range v {
		part.Name = name
	}
}

func (f *function) lowerInstr(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Jump:
		f.leave(nil)
	case *ssa.If:
		f.leave(instr.Cond)
	case *ssa.Return:
		f.ret(instr)
	case *ssa.Panic:
		f.panic(instr)
	case *ssa.Store:
		f.store(instr)
	case *ssa.MapUpdate:
		f.mapUpdate(instr)
	case *ssa.Send:
		f.rt("send", f.scalar(instr.Chan), f.spill(instr.X))
	case *ssa.Go:
		f.goStatement(instr)
	case *ssa.Defer:
		f.deferStatement(instr)
	case *ssa.RunDefers: // each return runs them
	case *ssa.Phi:
		if place, large := f.incoming[instr]; large {
			f.values[instr] = f.Read(place)
		}
	case ssa.Value:
		f.values[instr] = f.compute(instr)
	default:
		panic(fmt.Sprintf("unknown instruction %s", instr))
	}
}

// compute lowers an instruction that has a result. For a tuple it sets the parts instead.
func (f *function) compute(v ssa.Value) kit.Value {
	switch v := v.(type) {
	case *ssa.Alloc:
		return f.alloc(v)
	case *ssa.BinOp:
		return f.binary(v)
	case *ssa.UnOp:
		return f.unary(v)
	case *ssa.Call:
		return f.callInstr(v)
	case *ssa.ChangeType:
		if f.isUnused(v) {
			return nil
		}
		return f.value(v.X)
	case *ssa.Convert:
		return f.convert(v)
	case *ssa.Extract:
		return f.extract(v)
	case *ssa.Field:
		return f.field(v)
	case *ssa.FieldAddr:
		return f.fieldAddress(v)
	case *ssa.Index:
		return f.index(v)
	case *ssa.IndexAddr:
		return f.indexAddress(v)
	case *ssa.Slice:
		return f.slice(v)
	case *ssa.SliceToArrayPointer:
		return f.sliceToArrayPointer(v)
	case *ssa.MakeSlice:
		return f.makeSlice(v.Type(), f.int64(v.Len), f.int64(v.Cap))
	case *ssa.MakeInterface:
		return f.makeInterface(v)
	case *ssa.ChangeInterface:
		return f.changeInterface(v)
	case *ssa.TypeAssert:
		return f.typeAssert(v)
	case *ssa.MakeClosure:
		return f.makeClosure(v)
	case *ssa.MakeMap:
		return f.makeMap(v)
	case *ssa.Lookup:
		return f.lookup(v)
	case *ssa.Range:
		return f.beginRange(v)
	case *ssa.Next:
		return f.next(v)
	case *ssa.MakeChan:
		return f.makeChannel(v)
	case *ssa.Select:
		return f.selectStatement(v)
	}
	panic(fmt.Sprintf("unknown instruction %s", v))
}

func (f *function) ret(instr *ssa.Return) {
	switch {
	case f.Handler != nil:
		f.Jump(f.epilogue)
	case f.Is(nir.NoReturn):
		f.Unreachable()
	default:
		f.Ret(f.join(f.src.Signature.Results(), f.valuesOf(instr.Results)))
	}
}

// panic gives the panics that go/ssa adds to a range over a function the values that gc does.
func (f *function) panic(instr *ssa.Panic) {
	switch f.block.Comment {
	case "yield-invalid":
		test := f.block.Preds[0].Instrs
		f.stop("panicIterator", f.scalar(test[len(test)-1].(*ssa.If).Cond.(*ssa.BinOp).X))
	case "rangefunc.resume.busy":
		f.stop("panicIteratorRecovered")
	default:
		f.stop("gopanic", f.value(instr.X)...)
	}
}
