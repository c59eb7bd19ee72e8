package mx

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/frontend/tsx/walk"
)

// InspectOwn is walk.Inspect that stays out of inner functions.
func InspectOwn(n tsx.Node, visit func(tsx.Node)) {
	walk.Inspect(n, func(n tsx.Node) bool {
		_, isFunction := n.(*tsx.Function)
		if !isFunction {
			visit(n)
		}
		return !isFunction
	})
}

// Returns lists the return statements in a statement.
func Returns(n tsx.Node) (list []*tsx.Return) {
	InspectOwn(n, func(n tsx.Node) {
		if r, ok := n.(*tsx.Return); ok {
			list = append(list, r)
		}
	})
	return list
}

// outcomes lists the JSX that an expression may have as its whole value.
func outcomes(e tsx.Expr) []*tsx.Call {
	switch e := e.(type) {
	case *tsx.Conditional:
		return append(outcomes(e.Then), outcomes(e.Else)...)
	case *tsx.Binary:
		if e.Op == "&&" || e.Op == "||" || e.Op == "??" {
			return append(outcomes(e.Left), outcomes(e.Right)...)
		}
	}
	if call := JSX(e); call != nil {
		return []*tsx.Call{call}
	}
	return nil
}

func returnsJSX(fn *tsx.Function) bool {
	return slices.ContainsFunc(Returns(fn.Body), func(r *tsx.Return) bool { return len(outcomes(r.Value)) > 0 })
}

// mayHaveHooks reports whether a function calls the API of 'morph', or anything's method on.
func mayHaveHooks(fn *tsx.Function) (found bool) {
	InspectOwn(fn.Body, func(n tsx.Node) {
		if call, ok := n.(*tsx.Call); ok {
			method, isMethod := call.Callee.(*tsx.Member)
			found = found || libraryName(call.Callee, "morph") != "" || isMethod && method.Key.Name == "on"
		}
	})
	return found
}

// resolve follows `const A = B` and `export default A`.
func (r *reader) resolve(b *tsx.Binding) *tsx.Binding {
	for range len(r.constants) { // there may be a cycle
		name, ok := r.constants[b].(*tsx.Name)
		if !ok {
			break
		}
		b = name.Binding
	}
	return b
}

func (r *reader) componentOf(b *tsx.Binding) *Component { return r.named[r.resolve(b)] }

func (r *reader) findComponents() {
	type candidate struct {
		binding *tsx.Binding
		fn      *tsx.Function
		source  *Source
	}
	var candidates []candidate
	var tags, callees []*tsx.Binding
	for _, s := range r.Sources {
		walk.Inspect(s.Module.Body, func(n tsx.Node) bool {
			walk.Scopes(n, func(scope *tsx.Scope) {
				for _, b := range scope.Bindings {
					if b.Function != nil {
						candidates = append(candidates, candidate{b, b.Function, s})
					}
				}
			})
			if optional, ok := n.(*tsx.Default); ok {
				if name, ok := optional.Target.(*tsx.Name); ok {
					r.defaults[name.Binding] = optional.Value
				}
			}
			if declare, ok := n.(*tsx.Declare); ok {
				if name, ok := declare.Target.(*tsx.Name); ok && !name.Binding.Assigned {
					r.constants[name.Binding] = declare.Value
					if fn, ok := declare.Value.(*tsx.Function); ok {
						candidates = append(candidates, candidate{name.Binding, fn, s})
					}
				}
			} else if call := JSX(n); call != nil {
				if name, ok := call.Args[0].(*tsx.Name); ok {
					tags = append(tags, name.Binding)
				}
			} else if call, ok := n.(*tsx.Call); ok {
				if name, ok := call.Callee.(*tsx.Name); ok {
					callees = append(callees, name.Binding)
				}
			}
			return true
		})
	}
	used := map[*tsx.Binding]bool{r.resolve(r.Root): true}
	for _, b := range tags {
		used[r.resolve(b)] = true
	}
	called := map[*tsx.Binding]bool{}
	for _, b := range callees {
		called[r.resolve(b)] = true
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.fn.Pos(), b.fn.Pos()) })
	for _, c := range candidates {
		first, _ := utf8.DecodeRuneInString(c.binding.Name)
		// One that is also used as a function stays a function, which works as a tag too, if it can.
		plain := (called[c.binding] || len(c.fn.Params) > 1 || c.fn.Rest != nil) && c.binding != r.resolve(r.Root) && !mayHaveHooks(c.fn)
		if !plain && (used[c.binding] || unicode.IsUpper(first) && (returnsJSX(c.fn) || mayHaveHooks(c.fn) && !called[c.binding])) {
			component := &Component{Name: c.binding.Name, Fn: c.fn}
			r.components[c.fn], r.named[c.binding] = component, component
			c.source.Components = append(c.source.Components, component)
		}
	}
}

