package js

import (
	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/lowering/kit"
)

// An instance is a function with the types inferred for it. Most functions have
// one; a method of arrays, strings or Math has one for each way it is used.
type instance struct {
	fn    *tsx.Function // nil for code that lowering makes up
	outer *instance     // the one that makes its closures, if it captures
	name  string

	this, result cell // for a constructor, this is new.target
	params       []cell
	variables    map[*tsx.Binding]*cell
	sites        map[any]*site
	clones       map[any]*instance
	receiver     kinds        // what a method of the library takes for this; 0 for anything
	siblings     *memberTable // of a method
	depth        int          // how many copies made for one call lead to it

	build    func(*function) // in place of fn, with a fixed signature
	fixed    signature
	exported bool

	stale, active, started bool
	guarded                bool // it checks for stack overflow
	outOfLine              bool // it is a slow path, which would only make its callers large
	callees                []*instance
}

type signature struct {
	params []rep
	result rep
}

func newInstance(fn *tsx.Function, outer *instance) *instance {
	in := &instance{fn: fn, outer: outer, name: fn.Name, params: make([]cell, len(fn.Params))}
	if fn.Rest != nil {
		in.params = append(in.params, cell{})
	}
	if fn.Class != nil && fn.Role != tsx.Constructor {
		in.name = fn.Class.Name + "." + fn.Name
	}
	if in.name == "" {
		in.name = "anonymous"
	}
	return in
}

// synthesize adds a function that has no source, and that is called from where lowering cannot see.
func (p *program) synthesize(name string, sig signature, build func(*function)) *instance {
	in := &instance{name: name, fixed: sig, build: build, started: true}
	p.roots = append(p.roots, in)
	p.schedule(in)
	return in
}

func (p *program) addEntry(name string, params []rep, result rep, build func(*function)) {
	in := p.synthesize(name, signature{params, result}, build)
	in.exported, p.entries = true, append(p.entries, in)
}

func (in *instance) takesClosure() bool { return len(in.fn.Captures) > 0 || in.fn.Self != nil }
func (in *instance) takesThis() bool    { return in.fn.This != nil }

// says reports whether the function starts by calling a primitive such as __cold.
func (in *instance) says(directive string) bool {
	if in.fn == nil || len(in.fn.Body.Body) == 0 {
		return false
	}
	name, _ := primitiveCall(in.fn.Body.Body[0])
	return name == directive
}

func (in *instance) throwsOnly() bool { return in.result.typ.never() && in.says("__cold") }

func (in *instance) signature() signature {
	if in.fn == nil {
		return in.fixed
	}
	sig := signature{result: repOf(in.result.typ)}
	if in.takesClosure() {
		sig.params = append(sig.params, repWord)
	}
	if in.takesThis() {
		sig.params = append(sig.params, repOf(in.this.typ))
	}
	for i := range in.params {
		sig.params = append(sig.params, repOf(in.params[i].typ))
	}
	return sig
}

func (s signature) kit() kit.Signature {
	sig := kit.Signature{Result: s.result.shape()}
	for _, r := range s.params {
		sig.Params = append(sig.Params, r.shape())
	}
	return sig
}
