package golang

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/frontend/golang"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

func (f *function) callInstr(v *ssa.Call) kit.Value {
	if asksForLayout(v) {
		return kit.Value{f.I64(f.layoutOf(v))}
	}
	var notify func(*nir.Value)
	if isWrapper(f.src) {
		notify = f.forwardOffer
	}
	result := f.call(v.Common(), notify)
	if tuple, ok := v.Type().(*types.Tuple); ok && tuple.Len() > 1 {
		f.parts[v] = f.split(tuple, result)
	}
	return result
}

// join makes the one value that a function returns from its results.
func (f *function) join(results *types.Tuple, parts []kit.Value) kit.Value {
	if results.Len() == 1 {
		return parts[0]
	}
	return f.Make(f.l.shape(results), parts...)
}

// split is the inverse of join.
func (f *function) split(results *types.Tuple, whole kit.Value) (parts []kit.Value) {
	if results.Len() == 1 {
		return []kit.Value{whole}
	}
	for i := range results.Len() {
		parts = append(parts, f.FieldOf(f.l.shape(results), whole, i))
	}
	return parts
}

// call makes a call. If the callee may recover a panic, notify first gets its code, unless notify is nil.
func (f *function) call(c *ssa.CallCommon, notify func(code *nir.Value)) kit.Value {
	if name := builtinName(c); name != "" {
		return f.builtin(name, c)
	}
	result := f.l.shape(c.Signature().Results())
	if f.l.doesNothing(c) {
		return f.ZeroOf(result)
	}
	args := f.valuesOf(c.Args)
	if fn := c.StaticCallee(); fn != nil {
		if expand := intrinsics[golang.LinkName(fn)]; expand != nil {
			return expand(f, slices.Concat(args...))
		}
		if closure, ok := c.Value.(*ssa.MakeClosure); ok {
			args = slices.Insert(args, 0, f.value(closure))
		} else if takesClosure(fn) {
			args = slices.Insert(args, 0, kit.Value{f.null()})
		}
		return f.callStatic(fn, args, notify)
	}

	first := f.nonNil(c.Value)
	var code *nir.Value
	var set *targetSet
	if c.IsInvoke() {
		iface := c.Value.Type().Underlying().(*types.Interface)
		index := slices.IndexFunc(interfaceMethods(iface), func(m *types.Func) bool { return m.Id() == c.Method.Id() })
		code, first, set = f.itabField(first, "Fun", index), f.value(c.Value)[1], &f.l.invoked(iface, c.Method).targetSet
	} else {
		code, set = f.codeOf(first), &f.l.closuresOf(c.Signature()).targetSet
	}
	if notify != nil {
		notify(code)
	}
	value, call := f.InvokeAt(code, result, slices.Insert(args, 0, kit.Value{first})...)
	if f.knowsTargets() {
		set.calls = append(set.calls, call)
	}
	return value
}

func (f *function) callStatic(fn *ssa.Function, args []kit.Value, notify func(*nir.Value)) kit.Value {
	code := f.l.function(fn)
	if notify != nil && f.l.mayRecover(fn) {
		notify(f.Addr(code))
	}
	return f.Invoke(code, f.l.shape(fn.Signature.Results()), args...)
}

// doesNothing reports whether a call only returns zeros, as many hooks of the runtime do. Its arguments then stay dead.
func (l *lowerer) doesNothing(c *ssa.CallCommon) bool {
	fn, ok := c.Value.(*ssa.Function)
	if !ok {
		return false
	}
	if len(fn.Blocks) != 1 {
		fn = l.program.Definition(fn)
	}
	if len(fn.Blocks) != 1 {
		return false
	}
	ret, ok := fn.Blocks[0].Instrs[0].(*ssa.Return)
	return ok && !slices.ContainsFunc(ret.Results, func(v ssa.Value) bool { return !isZero(v) }) &&
		l.program.Definition(fn) == fn && !l.program.Directives(fn).NoInline
}

// knowsTargets reports whether func values and interfaces here are what their types say.
// The runtime and reflect make their own, and pass them on under other types.
func (f *function) knowsTargets() bool {
	if !f.l.typeSafe || f.pkg == nil {
		return false
	}
	path := f.pkg.Pkg.Path()
	return !f.pkg.Standard || path != "runtime" && path != "reflect" && !strings.HasPrefix(path, "internal/")
}

// targetSet joins indirect calls to the code that they may reach. Both grow until lowering ends.
type targetSet struct {
	targets []*nir.Func
	calls   []*nir.Instr
}

func (s *targetSet) finish() {
	for _, call := range s.calls {
		if len(s.targets) > 0 {
			call.SetTargets(s.targets)
		}
	}
}
