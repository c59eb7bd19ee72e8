package components

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"html"
	"strings"
	"testing"
)

// node is markup that can be written as JSX and as HTML. One with no tag is text.
type node struct {
	tag, id, text string
	style         []string // declarations
	children      []*node
}

func (n *node) isVoid() bool { return n.tag == "br" || n.tag == "input" || n.tag == "img" }

// elements lists those of a tree in document order.
func (n *node) elements() []*node {
	if n.tag == "" {
		return nil
	}
	all := []*node{n}
	for _, child := range n.children {
		all = append(all, child.elements()...)
	}
	return all
}

func (n *node) write(out *strings.Builder, attributes func(*node) string, text func(string) string) {
	switch {
	case n.tag == "":
		out.WriteString(text(n.text))
	case n.isVoid():
		fmt.Fprintf(out, "<%s%s/>", n.tag, attributes(n))
	default:
		fmt.Fprintf(out, "<%s%s>", n.tag, attributes(n))
		for _, child := range n.children {
			child.write(out, attributes, text)
		}
		fmt.Fprintf(out, "</%s>", n.tag)
	}
}

// markup leaves the styles to a sheet.
func (n *node) markup(jsx bool) string {
	var out strings.Builder
	n.write(&out, func(n *node) string {
		if n.tag == "img" {
			return fmt.Sprintf(` id=%q src="picture.png"`, n.id)
		}
		return fmt.Sprintf(" id=%q", n.id)
	}, func(text string) string {
		if !jsx {
			return html.EscapeString(text)
		}
		quoted, _ := json.Marshal(text)
		return "{" + string(quoted) + "}"
	})
	return out.String()
}

// String gives a line that parseLayout reads.
func (n *node) String() string {
	var out strings.Builder
	n.write(&out, func(n *node) string {
		if n.style == nil {
			return ""
		}
		return fmt.Sprintf(" style=%q", strings.Join(n.style, "; "))
	}, func(text string) string { return strings.ReplaceAll(html.EscapeString(text), "\n", "&#10;") })
	return out.String()
}

func parseLayout(t *testing.T, line string) *node {
	t.Helper()
	decoder := xml.NewDecoder(strings.NewReader(line))
	open := []*node{{}}
	for {
		token, err := decoder.Token()
		must(t, err)
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.StartElement:
			n := &node{tag: token.Name.Local}
			if len(token.Attr) > 0 {
				n.style = strings.Split(token.Attr[0].Value, "; ")
			}
			parent.children, open = append(parent.children, n), append(open, n)
		case xml.CharData:
			parent.children = append(parent.children, &node{text: string(token)})
		case xml.EndElement:
			if open = open[:len(open)-1]; len(open) == 1 {
				return parent
			}
		}
	}
}
