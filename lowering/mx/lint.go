package mx

import (
	"regexp"
	"slices"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/frontend/tsx/walk"
)

var identifier = regexp.MustCompile(`^[\pL\pN_$]+`)

// lint reports the uses of the API that reading the facts did not accept.
func (r *reader) lint(s *Source) {
	walk.Inspect(s.Module.Body, func(n tsx.Node) bool {
		walk.Targets(walk.Target(n), func(target tsx.Expr) {
			_, declares := n.(*tsx.Declare)
			if name, ok := target.(*tsx.Name); ok && !declares && r.signals[name.Binding] != nil {
				r.errorf("mx-state-scope", name, "'%s' cannot be assigned", name.Binding.Name).Hint = "call " + r.signals[name.Binding].Setter.Name
			}
		})
		if call, ok := n.(*tsx.Call); ok {
			r.lintCall(call)
		} else if api := libraryName(n, "morph"); misplaced[api].code != "" && !r.placed[n] {
			r.errorf(misplaced[api].code, n, "%s can only be called, and not passed around", api)
		}
		return true
	})
	for _, c := range s.Components {
		for _, effect := range c.Effects {
			r.lintEffect(effect)
		}
		r.lintAssignments(c)
	}
}

var misplaced = map[string]struct{ code, message string }{
	"morphState":  {"mx-state-scope", "morphState must stand directly in a component's body, before any return"},
	"morphShared": {"mx-shared-scope", "morphShared must be exported at module scope: export const [x, setX] = morphShared(init)"},
	"morphEvent":  {"mx-event-scope", "morphEvent must be exported at module scope: export const e = morphEvent()"},
	"morphEffect": {"mx-effect-nested", "morphEffect must stand directly in a component's body"},
}

func (r *reader) lintCall(call *tsx.Call) {
	r.placed[call.Callee] = true
	_, api := apiCall(call)
	name, _ := call.Callee.(*tsx.Name)
	switch subscription := r.subscription(call); {
	case api == "morphShared" && len(call.Args) > 1, api == "morphEvent" && len(call.Args) > 0:
		r.errorf("mx-api-removed", call, "%s no longer takes a string key", api).Hint = "its identity is its module and its exported name"
	case subscription != nil && r.placed[call] && (len(call.Args) != 1 || r.isNoFunction(subscription.Handler)):
		r.errorf("mx-event-value", call, "on takes one function")
	case r.placed[call]:
	case misplaced[api].code != "":
		r.errorf(misplaced[api].code, call, "%s", misplaced[api].message)
	case subscription != nil:
		r.errorf("mx-event-scope", call, "%s.on must stand directly in a component's body", subscription.Event.Name)
	case cssLoad(call) != nil:
		r.errorf("mx-transpile", call, "CSS.load can only stand at module scope").Hint = "import the sheet"
	case name == nil:
	case r.componentOf(name.Binding) != nil:
		r.errorf("mx-state-scope", call, "%s is a component, and cannot be called as a function", name.Binding.Name).Hint = "write <" + name.Binding.Name + " />"
	case r.signals[name.Binding] != nil && len(call.Args) > 0:
		r.refuseStoredJSX(call.Args[0])
	}
}

func (r *reader) refuseStoredJSX(value tsx.Expr) {
	for _, jsx := range outcomes(value) {
		r.errorf("mx-transpile", jsx, "JSX cannot be stored in state").Hint = "store the data, and show it in the view"
	}
}

func (r *reader) lintEffect(call *tsx.Call) {
	if len(call.Args) == 0 || len(call.Args) > 2 || !r.mayBeEffect(call.Args[0]) {
		r.errorf("mx-effect-cb", call, "morphEffect takes a function with no parameters, and perhaps a list of dependencies")
		return
	}
	if len(call.Args) == 1 {
		return
	}
	deps, isList := call.Args[1].(*tsx.Array)
	if !isList {
		if r.isNoFunction(call.Args[1]) && !r.canChange(call.Args[1]) {
			r.warnf("mx-effect-deps", call.Args[1], "these dependencies cannot change")
		}
		return
	}
	for _, dep := range deps.Items {
		if !r.canChange(dep) {
			r.warnf("mx-effect-deps", dep, "this dependency cannot change")
		}
	}
}

