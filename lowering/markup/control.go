package markup

import (
	syntax "github.com/morphc/morphc/frontend/markup"
	"github.com/morphc/morphc/lowering/view"
)

func isElse(tag *syntax.Tag) bool { return tag.Name == "else" || tag.Name == "else-if" }

func (r *resolver) strayElse(tag *syntax.Tag) {
	r.errorf(tag.Pos, "misplaced", "<%s> must follow an <if> or an <else-if>", tag.Name)
}

// isFiller reports whether a node is a comment or just whitespace.
func isFiller(node syntax.Node) bool {
	text, isText := node.(*syntax.Text)
	return isComment(node) || isText && isBlank(text.Text)
}

func isComment(node syntax.Node) bool {
	_, ok := node.(*syntax.Comment)
	return ok
}

// chain returns the arms of the if-chain that nodes begin with, and how many nodes it covers.
func chain(nodes []syntax.Node) (arms []*syntax.Tag, taken int) {
	for i, node := range nodes {
		if isFiller(node) {
			continue
		}
		tag, ok := node.(*syntax.Tag)
		if !ok || i > 0 && !isElse(tag) {
			break
		}
		arms, taken = append(arms, tag), i+1
		if tag.Name == "else" && tag.Attrs == nil {
			break
		}
	}
	return arms, taken
}

func (r *resolver) ifChain(arms []*syntax.Tag, in place) *view.IfChain {
	node := &view.IfChain{At: at(arms[0].At)}
	for _, arm := range arms {
		node.Branches = append(node.Branches, view.Branch{At: at(arm.At), Cond: r.condition(arm), Children: r.body(arm.Body, in)})
	}
	return node
}

// condition returns that of an arm, or nil for a plain <else>.
func (r *resolver) condition(arm *syntax.Tag) *view.Expr {
	r.allow(arm, hasAttrs|hasArgs)
	name, form := "value", "<"+arm.Name+"=condition>"
	if arm.Name == "else" {
		if arm.Attrs == nil && arm.Args == nil {
			return nil
		}
		name, form = "if", "<else> or <else if=condition>"
	}
	return r.soleValue(arm, name, form)
}

// soleValue returns the value of the one attribute that a tag must have, or nil after an error.
func (r *resolver) soleValue(tag *syntax.Tag, name, form string) *view.Expr {
	if len(tag.Attrs) != 1 || tag.Attrs[0].Name != name || tag.Attrs[0].Value == nil || tag.Args != nil {
		r.errorf(tag.Pos, "bad-attribute", "<%s> is written %s", tag.Name, form)
		return nil
	}
	return new(expr(*tag.Attrs[0].Value))
}

func (r *resolver) forLoop(tag *syntax.Tag, in place) *view.For {
	loop := r.enterLoop(tag)
	defer r.leave()
	return &view.For{At: at(tag.At), Loop: loop, Children: r.body(tag.Body, in)}
}

// enterLoop resolves the head of a <for>, and opens the scope of its params. The caller leaves it.
func (r *resolver) enterLoop(tag *syntax.Tag) (loop view.Loop) {
	r.allow(tag, hasParams|hasAttrs)
	var by *view.Expr
	sources, s := 0, &loop.Source
	for _, attr := range tag.Attrs {
		var field **view.Expr
		switch attr.Name {
		case "of":
			field, sources = &s.List, sources+1
		case "in":
			field, sources = &s.Object, sources+1
		case "to", "until":
			field, sources, s.Inclusive = &s.Bound, sources+1, attr.Name == "to"
		case "from":
			field = &s.From
		case "step":
			field = &s.Step
		case "by":
			field = &by
		}
		if field == nil || attr.Value == nil {
			r.errorf(attr.Pos, "bad-attribute", "<for> takes only of, in, from, to, until, step and by, each with a value")
			continue
		}
		*field = new(expr(*attr.Value))
	}
	switch {
	case sources != 1:
		r.errorf(tag.Pos, "bad-attribute", "<for> needs exactly one of of=, in=, to= and until=")
	case s.Bound == nil && (s.From != nil || s.Step != nil):
		r.errorf(tag.Pos, "bad-attribute", "from= and step= go only with to= or until=")
	case by != nil && by.Shape == view.StringShape && s.List == nil:
		r.errorf(by.Pos, "bad-attribute", "by= can name a field only with of=; here it takes a function")
	case by != nil:
		loop.Key = &view.Key{Kind: view.KeyFunc, Expr: *by}
		if field, ok := stringValue(*by); ok {
			loop.Key.Kind, loop.Key.Field = view.KeyField, field
		}
	}
	loop.Params, loop.Bindings = r.enterParams(tag)
	return loop
}

func (r *resolver) constant(tag *syntax.Tag) view.Node {
	const form = "<const/name=value/>"
	r.allow(tag, hasVar|hasAttrs|hasArgs)
	if tag.Var == nil {
		r.errorf(tag.Pos, "bad-binding", "<const> is written %s", form)
		return nil
	}
	names, shadows := r.bind(tag.Var.Bindings, binding{})
	init := r.soleValue(tag, "value", form)
	if init == nil {
		return nil
	}
	return &view.Const{At: at(tag.At), Pattern: expr(tag.Var.Expr), Bindings: names, Init: *init, Shadows: shadows}
}

func (r *resolver) define(tag *syntax.Tag, in place) view.Node {
	r.allow(tag, hasVar|hasParams)
	if tag.Var == nil || len(tag.Var.Bindings) != 1 || tag.Var.Bindings[0].Name != tag.Var.Code {
		r.errorf(tag.Pos, "bad-binding", "<define> is written <define/Name|params|>")
		return nil
	}
	node := &view.Define{At: at(tag.At), Name: tag.Var.Code}
	_, node.Shadows = r.bind(tag.Var.Bindings, binding{kind: view.Defined})
	node.Params, _ = r.enterParams(tag)
	defer r.leave()
	node.Children = r.body(tag.Body, in)
	return node
}
