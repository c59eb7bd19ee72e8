package morphlang

import (
	"context"
	"errors"

	"github.com/morphc/morphc/frontend/morph/check"
	"github.com/morphc/morphc/frontend/morph/facts"
	lowering "github.com/morphc/morphc/lowering/morph"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/lang"
	"github.com/morphc/morphc/source"
)

// NewSession starts an empty program for the REPL.
func (Language) NewSession(env *lang.Env) (lang.Session, error) {
	config, lowerer := stages(env)
	return &session{check.NewSession(config), lowering.Session{Lowerer: lowerer}}, nil
}

type session struct {
	checker *check.Session
	lowerer lowering.Session
}

func (s *session) Incomplete(text string) bool { return s.checker.Incomplete(text) }

func (s *session) Continues(entry, line string) bool { return s.checker.Continues(entry, line) }

func (s *session) Add(ctx context.Context, entry *source.File, diags *source.Diagnostics) (*nir.Module, string) {
	checked := s.checker.Add(entry, diags)
	if checked == nil {
		return nil, ""
	}
	// Half an entry would leave the module with functions that have no bodies.
	m, run, err := s.lowerer.Add(context.WithoutCancel(ctx), checked)
	if err != nil {
		report(err, entry, diags)
		return nil, ""
	}
	return m, run
}

func (s *session) TypeOf(_ context.Context, expr *source.File, diags *source.Diagnostics) string {
	checked := s.checker.Try(expr, diags)
	if checked == nil {
		return ""
	}
	return checked.Setup.Result.String()
}

func (s *session) Inspect(ctx context.Context, entry *source.File, diags *source.Diagnostics) (*nir.Module, []string) {
	checked := s.checker.Try(entry, diags)
	if checked == nil {
		return nil, nil
	}
	m, names, err := s.lowerer.Excerpt(ctx, checked.World, subjects(checked))
	if err != nil {
		report(err, entry, diags)
		return nil, nil
	}
	return m, names
}

// subjects returns the methods that an entry declares or names, or else the entry itself.
func subjects(entry *facts.Program) []*facts.Func {
	var methods []*facts.Func
	for _, method := range entry.Funcs {
		if method.Body != nil && !method.Lambda {
			methods = append(methods, method)
		}
	}
	stmts := entry.Setup.Body.Stmts
	if len(stmts) == 0 && len(methods) > 0 {
		return methods
	}
	if len(stmts) == 1 {
		if result, ok := stmts[0].(*facts.Return); ok {
			if named, ok := result.X.(*facts.Closure); ok && !named.Func.Lambda && named.Func.Body != nil {
				return []*facts.Func{named.Func}
			}
		}
	}
	return []*facts.Func{entry.Setup}
}

func report(err error, entry *source.File, diags *source.Diagnostics) {
	found, ok := errors.AsType[*source.Diagnostics](err)
	if !ok {
		diags.Errorf("internal", source.Span{Start: entry.Pos(0), End: entry.Pos(0)}, "%v", err)
		return
	}
	for _, d := range found.List {
		diags.Add(d)
	}
}
