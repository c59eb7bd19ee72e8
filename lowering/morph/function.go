package morph

import (
	"path/filepath"
	"strings"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// function is the state of one body.
type function struct {
	*kit.Func
	p *program

	at   source.Pos // of the construct being lowered
	vars map[*facts.Var]variable
	// callerSite, in a library method, is the line of the program that called into the library.
	callerSite          *nir.Value
	onBreak, onContinue *kit.Target
	onReturn            *kit.Target // in the body of a parallel for, where a return ends only the turn
	unchecked           bool        // inside unsafe
	hint                string      // the execution hint of package operations
	ready               evaluated
	spares              map[any]spareRoom // by holderOf
}

// declarer returns a function with no body, good only for asking for shapes and routines.
func (p *program) declarer(at source.Pos) *function {
	return &function{Func: &kit.Func{Builder: &nir.Builder{Pos: p.pos(at)}}, p: p, at: at}
}

// moveTo makes what is added from now on belong to a place in the source.
func (f *function) moveTo(at source.Pos) {
	if at != f.at && at != 0 {
		f.at, f.Pos = at, f.p.pos(at)
	}
}

// site returns the file and line that an error thrown here reports.
func (f *function) site() kit.Value {
	if f.callerSite != nil {
		return kit.Value{f.callerSite}
	}
	return kit.Value{f.I64(f.Pos.Site())}
}

func (f *function) errorf(code, format string, args ...any) *source.Diagnostic {
	return f.p.diags.Errorf(code, source.Span{Start: f.at, End: f.at}, format, args...)
}

func (p *program) forgetErrors() { p.diags, p.bug = source.NewDiagnostics(p.Files), nil }

// takesSite reports whether a method has a last, hidden parameter for its caller's site.
func takesSite(method *facts.Func) bool { return method.Library && !method.Virtual }

// sourceName spells a method as a debugger should show it, such as "Cell<int>.Map<string>".
func sourceName(method *facts.Func) string {
	name := (&types.Type{Name: method.Name, Args: method.TypeArgs}).String()
	if method.Owner != nil {
		return method.Owner.String() + "." + name
	}
	return name
}

func (p *program) symbolName(method *facts.Func) string {
	module := "morph"
	if !method.Library && method.Pos != 0 {
		module = strings.TrimSuffix(filepath.Base(p.Files.Position(method.Pos).File), ".mx")
	}
	return module + "." + sourceName(method)
}

// declareMethod adds a function that stands for method.
func (f *function) declareMethod(method *facts.Func, suffix string, sig kit.Signature) *routine {
	r := f.p.declare(f.p.symbolName(method)+suffix, f.p.pos(method.Pos), sig)
	r.fn.SourceName = sourceName(method)
	return r
}

// paramShapes returns the shapes of the receiver, if any, and the parameters.
// A struct's receiver is the address of the struct.
func (f *function) paramShapes(method *facts.Func, byRef bool) []*kit.Shape {
	var shapes []*kit.Shape
	if method.Owner != nil {
		shapes = append(shapes, shapePtr)
	}
	for _, param := range method.Params {
		if byRef && param.ByRef {
			shapes = append(shapes, shapePtr)
		} else {
			shapes = append(shapes, f.shape(param.Type))
		}
	}
	return shapes
}

// resultShape returns what a call of method gives: a task, if it is async.
func (f *function) resultShape(method *facts.Func) *kit.Shape {
	if method.Async {
		return shapePtr
	}
	return f.shape(method.Result)
}

// routine returns the function that a direct call of method calls.
func (f *function) routine(method *facts.Func) *routine {
	if r := f.p.funcs[method]; r != nil {
		return r
	}
	sig := kit.Signature{Params: f.paramShapes(method, true), Result: f.shape(method.Result)}
	if takesSite(method) {
		sig.Params = append(sig.Params, shapeInt)
	}
	r := f.declareMethod(method, "", sig)
	f.p.funcs[method] = r
	if method.Library && onlyThrows(method.Body) {
		r.fn.Attrs |= nir.Cold | nir.NoReturn
	}
	f.p.define(r, func(f *function) {
		args := f.Args
		if takesSite(method) {
			f.callerSite = args[len(args)-1][0]
			f.callerSite.Name = "site"
		}
		if method.Owner != nil {
			f.bindReceiver(method, args[0][0])
			args = args[1:]
		}
		f.body(method, args)
	})
	return r
}

func onlyThrows(body *facts.Block) bool {
	if len(body.Stmts) != 1 {
		return false
	}
	_, throws := body.Stmts[0].(*facts.Throw)
	return throws
}

func (f *function) body(method *facts.Func, args []kit.Value) {
	f.moveTo(method.Pos)
	for i, param := range method.Params {
		for _, part := range args[i] {
			part.Name = param.Name
		}
		if param.ByRef {
			f.bindAddress(param, args[i][0])
		} else {
			f.declare(param, args[i])
		}
	}
	f.stmt(method.Body)
}

// byValue returns method as a function whose callers know only its signature:
// it has no reference parameters and no site.
func (f *function) byValue(method *facts.Func) *routine {
	plain := method.Body != nil && !method.Async && !takesSite(method)
	for _, param := range method.Params {
		plain = plain && !param.ByRef
	}
	if plain {
		return f.routine(method)
	}
	r, isNew := f.helper(helperKey{"indirect", method}, kit.Signature{Params: f.paramShapes(method, false), Result: f.resultShape(method)})
	if isNew {
		f.p.define(r, func(f *function) { f.Ret(f.callByValue(method, f.Args)) })
	}
	return r
}
