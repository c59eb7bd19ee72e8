package markup

import (
	"slices"
	"strconv"
	"strings"

	syntax "github.com/morphc/morphc/frontend/markup"
	"github.com/morphc/morphc/lowering/view"
)

// properties returns a tag's attributes as a call has them: with the shorthands merged and no name twice.
func (r *resolver) properties(tag *syntax.Tag) []view.Attr {
	if tag.Attrs == nil && tag.ID == nil && tag.Classes == nil {
		return nil
	}
	attrs := make([]view.Attr, 0, len(tag.Attrs)+min(len(tag.Classes), 1))
	for _, a := range tag.Attrs {
		switch {
		case a.Name == "":
			attrs = append(attrs, view.Attr{At: at(a.At), Kind: view.SpreadAttr, Value: expr(*a.Value)})
		case a.Value == nil:
			attrs = append(attrs, view.Attr{At: at(a.At), Kind: view.BooleanAttr, Name: a.Name})
		default:
			attrs = append(attrs, valued(at(a.At), a.Name, expr(*a.Value)))
		}
		if prefix, _, found := strings.Cut(a.Name, ":"); found && (prefix != "xlink" && prefix != "xml" && prefix != "xmlns" || strings.Count(a.Name, ":") > 1) {
			r.errorf(a.Pos, "bad-attribute", "only xlink:, xml: and xmlns: names may have a colon")
		}
		if a.Name == "id" && tag.ID != nil {
			r.errorf(a.Pos, "bad-attribute", "a tag cannot have both #id and id=")
		}
	}
	attrs = lastOfEachName(attrs, func(name string) string { return name })
	if tag.Classes != nil {
		attrs = withClasses(attrs, tag.Classes)
	}
	if tag.ID != nil {
		attrs = append(attrs, valued(at(tag.ID.At), "id", expr(*tag.ID)))
	}
	return attrs
}

func valued(pos view.At, name string, value view.Expr) view.Attr {
	attr := view.Attr{At: pos, Kind: view.DynamicAttr, Name: name, Value: value}
	if text, ok := stringValue(value); ok {
		attr.Kind, attr.Text = view.StaticAttr, text
	}
	return attr
}

// stringValue returns the characters of a string literal. It leaves rare escapes to JavaScript.
func stringValue(e view.Expr) (string, bool) {
	if e.Shape != view.StringShape {
		return "", false
	}
	text := e.Code[1 : len(e.Code)-1]
	if !strings.Contains(text, `\`) {
		return text, true
	}
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		out.WriteString(before)
		if !found {
			return out.String(), true
		}
		i := strings.IndexByte(`nt"'\`, after[0])
		if i < 0 {
			return "", false
		}
		out.WriteByte("\n\t\"'\\"[i])
		text = after[1:]
	}
}

// lastOfEachName drops each attribute whose name, as key sees it, comes again.
func lastOfEachName(attrs []view.Attr, key func(string) string) []view.Attr {
	if len(attrs) < 2 {
		return attrs
	}
	last := map[string]int{}
	for i, a := range attrs {
		last[key(a.Name)] = i
	}
	kept := attrs[:0]
	for i, a := range attrs {
		if a.Kind == view.SpreadAttr || last[key(a.Name)] == i {
			kept = append(kept, a)
		}
	}
	return kept
}

// withClasses puts shorthand classes in front of the written class, or else after all attributes.
func withClasses(attrs []view.Attr, classes []syntax.Expr) []view.Attr {
	var parts []view.Expr
	for _, class := range classes {
		parts = append(parts, expr(class))
	}
	i := slices.IndexFunc(attrs, func(a view.Attr) bool { return a.Name == "class" })
	if i < 0 {
		return append(attrs, valued(at(classes[0].At), "class", joinClasses(parts)))
	}
	written := attrs[i].Value
	if attrs[i].Kind == view.BooleanAttr {
		written = view.Expr{Code: "true", Pos: attrs[i].Pos}
	}
	attrs[i] = valued(attrs[i].At, "class", joinClasses(append(parts, written)))
	return attrs
}

// joinClasses makes one string of literals, and an array if some part is not one.
func joinClasses(parts []view.Expr) view.Expr {
	if len(parts) == 1 {
		return parts[0]
	}
	joined := view.Expr{Pos: parts[0].Pos, Shape: view.StringShape}
	var codes, texts []string
	for _, part := range parts {
		codes = append(codes, part.Code)
		switch text, ok := stringValue(part); {
		case !ok || !strconv.CanBackquote(text) || strings.ContainsAny(text, `\"`):
			joined.Pos, joined.Shape = part.Pos, view.ArrayShape
		case text != "":
			texts = append(texts, text)
		}
	}
	joined.Code = `"` + strings.Join(texts, " ") + `"`
	if joined.Shape == view.ArrayShape {
		joined.Code = "[" + strings.Join(codes, ", ") + "]"
	}
	return joined
}

// elementAttrs is properties for an element, where names are limited and some are handlers.
func (r *resolver) elementAttrs(tag *syntax.Tag) []view.Attr {
	attrs := r.properties(tag)
	for i := range attrs {
		a := &attrs[i]
		switch event, isHandler := eventOf(a.Name); {
		case a.Kind == view.SpreadAttr:
		case !isPlainName(a.Name, "_.:-") || strings.HasSuffix(a.Name, ":"):
			r.errorf(a.Pos, "bad-attribute", "`%s` cannot be the name of an element's attribute", a.Name)
		case isHandler && (a.Kind != view.DynamicAttr || a.Value.Shape != view.OtherShape):
			r.errorf(a.Pos, "bad-attribute", "the handler `%s` takes a function", a.Name)
		case isHandler:
			a.Kind, a.Event = view.EventAttr, event
		case len(a.Name) > 2 && strings.EqualFold(a.Name[:2], "on") && a.Kind == view.DynamicAttr && a.Value.Shape != view.StringShape:
			r.errorf(a.Pos, "bad-attribute", "`%s` takes only a string literal, as a browser may run its value", a.Name).
				Hint = "a handler is written like onClick"
		case (a.Name == "class" || a.Name == "style") && a.Kind == view.BooleanAttr:
			a.Kind, a.Text = view.StaticAttr, "true"
		case (a.Name == "class" || a.Name == "style") && a.Kind == view.StaticAttr && a.Text == "":
			a.Kind = view.DynamicAttr // it is omitted, but still overrides a spread
		}
	}
	return lastOfEachName(attrs, func(name string) string {
		if event, isHandler := eventOf(name); isHandler {
			return "on " + event
		}
		return name
	})
}

// eventOf returns the DOM event of onKeyDown or on-my-event.
func eventOf(name string) (string, bool) {
	rest, ok := strings.CutPrefix(name, "on")
	switch {
	case ok && len(rest) > 1 && rest[0] == '-':
		return rest[1:], true
	case ok && isCapitalized(rest):
		return strings.ToLower(rest), true
	}
	return "", false
}

// isPlainName reports whether name is an ASCII letter or "_", and then letters, digits and these marks.
func isPlainName(name, marks string) bool {
	for i := range len(name) {
		c := name[i]
		isLetter := c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_'
		if !isLetter && (i == 0 || (c < '0' || c > '9') && strings.IndexByte(marks, c) < 0) {
			return false
		}
	}
	return true
}