func (r *reader) readComponents(s *Source) {
	for _, c := range s.Components {
		c.readProps()
		returned := false
		body := Statements(c.Fn.Body)
		for i, statement := range body {
			_, isReturn := statement.(*tsx.Return)
			if !r.readHook(c, statement, returned) && !IsConstant(statement) && (!isReturn || i < len(body)-1) {
				c.Derived = append(c.Derived, statement)
			}
			returned = returned || len(Returns(statement)) > 0
		}
		r.findLiveViews(c)
	}
}

// IsConstant reports whether a statement of a component's body declares what is made just once.
func IsConstant(statement tsx.Node) bool {
	declare, ok := statement.(*tsx.Declare)
	if !ok {
		return false
	}
	name, ok := declare.Target.(*tsx.Name)
	switch declare.Value.(type) {
	case *tsx.Function, *tsx.Literal:
		return ok && !name.Binding.Assigned
	}
	return false
}

func (c *Component) readProps() {
	if len(c.Fn.Params) == 0 {
		c.AnyProps = true
		return
	}
	param := c.Fn.Params[0]
	if optional, ok := param.(*tsx.Default); ok {
		param = optional.Target
	}
	pattern, destructured := param.(*tsx.ObjectPattern)
	if c.AnyProps = !destructured || pattern.Rest != nil; destructured {
		for _, p := range pattern.Properties {
			c.Props, c.AnyProps = append(c.Props, p.Key.Name), c.AnyProps || p.Key.Computed != nil
		}
		return
	}
	read := map[string]bool{}
	walk.Inspect(c.Fn.Body, func(n tsx.Node) bool {
		if member, ok := n.(*tsx.Member); ok && member.Key.Computed == nil && SameName(member.Object, param) {
			read[member.Key.Name] = true
		}
		return true
	})
	c.Props = sortedKeys(read)
}

// SameName reports whether two expressions name one binding.
func SameName(a, b tsx.Expr) bool {
	first, ok := a.(*tsx.Name)
	second, both := b.(*tsx.Name)
	return ok && both && first.Binding == second.Binding
}

// readHook reads a statement that declares state, an effect or a subscription.
func (r *reader) readHook(c *Component, statement tsx.Node, returned bool) bool {
	if declare, ok := statement.(*tsx.Declare); ok {
		call, api := apiCall(declare.Value)
		if api != "morphState" || returned {
			return false
		}
		r.placed[call] = true
		if state := r.state(declare, call, api); state != nil {
			c.States = append(c.States, state)
		}
		return true
	}
	call, api := apiCall(statement)
	switch subscription := r.subscription(statement); {
	case api == "morphState":
		r.errorf("mx-state-pattern", call, "the result of morphState must be bound as [value, setter]")
	case api == "morphEffect":
		c.Effects = append(c.Effects, call)
	case subscription != nil:
		c.Subscriptions, call = append(c.Subscriptions, subscription), subscription.Call
	default:
		return false
	}
	r.placed[call] = true
	return true
}

func (r *reader) subscription(n tsx.Node) *Subscription {
	call, ok := n.(*tsx.Call)
	if !ok {
		return nil
	}
	member, ok := call.Callee.(*tsx.Member)
	if !ok || member.Key.Name != "on" {
		return nil
	}
	name, ok := member.Object.(*tsx.Name)
	if !ok || !r.events[r.resolve(name.Binding)] {
		return nil
	}
	var handler tsx.Expr = &tsx.Literal{At: call.At}
	if len(call.Args) > 0 {
		handler = call.Args[0]
	}
	return &Subscription{call, r.resolve(name.Binding), handler}
}

// Locals returns the parameters of a component, and what its body declares outside any block.
func (c *Component) Locals() []*tsx.Binding {
	if c.Fn.Body.Scope == nil {
		return c.Fn.Scope.Bindings
	}
	return slices.Concat(c.Fn.Scope.Bindings, c.Fn.Body.Scope.Bindings)
}

// findLiveViews marks the JSX that a component returns, unless it needs a name of an inner block.
func (r *reader) findLiveViews(c *Component) {
	locals := c.Locals()
	for _, statement := range Returns(c.Fn.Body) {
		for _, call := range outcomes(statement.Value) {
			closed := true
			walk.Inspect(call, func(n tsx.Node) bool {
				name, ok := n.(*tsx.Name)
				closed = closed && (!ok || name.Binding.Owner != c.Fn || slices.Contains(locals, name.Binding))
				return closed
			})
			if closed {
				r.live[call] = c
			}
		}
	}
}
