package markup

import (
	"strings"

	syntax "github.com/morphc/morphc/frontend/markup"
	"github.com/morphc/morphc/internal/jsscan"
)

const whitespace = " \t\n\f\r"

func isBlank(text string) bool { return strings.TrimLeft(text, whitespace) == "" }

// applyWhitespace returns children with their text trimmed and collapsed, and without the runs that leave nothing.
func (r *resolver) applyWhitespace(children []syntax.Node, in place) []syntax.Node {
	if in.preserve {
		return children
	}
	out := make([]syntax.Node, 0, len(children))
	var before syntax.Node // the neighbour in the output, looking through comments and attribute tags
	open := -1             // the index of a run whose next neighbour is not known yet
	closeRun := func(cut bool) {
		if open < 0 {
			return
		}
		run := out[open].(*syntax.Text)
		if cut {
			kept := len(strings.TrimRight(run.Text, whitespace))
			if i := strings.IndexByte(run.Text[kept:], '\n'); i >= 0 {
				run.Text = run.Text[:kept+i]
			}
		}
		run.Text, open = collapse(run.Text), -1
	}
	for _, child := range children {
		switch n := child.(type) {
		case *syntax.Comment:
		case *syntax.Text:
			text := n.Text
			last, afterText := before.(*syntax.Text)
			if afterText && jsscan.IsSpace(last.Text[len(last.Text)-1]) || text[0] == '\n' && (before == nil || isBlank(text)) {
				if text = strings.TrimLeft(text, whitespace); text == "" {
					continue
				}
			}
			closeRun(false)
			child = &syntax.Text{At: n.At, Text: text}
			before, open = child, len(out)
		default:
			tag, isTag := child.(*syntax.Tag)
			setAside := isTag && r.holdsAttrTags(tag)
			closeRun(setAside)
			if !setAside {
				before = child
			}
		}
		out = append(out, child)
	}
	closeRun(true)
	return out
}

// collapse makes each stretch of whitespace one space.
func collapse(text string) string {
	if !strings.ContainsAny(text, "\t\n\f\r") && !strings.Contains(text, "  ") {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := range len(text) {
		if !jsscan.IsSpace(text[i]) {
			out = append(out, text[i])
		} else if i == 0 || !jsscan.IsSpace(text[i-1]) {
			out = append(out, ' ')
		}
	}
	return string(out)
}
