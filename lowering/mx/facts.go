// Package mx finds the facts of a component app in a resolved TSX program: its components with
// their state and views, its stores, events and sheets. It reports what is misplaced or unknown.
package mx

import (
	"github.com/morphc/morphc/frontend/css"
	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/lowering/view"
	"github.com/morphc/morphc/source"
)

// Graph is the modules of an app.
type Graph struct {
	Program *tsx.Program
	Sources []*Source // in the order in which their bodies run
	Sheets  []*Sheet  // in the order in which they are imported
	Root    *tsx.Binding
	Folder  string // of the entry
	// Window has the entry's windowConfig, or else the props of its <morph-window>.
	Window map[string]any
	// Views has each piece of JSX that is not inside another view's tree, in source order by module.
	Views []*View
	// RootComponent is what Root names.
	RootComponent *Component
	// Payloads has the type argument of each event.
	Payloads map[*tsx.Binding]Type
}

// Source is what one module says.
type Source struct {
	Module     *tsx.Module
	Path       string // from the entry's folder, with slashes
	Namespace  string
	Components []*Component
	Stores     []*State
	Events     []*tsx.Binding
	Loads      []*tsx.Call // of CSS.load
	Functions  []Function
}

// Key identifies one of a module's names in the whole app.
func (s *Source) Key(name string) string { return s.Path + "::" + name }

// Function is one that a module declares and exports, and that is no component.
type Function struct {
	Name    string // that it is exported under
	Binding *tsx.Binding
}

// Sheet is an imported style sheet.
type Sheet struct {
	Path string `json:"path"`
	*css.Sheet
}

// Component is a capitalised function that returns JSX, or that is used as a tag.
type Component struct {
	Name string
	Fn   *tsx.Function
	// Props are the names that it takes. With AnyProps it may take others.
	Props    []string
	AnyProps bool
	Mids     []string // the tags of its instances, in capitals

	States        []*State
	Effects       []*tsx.Call
	Subscriptions []*Subscription
	// Derived has the rest of the body, but for functions, constants and a final return.
	Derived []tsx.Node
	Views   []*View // those that it returns
}

// State is `const [Getter, Setter] = morphState(Init)`, or the same with morphShared.
type State struct {
	Declare        *tsx.Declare
	Getter, Setter *tsx.Binding
	Init           tsx.Expr // nil if there is none
	Type           Type
}

// Subscription is `Event.on(Handler)`.
type Subscription struct {
	Call    *tsx.Call
	Event   *tsx.Binding
	Handler tsx.Expr
}

// View is a piece of JSX as view IR. The Ref of each view.Expr is a tsx.Expr, apart from a [Defined].
type View struct {
	Expr  *tsx.Call
	Nodes []view.Node
	Key   tsx.Expr
	// A live view is made once, and each of its expressions follows what it reads. Any other is a
	// snapshot: a value made afresh by whatever code it is in, with its expressions evaluated there.
	Live bool
}

// Defined is the condition of `c ?? a`: that c is neither null nor undefined.
type Defined struct{ Value tsx.Expr }

// Row is the Ref of the list of a view.For, whose rows are what Callback returns.
type Row struct {
	List     tsx.Expr
	Callback *tsx.Function
}

// Statements returns those of a block, with each `const a = 1, b = 2` taken apart.
func Statements(body *tsx.Block) (list []tsx.Node) {
	for _, s := range body.Body {
		if group, ok := s.(*tsx.Block); ok && group.Scope == nil {
			list = append(list, group.Body...)
		} else {
			list = append(list, s)
		}
	}
	return list
}

// libraryName returns the name of what a module of the library exports, if e is that.
func libraryName(e tsx.Node, module string) string {
	if name, ok := e.(*tsx.Name); ok && name.Binding.Owner.Module.File.Name() == "<library>/"+module+".ts" {
		return name.Binding.Name
	}
	return ""
}

// apiCall returns n if it is a call of something from 'morph', and that name.
func apiCall(n tsx.Node) (*tsx.Call, string) {
	if call, ok := n.(*tsx.Call); ok && libraryName(call.Callee, "morph") != "" {
		return call, libraryName(call.Callee, "morph")
	}
	return nil, ""
}

// JSX returns n if it is an element, a component's tag or a fragment, and otherwise nil.
func JSX(n tsx.Node) *tsx.Call {
	if call, ok := n.(*tsx.Call); ok && libraryName(call.Callee, "morph/jsx") == "jsx" {
		return call
	}
	return nil
}

// Text returns the string that e spells out, if it is one.
func Text(e any) (string, bool) {
	switch e := e.(type) {
	case *tsx.Literal:
		text, ok := e.Value.(string)
		return text, ok
	case *tsx.Template:
		return e.Texts[0], len(e.Values) == 0
	}
	return "", false
}

// Span returns the place of a position.
func Span(pos source.Pos) source.Span { return source.Span{Start: pos, End: pos} }
