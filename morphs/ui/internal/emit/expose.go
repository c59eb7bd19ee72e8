package emit

import (
	"slices"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/frontend/tsx/walk"
	"github.com/morphc/morphc/lowering/mx"
)

// expose has a module's copy tell the runtime what it must find by name: the exported functions,
// for C++, and the classes and counters, for a reload. Each is told of as soon as it exists.
func (e *emitter) expose(s *mx.Source, body *tsx.Block) {
	at := body.At
	tell := func(helper, key string, b *tsx.Binding) tsx.Node {
		return e.call(at, helper, &tsx.Literal{At: at, Value: key}, name(at, b))
	}
	var hoisted, statements []tsx.Node
	after := map[*tsx.Binding][]tsx.Node{}
	for _, f := range s.Functions {
		switch b := e.Binding(f.Binding); {
		case !e.HasCpp:
		case f.Binding.Function != nil:
			hoisted = append(hoisted, tell("expose", s.Key(f.Name), b))
		default:
			after[b] = append(after[b], tell("expose", s.Key(f.Name), b))
		}
	}
	if e.Reloadable {
		for _, b := range s.Counters() {
			after[e.Binding(b)] = []tsx.Node{e.noteCounter(s.Key(b.Name), e.Binding(b))}
		}
	}
	for _, statement := range mx.Statements(body) {
		statements = append(statements, statement)
		declared, isDeclare := statement.(*tsx.Declare)
		if target, isName := walk.Target(statement).(*tsx.Name); isDeclare && isName {
			statements = append(statements, after[target.Binding]...)
			if class, isClass := declared.Value.(*tsx.Class); isClass && e.Reloadable {
				statements = append(statements, tell("noteClass", class.Name, target.Binding))
			}
		}
	}
	if e.HasCpp && s.Module == e.first {
		hoisted = slices.Insert(hoisted, 0, e.call(at, "connectCpp"))
	}
	body.Body = slices.Concat(hoisted, statements)
}

// noteCounter hands over a variable as a function that reads it and one that sets it.
func (e *emitter) noteCounter(key string, b *tsx.Binding) tsx.Node {
	set := e.arrow(b.At, "")
	set.Body.Body = []tsx.Node{&tsx.Assign{At: b.At, Target: name(b.At, b), Value: name(b.At, parameter(set, "count"))}}
	return e.call(b.At, "noteCounter", &tsx.Literal{At: b.At, Value: key}, e.thunk("", name(b.At, b)), set)
}
