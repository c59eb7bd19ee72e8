package morph

import (
	"context"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
)

// defineMain adds @main: the globals, then Init, then the wait for any tasks.
func (p *program) defineMain(checked *facts.Program) {
	main := p.declare("main", p.pos(checked.Init.Pos), kit.Signature{Result: shapeI32})
	main.fn.Linkage = nir.Exported
	defineOpen(p, main, &p.startsTasks, func(f *function, tasks []bool) {
		f.Try(func() {
			f.call(checked.Setup)
			status := f.Int(nir.I32, 0)
			if result := f.call(checked.Init); len(result) > 0 {
				status = f.Convert(nir.OpTrunc, f.Binary(nir.OpAnd, result[0], f.I64(0xFF)), nir.I32)
			}
			if len(tasks) > 0 {
				f.library("FinishJobs")
			}
			f.Return(status)
		}, f.exitUncaught)
	})
}

// exitUncaught reports what was thrown and exits. A return would wait for tasks that may still be running.
func (f *function) exitUncaught() {
	f.library("ReportUncaught")
	f.library("Exit", kit.Value{f.I64(1)})
}

// Session lowers the entries of a REPL into one module that grows.
type Session struct {
	*Lowerer
	p *program
}

// Add returns the module with entry added, and the name of the function that
// runs it and prints its value or its uncaught error.
func (s *Session) Add(ctx context.Context, entry *facts.Program) (m *nir.Module, run string, err error) {
	if s.p == nil {
		s.p = s.newProgram(entry.World)
	}
	s.p.forgetErrors()
	r := s.p.declare("morph.entry", s.p.pos(entry.Setup.Pos), kit.Signature{Result: kit.Empty})
	s.p.define(r, func(f *function) {
		f.Try(func() {
			value := f.call(entry.Setup)
			if entry.Setup.Result != types.Void {
				f.library("Write", f.Concat(f.text(value, entry.Setup.Result), f.literal("\n")))
			}
		}, func() { f.library("ReportUncaught") })
		f.callIfAny(&s.p.startsTasks, "ReportFailedJobs")
	})
	return s.p.module, r.fn.Name(), s.p.complete(ctx)
}

// Excerpt returns a module with just those methods and what they reach, and their NIR names.
func (l *Lowerer) Excerpt(ctx context.Context, world facts.World, methods []*facts.Func) (*nir.Module, []string, error) {
	p := l.newProgram(world)
	var roots []nir.Symbol
	var names []string
	for _, method := range methods {
		fn := p.declarer(method.Pos).routine(method).fn
		roots, names = append(roots, fn), append(names, fn.Name())
	}
	err := p.complete(ctx)
	// Code outside the excerpt sets its variables, so passes must not take them for zero.
	for _, g := range p.module.Globals() {
		if !g.ReadOnly {
			roots = append(roots, g)
		}
	}
	// An exported function could return only one value, so an exported table keeps them all alive.
	table := p.module.NewGlobal("morph_excerpt", int64(len(roots))*nir.Ptr.Size(), nir.Ptr.Size())
	table.Linkage, table.ReadOnly = nir.Exported, true
	for i, root := range roots {
		table.Relocs = append(table.Relocs, nir.Reloc{Offset: int64(i) * nir.Ptr.Size(), Target: root})
	}
	return p.module, names, err
}