func (r *reader) mayBeEffect(e tsx.Expr) bool {
	if name, ok := e.(*tsx.Name); ok {
		if b := r.resolve(name.Binding); b.Function != nil {
			e = b.Function
		} else if r.constants[b] != nil {
			e = r.constants[b]
		}
	}
	switch e := e.(type) {
	case *tsx.Function:
		return len(e.Params) == 0 && e.Rest == nil
	case *tsx.Literal:
		return false
	}
	return !r.isNoFunction(e)
}

// canChange reports whether an expression may read state, a store or a prop.
func (r *reader) canChange(e tsx.Expr) (can bool) {
	InspectOwn(e, func(n tsx.Node) {
		switch n := n.(type) {
		case *tsx.Call, *tsx.New:
			can = true
		case *tsx.Name:
			b, signal := n.Binding, r.signals[n.Binding]
			made := b.Function != nil || r.constants[b] != nil && IsConstant(&tsx.Declare{Target: n, Value: r.constants[b]})
			can = can || signal != nil && signal.Getter == b || signal == nil && !made && b.Owner.Role != tsx.ModuleBody
		}
	})
	return can
}

// Mentions calls visit for each node that running a statement may reach: its own, and those of the
// body's functions that it names. It leaves out the functions that it only hands to JSX.
func (c *Component) Mentions(statement tsx.Node, visit func(tsx.Node)) {
	functions := map[*tsx.Binding]tsx.Node{}
	for _, b := range c.Locals() {
		if b.Function != nil {
			functions[b] = b.Function
		}
	}
	for _, s := range Statements(c.Fn.Body) {
		if IsConstant(s) {
			functions[s.(*tsx.Declare).Target.(*tsx.Name).Binding] = s.(*tsx.Declare).Value
		}
	}
	handed := map[tsx.Node]bool{}
	var reach func(tsx.Node) bool
	reach = func(n tsx.Node) bool {
		if _, isFunction := n.(*tsx.Function); isFunction && handed[n] {
			return false
		}
		if call := JSX(n); call != nil {
			for _, p := range propsOf(call) {
				handed[p.Value] = true
			}
		}
		if name, ok := n.(*tsx.Name); ok && functions[name.Binding] != nil && !handed[n] {
			fn := functions[name.Binding]
			delete(functions, name.Binding)
			walk.Inspect(fn, reach)
		}
		visit(n)
		return true
	}
	walk.Inspect(statement, reach)
}

// lintAssignments reports where a body's local is assigned other than while it is being derived.
func (r *reader) lintAssignments(c *Component) {
	deriving := map[tsx.Node]bool{}
	for _, statement := range c.Derived {
		c.Mentions(statement, func(n tsx.Node) { deriving[n] = true })
	}
	for _, v := range c.Views {
		walk.Inspect(v.Expr, func(n tsx.Node) bool { delete(deriving, n); return true })
	}
	locals := c.Locals()
	walk.Inspect(c.Fn.Body, func(n tsx.Node) bool {
		if _, declares := n.(*tsx.Declare); declares || deriving[n] {
			return true
		}
		walk.Targets(walk.Target(n), func(target tsx.Expr) {
			if name, ok := target.(*tsx.Name); ok && r.signals[name.Binding] == nil && slices.Contains(locals, name.Binding) {
				r.errorf("mx-state-scope", name, "'%s' is derived from the component's state and props, and cannot be assigned here", name.Binding.Name).Hint =
					"make it state: const [x, setX] = morphState(init)"
			}
		})
		return true
	})
}
