// Package plan decides what an app's window is made of. The plan is plain data: as JSON it is what
// --emit=plan prints, and what the runtime reads.
package plan

import (
	"bytes"
	"encoding/json"

	"github.com/morphc/morphc/frontend/css"
	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/lowering/mx"
	"github.com/morphc/morphc/lowering/view"
	"github.com/morphc/morphc/morphs/ui/internal/style"
)

// Window is the whole plan.
type Window struct {
	Config map[string]any `json:"config"`
	// Root is html, around the body that an app gets if it has none.
	Root       *Node                    `json:"root"`
	Components []*Component             `json:"components"`
	Views      []*Node                  `json:"views"` // those that no component returns
	SharedVars []SharedVar              `json:"shared_vars"`
	Events     []Event                  `json:"events"`
	Styles     []Style                  `json:"styles"`
	Keyframes  map[string][]style.Frame `json:"keyframes"`
	Names      []string                 `json:"names"` // what the numbers in guards stand for, from 1
	Images     map[string][]byte        `json:"images,omitempty"`
	// Inherits means that some declaration is `inherit`, so any change of style can reach children.
	Inherits bool `json:"inherits,omitempty"`

	// The runtime needs these only to parse computed inline styles.
	Colors     map[string]string          `json:"colors,omitempty"`
	Keywords   map[string]string          `json:"keywords,omitempty"`
	Variables  map[string]string          `json:"variables,omitempty"`
	Shorthands map[string]style.Shorthand `json:"shorthands,omitempty"`

	Features  []string                `json:"-"` // the MORPH_FEATURE_* defines
	Templates map[*tsx.Call]*Template `json:"-"`
}

// Marshal returns the plan as JSON, on one line. It is the same on every run.
func (w *Window) Marshal() ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(w)
	return text.Bytes(), err
}

// Component is a component. An instance's state is identified by its Key and a State's name.
type Component struct {
	Name          string         `json:"name"`
	Key           string         `json:"key"` // path::name
	Props         []string       `json:"props"`
	State         []State        `json:"state"`
	Effects       []Effect       `json:"effects"`
	Subscriptions []Subscription `json:"subscriptions"`
	// View is what it returns: a conditional, if there are several.
	View *Node `json:"view"`

	Facts *mx.Component `json:"-"`
}

// State is one slot of an instance.
type State struct {
	Name   string `json:"name"`
	Setter string `json:"setter"`
}

// Effect is a morphEffect.
type Effect struct {
	Deps bool `json:"deps"` // it has a list; otherwise it depends on what it reads
}

// Subscription pairs a channel with a bare closure. Only emission wraps that in the subscribe call.
type Subscription struct {
	Channel string `json:"channel"`
	Handler string `json:"handler"`
}

// SharedVar is a store.
type SharedVar struct {
	Key      string `json:"key"`
	NS       string `json:"ns"`
	Accessor string `json:"accessor"`
	Init     string `json:"init"` // the literal, or else the place of the expression
	Getter   string `json:"getter"`
	Setter   string `json:"setter"`

	Facts *mx.State `json:"-"`
}

// Event is a channel.
type Event struct {
	Channel string `json:"channel"`
	NS      string `json:"ns"`
	Name    string `json:"name"`

	Binding *tsx.Binding `json:"-"`
}

// Style is parsed declarations under a guard.
type Style struct {
	Guard        *Guard             `json:"guard,omitempty"` // nil if they always apply
	Important    bool               `json:"important,omitempty"`
	Placeholder  bool               `json:"placeholder,omitempty"`
	Declarations style.Declarations `json:"declarations"`
}

// Guard is what remains of a selector's subject, and of the compounds before it.
type Guard struct {
	Tag        int            `json:"tag,omitempty"`
	IDs        []int          `json:"ids,omitempty"`
	Classes    []int          `json:"classes,omitempty"`
	States     int            `json:"states,omitempty"` // a bit for each of css.States
	Positions  []css.Position `json:"positions,omitempty"`
	Not        []*Guard       `json:"not,omitempty"`
	Combinator string         `json:"combinator,omitempty"`
	Before     *Guard         `json:"before,omitempty"`
}

// Node is a node of a view.
type Node struct {
	// Kind is element, text, expression, conditional, list, component or fragment.
	Kind string `json:"kind"`
	// ID is set on the root of a template: it is how the logic names that. 0 is the runtime's own.
	ID       int                `json:"id,omitempty"`
	Tag      string             `json:"tag,omitempty"`
	Text     string             `json:"text,omitempty"`
	Attrs    map[string]string  `json:"attrs,omitempty"`
	Style    []int              `json:"style,omitempty"` // in Window.Styles, weakest first
	Inline   style.Declarations `json:"inline,omitempty"`
	Handlers []Binding          `json:"handlers,omitempty"`
	Bindings []Binding          `json:"bindings,omitempty"`
	Children []*Node            `json:"children,omitempty"`
	Pos      string             `json:"pos,omitempty"`
}

// Binding ties something of a node to a slot of its template.
type Binding struct {
	Name     string `json:"name"`
	Slot     int    `json:"slot"`
	Function string `json:"function,omitempty"` // the slot's closure, if the template is live
}

// Template is a view, the rows of a list, or the children of a component. The logic gives the
// runtime a closure for each slot of a live one, and a value for each slot of a snapshot.
type Template struct {
	ID    int
	Live  bool
	Key   tsx.Expr // of a snapshot in a list
	Slots []*Slot
}

// Slot has one of Value, Props, Content, Rows and Keys.
type Slot struct {
	Function string
	Value    tsx.Expr
	Props    *Props
	Content  *Template // a component's children
	Rows     *Rows     // gives the view of a row, from the signals of its item and index
	Keys     *Rows     // gives the key of an item and an index
}

// Props makes the object that a component gets.
type Props struct{ List []Prop }

// Prop is one prop, or a spread if it has no name. Its value is a constant, or that of a slot.
type Prop struct {
	Name     string
	Constant *tsx.Literal
	Slot     int
}

// Rows is a list's callback.
type Rows struct {
	Callback *tsx.Function
	Key      *view.Key
	Template *Template
}
