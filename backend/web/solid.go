package web

import (
	"strings"

	"github.com/morphc/morphc/lowering/view"
)

var solidHost = &Host{
	Name: "solid", Extension: ".tsx", library: loadLibrary("solid"),
	tags: map[string]func(*view.DelegatedTag) any{"try": decideTry},
	emitter: func(p *printer) emitter {
		s := &solid{}
		s.init(p, s)
		return s
	},
}

// solid prints a component for Solid 2.
type solid struct{ tsx }

func (s *solid) Done() (*Output, error) { return s.finish(module{framework: "solid-js"}) }

func (s *solid) Element(n *view.Element) error {
	end, err := s.startElement(n)
	if err != nil {
		return err
	}
	defer s.put(end)
	defer s.leave(s.enter(n))
	before, after := "innerHTML={", "}"
	if s.mayBeExposed(n) {
		before, after = before+s.helper("__mxCode")+`("`+n.Name+`", `, ")"+after
	}
	switch {
	case s.innerHTML(n, before, after):
		return nil
	case n.Name == "title" || n.Name == "textarea": // the markers between several children would be text there
		return s.oneString(n, keptChildren(n))
	}
	return s.endTag(n.Name, keptChildren(n))
}

func (s *solid) prop(n *view.Element, a view.Attr) (prop, error) {
	p := prop{name: a.Name, helper: "__mxValue", bare: true}
	switch {
	case a.Kind == view.EventAttr && !isIdentifier(a.Event), a.Event != strings.ToLower(a.Event):
		return p, s.refuse(a.Pos, "a handler for the event `"+a.Event+"`")
	case a.Kind == view.EventAttr:
		p = prop{name: "on" + strings.ToUpper(a.Event[:1]) + a.Event[1:]}
	case a.Name == "class" || a.Name == "style":
		p.helper = joiner(a.Name)
	case a.Name == "value" && n.Name == "select":
		p.helper = ""
	case a.Name == "checked" || a.Name == "selected" || a.Name == "muted": // in a browser Solid sets these as properties
		p.helper, p.wrapsStatic = "__mxFlag", a.Text == ""
	}
	return p, s.refuseReserved(a, "innerText", "textContent", "defaultSelected", "defaultMuted")
}

func (s *solid) IfChain(n *view.IfChain) error {
	branches := n.Branches
	var otherwise *view.Block
	if last := branches[len(branches)-1]; last.Cond == nil {
		branches, otherwise = branches[:len(branches)-1], &view.Block{Children: last.Children}
	}
	if len(branches) == 1 {
		return s.when("Show", branches[0], otherwise)
	}
	name := s.imported("Switch")
	s.mark(n.Pos)
	s.put("<", name)
	if err := s.fallback(otherwise); err != nil {
		return err
	}
	s.open(">")
	defer s.close("</" + name + ">")
	for _, branch := range branches {
		s.line()
		if err := s.when("Match", branch, nil); err != nil {
			return err
		}
	}
	return nil
}

// when prints a branch as a <Show> or a <Match>.
func (s *solid) when(component string, branch view.Branch, otherwise *view.Block) error {
	name := s.imported(component)
	s.mark(branch.Pos)
	s.put("<", name, " when={")
	s.expr(*branch.Cond)
	s.put("}")
	if err := s.fallback(otherwise); err != nil {
		return err
	}
	return s.endTag(name, branch.Children)
}

// ForLoop rebinds the accessors that Solid passes, so that the body's code stays as it was written.
func (s *solid) ForLoop(n *view.For) error {
	name := s.imported("For")
	s.mark(n.Pos)
	s.put("<", name, " each={")
	head, tail, values := "{(__mxA, __mxB) => ", "}", rowValues(n.Source, "__mxA()", "__mxB()")
	switch {
	case n.Source.List != nil && n.Key != nil && n.Key.Kind != view.KeyField: // Solid would give the function no index
		s.put(s.helper("__mxKeyed"), "(")
		s.rows(n.Source)
		s.put(", ")
		s.keyFunction(n.Loop)
		s.put(")} keyed={(__mxRow) => __mxRow.key}")
		head, tail = "{"+s.helper("__mxByItem")+"((__mxA, __mxB) => ", ")}"
	case n.Source.Object != nil:
		s.rows(n.Source)
		s.put("} keyed={(__mxRow) => ")
		if n.Key == nil {
			s.put("__mxRow[0]}")
		} else {
			s.keyFunction(n.Loop)
			s.put("(...__mxRow)}")
		}
		values = "...__mxA()"
	case n.Key != nil:
		s.rows(n.Source)
		s.put("} keyed={")
		s.keyFunction(n.Loop)
		s.put("}")
	default:
		s.rows(n.Source)
		s.put("}")
		values = rowValues(n.Source, "__mxA", "__mxB()")
	}
	if len(n.Params) <= 1 && takesJustTheRow(n.Loop) { // a row that does not read its index survives a move
		values, _, _ = strings.Cut(values, ",")
	}
	s.open(">")
	defer s.close("</" + name + ">")
	s.line()
	defer s.put(tail)
	return s.rebound(head, &view.Block{Params: n.Params, Children: n.Children}, values)
}

// rebound prints a function of accessors, whose result follows their values.
func (s *solid) rebound(head string, body *view.Block, values string) error {
	s.put(head, "<>")
	defer s.put("</>")
	return s.applied(body, values)
}

// DelegatedTag prints <try> as <Errored> around <Loading>.
func (s *solid) DelegatedTag(n *view.DelegatedTag) error {
	arms, ok := n.Data.(tryTag)
	if !ok {
		return s.refuseTag(n)
	}
	s.mark(n.Pos)
	if arms.catch != nil {
		errored := s.imported("Errored")
		s.put("<", errored, " fallback=")
		s.mark(arms.catch.Pos)
		if err := s.rebound("{(__mxA) => ", content(arms.catch), "__mxA()"); err != nil {
			return err
		}
		s.open("}>")
		s.line()
		defer s.close("</" + errored + ">")
	}
	loading := s.imported("Loading")
	s.put("<", loading)
	if err := s.fallback(arms.placeholderBody()); err != nil {
		return err
	}
	return s.endTag(loading, n.Children)
}

// Comment prints nothing: JSX has no comment that renders.
func (s *solid) Comment(*view.Comment) error { return nil }
