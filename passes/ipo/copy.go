package ipo

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes/internal/algebra"
	"github.com/morphc/morphc/passes/internal/edit"
)

// copier copies the body of a callee into a caller. It folds the instructions
// whose operands turn out constant, and leaves out the blocks that this cuts off.
type copier struct {
	fn      *nir.Func
	values  []*nir.Value // by the callee's ids; a definition is always copied before its uses
	calls   []*nir.Instr // by the callee's ids: the copies of its calls
	blocks  []*nir.Block // by the callee's ids; all nil between copies
	pending []*nir.Block
	args    []*nir.Value
	handler *nir.Block // where the call unwinds to, or nil
	returns []exit
}

// exit is a block of the copy that is unfinished because the callee returns there.
type exit struct {
	block *nir.Block
	ret   *nir.Instr
}

// expand replaces call by the body of its callee, and appends the copies of the
// callee's chosen calls to next. Without a continuation the callee must fit in place.
func (c *copier) expand(call *nir.Instr, continuation *nir.Block, chosen, next []*nir.Instr) []*nir.Instr {
	callee := call.Callee()
	c.begin(call)
	for _, in := range chosen {
		c.calls[in.ID()] = nil
	}
	if continuation == nil {
		ret := callee.Entry().Terminator()
		for in := callee.Entry().First(); in != ret; in = in.Next() {
			if clone := c.instr(in); clone != nil {
				clone.MoveBefore(call)
			}
		}
		call.ReplaceWith(c.operands(ret)...)
	} else {
		c.body(call, continuation)
	}
	for _, in := range chosen {
		if clone := c.calls[in.ID()]; clone != nil {
			next = append(next, clone)
		}
	}
	return next
}

func (c *copier) begin(call *nir.Instr) {
	callee := call.Callee()
	c.fn, c.handler, c.returns = call.Block().Func(), nil, c.returns[:0]
	c.values, c.calls = atLeast(c.values, callee.NumValues()), atLeast(c.calls, callee.NumValues())
	c.blocks = atLeast(c.blocks, callee.NumBlocks())
	for i, p := range callee.Params() {
		c.values[p.ID()] = call.Arg(i)
	}
	if call.HasUnwindEdge() {
		if c.handler = call.Edge(1).To(); call.Edge(1).NumArgs() > 0 {
			c.handler = call.Edge(1).Split()
		}
	}
}

func atLeast[T any](table []T, n int) []T {
	if n <= len(table) {
		return table
	}
	return make([]T, max(n, 2*len(table)))
}

// body copies the callee's blocks. The entry goes on in the block of the call.
func (c *copier) body(call *nir.Instr, continuation *nir.Block) {
	callee, head := call.Callee(), call.Block()
	call.Remove()
	c.blocks[callee.Entry().ID()] = head
	// Any path to a block passes its dominators, so they have been copied when it is first reached.
	for c.pending = append(c.pending[:0], callee.Entry()); len(c.pending) > 0; {
		b := c.pending[len(c.pending)-1]
		c.pending = c.pending[:len(c.pending)-1]
		c.block(b)
	}
	last := head
	for b := range callee.Blocks() {
		if clone := c.blocks[b.ID()]; clone != nil {
			clone.MoveAfter(last)
			last, c.blocks[b.ID()] = clone, nil
		}
	}
	c.joinReturns(call, continuation)
}

func (c *copier) block(b *nir.Block) {
	into := c.blocks[b.ID()]
	for in := range b.Instrs() {
		if in.Op() == nir.OpReturn {
			c.returns = append(c.returns, exit{into, in})
		} else if e := c.takenEdge(in); e != nil {
			nir.AtEnd(into, in.Pos).Jump(c.target(e), c.edgeArgs(e)...)
		} else if in.Op() == nir.OpUnwind && c.handler != nil {
			nir.AtEnd(into, in.Pos).Jump(c.handler)
		} else if clone := c.instr(in); clone != nil {
			clone.MoveToEnd(into)
			into = c.connect(in, clone)
		}
	}
}

// connect gives clone its edges, and returns the block in which the copy goes on.
func (c *copier) connect(in, clone *nir.Instr) *nir.Block {
	for _, e := range in.Edges() {
		clone.AddEdge(c.target(e), c.edgeArgs(e)...).Case = e.Case
	}
	if c.handler == nil || in.IsTerminator() || !in.Effects().Has(nir.Unwinds) {
		return clone.Block()
	}
	rest := clone.Block().NewBlockAfter("cont")
	clone.AddEdge(rest)
	clone.AddEdge(c.handler)
	return rest
}

// instr returns a copy of in without edges, or nil if it folds to a constant.
func (c *copier) instr(in *nir.Instr) *nir.Instr {
	args := c.operands(in)
	if v := algebra.Fold(c.fn, in, func(i int) *nir.Value { return args[i] }); v != nil {
		c.values[in.ID()] = v
		return nil
	}
	clone := c.fn.NewInstrLike(in, args...)
	for i, result := range in.Results() {
		c.values[result.ID()] = clone.Results()[i]
	}
	if in.Op() == nir.OpCall {
		c.calls[in.ID()] = clone
	}
	return clone
}

// takenEdge returns the edge that a branch or switch on what is now a constant takes, or nil.
func (c *copier) takenEdge(in *nir.Instr) *nir.Edge {
	if !edit.IsChoice(in) || !c.value(in.Arg(0)).IsConst() {
		return nil
	}
	return edit.Taken(in, c.value(in.Arg(0)))
}

// target returns the copy of the block that e enters, and has it filled later if it is new.
func (c *copier) target(e *nir.Edge) *nir.Block {
	to := e.To()
	if c.blocks[to.ID()] == nil {
		clone := c.blocks[e.From().ID()].NewBlockAfter(to.Name)
		for _, p := range to.Params() {
			param := clone.AddParam(p.Type())
			param.Name, c.values[p.ID()] = p.Name, param
		}
		c.blocks[to.ID()], c.pending = clone, append(c.pending, to)
	}
	return c.blocks[to.ID()]
}

func (c *copier) value(v *nir.Value) *nir.Value {
	if constant := importConstant(c.fn, v); constant != nil {
		return constant
	}
	return c.values[v.ID()]
}

// operands returns the arguments of in as the copy has them, in a buffer that the next call reuses.
func (c *copier) operands(in *nir.Instr) []*nir.Value {
	c.args = c.args[:0]
	for i := range in.NumArgs() {
		c.args = append(c.args, c.value(in.Arg(i)))
	}
	return c.args
}

func (c *copier) edgeArgs(e *nir.Edge) []*nir.Value {
	c.args = c.args[:0]
	for i := range e.NumArgs() {
		c.args = append(c.args, c.value(e.Arg(i)))
	}
	return c.args
}

// joinReturns leads the returns to the continuation, and gives the call's results their values.
func (c *copier) joinReturns(call *nir.Instr, continuation *nir.Block) {
	if len(c.returns) == 1 {
		call.Supersede(c.operands(c.returns[0].ret)...)
		nir.AtEnd(c.returns[0].block, call.Pos).Jump(continuation)
		return
	}
	for _, result := range call.Results() {
		param := continuation.AddParam(result.Type())
		param.Name = result.Name
		result.ReplaceUses(param)
	}
	for _, exit := range c.returns {
		nir.AtEnd(exit.block, exit.ret.Pos).Jump(continuation, c.operands(exit.ret)...)
	}
}
