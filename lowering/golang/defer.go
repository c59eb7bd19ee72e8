package golang

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// deferring is the state of a function for defer and recover. The runtime's panic.go has the other half.
//
// From its first defer on, a function leaves through one epilogue, whether it returns or unwinds.
// Its results are in variables by then, so the epilogue ends in go/ssa's block for recovery.
type deferring struct {
	// offered is the panic that this function may recover, if it calls recover.
	offered *nir.Value

	guarded           []bool // by block: whether a defer may have run before it
	handler, epilogue *nir.Block
	// list is the address of the runtime's list of deferred calls. If it is nil, the calls are in pending.
	list    *nir.Value
	pending []pendingCall
}

// pendingCall is a defer that runs at most once, so that variables can hold it.
type pendingCall struct {
	instr    *ssa.Defer
	armed    nir.Var
	operands []kit.Place
}

// maxPendingCalls bounds the size of an epilogue.
const maxPendingCalls = 16

// isWrapper reports whether go/ssa made fn just to call a method.
func isWrapper(fn *ssa.Function) bool { return fn.Syntax() == nil && fn.Object() != nil }

// mayRecover reports whether fn, were it deferred, could recover a panic, itself or through what it wraps.
func (l *lowerer) mayRecover(fn *ssa.Function) bool {
	fn = l.program.Definition(fn)
	may, known := l.recovering[fn]
	if !known {
		may = hasCall(fn, func(c *ssa.CallCommon) bool {
			if name := builtinName(c); name != "" || !isWrapper(fn) {
				return name == "recover"
			}
			return c.IsInvoke() || l.mayRecover(c.StaticCallee())
		})
		l.recovering[fn] = may
	}
	return may
}

func hasCall(fn *ssa.Function, matches func(*ssa.CallCommon) bool) bool {
	for _, b := range fn.Blocks {
		for _, instr := range b.Instrs {
			if call, ok := instr.(ssa.CallInstruction); ok && matches(call.Common()) {
				return true
			}
		}
	}
	return false
}

func (f *function) forwardOffer(code *nir.Value) { f.rt("forwardOffer", f.Addr(f.Builder.Func), code) }

// beginDefers runs in the entry block.
func (f *function) beginDefers(order []*ssa.BasicBlock) {
	f.offered = f.null()
	if !isWrapper(f.src) && f.l.mayRecover(f.src) {
		f.offered = f.rt("takeOffer", f.Addr(f.Builder.Func))[0]
	}
	if f.src.Recover == nil {
		return
	}
	f.handler, f.epilogue, f.guarded = f.NewBlock("unwinding"), f.NewBlock("epilogue"), make([]bool, len(f.blocks))
	var defers []*ssa.Defer
	needsList := false
	for _, b := range order {
		for _, instr := range b.Instrs {
			switch instr := instr.(type) {
			case *ssa.Defer:
				defers = append(defers, instr)
				needsList = needsList || len(defers) > maxPendingCalls || markReachable(b, make([]bool, len(f.blocks)))[b.Index]
			case *ssa.Call:
				if builtinName(instr.Common()) != "ssa:deferstack" { // the body of a range over a function defers
					continue
				}
				needsList = true
			default:
				continue
			}
			markReachable(b, f.guarded)
		}
	}
	if needsList {
		f.list = f.Slot(wordSize)
		return
	}
	for _, instr := range defers {
		call := pendingCall{instr: instr, armed: f.Declare("deferred", nir.Bool)}
		for _, v := range operandsOf(instr.Common()) {
			call.operands = append(call.operands, f.Variable("operand", f.shapeOf(v)))
		}
		f.pending = append(f.pending, call)
	}
}

// markReachable sets the marks of the blocks that can run after b, and returns them.
func markReachable(b *ssa.BasicBlock, marks []bool) []bool {
	for work := []*ssa.BasicBlock{b}; len(work) > 0; work = work[1:] {
		for _, next := range successors(work[0]) {
			if !marks[next.Index] {
				marks[next.Index], work = true, append(work, next)
			}
		}
	}
	return marks
}

func (f *function) enterGuarded(b *ssa.BasicBlock) {
	f.Handler = pick(f.guarded != nil && f.guarded[b.Index], f.handler, nil)
}

// deferList is the value of ssa:deferstack.
func (f *function) deferList() kit.Value {
	if f.list == nil {
		return kit.Value{f.null()}
	}
	f.Handler = f.handler
	return kit.Value{f.list}
}

func (f *function) deferStatement(instr *ssa.Defer) {
	switch {
	case instr.DeferStack != nil:
		f.rt("pushDeferred", f.scalar(instr.DeferStack), f.postpone(instr.Common(), f.offered))
		return
	case f.list != nil:
		f.rt("pushDeferred", f.list, f.postpone(instr.Common(), f.offered))
	default:
		if instr.Call.IsInvoke() {
			f.nonNil(instr.Call.Value)
		}
		call := f.pending[slices.IndexFunc(f.pending, func(call pendingCall) bool { return call.instr == instr })]
		for i, v := range operandsOf(instr.Common()) {
			f.Write(call.operands[i], f.value(v))
		}
		f.Set(call.armed, f.Bool(true))
	}
	f.Handler = f.handler
}

// finishDefers writes the epilogue. A call that unwinds starts it again, without the calls that have begun.
func (f *function) finishDefers() {
	if f.src.Recover == nil {
		return
	}
	// Two handlers, so that the epilogue's loop has one way in.
	unwinding, again := f.Declare("unwinding", nir.Ptr), f.NewBlock("unwinding")
	f.block, f.Handler = nil, nil
	for _, handler := range []*nir.Block{f.handler, again} {
		f.SetBlock(handler)
		f.Set(unwinding, f.rt("catchPanic", f.Get(unwinding))[0])
		f.Jump(f.epilogue)
	}
	whileUnwinding := func(body func(p *nir.Value)) {
		p, handler := f.Get(unwinding), f.Handler
		f.Handler = nil
		f.If(f.NotNull(p), func() { body(p) })
		f.Handler = handler
	}
	offer := func(code *nir.Value) { whileUnwinding(func(p *nir.Value) { f.rt("offerPanic", p, code) }) }
	settle := func() { whileUnwinding(func(p *nir.Value) { f.Set(unwinding, f.rt("settlePanic", p)[0]) }) }

	f.SetBlock(f.epilogue)
	f.Handler = again
	if f.list != nil {
		f.runList(offer, settle)
	}
	for _, call := range slices.Backward(f.pending) {
		f.If(f.Get(call.armed), func() {
			f.Set(call.armed, f.Bool(false))
			f.Pos = f.l.position(call.instr.Pos())
			f.callKept(call.instr.Common(), call.operands, offer)
			settle()
		})
	}
	f.Handler = nil
	f.If(f.NotNull(f.Get(unwinding)), f.Unwind)
	f.makeBlock(f.src.Recover)
	f.Jump(f.blocks[f.src.Recover.Index])
	f.lowerBlock(f.src.Recover)
}

func (f *function) runList(offer func(code *nir.Value), settle func()) {
	closure := f.rt("popDeferred", f.list)[0]
	f.If(f.NotNull(closure), func() {
		code := f.codeOf(closure)
		offer(code)
		f.CallIndirect(code, nil, closure)
		settle()
		f.Jump(f.epilogue)
	})
}
