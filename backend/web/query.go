package web

import (
	"slices"
	"strings"

	"github.com/morphc/morphc/lowering/view"
)

// This file has the questions that several hosts ask of the IR.

// content returns a block that may be absent as one that may be empty.
func content(tag *view.AttrTag) *view.Block {
	if tag.Content == nil {
		return &view.Block{}
	}
	return tag.Content
}

// mayGiveBody reports whether an attribute can hold a content body, which fills an element that has none.
func mayGiveBody(a view.Attr) bool {
	return a.Kind == view.SpreadAttr || a.Kind == view.DynamicAttr && a.Name == "content" && a.Value.Shape == view.OtherShape
}

// mergesAttrs reports whether an element's attributes are known only when it renders.
func mergesAttrs(n *view.Element) bool {
	return slices.ContainsFunc(n.Attrs, func(a view.Attr) bool { return a.Kind == view.SpreadAttr || !n.Void && mayGiveBody(a) })
}

func hasData(n *view.Element) bool { return slices.ContainsFunc(n.Children, is[*view.Interpolation]) }

func is[T view.Node](node view.Node) bool {
	_, ok := node.(T)
	return ok
}

func isComment(node view.Node) bool { return is[*view.Comment](node) }

// withoutComments returns nodes itself if it has none.
func withoutComments(nodes []view.Node) []view.Node {
	if !slices.ContainsFunc(nodes, isComment) {
		return nodes
	}
	return slices.DeleteFunc(slices.Clone(nodes), isComment)
}

// losesFirstBreak reports whether a browser would drop the line break that an element's text begins with.
func losesFirstBreak(n *view.Element) bool {
	if n.Name != "pre" && n.Name != "textarea" {
		return false
	}
	shown := withoutComments(n.Children)
	if len(shown) == 0 {
		return false
	}
	text, ok := shown[0].(*view.Text)
	return ok && strings.HasPrefix(text.Value, "\n")
}

// hasBody reports whether a spread must not give an element its children.
func hasBody(n *view.Element) bool { return n.RawText || len(withoutComments(n.Children)) > 0 }

// joiner returns the support function that makes a string of a class or a style, and "" for other attributes.
func joiner(attr string) string {
	switch attr {
	case "class":
		return "__mxClass"
	case "style":
		return "__mxStyle"
	}
	return ""
}

// holdsCall reports whether nodes have, at any depth, something that may be printed as a call.
func holdsCall(nodes []view.Node) bool {
	return slices.ContainsFunc(nodes, func(node view.Node) bool {
		switch n := node.(type) {
		case *view.Element:
			return mergesAttrs(n) && !hasBody(n) || holdsCall(n.Children)
		case *view.For:
			return holdsCall(n.Children)
		case *view.IfChain:
			return slices.ContainsFunc(n.Branches, func(b view.Branch) bool { return holdsCall(b.Children) })
		}
		return is[*view.Component](node) || is[*view.DelegatedTag](node)
	})
}

// isIdentifier knows only ASCII ones.
func isIdentifier(text string) bool {
	for i := range len(text) {
		if c := text[i]; (c|0x20 < 'a' || c|0x20 > 'z') && c != '_' && c != '$' && (i == 0 || c < '0' || c > '9') {
			return false
		}
	}
	return text != ""
}

// takesContent reports whether an element's body may come with its attributes.
func takesContent(n *view.Element) bool {
	return !n.Void && !hasBody(n) && slices.ContainsFunc(n.Attrs, mayGiveBody)
}
