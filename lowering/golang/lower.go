// Package golang turns a Go program in go/ssa form into NIR.
//
// Lowering starts at the runtime's entry and follows references, so only what can run is
// lowered: functions, variables with their initializers, type descriptors and methods.
// Data has gc's layouts. What is not worth expanding in place is a call of the runtime, which is Go too.
package golang

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/morphc/morphc/frontend/golang"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// lowerer holds the state of one module.
type lowerer struct {
	program *golang.Program
	module  *nir.Module
	strings *kit.Strings
	runtime *golang.Package
	// typeSafe says that the user's code handles no unsafe.Pointer, so that values have the types they seem to have.
	typeSafe bool

	work []func()
	err  error

	shapes       map[types.Type]*kit.Shape
	funcs        map[funcKey]*nir.Func
	runtimeFuncs map[string]*nir.Func
	funcValues   map[*ssa.Function]*nir.Global
	copied       map[*ssa.Alloc]bool // whether closures hold its value
	signatures   typeutil.Map        // *closureSet
	closureSets  []*closureSet
	recovering   map[*ssa.Function]bool

	variables
	descriptors
	methods
	thunks
}

// funcKey names a function, or the copy of a map operation for one type of map.
type funcKey struct {
	fn      *ssa.Function
	mapType *descriptor
}

// Lower makes a new module from p. A fault in the program is a *source.Diagnostics.
func Lower(ctx context.Context, p *golang.Program) (*nir.Module, error) {
	l := &lowerer{
		program: p, module: nir.NewModule(), runtime: p.Package("runtime"), typeSafe: true,
		shapes: map[types.Type]*kit.Shape{}, funcs: map[funcKey]*nir.Func{}, runtimeFuncs: map[string]*nir.Func{},
		funcValues: map[*ssa.Function]*nir.Global{}, recovering: map[*ssa.Function]bool{}, copied: map[*ssa.Alloc]bool{},
		methods: methods{itabs: map[itabKey]*itab{}, invokedSets: map[invokedKey]*invokedSet{}},
	}
	l.strings = kit.NewStrings(l.module)
	for _, pkg := range p.Packages {
		l.typeSafe = l.typeSafe && (pkg.Standard || !pkg.Unsafe)
	}
	l.beginDescriptors()
	l.beginVariables()

	main := l.module.NewFunc("main", nir.Signature{})
	main.Linkage, main.Pos = nir.Exported, l.position(p.Main().Func("main").Pos())
	l.define(main, kit.Signature{Result: kit.Empty}, func(f *function) {
		f.rt("start")
		f.Return()
	})
	l.function(p.Main().Func("main"))
	l.runtimeFunc("droppedMethod")
	if err := l.drain(ctx); err != nil {
		return nil, err
	}
	l.finishProgram()
	l.finishMethods()
	l.finishClosureCalls()
	l.finishThunks()
	l.finishDescriptors()
	return l.module, l.err
}

// drain does the work, and what that makes live, until there is no more.
func (l *lowerer) drain(ctx context.Context) error {
	for len(l.work) > 0 {
		next := l.work[0]
		l.work = l.work[1:]
		next()
		if err := cmp.Or(l.err, ctx.Err()); err != nil {
			return err
		}
		if len(l.work) == 0 {
			l.findLiveMethods()
			l.findThunks()
		}
	}
	return nil
}

func (l *lowerer) later(job func()) { l.work = append(l.work, job) }

func (l *lowerer) fail(err error) {
	if l.err == nil {
		l.err = err
	}
}

func (l *lowerer) position(pos token.Pos) nir.Pos {
	if !pos.IsValid() {
		return nir.Pos{}
	}
	p := l.program.SSA.Fset.Position(pos)
	return l.module.Pos(p.Filename, p.Line, p.Column)
}

// function returns the code of fn, which is lowered in its turn.
func (l *lowerer) function(fn *ssa.Function) *nir.Func { return l.specialized(fn, nil) }

