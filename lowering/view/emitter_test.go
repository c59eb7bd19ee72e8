package view_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/morphc/morphc/lowering/view"
)

// outline is a host that lists what it is given, and refuses a doctype.
type outline struct{ words []string }

func (o *outline) note(word string, children ...view.Node) error {
	o.words = append(o.words, word)
	return view.Drive(o, children)
}

func (o *outline) Text(n *view.Text) error                 { return o.note(n.Value) }
func (o *outline) Interpolation(*view.Interpolation) error { return o.note("interpolation") }
func (o *outline) Element(n *view.Element) error           { return o.note(n.Name, n.Children...) }
func (o *outline) Component(*view.Component) error         { return o.note("component") }
func (o *outline) IfChain(*view.IfChain) error             { return o.note("if") }
func (o *outline) ForLoop(*view.For) error                 { return o.note("for") }
func (o *outline) Define(*view.Define) error               { return o.note("define") }
func (o *outline) Constant(*view.Const) error              { return o.note("const") }
func (o *outline) Hoisted(*view.Hoisted) error             { return o.note("hoisted") }
func (o *outline) DelegatedTag(*view.DelegatedTag) error   { return o.note("delegated") }
func (o *outline) Comment(*view.Comment) error             { return o.note("comment") }
func (o *outline) Done() (string, error)                   { return strings.Join(o.words, " "), nil }

func (o *outline) DocumentType(n *view.DocumentType) error {
	return &view.Refusal{Pos: n.Pos, Host: "outline", Construct: "a doctype"}
}

func TestDriveGoesInOrderAndStopsAtTheFirstError(t *testing.T) {
	var host outline
	err := view.Drive(&host, []view.Node{
		&view.Hoisted{}, &view.Const{}, &view.Define{}, &view.Comment{}, &view.IfChain{}, &view.For{},
		&view.Component{}, &view.DelegatedTag{}, &view.Interpolation{},
		&view.Element{Name: "p", Children: []view.Node{
			&view.Text{Value: "before"}, &view.DocumentType{At: view.At{Pos: 7}}, &view.Text{Value: "after"},
		}},
		&view.Text{Value: "last"},
	})
	if got, _ := host.Done(); got != "hoisted const define comment if for component delegated interpolation p before" {
		t.Errorf("the host was given: %s", got)
	}
	refusal, ok := errors.AsType[*view.Refusal](err)
	if !ok {
		t.Fatalf("the error is %v", err)
	}
	if d := refusal.Diagnostic(); d.Code != "host-refuses" || d.Span.Start != 7 || d.Message != "the outline host cannot express a doctype" {
		t.Errorf("the diagnostic is %+v", d)
	}
}
