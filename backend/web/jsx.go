package web

import (
	"slices"
	"strings"
	"unicode"

	"github.com/morphc/morphc/lowering/view"
)

// jsx is what the hosts with a JSX-like syntax share.
//
// Its emitter methods print a node as a child of an element, except that a declaration is a statement.
// [jsx.children], [jsx.expression] and [jsx.functionBlock] put a body in each place where one can stand.
type jsx struct {
	*printer
	dialect dialect
	// keepsSpace is set if a line break between two children would be text.
	keepsSpace bool
}

// dialect is the host that embeds a jsx.
type dialect interface {
	emitter
	// prop says how to print an attribute of an element.
	prop(n *view.Element, a view.Attr) (prop, error)
	// isBareTag reports whether an element is printed as a tag, and not as code in braces.
	isBareTag(n *view.Element) bool
}

func (j *jsx) drive(nodes []view.Node) error { return view.Drive(j.dialect, nodes) }

// scope is a body in the order in which it is printed.
type scope struct {
	declarations []view.Node
	shown        []view.Node
	// inner is the rest, from a declaration that hides an outer name, which the nodes before it must still find.
	inner []view.Node
}

// split parts a body. If it is the inner part of another, its first node stays where it is.
func split(nodes []view.Node, isInner bool) (s scope) {
	for i, node := range nodes {
		shadows := false
		switch n := node.(type) {
		case *view.Const:
			shadows = n.Shadows
		case *view.Define:
			shadows = n.Shadows
		case *view.Hoisted:
		default:
			if len(s.shown) == i {
				s.shown = nodes[: i+1 : i+1]
			} else {
				s.shown = append(s.shown, node)
			}
			continue
		}
		if shadows && (i > 0 || !isInner) {
			s.inner = nodes[i:]
			break
		}
		s.declarations = append(s.declarations, node)
	}
	return s
}

// isInline reports whether children stay on their parent's line. A line break beside text would change it.
func (s scope) isInline() bool {
	return slices.ContainsFunc(s.shown, is[*view.Text]) ||
		s.inner == nil && len(s.shown) <= 2 && !slices.ContainsFunc(s.shown, func(n view.Node) bool { return !is[*view.Interpolation](n) })
}

// childLine starts a line between two tags.
func (j *jsx) childLine() {
	if !j.keepsSpace {
		j.line()
		return
	}
	// The break goes inside the tag or the braces before it, as formatters put it.
	for _, end := range []string{"/>", ">", "}"} {
		if last := string(j.out[max(len(j.out)-3, 0):]); strings.HasSuffix(last, end) && !strings.HasSuffix(last, "<>") && last != "</>" {
			j.out = j.out[:len(j.out)-len(end)]
			j.line(end)
			return
		}
	}
}

// children prints a body between two tags.
func (j *jsx) children(nodes []view.Node) error {
	s := split(nodes, false)
	if s.declarations == nil {
		return j.shown(s)
	}
	j.put("{")
	defer j.put("}")
	return j.calledOnTheSpot(s)
}

func (j *jsx) shown(s scope) error {
	inline := s.isInline()
	if !inline {
		j.indent++
	}
	for i, node := range s.shown {
		if !inline && !isComment(node) {
			j.childLine()
		}
		if err := j.drive(s.shown[i : i+1]); err != nil {
			return err
		}
	}
	if s.inner != nil {
		if !inline {
			j.childLine()
		}
		if err := j.innerScope(s.inner); err != nil {
			return err
		}
	}
	if !inline {
		j.indent--
		j.childLine()
	}
	return nil
}

// innerScope prints the rest of a body as one child. A const's value is computed outside the scope of its names.
func (j *jsx) innerScope(nodes []view.Node) error {
	j.put("{")
	defer j.put("}")
	n, ok := nodes[0].(*view.Const)
	if !ok {
		return j.calledOnTheSpot(split(nodes, true))
	}
	j.mark(n.Pos)
	j.put("(")
	err := j.arrow(&view.Block{Params: []view.Expr{n.Pattern}, Children: nodes[1:]})
	j.put(")(")
	j.expr(n.Init)
	j.put(")")
	return err
}

