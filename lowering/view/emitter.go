package view

import (
	"fmt"

	"github.com/morphc/morphc/source"
)

// Emitter is a host. No method is optional and there is no base to embed, so a
// new kind of node breaks every host that has not decided what to do with it.
// What a host cannot express, it answers with a [*Refusal].
//
// A method whose node has children calls [Drive] on them. The module-level
// kinds never come here: a host places them from the fields of the [IR].
type Emitter[Out any] interface {
	Text(*Text) error
	Interpolation(*Interpolation) error
	Element(*Element) error
	Component(*Component) error
	IfChain(*IfChain) error
	ForLoop(*For) error
	Define(*Define) error
	Constant(*Const) error
	Hoisted(*Hoisted) error
	DelegatedTag(*DelegatedTag) error
	DocumentType(*DocumentType) error
	Comment(*Comment) error
	// Done returns the result, once the body has been driven.
	Done() (Out, error)
}

// Drive hands the nodes to e in order, and stops at the first error.
func Drive[Out any](e Emitter[Out], nodes []Node) error {
	for _, node := range nodes {
		var err error
		switch n := node.(type) {
		case *Text:
			err = e.Text(n)
		case *Interpolation:
			err = e.Interpolation(n)
		case *Element:
			err = e.Element(n)
		case *Component:
			err = e.Component(n)
		case *IfChain:
			err = e.IfChain(n)
		case *For:
			err = e.ForLoop(n)
		case *Define:
			err = e.Define(n)
		case *Const:
			err = e.Constant(n)
		case *Hoisted:
			err = e.Hoisted(n)
		case *DelegatedTag:
			err = e.DelegatedTag(n)
		case *DocumentType:
			err = e.DocumentType(n)
		case *Comment:
			err = e.Comment(n)
		default:
			err = fmt.Errorf("%T is no kind of view node", node)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Delegate is a host's part in building the IR: it gives some tags their meaning.
type Delegate interface {
	// Claims reports whether tags of this name become a [DelegatedTag].
	Claims(name string) bool
	// Decide returns the Data of a claimed tag, which is complete but for that.
	Decide(tag *DelegatedTag) any
}

// Refusal is the error for a construct that a host cannot express.
type Refusal struct {
	Pos       source.Pos
	Host      string
	Construct string // such as "`<define>`"
}

func (r *Refusal) Error() string { return "the " + r.Host + " host cannot express " + r.Construct }

// Diagnostic returns the refusal as the error host-refuses.
func (r *Refusal) Diagnostic() source.Diagnostic {
	return source.Diagnostic{Code: "host-refuses", Span: source.Span{Start: r.Pos, End: r.Pos}, Message: r.Error()}
}
