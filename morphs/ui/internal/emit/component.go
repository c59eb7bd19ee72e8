package emit

import (
	"slices"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/frontend/tsx/walk"
	"github.com/morphc/morphc/lowering/mx"
	"github.com/morphc/morphc/morphs/ui/internal/plan"
)

type propKey struct {
	object *tsx.Binding
	name   string
}

// derivation is a memo whose function sets some variables. They stay variables, and keep their
// inferred types; a read brings the memo up to date first.
type derivation struct {
	memo      *tsx.Binding
	variables []*tsx.Binding
}

func declaredBy(pattern tsx.Expr) (list []*tsx.Binding) {
	walk.Targets(pattern, func(target tsx.Expr) { list = append(list, target.(*tsx.Name).Binding) })
	return list
}

func (e *emitter) newDerivation(scope *tsx.Scope, at tsx.At, variables []*tsx.Binding) derivation {
	d := derivation{local(scope, at, "derivation"), variables}
	for _, b := range variables {
		made := e.Binding(b)
		e.derived[b], made.Assigned, made.Checked, made.Value = d.memo, true, true, nil
	}
	return d
}

// declareDerivation makes the memo of statements that are already copied. One that only declares
// one variable has that as its value, so that an equal value stops there. Any other counts as
// changed whenever it runs, and its value is what it returns as the component's view.
func (e *emitter) declareDerivation(d derivation, body ...tsx.Node) tsx.Node {
	at, helper, result := d.memo.At, "derivation", e.helper(d.memo.At, "noView")
	if _, declares := body[0].(*tsx.Declare); declares && len(body) == 1 && len(d.variables) == 1 {
		helper, result = "memo", name(at, e.Binding(d.variables[0]))
	}
	return declare(at, d.memo, e.call(at, helper, e.arrow(at, "derive", append(body, &tsx.Return{At: at, Value: result})...)))
}

// body is a component that is being emitted. Its function makes its closures, derivations and
// views, which runs no code of the user's. Then it mounts: state, effects and subscriptions in
// source order. It returns its view, or a function that picks one.
type body struct {
	*emitter
	plan        *plan.Component
	facts       *mx.Component
	at          tsx.At
	scope       *tsx.Scope
	signal      *tsx.Binding // of the props
	makes       []func() tsx.Node
	derivations map[tsx.Node]derivation // by their last statement
	returning   map[tsx.Node]bool
}

func (e *emitter) component(index int) tsx.Node {
	c := e.plan.Components[index]
	old := c.Facts.Fn
	b := &body{emitter: e, plan: c, facts: c.Facts, at: old.At, scope: &tsx.Scope{}, derivations: map[tsx.Node]derivation{}, returning: map[tsx.Node]bool{}}
	fn := e.arrow(old.At, old.Name)
	fn.Role, fn.Once, fn.Body.Scope = old.Role, old.Once, b.scope
	given := parameter(fn, "props")
	b.signal = local(b.scope, b.at, "props")
	for _, state := range c.Facts.States {
		e.signals[state.Getter] = true
	}
	b.derive(b.unpackProps())
	b.makeViews()

	// Only now is it known what each name stands for.
	for _, own := range e.Scope(&tsx.Scope{Bindings: c.Facts.Locals()}).Bindings {
		switch {
		case old.Self != nil && own == e.Binding(old.Self):
			fn.Self, fn.Scope.Bindings = own, append(fn.Scope.Bindings, own)
		case old.This != nil && own == e.Binding(old.This):
			fn.This, fn.Scope.Bindings = own, append(fn.Scope.Bindings, own)
		default:
			own.Early, b.scope.Bindings = true, append(b.scope.Bindings, own)
		}
	}
	fn.Body.Body = []tsx.Node{declare(b.at, b.signal, e.call(b.at, "enter", number(b.at, index), name(b.at, given)))}
	for _, statement := range mx.Statements(old.Body) {
		if mx.IsConstant(statement) {
			fn.Body.Body = append(fn.Body.Body, e.Node(statement))
		}
	}
	for _, build := range b.makes {
		fn.Body.Body = append(fn.Body.Body, build())
	}
	fn.Body.Body = append(fn.Body.Body, b.mount()...)
	return fn
}

// variable adds a binding that counts as one of the user's, so that statements made here can be
// grouped and copied with theirs.
func (b *body) variable(called string) *tsx.Binding {
	v := &tsx.Binding{At: b.at, Name: called, Kind: tsx.Const, Owner: b.facts.Fn}
	b.scope.Bindings = append(b.scope.Bindings, b.Binding(v))
	return v
}

func (b *body) assign(target, value tsx.Expr) tsx.Node {
	walk.Targets(target, func(t tsx.Expr) { b.targets[t] = true })
	return &tsx.Declare{At: tsx.At(target.Pos()), Target: target, Value: value}
}