func (j *jsx) calledOnTheSpot(s scope) error {
	j.open("(() => {")
	defer j.close("})()")
	return j.functionBlock(s)
}

// functionBlock prints the statements of a function that returns a body.
func (j *jsx) functionBlock(s scope) error {
	if err := j.drive(s.declarations); err != nil {
		return err
	}
	j.line("return ")
	defer j.put(";")
	return j.value(s)
}

// expression prints a body as an expression.
func (j *jsx) expression(nodes []view.Node) error {
	s := split(nodes, false)
	if s.declarations != nil {
		return j.calledOnTheSpot(s)
	}
	return j.value(s)
}

// value prints what a scope shows as an expression.
func (j *jsx) value(s scope) error {
	s.shown = withoutComments(s.shown)
	if len(s.shown) == 0 && s.inner == nil {
		j.put("null")
		return nil
	}
	single := j.soleTag(s)
	if single != nil && !split(single.Children, false).isInline() || single == nil && !s.isInline() {
		j.open("(")
		j.line()
		defer j.close(")")
	}
	if single != nil {
		return j.drive(s.shown)
	}
	name := ""
	if j.keepsSpace {
		name = "Fragment" // a line can break inside its tags
	}
	j.put("<", name, ">")
	defer j.put("</", name, ">")
	return j.shown(s)
}

// soleTag returns the element that is all that a scope shows, if it is an expression by itself; or nil.
func (j *jsx) soleTag(s scope) *view.Element {
	if len(s.shown) == 1 && s.inner == nil {
		if n, ok := s.shown[0].(*view.Element); ok && j.dialect.isBareTag(n) {
			return n
		}
	}
	return nil
}

// arrow prints a block as a function.
func (j *jsx) arrow(body *view.Block) error {
	j.arrowHead(body.Params)
	return j.arrowBody(body.Children)
}

func (j *jsx) arrowBody(nodes []view.Node) error {
	s := split(nodes, false)
	if s.declarations == nil {
		return j.value(s)
	}
	j.open("{")
	defer j.close("}")
	return j.functionBlock(s)
}

// isPlain reports whether JSX takes these characters as they are, as text and in a quoted value.
func isPlain(text string) bool {
	return !strings.HasPrefix(text, " ") && !strings.HasSuffix(text, " ") && !strings.Contains(text, "  ") &&
		!strings.ContainsFunc(text, func(r rune) bool {
			return !unicode.IsPrint(r) || r < 128 && strings.IndexByte("<>{}&\"\\`$", byte(r)) >= 0
		})
}

// text prints a Text.
func (j *jsx) text(n *view.Text) error {
	j.mark(n.Pos)
	if n.Value != "" && isPlain(n.Value) {
		j.put(n.Value)
		return nil
	}
	j.put("{")
	j.quote(n.Value)
	j.put("}")
	return nil
}

// asText prints an escaped Interpolation.
func (j *jsx) asText(n *view.Interpolation) error {
	j.mark(n.Pos)
	j.put("{")
	j.wrapped("__mxText", n.Expr)
	j.put("}")
	return nil
}

// conditional prints an IfChain with the ?: operator.
func (j *jsx) conditional(n *view.IfChain) error {
	if len(n.Branches) > maxElseIfs {
		return j.earlyReturns(n)
	}
	j.put("{")
	defer j.put("}")
	for _, branch := range n.Branches {
		j.mark(branch.Pos)
		if branch.Cond == nil {
			return j.expression(branch.Children)
		}
		j.operand(*branch.Cond)
		j.put(" ? ")
		if err := j.expression(branch.Children); err != nil {
			return err
		}
		j.put(" : ")
	}
	j.put("null")
	return nil
}

func (j *jsx) earlyReturns(n *view.IfChain) error {
	j.open("{(() => {")
	defer j.close("})()}")
	for _, branch := range n.Branches {
		j.line()
		j.ifHead(branch)
		j.put("return ")
		if err := j.expression(branch.Children); err != nil {
			return err
		}
		j.put(";")
	}
	return nil
}

// hoisted prints a Hoisted.
func (j *jsx) hoisted(n *view.Hoisted) error {
	j.line()
	j.terminated(n.Code, n.Pos)
	return nil
}
