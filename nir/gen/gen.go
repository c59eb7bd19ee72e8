// Package gen makes random NIR programs, to test passes and hosts against the interpreter.
//
// A program verifies, ends within a bounded number of steps, and has no undefined
// behaviour. What it prints depends on no address and no NaN payload. Its @main
// takes and returns nothing, it imports the three functions of [Host], and its
// package operations are those of [Domain].
//
// Each program favours its own few kinds of statement and one integer type, so
// that the rare meetings of features which break passes are common in some
// (swarm testing: Groce et al., 2012).
package gen

import (
	"fmt"
	"math/rand/v2"

	"github.com/morphc/morphc/nir"
)

// Module returns the program for a seed, which is always the same.
func Module(seed uint64) *nir.Module {
	p := &program{Rand: rand.New(rand.NewPCG(seed, 0)), module: nir.NewModule()}
	p.chooseStyle()
	p.declareImports()
	p.layOutRecord()
	p.addGlobals()
	p.addHelpers()
	p.addMethods()
	p.addVtables()
	for range p.IntN(3) {
		if p.oneIn(3) {
			p.addRecursiveGroup()
		} else {
			p.addFunction()
		}
	}
	p.addMain()
	return p.module
}

// program is the state of the generator that all functions share.
type program struct {
	*rand.Rand
	module *nir.Module
	line   int

	statements []func(*function) // those that this program uses, the favoured ones many times
	ops        []nir.Op          // likewise
	favourite  nir.Type
	scale      int      // multiplies the size of functions
	constants  []uint64 // those used so far

	record  record
	records []*nir.Global // writable
	scalars []*nir.Global // each holds one integer
	table   *nir.Global   // read-only bytes
	index   *nir.Global   // read-only; points into the table and to a scalar
	stash   *nir.Global   // holds the pointer that poke follows
	vtables []*nir.Global

	print, input, touch *nir.Func
	fail, poke          *nir.Func
	callees             []*callee // every finished function
	methods             []*callee // those with methodSignature
}

func (p *program) oneIn(n int) bool { return p.IntN(n) == 0 }

func pick[T any](r *rand.Rand, list ...T) T { return list[r.IntN(len(list))] }

// favour returns a list to pick from, in which some items are absent and some frequent.
func favour[T any](r *rand.Rand, items []T) (list []T) {
	for _, item := range items {
		for range pick(r, 0, 0, 1, 1, 1, 4) {
			list = append(list, item)
		}
	}
	return list
}

func (p *program) chooseStyle() {
	p.favourite = pick(p.Rand, nir.I8, nir.I16, nir.I32, nir.I32, nir.I64, nir.I64)
	if p.scale = 1; p.oneIn(40) {
		p.scale = 5
	}
	p.statements = append(favour(p.Rand, statements()), (*function).assign, (*function).assign, (*function).observe)
	var computing []nir.Op
	for op := range nir.Ops() {
		if op.Evaluator() != nil {
			computing = append(computing, op)
		}
	}
	p.ops = append(favour(p.Rand, computing), nir.OpAdd, nir.OpAdd, nir.OpSub, nir.OpAnd, nir.OpXor, nir.OpEq, nir.OpSLt, nir.OpULt)
}

func statements() []func(*function) {
	type f = function
	return []func(*function){
		(*f).assign, (*f).swap, (*f).observe, (*f).keep, (*f).algebra, (*f).algebra, (*f).division,
		(*f).ifElse, (*f).ifElse, (*f).related, (*f).elseIfChain, (*f).choose, (*f).twoEdges, (*f).leaveEarly, (*f).try, (*f).mesh,
		(*f).constantLoop, (*f).arrayLoop, (*f).fuelledLoop, (*f).fillLoop, (*f).dispatchLoop,
		(*f).store, (*f).store, (*f).update, (*f).newRecord, (*f).newScratch, (*f).bulk, (*f).atomic,
		(*f).overlap, (*f).overlap, (*f).pun, (*f).movePointer, (*f).follow, (*f).box, (*f).escape,
		(*f).call, (*f).call, (*f).indirectCall, (*f).virtualCall, (*f).recurse, (*f).operation, (*f).smuggle,
	}
}

// nextPos gives each statement a line of its own, so that a trap says which one it is.
func (p *program) nextPos() nir.Pos {
	p.line++
	return p.module.Pos("generated", p.line, 1)
}

func (p *program) newFunc(name string, sig nir.Signature) *nir.Func {
	f := p.module.NewFunc(fmt.Sprint(name, len(p.module.Funcs())), sig)
	if p.oneIn(5) {
		f.Attrs |= nir.NoInline
	}
	return f
}
