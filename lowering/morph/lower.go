// Package morph lowers the facts of a Morph program to NIR.
//
// Only what the program can reach is lowered, library included. Asking for a
// function declares it and queues its body. What depends on the whole program,
// such as method tables and the cases of a dynamic value, is completed last.
package morph

import (
	"context"
	"fmt"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// Lowerer turns facts into NIR. It remembers the values of constants, so use
// one for all of a program's checking and lowering.
type Lowerer struct {
	Files   *source.FileSet
	Catalog *trail.Catalog
	Routes  route.Table
	Host    map[string]interp.HostFunc // for evaluating constants

	constants map[*facts.Var]evaluation
}

// Lower returns the module of a whole program. A fault in the program is a *source.Diagnostics.
func (l *Lowerer) Lower(ctx context.Context, checked *facts.Program) (*nir.Module, error) {
	p := l.newProgram(checked.World)
	if checked.Init != nil {
		p.defineMain(checked)
	} else {
		p.defineExports(checked)
	}
	return p.module, p.complete(ctx)
}

// program is the state of one module.
type program struct {
	*Lowerer
	world   facts.World
	module  *nir.Module
	strings *kit.Strings
	diags   *source.Diagnostics
	bug     error // the first function that did not verify

	queue []func() // bodies to build
	stale []func() // bodies to build again, once the queue is empty

	shapes   map[*types.Type]*kit.Shape
	objects  map[*types.Type]*kit.Shape
	sharing  map[*types.Type]bool // what reachesObjects says of structs
	funcs    map[*facts.Func]*routine
	helpers  map[helperKey]*routine
	closures map[closureKey]*kit.Closure
	globals  map[*facts.Var]*nir.Global
	tables   map[*types.Type]*nir.Global // the names of enums' members
	files    *nir.Global                 // the names of source files, if any code asks
	runtimeTypes

	startsTasks, raises growingSet[bool]
	budget              *budget // set only while a constant is evaluated
}

func (l *Lowerer) newProgram(world facts.World) *program {
	m := nir.NewModule()
	return &program{
		Lowerer: l, world: world, module: m, strings: kit.NewStrings(m), diags: source.NewDiagnostics(l.Files),
		shapes: map[*types.Type]*kit.Shape{}, objects: map[*types.Type]*kit.Shape{}, sharing: map[*types.Type]bool{},
		funcs: map[*facts.Func]*routine{}, helpers: map[helperKey]*routine{}, closures: map[closureKey]*kit.Closure{},
		globals: map[*facts.Var]*nir.Global{}, tables: map[*types.Type]*nir.Global{},
		runtimeTypes: newRuntimeTypes(),
	}
}

// complete builds all that has been asked for. More may be asked for afterwards.
func (p *program) complete(ctx context.Context) error {
	for len(p.queue)+len(p.stale) > 0 && ctx.Err() == nil {
		jobs := &p.queue
		if len(p.queue) == 0 {
			jobs = &p.stale
		}
		job := (*jobs)[0]
		*jobs = (*jobs)[1:]
		job()
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	p.linkMethodTables()
	p.linkClosureCalls()
	if p.files != nil {
		p.strings.FillTable(p.files, append([]string{""}, p.module.Files()...))
	}
	if err := p.diags.Err(); err != nil {
		return err
	}
	return p.bug
}

// routine is a NIR function with the shapes that it is called with.
type routine struct {
	fn  *nir.Func
	sig kit.Signature
}

// declare adds a function with no body. Every name has a dot in it, so none is a C symbol's.
func (p *program) declare(name string, pos nir.Pos, sig kit.Signature) *routine {
	r := &routine{p.module.NewFunc(name, sig.NIR()), sig}
	r.fn.Pos = pos
	return r
}

// define queues the body of r.
func (p *program) define(r *routine, body func(*function)) {
	p.queue = append(p.queue, func() { p.build(r, body) })
}

func (p *program) build(r *routine, body func(*function)) {
	r.fn.ClearBody()
	f := &function{Func: kit.NewFunc(r.fn, r.sig), p: p, vars: map[*facts.Var]variable{}}
	body(f)
	if !f.Finished() {
		if r.sig.Result == kit.Empty && !r.fn.Is(nir.NoReturn) {
			f.Ret(nil)
		} else {
			f.Unreachable()
		}
	}
	if err := f.Finish(); err != nil && p.bug == nil {
		p.bug = fmt.Errorf("internal error in lowering: %w", err)
	}
}

// helperKey names a function that lowering writes itself, such as the text of one struct.
type helperKey struct {
	name    string
	subject any // what it is for, such as a *types.Type or *facts.Func; or nil
}

// helper returns the function for key, and whether the caller must now define it.
func (f *function) helper(key helperKey, sig kit.Signature) (r *routine, isNew bool) {
	if r := f.p.helpers[key]; r != nil {
		return r, false
	}
	name := "morph." + key.name
	switch subject := key.subject.(type) {
	case *types.Type:
		name += "<" + subject.String() + ">"
	case *facts.Func:
		name = f.p.symbolName(subject) + "." + key.name
	}
	r = f.p.declare(name, f.Pos, sig)
	f.p.helpers[key] = r
	return r, true
}

// callHelper calls the function for key, whose body is built the first time.
func (f *function) callHelper(key helperKey, sig kit.Signature, body func(*function), args ...kit.Value) kit.Value {
	r, isNew := f.helper(key, sig)
	if isNew {
		f.p.define(r, body)
	}
	return f.invoke(r, args...)
}

func (f *function) invoke(r *routine, args ...kit.Value) kit.Value {
	return f.Invoke(r.fn, r.sig.Result, args...)
}

func (p *program) pos(at source.Pos) nir.Pos { return p.module.PosAt(p.Files, at) }