// unpackProps returns statements that give the parameters their values, a prop at a time.
func (b *body) unpackProps() (list []tsx.Node) {
	params := b.facts.Fn.Params
	if len(params) == 0 {
		return nil
	}
	all := func() tsx.Expr {
		read := &tsx.Literal{At: b.at}
		b.special[read] = func() tsx.Node { return b.call(b.at, "read", name(b.at, b.signal)) }
		return read
	}
	one := func(key tsx.Key) *tsx.Binding {
		v := b.variable(key.Name)
		list = append(list, b.assign(name(b.at, v), &tsx.Member{At: b.at, Object: all(), Key: key}))
		return v
	}
	param := params[0]
	if optional, ok := param.(*tsx.Default); ok {
		param = optional.Target // there are always props
	}
	if pattern, ok := param.(*tsx.ObjectPattern); ok && !b.facts.AnyProps {
		for _, p := range pattern.Properties {
			var value tsx.Expr = &tsx.Member{At: b.at, Object: all(), Key: p.Key}
			if _, plain := p.Value.(*tsx.Name); !plain {
				value = name(b.at, one(p.Key)) // so that a default is not made anew when another prop changes
			}
			list = append(list, b.assign(p.Value, value))
		}
	} else if list = append(list, b.assign(param, all())); !ok {
		if whole, ok := param.(*tsx.Name); ok && !whole.Binding.Assigned {
			for _, prop := range b.facts.Props {
				b.props[propKey{whole.Binding, prop}] = one(tsx.Key{Name: prop})
			}
		}
	}
	for _, extra := range params[1:] { // a component gets one argument
		list = append(list, b.assign(extra, &tsx.Literal{At: b.at}))
	}
	return list
}

func (b *body) derive(props []tsx.Node) {
	for _, g := range groups(b.facts, props) {
		last := g.statements[len(g.statements)-1]
		d := b.newDerivation(b.scope, tsx.At(last.Pos()), g.variables)
		b.derivations[last], b.returning[last] = d, g.returns
		b.makes = append(b.makes, func() tsx.Node {
			var copied []tsx.Node
			for _, statement := range g.statements {
				copied = append(copied, b.Node(statement))
			}
			return b.declareDerivation(d, copied...)
		})
	}
}

// makeViews makes each live view once, so that returning it again changes nothing.
func (b *body) makeViews() {
	for _, v := range b.facts.Views {
		at := v.Expr.At
		made := local(b.scope, at, "view")
		b.special[v.Expr] = func() tsx.Node { return name(at, made) }
		b.makes = append(b.makes, func() tsx.Node { return declare(at, made, b.view(at, b.emitter.plan.Templates[v.Expr])) })
	}
}

func (b *body) mount() []tsx.Node {
	var mount, pick []tsx.Node
	var result tsx.Expr = &tsx.Literal{At: b.at}
	picker := b.arrow(b.at, b.plan.Name+".pick")
	returned := false
	for _, statement := range mx.Statements(b.facts.Fn.Body) {
		d, derives := b.derivations[statement]
		at := tsx.At(statement.Pos())
		switch final, isReturn := statement.(*tsx.Return); {
		case derives && b.returning[statement]:
			view := local(picker.Scope, at, "view")
			test := &tsx.Binary{At: at, Op: "!==", Left: name(at, view), Right: b.helper(at, "noView")}
			pick = append(pick, declare(at, view, b.call(at, "read", name(at, d.memo))), &tsx.If{At: at, Test: test, Then: &tsx.Return{At: at, Value: name(at, view)}})
			returned = true
		case derives:
			if pick = append(pick, b.call(at, "read", name(at, d.memo))); !returned {
				mount = append(mount, b.call(at, "read", name(at, d.memo)))
			}
		case isReturn && !slices.Contains(b.facts.Derived, statement):
			result = final.Value
		default:
			mount = append(mount, b.hook(statement)...)
		}
	}
	if len(pick) == 0 && b.special[result] != nil {
		return append(mount, &tsx.Return{At: b.at, Value: b.Node(result)})
	}
	picker.Body.Body = append(pick, &tsx.Return{At: tsx.At(result.Pos()), Value: b.Node(result)})
	return append(mount, &tsx.Return{At: b.at, Value: b.call(b.at, "pick", picker)})
}

// hook returns the code for a statement that declares state, an effect or a subscription.
func (b *body) hook(statement tsx.Node) []tsx.Node {
	at := tsx.At(statement.Pos())
	if i := slices.IndexFunc(b.facts.States, func(s *mx.State) bool { return s.Declare == statement }); i >= 0 {
		return b.declareSignal(b.facts.States[i], b.call(at, "state", b.initial(b.facts.States[i])))
	}
	if i := slices.IndexFunc(b.facts.Subscriptions, func(s *mx.Subscription) bool { return s.Call == statement }); i >= 0 {
		subscription := b.plan.Subscriptions[i]
		channel := slices.IndexFunc(b.emitter.plan.Events, func(e plan.Event) bool { return e.Channel == subscription.Channel })
		return []tsx.Node{b.call(at, "subscribe", number(at, channel), b.thunk(subscription.Handler, b.Node(b.facts.Subscriptions[i].Handler)))}
	}
	call, ok := statement.(*tsx.Call)
	if !ok || !slices.Contains(b.facts.Effects, call) {
		return nil
	}
	var deps tsx.Expr = &tsx.Literal{At: at}
	if len(call.Args) > 1 {
		deps = b.thunk(b.plan.Name+".deps", b.Node(call.Args[1]))
	}
	return []tsx.Node{b.call(at, "effect", b.thunk(b.plan.Name+".effect", b.Node(call.Args[0])), deps)}
}