// specialized is function with a map's descriptor in place of the first parameter,
// so that passes fold its sizes and inline its hash.
func (l *lowerer) specialized(declared *ssa.Function, mapType *descriptor) *nir.Func {
	if code := l.funcs[funcKey{declared, mapType}]; code != nil {
		return code
	}
	fn := l.program.Definition(declared)
	code := l.funcs[funcKey{fn, mapType}]
	if code == nil {
		code = l.declare(fn, mapType)
	}
	if fn != declared && !code.Sig.Equal(l.signatureOf(declared).NIR()) {
		l.fail(l.program.Errorf("go-type", declared.Pos(), "go:linkname joins %s to %s, whose signature differs", declared, fn))
	}
	l.funcs[funcKey{declared, mapType}], l.funcs[funcKey{fn, mapType}] = code, code
	return code
}

var receiverMarks = strings.NewReplacer("(", "", "*", "", ")", "")

func (l *lowerer) declare(fn *ssa.Function, mapType *descriptor) *nir.Func {
	sig, directives := l.signatureOf(fn), l.program.Directives(fn)
	if directives.Native != nil {
		return l.declareNative(sig, directives)
	}
	name := fn.String()
	code := l.module.NewFunc(name, sig.NIR())
	code.Pos, code.Attrs = l.position(fn.Pos()), attributes(directives)
	if receiver, method, ok := strings.Cut(name, ")."); ok && name[0] == '(' {
		code.SourceName = receiverMarks.Replace(receiver) + "." + method
	}
	if fn != l.runtime.Func("runProgram") {
		l.later(func() { l.define(code, sig, func(f *function) { f.lowerSource(fn, mapType) }) })
	}
	return code
}

func (l *lowerer) declareNative(sig kit.Signature, directives golang.Directives) *nir.Func {
	code := l.module.NewFunc(directives.Native[0], sig.NIR())
	code.Linkage, code.Attrs = nir.Imported, attributes(directives)&^nir.NoInline
	code.Effects &^= nir.Unwinds
	if effects := directives.Native[1:]; len(effects) > 0 {
		code.Effects = map[string]nir.Effects{"reads": nir.Reads, "io": nir.IO}[effects[0]]
	}
	return code
}

func attributes(d golang.Directives) (attrs nir.FuncAttrs) {
	if d.NoInline {
		attrs |= nir.NoInline
	}
	if d.Cold {
		attrs |= nir.Cold
	}
	if d.NoReturn {
		attrs |= nir.NoReturn
	}
	return attrs
}

// generate adds a function that has no source. Its body is built in its turn.
func (l *lowerer) generate(name string, sig kit.Signature, body func(*function)) *nir.Func {
	code := l.module.NewFunc(name, sig.NIR())
	l.later(func() { l.define(code, sig, body) })
	return code
}

func (l *lowerer) define(code *nir.Func, sig kit.Signature, body func(*function)) {
	f := newFunction(l, code, sig)
	body(f)
	f.settleClasses()
	if err := f.Finish(); err != nil {
		l.fail(fmt.Errorf("internal error in lowering %s: %w", code.Name(), err))
	}
}

func (l *lowerer) runtimeFunc(name string) *nir.Func {
	if l.runtimeFuncs[name] == nil {
		l.runtimeFuncs[name] = l.function(l.runtime.Func(name))
	}
	return l.runtimeFuncs[name]
}

// isLive reports whether one of the functions with those link names has been reached.
func (l *lowerer) isLive(names ...string) bool {
	for _, name := range names {
		if fn := l.program.Function(name); fn != nil && l.funcs[funcKey{fn: fn}] != nil {
			return true
		}
	}
	return false
}

// abiType returns a type of internal/abi.
func (l *lowerer) abiType(name string) types.Type {
	return l.program.Package("internal/abi").Type(name).Type()
}

// abi returns a constant of internal/abi.
func (l *lowerer) abi(name string) int64 {
	return l.program.Package("internal/abi").Const(name).Value.Int64()
}
