package gen

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/nir"
)

// function generates one body. Code is structured, so what is in scope dominates.
type function struct {
	*program
	scope
	b      *nir.Builder
	vars   []variable
	digest nir.Var // of what quiet code has shown

	budget int // how many more statements to write
	weight int // how often the current place may run in one call
	cost   int // how many statements a call may run

	group      []*nir.Func // the functions that it may call recursively
	recursions int         // how many such calls it makes
}

// scope is what the current place can use. A nested statement restores it.
type scope struct {
	values   []*nir.Value // numbers and bools
	pointers []pointer    // to records
	scratch  []area
	places   []place // accessed before
	nesting  int
	quiet    bool // whether to print nothing, which leaves passes more to do

	breakTo, continueTo *nir.Block
}

type variable struct {
	nir.Var
	typ  nir.Type
	life life // of the pointers that it may hold
}

const (
	maxNesting = 4
	// maxCost bounds how many statements a call or loop may add to a function's cost.
	maxCost = 400
)

func (p *program) begin(fn *nir.Func, budget int) *function {
	f := &function{program: p, b: nir.NewBuilder(fn), budget: budget, weight: 1}
	f.b.Pos, f.digest, f.quiet = p.nextPos(), f.b.Declare("digest", p.favourite), p.oneIn(2)
	for _, param := range fn.Params() {
		if param.Type() == nir.Ptr {
			f.pointers = append(f.pointers, pointer{param, forCall})
		} else {
			f.values = append(f.values, param)
		}
	}
	return f
}

func (f *function) declareVariables() {
	for i := range 1 + f.IntN(4) {
		v := variable{typ: f.anyType()}
		v.Var = f.b.Declare(fmt.Sprint("v", i), v.typ)
		if !f.oneIn(4) {
			f.b.Set(v.Var, f.leaf(v.typ))
		}
		f.vars = append(f.vars, v)
	}
	for range f.IntN(2) {
		v := variable{Var: f.b.Declare("p", nir.Ptr), typ: nir.Ptr, life: pick(f.Rand, forCall, forEver)}
		f.b.Set(v.Var, f.pointer(v.life).Value)
		f.vars = append(f.vars, v)
	}
}

// body writes the statements of the function and its last return.
func (f *function) body() {
	f.declareVariables()
	for f.budget > 0 {
		f.statement()
	}
	if f.oneIn(2) {
		f.printVariables()
	}
	f.ret()
}

func (f *function) statement() {
	f.budget--
	f.cost += f.weight
	f.b.Pos = f.nextPos()
	if f.nesting >= maxNesting {
		pick(f.Rand, f.assign, f.observe, f.store)()
	} else {
		pick(f.Rand, f.statements...)(f)
	}
}

// nested runs write in a scope of its own.
func (f *function) nested(write func()) {
	outer := f.scope
	f.nesting++
	f.quiet = f.quiet || f.oneIn(3)
	write()
	f.scope = outer
}

// some writes a few statements, perhaps none.
func (f *function) some() {
	for n := f.IntN(4); n > 0 && f.budget > -4; n-- {
		f.statement()
	}
}

// arm writes a scope that starts at from and goes on to next.
func (f *function) arm(from, next *nir.Block, write func()) {
	f.b.SetBlock(from)
	f.nested(write)
	if !f.b.Finished() {
		f.b.Jump(next)
	}
}

// ret returns, and gets the digest out by way of a result, of memory or of the output.
func (f *function) ret() {
	digest := f.b.Get(f.digest)
	var results []*nir.Value
	for _, t := range f.b.Sig.Results {
		switch {
		case t == nir.Ptr:
			results = append(results, f.pointer(forEver).Value)
		case t.IsInt() && digest != nil:
			results, digest = append(results, f.b.Binary(nir.OpAdd, f.convert(digest, t), f.leaf(t))), nil
		default:
			results = append(results, f.expr(t, 1))
		}
	}
	if digest != nil && f.quiet && f.oneIn(2) {
		f.b.Store(nir.Mem{Base: f.area().base}, digest)
	} else if digest != nil {
		f.b.Call(f.print, f.convert(digest, nir.I64))
	}
	f.b.Return(results...)
}

func (f *function) assign() {
	if v := pick(f.Rand, f.vars...); v.typ == nir.Ptr {
		f.b.Set(v.Var, f.pointer(v.life).Value)
	} else if v.typ.IsInt() && f.oneIn(2) {
		f.b.Set(v.Var, f.b.Binary(pick(f.Rand, nir.OpAdd, nir.OpSub, nir.OpXor), f.b.Get(v.Var), f.expr(v.typ, 2)))
	} else {
		f.b.Set(v.Var, f.expr(v.typ, f.IntN(4)))
	}
}

func (f *function) swap() {
	x, y := pick(f.Rand, f.vars...), pick(f.Rand, f.vars...)
	if x.typ == y.typ && x.life == y.life {
		old := f.b.Get(x.Var)
		f.b.Set(x.Var, f.b.Get(y.Var))
		f.b.Set(y.Var, old)
	}
}

// keep computes a value that later code may or may not use.
func (f *function) keep() { f.remember(f.expr(f.anyType(), 2)) }

func (f *function) observe() { f.show(f.expr(f.anyType(), f.IntN(4))) }

func (f *function) show(v *nir.Value) {
	if !f.quiet {
		f.b.Call(f.print, f.convert(f.bitsOf(v), nir.I64))
		return
	}
	digest := f.b.Get(f.digest)
	if f.oneIn(2) {
		digest = f.b.Binary(nir.OpMul, digest, f.b.Int(f.favourite, 31))
	}
	f.b.Set(f.digest, f.b.Binary(nir.OpAdd, digest, f.convert(f.bitsOf(v), f.favourite)))
}

func (f *function) printVariables() {
	for _, v := range f.vars {
		if v.typ != nir.Ptr {
			f.show(f.b.Get(v.Var))
		}
	}
}

// finish makes the SSA form, and then at times gives it shapes that only passes produce.
func (f *function) finish() {
	if err := f.b.Finish(); err != nil {
		panic(fmt.Sprintf("gen: a fault in the generator: %v", err))
	}
	blocks := slices.Collect(f.b.Blocks())
	if f.oneIn(8) {
		for _, b := range blocks[1:] {
			b.MoveAfter(pick(f.Rand, blocks...))
		}
	}
	if to := pick(f.Rand, blocks...); f.oneIn(6) && to != f.b.Entry() && !to.Preds()[0].IsReturn() {
		f.addDeadBlock(to)
	}
}

// addDeadBlock adds an unreachable way into a block, with a value that is its own operand.
func (f *function) addDeadBlock(to *nir.Block) {
	b := nir.AtEnd(f.b.NewBlock("dead"), f.b.Pos)
	self := b.Binary(nir.OpAdd, b.Zero(f.favourite), b.Int(f.favourite, 1))
	self.Def().SetArg(0, self)
	var args []*nir.Value
	for _, param := range to.Params() {
		if param.Type() == self.Type() {
			args = append(args, self)
		} else {
			args = append(args, b.Zero(param.Type()))
		}
	}
	b.Jump(to, args...)
}
