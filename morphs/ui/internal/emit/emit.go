// Package emit turns a planned app into a plain TypeScript program that drives the ui runtime.
// That program is a copy of the user's, changed by symbol; the js lowering makes NIR of it.
//
// State becomes a signal, and each use of its name a read. A live view becomes the number of its
// template with a closure for each slot, and a snapshot the same with values.
package emit

import (
	"fmt"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/frontend/tsx/walk"
	"github.com/morphc/morphc/lowering/mx"
	"github.com/morphc/morphc/morphs/ui/internal/plan"
)

// Options say what else the program must work with.
type Options struct {
	HasCpp     bool // the app imports C++
	Reloadable bool // it is for `morphc dev`
}

type emitter struct {
	*walk.Copier
	Options
	plan    *plan.Window
	library *tsx.Module
	module  *tsx.Module // the one that is being copied
	first   *tsx.Module // the one that runs first

	components map[*tsx.Function]int
	signals    map[*tsx.Binding]bool         // in the copy, each holds a signal in place of its value
	derived    map[*tsx.Binding]*tsx.Binding // each with the derivation to bring up to date first
	props      map[propKey]*tsx.Binding      // what stands for props.name
	targets    map[tsx.Node]bool             // the names that are set, and not read
	special    map[tsx.Node]func() tsx.Node
}

// Program returns the program for a plan.
func Program(graph *mx.Graph, window *plan.Window, options Options) (*tsx.Program, error) {
	e := &emitter{
		Options: options, plan: window, library: graph.Program.JSX, first: graph.Sources[0].Module,
		components: map[*tsx.Function]int{}, signals: map[*tsx.Binding]bool{},
		derived: map[*tsx.Binding]*tsx.Binding{}, props: map[propKey]*tsx.Binding{},
		targets: map[tsx.Node]bool{}, special: map[tsx.Node]func() tsx.Node{},
	}
	e.Copier = walk.NewCopier(e.replace)
	for i, c := range window.Components {
		e.components[c.Facts.Fn] = i
	}
	e.declareChannels()
	program := *graph.Program
	program.Modules = nil
	for _, s := range graph.Sources {
		if err := e.prepare(s); err != nil {
			return nil, err
		}
	}
	for _, s := range graph.Sources {
		e.module = s.Module
		module := *s.Module
		module.Body = e.Node(s.Module.Body).(*tsx.Function)
		if options != (Options{}) {
			e.expose(s, module.Body.Body)
		}
		if s.Module == graph.Program.Entry {
			at := module.Body.At
			module.Body.Body.Body = append(module.Body.Body.Body, e.call(at, "setRoot", &tsx.Name{At: at, Binding: e.Binding(graph.Root)}))
			program.Entry = &module
		}
		program.Modules = append(program.Modules, &module)
	}
	for _, m := range program.Modules {
		walk.Rebind(m.Body)
	}
	return &program, nil
}

// declareChannels declares exactly the stores and events that the plan lists.
func (e *emitter) declareChannels() {
	for i, store := range e.plan.SharedVars {
		e.signals[store.Facts.Getter], e.Binding(store.Facts.Getter).Name = true, store.Accessor
		e.special[store.Facts.Declare] = func() tsx.Node {
			at := store.Facts.Declare.At
			return &tsx.Block{At: at, Body: e.declareSignal(store.Facts, e.call(at, "store", number(at, i), e.initial(store.Facts)))}
		}
	}
}

func (e *emitter) prepare(s *mx.Source) error {
	for _, store := range s.Stores {
		if !e.signals[store.Getter] {
			return fmt.Errorf("the store %s of %s is used, but the plan's shared_vars do not list it", store.Getter.Name, s.Path)
		}
	}
	for _, load := range s.Loads {
		e.special[load] = func() tsx.Node { return &tsx.Literal{At: load.At} }
	}
	walk.Inspect(s.Module.Body, func(n tsx.Node) bool {
		walk.Targets(walk.Target(n), func(target tsx.Expr) { e.targets[target] = true })
		if fn, ok := n.(*tsx.Function); ok {
			for _, param := range fn.Params {
				walk.Targets(param, func(target tsx.Expr) { e.targets[target] = true })
			}
		}
		if declare, ok := n.(*tsx.Declare); ok {
			e.prepareEvent(declare)
		}
		return true
	})
	return nil
}

