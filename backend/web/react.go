package web

import (
	"slices"
	"strings"
	"sync"

	"github.com/morphc/morphc/lowering/view"
)

var reactLibrary = loadLibrary("react")

var reactHost = &Host{
	Name: "react", Extension: ".tsx", library: reactLibrary,
	tags: map[string]func(*view.DelegatedTag) any{"try": decideTry},
	emitter: func(p *printer) emitter {
		r := &react{}
		r.init(p, r)
		return r
	},
}

// react prints a component for React 19.
type react struct{ tsx }

// reactSpellings has React's names by HTML's. The support functions have the same for spreads.
type reactSpellings struct{ flags, props, events map[string]string }

var reactNames = sync.OnceValue(func() reactSpellings {
	lib := reactLibrary()
	names := reactSpellings{lib.words("__mxFlagNames"), lib.words("__mxPropNames"), lib.words("__mxEventNames")}
	names.props["for"] = "htmlFor"
	names.events["dblclick"], names.events["focusin"], names.events["focusout"] = "DoubleClick", "Focus", "Blur"
	return names
})

var withoutMarks = strings.NewReplacer("-", "", ":", "")

func (r *react) Done() (*Output, error) { return r.finish(module{framework: "react"}) }

func (r *react) Element(n *view.Element) error {
	if r.mayBeExposed(n) {
		r.put("<", r.helper("__mxCode"), ">")
		defer r.put("</__mxCode>")
	}
	end, err := r.startElement(n)
	if err != nil {
		return err
	}
	defer r.put(end)
	defer r.leave(r.enter(n))
	switch {
	case r.innerHTML(n, "dangerouslySetInnerHTML={{ __html: ", " }}"):
	case n.Name == "textarea" && len(n.Children) > 0:
		if isControlled(n) {
			r.put(" value={")
		} else {
			r.put(" defaultValue={")
		}
		r.joined(n.Children)
		r.put("} />")
	case n.Name == "title":
		return r.oneString(n, n.Children)
	case n.Name == "pre" && len(withoutComments(n.Children)) > 1: // React keeps the line break only of a lone string
		return r.endTag(n.Name, keptChildren(n))
	default:
		return r.endTag(n.Name, n.Children)
	}
	return nil
}

// isControlled reports whether a handler keeps a field's value up to date. Without one, React would freeze the field.
func isControlled(n *view.Element) bool {
	return slices.ContainsFunc(n.Attrs, func(a view.Attr) bool { return a.Event == "input" || a.Event == "change" }) &&
		(n.Name != "textarea" || hasData(n))
}

func (r *react) prop(n *view.Element, a view.Attr) (prop, error) {
	names := reactNames()
	p := prop{name: a.Name, helper: "__mxValue"}
	isDefault := n.Name == "input" && (a.Name == "value" || a.Name == "checked") && (a.Kind != view.DynamicAttr || !isControlled(n))
	switch flag := names.flags[a.Name]; {
	case a.Kind == view.EventAttr:
		if names.events[a.Event] == "" {
			return p, r.refuse(a.Pos, "a handler for the event `"+a.Event+"`")
		}
		p = prop{name: "on" + names.events[a.Event]}
	case len(a.Name) > 2 && strings.EqualFold(a.Name[:2], "on"): // React drops these
		return p, r.refuseName(a)
	case a.Name == "class":
		p = prop{name: "className", helper: "__mxClass"}
	case a.Name == "style":
		p.helper, p.wrapsStatic = "__mxStyleProp", true
	case strings.Contains(n.Name, "-"): // a custom element takes HTML's names
	case a.Name == "value" && n.Name == "select":
		p.helper = ""
	case flag != "":
		if isDefault {
			flag = "defaultChecked"
		}
		p = prop{name: flag, helper: "__mxFlag", wrapsStatic: a.Text == "", bare: true}
	case isDefault:
		p.name = "defaultValue"
	default:
		if name := names.props[strings.ToLower(withoutMarks.Replace(a.Name))]; name != "" {
			p.name = name
		}
	}
	return p, r.refuseReserved(a, "key", "className", "htmlFor", "dangerouslySetInnerHTML")
}

func (r *react) IfChain(n *view.IfChain) error { return r.conditional(n) }

func (r *react) ForLoop(n *view.For) error {
	// The key needs the row's values by name. Where the params do not give them that, the body gets them from ours.
	first, second := "__mxA", "__mxB"
	named := takesJustTheRow(n.Loop) && areNames(n.Params) && (n.Key == nil || n.Key.Kind == view.KeyField)
	if named && len(n.Params) > 0 {
		first = n.Params[0].Code
	}
	if named && len(n.Params) > 1 {
		second = n.Params[1].Code
	}
	values := rowValues(n.Source, first, second)
	r.mark(n.Pos)
	r.put("{")
	head := view.Loop{Source: n.Source}
	for name := range strings.SplitSeq(values, ", ") {
		head.Params = append(head.Params, view.Expr{Code: name, Pos: n.Pos})
	}
	r.mapHead(head, "map")
	r.open("(")
	defer r.close("))}")
	fragment := r.imported("Fragment")
	r.line("<", fragment, " key={")
	r.rowKey(n.Loop, first, second)
	r.put("}")
	if named {
		return r.endTag(fragment, n.Children)
	}
	r.put(">")
	defer r.put("</", fragment, ">")
	return r.applied(&view.Block{Params: n.Params, Children: n.Children}, values)
}

// rowKey prints the identity of the row whose values have these names.
func (r *react) rowKey(loop view.Loop, first, second string) {
	switch {
	case loop.Key == nil && loop.Source.List != nil:
		r.put(second)
	case loop.Key == nil:
		r.put(first)
	case loop.Key.Kind == view.KeyField && isIdentifier(loop.Key.Field):
		r.put(first, "?.", loop.Key.Field)
	default:
		r.keyFunction(loop)
		r.put("(", rowValues(loop.Source, first, second), ")")
	}
}

// DelegatedTag prints <try> as an error boundary. Its body is a function, so that it throws inside the boundary.
func (r *react) DelegatedTag(n *view.DelegatedTag) error {
	arms, ok := n.Data.(tryTag)
	if !ok {
		return r.refuseTag(n)
	}
	r.mark(n.Pos)
	if arms.catch != nil {
		r.put("<", r.helper("__mxBoundary"), " fallback={")
		r.mark(arms.catch.Pos)
		if err := r.arrow(content(arms.catch)); err != nil {
			return err
		}
		r.open("}>")
		r.line()
		defer r.close("</__mxBoundary>")
	}
	suspense := r.imported("Suspense")
	r.put("<", suspense)
	if err := r.fallback(arms.placeholderBody()); err != nil {
		return err
	}
	r.open(">")
	defer r.close("</" + suspense + ">")
	r.line("<", r.helper("__mxRender"), " body={")
	defer r.put("} />")
	return r.arrow(&view.Block{Children: n.Children})
}

// Comment prints nothing: JSX has no comment that renders.
func (r *react) Comment(*view.Comment) error { return nil }
