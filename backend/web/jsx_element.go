package web

import (
	"strings"

	"github.com/morphc/morphc/lowering/view"
)

// prop is how a JSX-like host prints an attribute.
type prop struct {
	name   string
	helper string // the support function that a dynamic value goes through, if any
	// wrapsStatic sends a static value through the helper too. Otherwise it is printed as a string.
	wrapsStatic bool
	// bare is set if the name alone makes the attribute present. Otherwise it needs ="".
	bare bool
}

// startTag prints "<name" and the attributes.
func (j *jsx) startTag(name string, n *view.Element) error {
	j.mark(n.Pos)
	j.put("<", name)
	spread := mergesAttrs(n)
	for _, a := range n.Attrs {
		if a.Kind == view.SpreadAttr {
			continue
		}
		p, err := j.dialect.prop(n, a)
		if err != nil {
			return err
		}
		if !spread {
			j.attr(p, a)
		}
	}
	if spread {
		j.put(" {...", j.helper("__mxAttrs"), "(")
		j.merged(n)
		if hasBody(n) && !j.keepsSpace {
			j.put(", true")
		}
		j.put(")}")
	}
	return nil
}

// isPropName reports whether JSX can spell the name.
func isPropName(name string) bool {
	for part := range strings.SplitSeq(name, ":") {
		if strings.HasPrefix(part, "-") || !isIdentifier(strings.ReplaceAll(part, "-", "_")) {
			return false
		}
	}
	return true
}

func (j *jsx) attr(p prop, a view.Attr) {
	j.put(" ")
	j.mark(a.Pos)
	switch {
	case a.Kind == view.SpreadAttr:
		j.put("{...")
		j.expr(a.Value)
		j.put("}")
	case !isPropName(p.name):
		j.put("{...{ ")
		j.key(p.name)
		j.propValue(p, a)
		j.put(" }}")
	case a.Kind == view.BooleanAttr && p.bare:
		j.put(p.name)
	case (a.Kind == view.BooleanAttr || a.Kind == view.StaticAttr) && !p.wrapsStatic && isPlain(a.Text):
		j.put(p.name, `="`, a.Text, `"`)
	default:
		j.put(p.name, "={")
		j.propValue(p, a)
		j.put("}")
	}
}

func (j *jsx) propValue(p prop, a view.Attr) {
	if p.helper != "" && (a.Kind != view.StaticAttr || p.wrapsStatic) {
		j.put(j.helper(p.helper), "(")
		defer j.put(")")
	}
	j.attrValue(a)
}

// endTag ends a start tag, and prints the children and the end tag if there are any.
func (j *jsx) endTag(name string, children []view.Node) error {
	if children = withoutComments(children); len(children) == 0 {
		j.put(" />")
		return nil
	}
	j.put(">")
	defer j.put("</", name, ">")
	return j.children(children)
}

// oneString ends a start tag, and prints the element's text-only body as a single child.
func (j *jsx) oneString(n *view.Element, parts []view.Node) error {
	if len(parts) <= 1 {
		return j.endTag(n.Name, parts)
	}
	j.put(">{")
	j.joined(parts)
	j.put("}</", n.Name, ">")
	return nil
}

// keptChildren returns an element's children, after a line break for the browser to drop if they begin with one.
func keptChildren(n *view.Element) []view.Node {
	children := withoutComments(n.Children)
	if !losesFirstBreak(n) {
		return children
	}
	first := *children[0].(*view.Text)
	first.Value = "\n" + first.Value
	return append([]view.Node{&first}, children[1:]...)
}