func (e *emitter) prepareEvent(declare *tsx.Declare) {
	for i, event := range e.plan.Events {
		if name, ok := declare.Target.(*tsx.Name); ok && name.Binding == event.Binding {
			e.special[declare.Value] = func() tsx.Node { return e.call(declare.At, "channel", number(declare.At, i)) }
		}
	}
}

func (e *emitter) initial(state *mx.State) tsx.Expr {
	if state.Init == nil {
		return &tsx.Literal{At: state.Declare.At}
	}
	return e.Node(state.Init)
}

// declareSignal binds a getter to a signal, and its setter to a function that sets that.
func (e *emitter) declareSignal(state *mx.State, signal tsx.Expr) []tsx.Node {
	at, getter := state.Declare.At, e.Binding(state.Getter)
	return []tsx.Node{declare(at, getter, signal), declare(at, e.Binding(state.Setter), e.call(at, "setterOf", name(at, getter)))}
}

func (e *emitter) replace(n tsx.Node) tsx.Node {
	if build := e.special[n]; build != nil {
		return build()
	}
	switch n := n.(type) {
	case *tsx.Name:
		return e.read(n)
	case *tsx.Member:
		if object, ok := n.Object.(*tsx.Name); ok && n.Key.Computed == nil && !e.targets[n] {
			if prop := e.props[propKey{object.Binding, n.Key.Name}]; prop != nil {
				return e.read(&tsx.Name{At: n.At, Binding: prop})
			}
		}
	case *tsx.Function:
		if index, ok := e.components[n]; ok {
			return e.component(index)
		}
	case *tsx.Call:
		if t := e.plan.Templates[n]; t != nil {
			return e.view(n.At, t)
		}
	}
	return nil
}

func (e *emitter) read(n *tsx.Name) tsx.Node {
	own := &tsx.Name{At: n.At, Binding: e.Binding(n.Binding), Checked: n.Checked}
	switch derivation := e.derived[n.Binding]; {
	case e.signals[n.Binding] && !e.targets[n]:
		return e.call(n.At, "read", own)
	case derivation != nil:
		if own.Checked = true; !e.targets[n] {
			return &tsx.Binary{At: n.At, Op: ",", Left: e.call(n.At, "read", name(n.At, derivation)), Right: own}
		}
	}
	return own
}

// The pieces that the new code is made of.

func name(at tsx.At, b *tsx.Binding) *tsx.Name { return &tsx.Name{At: at, Binding: b} }

func number(at tsx.At, n int) tsx.Expr { return &tsx.Literal{At: at, Value: float64(n)} }

func declare(at tsx.At, b *tsx.Binding, value tsx.Expr) tsx.Node {
	return &tsx.Declare{At: at, Target: name(at, b), Value: value}
}

func (e *emitter) helper(at tsx.At, export string) tsx.Expr {
	return name(at, e.library.Export(export))
}

func (e *emitter) call(at tsx.At, helper string, args ...tsx.Expr) tsx.Expr {
	return &tsx.Call{At: at, Callee: e.helper(at, helper), Args: args}
}

// local adds a binding of the new program to a scope. Closures may name it before it has its value.
func local(scope *tsx.Scope, at tsx.At, called string) *tsx.Binding {
	b := &tsx.Binding{At: at, Name: called, Kind: tsx.Const, Early: true}
	scope.Bindings = append(scope.Bindings, b)
	return b
}

func (e *emitter) arrow(at tsx.At, called string, body ...tsx.Node) *tsx.Function {
	return &tsx.Function{At: at, Name: called, Role: tsx.Arrow, Module: e.module, Scope: &tsx.Scope{}, Body: &tsx.Block{At: at, Body: body}}
}

func (e *emitter) thunk(called string, value tsx.Expr) *tsx.Function {
	at := tsx.At(value.Pos())
	return e.arrow(at, called, &tsx.Return{At: at, Value: value})
}

func parameter(fn *tsx.Function, called string) *tsx.Binding {
	b := local(fn.Scope, fn.At, called)
	b.Early, fn.Params = false, append(fn.Params, name(fn.At, b))
	return b
}
