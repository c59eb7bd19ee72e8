package mx

import (
	"fmt"
	"maps"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/lowering/view"
	"github.com/morphc/morphc/source"
)

type record = map[string]any

// Describe returns the facts in a form for encoding/json.
func (g *Graph) Describe(files *source.FileSet) any {
	d := describer{files}
	return record{"modules": each(g.Sources, func(s *Source) any { return d.source(s, g) }), "sheets": g.Sheets}
}

func each[T any](list []T, describe func(T) any) []any {
	described := make([]any, len(list))
	for i, item := range list {
		described[i] = describe(item)
	}
	return described
}

type describer struct{ files *source.FileSet }

// at adds a position to a record.
func (d describer) at(pos source.Pos, fields record) any {
	at := d.files.Position(pos)
	fields["pos"] = fmt.Sprintf("%d:%d", at.Line, at.Column)
	return fields
}

func (d describer) binding(b *tsx.Binding) any { return d.at(b.Pos(), record{"name": b.Name}) }

func (d describer) state(s *State) any {
	fields := record{"name": s.Getter.Name, "setter": s.Setter.Name}
	if s.Init != nil {
		fields["init"] = d.at(s.Init.Pos(), record{})
	}
	return d.at(s.Getter.Pos(), fields)
}

func (d describer) source(s *Source, g *Graph) any {
	var functions, classes []*tsx.Binding
	for _, b := range s.Module.Body.Scope.Bindings {
		if b.Function != nil {
			functions = append(functions, b)
		}
	}
	for _, statement := range Statements(s.Module.Body.Body) {
		if declare, ok := statement.(*tsx.Declare); ok {
			name, _ := declare.Target.(*tsx.Name)
			if _, isClass := declare.Value.(*tsx.Class); isClass && name != nil {
				classes = append(classes, name.Binding)
			} else if _, isFunction := declare.Value.(*tsx.Function); isFunction && name != nil {
				functions = append(functions, name.Binding)
			}
		}
	}
	fields := record{
		"path": s.Path, "namespace": s.Namespace, "exports": s.Module.ExportNames(),
		"imports":   each(s.Module.Imports, func(in *tsx.Import) any { return d.at(in.Pos(), record{"from": in.Specifier}) }),
		"functions": each(functions, d.binding), "classes": each(classes, d.binding),
		"shared": each(s.Stores, d.state), "events": each(s.Events, d.binding), "components": each(s.Components, d.component),
	}
	if s.Module == g.Program.Entry {
		fields["windowConfig"] = maps.Clone(g.Window)
	}
	return fields
}

func (d describer) component(c *Component) any {
	return d.at(c.Fn.Pos(), record{
		"name": c.Name, "props": c.Props, "state": each(c.States, d.state),
		"effects":       each(c.Effects, func(call *tsx.Call) any { return d.at(call.Pos(), record{"deps": len(call.Args) > 1}) }),
		"subscriptions": each(c.Subscriptions, func(s *Subscription) any { return d.at(s.Call.Pos(), record{"event": s.Event.Name}) }),
		"views":         each(c.Views, func(v *View) any { return each(v.Nodes, d.node) }),
	})
}

func (d describer) attribute(a view.Attr) any {
	fields := record{"name": a.Name}
	switch a.Kind {
	case view.StaticAttr:
		fields["text"] = a.Text
	case view.EventAttr:
		fields["handler"] = a.Event
	case view.SpreadAttr:
		fields = record{"spread": true}
	}
	return d.at(a.Pos, fields)
}

func (d describer) node(n view.Node) any {
	fields := record{"kind": "expression"}
	switch n := n.(type) {
	case *view.Text:
		fields = record{"kind": "text", "text": n.Value}
	case *view.Element:
		fields = record{"kind": "element", "tag": n.Name, "attrs": each(n.Attrs, d.attribute), "children": each(n.Children, d.node)}
	case *view.Component:
		if fields = (record{"kind": "component", "name": n.Target.Expr.Code, "props": each(n.Attrs, d.attribute)}); n.Content != nil {
			fields["children"] = each(n.Content.Children, d.node)
		}
	case *view.IfChain:
		fields = record{"kind": "conditional", "branches": each(n.Branches, func(b view.Branch) any { return each(b.Children, d.node) })}
	case *view.For:
		fields = record{"kind": "list", "keyed": n.Key != nil, "children": each(n.Children, d.node)}
	}
	return d.at(n.Start(), fields)
}
