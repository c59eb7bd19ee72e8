package plan

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/lowering/mx"
	"github.com/morphc/morphc/lowering/view"
	"github.com/morphc/morphc/morphs/ui/internal/style"
	"github.com/morphc/morphc/source"
)

type builder struct {
	*Window
	graph     *mx.Graph
	diags     *source.Diagnostics
	index     *style.Index
	html      *style.Element
	styleIDs  map[styleKey]int
	nameIDs   map[string]int
	templates int
	features  map[string]bool
}

// Build plans an app. window has the settings of morph.config.json, which the app's own override.
func Build(graph *mx.Graph, window map[string]any, diags *source.Diagnostics) *Window {
	b := &builder{
		Window: &Window{
			Config: map[string]any{"title": "App", "width": 800.0, "height": 600.0}, Templates: map[*tsx.Call]*Template{},
			Views: []*Node{}, SharedVars: []SharedVar{}, Events: []Event{}, Names: []string{}, Keyframes: map[string][]style.Frame{},
			Images: map[string][]byte{}, Keywords: map[string]string{},
		},
		graph: graph, diags: diags, html: &style.Element{Tag: "html"},
		styleIDs: map[styleKey]int{}, nameIDs: map[string]int{}, features: map[string]bool{},
	}
	maps.Copy(b.Config, window)
	maps.Copy(b.Config, graph.Window)
	b.indexStyles()
	b.Root = &Node{Kind: "element", Tag: "html", Children: []*Node{{Kind: "element", Tag: "body"}}}
	b.cascade(b.Root, b.html, nil)
	b.cascade(b.Root.Children[0], &style.Element{Tag: "body", Parent: b.html}, nil)
	for _, s := range graph.Sources {
		b.identify(s)
	}
	for _, s := range graph.Sources {
		for _, c := range s.Components {
			b.Components = append(b.Components, b.component(s, c))
		}
	}
	for _, v := range graph.Views {
		if b.Templates[v.Expr] == nil {
			b.Views = append(b.Views, b.view(v, "view"))
		}
	}
	b.finishStyles()
	b.scanFeatures()
	return b.Window
}

// identify gives stores and events their identities, which are the last use of their source names.
func (b *builder) identify(s *mx.Source) {
	for _, store := range s.Stores {
		name, init := store.Getter.Name, "undefined"
		if literal, ok := store.Init.(*tsx.Literal); ok {
			init = literal.String()
		} else if store.Init != nil {
			init = b.place(store.Init.Pos())
		}
		b.SharedVars = append(b.SharedVars, SharedVar{s.Path + "::" + name, s.Namespace, s.Namespace + "::" + name, init, name, store.Setter.Name, store})
	}
	for _, event := range s.Events {
		b.Events = append(b.Events, Event{"evt:" + s.Path + "::" + event.Name, s.Namespace, event.Name, event})
	}
}

func (b *builder) component(s *mx.Source, facts *mx.Component) *Component {
	c := &Component{
		Name: facts.Name, Key: s.Path + "::" + facts.Name, Props: append([]string{}, facts.Props...),
		State: []State{}, Effects: []Effect{}, Subscriptions: []Subscription{}, Facts: facts,
	}
	for _, state := range facts.States {
		c.State = append(c.State, State{state.Getter.Name, state.Setter.Name})
	}
	for _, effect := range facts.Effects {
		c.Effects = append(c.Effects, Effect{len(effect.Args) > 1})
	}
	for i, subscription := range facts.Subscriptions {
		event := b.Events[slices.IndexFunc(b.Events, func(e Event) bool { return e.Binding == subscription.Event })]
		c.Subscriptions = append(c.Subscriptions, Subscription{event.Channel, fmt.Sprintf("%s.on%d", c.Name, i)})
	}
	c.View = &Node{Kind: "conditional"}
	for _, v := range facts.Views {
		c.View.Children = append(c.View.Children, b.view(v, c.Name))
	}
	if len(facts.Views) == 1 && len(mx.Returns(facts.Fn.Body)) == 1 {
		c.View = c.View.Children[0]
	}
	return c
}

func (b *builder) view(v *mx.View, owner string) *Node {
	t, root := b.template(v.Nodes, v.Live, owner, nil)
	if b.Templates[v.Expr] = t; !v.Live {
		t.Key = v.Key
	}
	return root
}

// template plans nodes whose parent element, if that is known, is parent.
func (b *builder) template(nodes []view.Node, live bool, owner string, parent *style.Element) (*Template, *Node) {
	b.templates++
	h := &host{builder: b, t: &Template{ID: b.templates, Live: live}, owner: owner, slots: map[tsx.Expr]int{}}
	root := h.group(nodes, parent)
	root.ID = h.t.ID
	return h.t, root
}

// place gives a position with a path from the entry's folder.
func (b *builder) place(pos source.Pos) string {
	at := b.diags.Files.Position(pos)
	inside, _ := filepath.Rel(b.graph.Folder, at.File) // all modules are under it
	at.File = filepath.ToSlash(cmp.Or(inside, at.File))
	return at.String()
}
