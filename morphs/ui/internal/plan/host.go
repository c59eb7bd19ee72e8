package plan

import (
	"fmt"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/lowering/mx"
	"github.com/morphc/morphc/lowering/view"
	"github.com/morphc/morphc/morphs/ui/internal/style"
)

// host is the view IR's native host. It plans one template.
type host struct {
	*builder
	t      *Template
	owner  string
	slots  map[tsx.Expr]int
	parent *style.Element
	nodes  []*Node
}

var _ view.Emitter[[]*Node] = (*host)(nil)

// children plans nodes that are inside an element.
func (h *host) children(nodes []view.Node, parent *style.Element) []*Node {
	inner := *h
	inner.parent, inner.nodes = parent, nil
	if err := view.Drive(&inner, nodes); err != nil {
		h.diags.Add(err.(*view.Refusal).Diagnostic()) //nolint:errorlint // no method wraps one
	}
	planned, _ := inner.Done()
	return planned
}

// group plans nodes as one.
func (h *host) group(nodes []view.Node, parent *style.Element) *Node {
	planned := h.children(nodes, parent)
	if len(planned) == 1 {
		return planned[0]
	}
	return &Node{Kind: "fragment", Children: planned}
}

func (h *host) add(kind string, at view.Node) *Node {
	node := &Node{Kind: kind, Pos: h.place(at.Start())}
	h.nodes = append(h.nodes, node)
	return node
}

// bind gives a slot its place. The test of `c && a` and the c that it shows have one.
func (h *host) bind(name string, slot *Slot) Binding {
	index, known := h.slots[slot.Value]
	if !known {
		if index = len(h.t.Slots); h.t.Live {
			slot.Function = fmt.Sprintf("%s.view%d.slot%d", h.owner, h.t.ID, index)
		}
		if h.t.Slots = append(h.t.Slots, slot); slot.Value != nil {
			h.slots[slot.Value] = index
		}
	}
	return Binding{name, index, h.t.Slots[index].Function}
}

func (h *host) value(name string, e any) Binding { return h.bind(name, &Slot{Value: e.(tsx.Expr)}) }

func (h *host) Text(n *view.Text) error {
	h.add("text", n).Text = n.Value
	return nil
}

func (h *host) Interpolation(n *view.Interpolation) error {
	if !n.Escaped {
		return refuse(n, "trusted HTML")
	}
	h.add("expression", n).Bindings = []Binding{h.value("value", n.Expr.Ref)}
	return nil
}

func (h *host) Component(n *view.Component) error {
	if n.Args != nil || n.AttrTags != nil {
		return refuse(n, "a call with arguments or attribute tags")
	}
	node, props := h.add("component", n), &Props{}
	node.Tag, node.Bindings = n.Target.Expr.Code, []Binding{h.value("component", n.Target.Expr.Ref)}
	for _, attr := range n.Attrs {
		if attr.Name == mx.MidProp {
			node.Attrs = map[string]string{mx.MidProp: mx.Mid(attr.Value.Ref.(tsx.Expr))}
			continue
		}
		prop := Prop{Name: attr.Name}
		if literal, ok := attr.Value.Ref.(*tsx.Literal); ok {
			prop.Constant = literal
		} else {
			prop.Slot = h.value(attr.Name, attr.Value.Ref).Slot
		}
		props.List = append(props.List, prop)
	}
	if n.Content != nil {
		content, root := h.template(n.Content.Children, h.t.Live, h.owner, nil)
		node.Children = []*Node{root}
		props.List = append(props.List, Prop{Name: "children", Slot: h.bind("children", &Slot{Content: content}).Slot})
	}
	node.Bindings = append(node.Bindings, h.bind("props", &Slot{Props: props}))
	return nil
}

func (h *host) IfChain(n *view.IfChain) error {
	if len(n.Branches) != 2 || n.Branches[1].Cond != nil {
		return refuse(n, "a chain that is not one if and its else")
	}
	node := h.add("conditional", n)
	if test, ok := n.Branches[0].Cond.Ref.(mx.Defined); ok {
		node.Bindings = []Binding{h.value("defined", test.Value)}
	} else {
		node.Bindings = []Binding{h.value("test", n.Branches[0].Cond.Ref)}
	}
	node.Children = []*Node{h.group(n.Branches[0].Children, h.parent), h.group(n.Branches[1].Children, h.parent)}
	return nil
}

func (h *host) ForLoop(n *view.For) error {
	if n.Source.List == nil {
		return refuse(n, "a loop over anything but an array")
	}
	node, source := h.add("list", n), n.Source.List.Ref.(mx.Row)
	rows := &Rows{Callback: source.Callback, Key: n.Key}
	node.Bindings = []Binding{h.value("items", source.List), h.bind("row", &Slot{Rows: rows})}
	if n.Key != nil {
		node.Bindings = append(node.Bindings, h.bind("key", &Slot{Keys: rows}))
	}
	node.Children = make([]*Node, 1)
	rows.Template, node.Children[0] = h.template(n.Children, true, h.owner, h.parent)
	return nil
}

// Comment shows nothing.
func (h *host) Comment(*view.Comment) error { return nil }

// JSX has none of these: its definitions and constants are code.
func (h *host) Define(n *view.Define) error             { return refuse(n, "`<define>`") }
func (h *host) Constant(n *view.Const) error            { return refuse(n, "`<const>`") }
func (h *host) Hoisted(n *view.Hoisted) error           { return refuse(n, "a hoisted statement") }
func (h *host) DelegatedTag(n *view.DelegatedTag) error { return refuse(n, "`<"+n.Name+">`") }
func (h *host) DocumentType(n *view.DocumentType) error { return refuse(n, "a doctype") }

func (h *host) Done() ([]*Node, error) { return h.nodes, nil }

func refuse(n view.Node, construct string) error {
	return &view.Refusal{Pos: n.Start(), Host: "native", Construct: construct}
}
