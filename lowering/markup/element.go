package markup

import (
	"slices"
	"strings"

	syntax "github.com/morphc/morphc/frontend/markup"
	"github.com/morphc/morphc/lowering/view"
)

func (r *resolver) element(tag *syntax.Tag, in place) view.Node {
	name := tag.Name
	if !isPlainName(name, "-_") || name[0] == '_' {
		r.errorf(tag.Pos, "syntax", "`%s` is neither an element's name nor a capitalized one", name)
		return nil
	}
	// Browsers ignore case, and would give <sCript> a meaning that our escaping knows nothing of.
	if lower := strings.ToLower(name); lower != name && (syntax.IsVoid(lower) || syntax.IsTextOnly(lower) || lower == "script" || lower == "style") {
		r.errorf(tag.Pos, "syntax", "write <%s> in lower case", name)
	}
	r.allow(tag, hasShorthands|hasAttrs)
	node := &view.Element{At: at(tag.At), Name: name, Attrs: r.elementAttrs(tag), Void: syntax.IsVoid(name)}
	switch strings.ToLower(name) {
	case "html-script", "html-style":
		node.Name, node.RawText = name[len("html-"):], true
	case "pre":
		in.preserve = true
	case "svg", "math":
		in.markupOnly = name
	}
	if syntax.IsTextOnly(name) {
		node.Children = r.textOnly(tag, in)
	} else {
		node.Children = r.body(withoutFirstBreak(tag), in)
	}
	if name == "textarea" {
		r.valueAsBody(node)
	}
	return node
}

// withoutFirstBreak returns a tag's body without the line break that a browser drops after <pre> and <textarea>.
func withoutFirstBreak(tag *syntax.Tag) []syntax.Node {
	if tag.Name != "pre" && tag.Name != "textarea" || len(tag.Body) == 0 {
		return tag.Body
	}
	first, ok := tag.Body[0].(*syntax.Text)
	switch {
	case !ok || first.Text[0] != '\n':
		return tag.Body
	case first.Text == "\n":
		return tag.Body[1:]
	}
	return append([]syntax.Node{&syntax.Text{At: first.At, Text: first.Text[1:]}}, tag.Body[1:]...)
}

func (r *resolver) textOnly(tag *syntax.Tag, in place) []view.Node {
	isCode := tag.Name == "html-script" || tag.Name == "html-style"
	for _, child := range tag.Body {
		switch placeholder, ok := child.(*syntax.Placeholder); {
		case ok && !placeholder.Escaped:
			r.errorf(placeholder.Pos, "unsupported", "`$!{}` in <%s> is not supported", tag.Name)
		case ok && isCode && in.markupOnly != "":
			r.errorf(placeholder.Pos, "unsupported", "`${}` in <%s> under <%s> is not supported", tag.Name, in.markupOnly).
				Hint = "a browser could read the data as markup there"
		}
	}
	in.preserve = in.preserve || isCode || tag.Name == "textarea"
	in.verbatim = tag.Name != "title"
	return r.nodes(withoutFirstBreak(tag), in)
}

// valueAsBody moves a textarea's value into its body.
func (r *resolver) valueAsBody(node *view.Element) {
	i := slices.IndexFunc(node.Attrs, func(a view.Attr) bool { return a.Name == "value" })
	if i < 0 {
		return
	}
	value := node.Attrs[i]
	switch {
	case len(node.Children) > 0:
		r.errorf(value.Pos, "bad-attribute", "a <textarea> cannot have both a value and a body")
	case value.Kind == view.BooleanAttr:
		r.errorf(value.Pos, "bad-attribute", "the value of a <textarea> is written value=text")
	case value.Kind == view.StaticAttr && value.Text != "":
		node.Children = []view.Node{&view.Text{At: value.At, Value: value.Text}}
	default:
		node.Children = []view.Node{&view.Interpolation{At: value.At, Expr: value.Value, Escaped: true}}
	}
	node.Attrs = slices.Delete(node.Attrs, i, i+1)
}
