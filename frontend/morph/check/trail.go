package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// trail checks the call of a feature that links start with, and the chain after
// it. It sets t to the result and returns how many links that took.
func (c *checker) trail(t *term, set *featureSet, links []syntax.Link) (used int) {
	site := &callSite{name: t.name.Name, at: t.name.Span()}
	if t.Expr != nil {
		site.args, site.hidden = c.arguments(links[0].Args, t.operand), 1
	} else {
		site.args = c.arguments(links[0].Args)
	}
	defer c.dropArguments(site.args)
	var valid bool
	result := invalid(t.span)
	if site.typeArgs, valid = c.typeArgs(t.typeArgs, false); valid && !anyInvalid(site.args) {
		result, used = c.useFeature(set.features, site, links[1:])
	}
	t.setValue(result)
	return used + 1
}

// useFeature checks a use of one of the features, and returns how many of the links after it are its chain.
func (c *checker) useFeature(features []*trail.Feature, site *callSite, after []syntax.Link) (result operand, used int) {
	switch best, tied := c.chooseFeature(features, site); {
	case tied != nil:
		c.refuseTie(best, tied, site)
	case best != nil:
		return c.buildTrail(best, site, after)
	default:
		c.refuseAll(features, site)
	}
	return invalid(site.at), 0
}

// refuseAll says why none of the features fits. A refused type argument tells more than the arguments' types would.
func (c *checker) refuseAll(features []*trail.Feature, site *callSite) {
	for _, feature := range features {
		if f := c.fitFeature(feature, site); len(features) == 1 || f.problem.code == "constraint" {
			c.reportFitting(f)
			return
		}
	}
	c.errorf("overload", site.at, "no '%s' takes (%s)", site.name, list(typesOf(site.args[site.hidden:])))
}

func (c *checker) reportFitting(f *fitting) {
	c.errorf(f.problem.code, f.problemAt, "%s", f.problem.message)
}

// arguments holds the arguments of one trail or form, and answers its components' questions.
type arguments struct {
	c     *checker
	exprs []facts.Expr
}

func (a *arguments) add(args []operand, params []*types.Type) []trail.Arg {
	handles := make([]trail.Arg, len(args))
	for i, arg := range args {
		handles[i] = trail.Arg{Type: params[i], Span: arg.span, Index: len(a.exprs)}
		a.exprs = append(a.exprs, a.c.convert(arg, params[i]))
	}
	return handles
}

// Constant implements [trail.SemanticContext].
func (a *arguments) Constant(arg trail.Arg) (any, bool) {
	x := a.exprs[arg.Index]
	if x == nil || a.c.asConstant(x) == nil {
		return nil, false
	}
	switch value, _ := a.c.evaluate(x); { // one that throws is left to throw when it runs
	case value == nil:
		return nil, false
	case arg.Type == types.Bool:
		return value.Int != 0, true
	case arg.Type == types.String:
		return value.Text, true
	case arg.Type.IsFloating():
		return value.Float, true
	default:
		return value.Int, true
	}
}

// Convert implements [trail.SemanticContext].
func (a *arguments) Convert(arg trail.Arg, want *types.Type) (trail.Arg, bool) {
	x := a.c.convert(operand{Expr: a.exprs[arg.Index], span: arg.Span}, want)
	a.exprs[arg.Index], arg.Type = x, x.Type()
	return arg, arg.Type != types.Invalid
}

// Type implements [trail.SemanticContext].
func (a *arguments) Type(decl *trail.TypeDecl) *types.Type {
	return a.c.packageType(decl, nil, source.Span{})
}

// buildTrail completes a use whose root fits: it checks the chain against the manifest, then runs the components.
func (c *checker) buildTrail(f *fitting, site *callSite, after []syntax.Link) (result operand, used int) {
	errors := c.errors
	args := &arguments{c: c}
	view := trail.View{
		Family: f.feature.ID, TypeArgs: f.typeArgs, Args: args.add(site.args, f.params),
		Result: c.patternType(f.feature.Returns, f.typeArgs, site.at), Span: site.at,
	}
	var chain []*trail.Link
	for ; len(f.feature.Links) > 0 && startsCall(after[used:]); used += 2 {
		if link, segment := c.segment(f, site.name, &after[used], &after[used+1], args); link != nil {
			chain, view.Segments = append(chain, link), append(view.Segments, segment)
		}
	}
	node := &facts.Trail{Typed: typed(view.Result, site.at.Start), Feature: f.feature, Args: args.exprs}
	if f.feature.Root != nil && view.Result != types.Invalid {
		if node.Fact = c.runComponents(f.feature, view, chain, args); node.Fact != nil {
			node.T = node.Fact.ResultType()
		}
	}
	if c.errors > errors {
		return invalid(site.at), used
	}
	return operand{Expr: node, span: site.at}, used
}

// startsCall reports whether links start with `.Name(...)`.
func startsCall(links []syntax.Link) bool {
	return len(links) >= 2 && links[0].Kind == syntax.MemberLink && links[1].Kind == syntax.CallLink
}

// segment checks one call of a chain. It returns a nil link after an error.
func (c *checker) segment(root *fitting, rootName string, member, call *syntax.Link, all *arguments) (*trail.Link, trail.Segment) {
	name, at, links := member.Name.Name, member.Name.Span(), root.feature.Links
	args := c.arguments(call.Args)
	defer c.dropArguments(args)
	i := slices.IndexFunc(links, func(l *trail.Link) bool { return l.Method == name })
	if i < 0 {
		c.unknownLink(rootName, &member.Name, links)
		return nil, trail.Segment{}
	}
	if !c.checkTypeArity(name, 0, len(member.TypeArgs), at) || !c.checkArity(name, len(links[i].Params), len(args), at) || anyInvalid(args) {
		return nil, trail.Segment{}
	}
	f := &fitting{typeArgs: root.typeArgs}
	if c.fitParams(f, links[i].Params, args, name); f.problem.message != "" {
		c.reportFitting(f)
		return nil, trail.Segment{}
	}
	return links[i], trail.Segment{Args: all.add(args, f.params), Span: at}
}

func (c *checker) unknownLink(root string, name *syntax.Ident, links []*trail.Link) {
	var names []string
	for _, link := range links {
		names = append(names, link.Method)
	}
	hint := c.suggest(name.Name, slices.Values(names))
	if hint == "" {
		hint = fmt.Sprintf("its links are %s; to call a method of the result, put the chain in parentheses", strings.Join(names, ", "))
	}
	c.errorf("unknown-link", name.Span(), "'%s' has no link '%s'", root, name.Name).Hint = hint
}

// runComponents has the root make a fact and the chain update it. It returns nil if the root refuses.
func (c *checker) runComponents(feature *trail.Feature, view trail.View, chain []*trail.Link, args *arguments) trail.Fact {
	fact, err := feature.Root.Begin(args, view)
	if err != nil {
		c.componentError(err, feature.Prefix, view.Span)
		return nil
	}
	for i, link := range chain {
		c.componentError(link.Chain.Apply(args, view.Segments[i], fact), feature.Prefix, view.Segments[i].Span)
	}
	if c.prompt != nil && feature.Repl != nil {
		c.componentError(feature.Repl.Adapt(args, fact), feature.Prefix, view.Span)
	}
	return fact
}

// componentError reports what a component returned, unless that is nil.
func (c *checker) componentError(err error, prefix string, at source.Span) {
	code := "rule"
	if prefix != "" {
		code = prefix + "-" + code
	}
	for _, e := range trail.Errors(err, at) {
		c.errorf(code, e.Span, "%s", e.Message).Hint = e.Hint
	}
}
