package check

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// packages is the catalog, indexed by how programs reach its entries.
type packages struct {
	types     map[string]*trail.TypeDecl
	symbols   map[string]*featureSet // by name, which may be dotted
	members   map[string][]*trail.Feature
	operators map[trail.Operator][]*trail.Feature
	forms     map[string]*trail.Form // by keyword
	modules   map[string]bool        // names, in lower case, that an import may give to no effect

	classes  map[*types.Type]*class // of the structs and errors named so far
	declared map[*syntax.Form]*formDecl
}

// featureSet is the features that share a surface.
type featureSet struct{ features []*trail.Feature }

func indexPackages(catalog *trail.Catalog) packages {
	p := packages{
		types: map[string]*trail.TypeDecl{}, symbols: map[string]*featureSet{}, members: map[string][]*trail.Feature{},
		operators: map[trail.Operator][]*trail.Feature{}, forms: map[string]*trail.Form{}, modules: map[string]bool{},
		classes: map[*types.Type]*class{}, declared: map[*syntax.Form]*formDecl{},
	}
	for _, decl := range catalog.Types {
		p.types[decl.Name] = decl
	}
	for _, form := range catalog.Forms {
		p.forms[form.Keyword] = form
	}
	for _, f := range catalog.Features {
		switch {
		case f.Symbol != "":
			if p.symbols[f.Symbol] == nil {
				p.symbols[f.Symbol] = &featureSet{}
			}
			p.symbols[f.Symbol].features = append(p.symbols[f.Symbol].features, f)
		case f.Operator != trail.NoOperator:
			p.operators[f.Operator] = append(p.operators[f.Operator], f)
		case f.Receiver != nil:
			p.members[f.Method+f.Property] = append(p.members[f.Method+f.Property], f)
		}
		for _, dotted := range []string{f.Family, f.Symbol} {
			if qualifier, _, ok := strings.Cut(dotted, "."); ok {
				p.modules[strings.ToLower(qualifier)] = true
			}
		}
	}
	return p
}

func (p *packages) memberNames(t *types.Type) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name, features := range p.members {
			if slices.ContainsFunc(features, func(f *trail.Feature) bool { return f.Receiver.Matches(t) }) && !yield(name) {
				return
			}
		}
	}
}

func isPackageType(t *types.Type) bool {
	_, ok := t.Decl.(*trail.TypeDecl)
	return ok
}

// packageType returns the type that a package's declaration is with these arguments.
func (c *checker) packageType(decl *trail.TypeDecl, args []*types.Type, at source.Span) *types.Type {
	if why := disallowed(decl.Name, decl.Generics, args); why != "" {
		c.errorf("constraint", at, "%s", why)
		return types.Invalid
	}
	t, isNew := c.table.Instance(decl, args...)
	if !isNew {
		return t
	}
	if t.Kind, t.Name, t.Decl = decl.Kind, decl.Name, decl; t.Kind == types.KindHandle {
		return t
	}
	cl := &class{typ: t, env: *c.library.env, height: 1}
	c.packages.classes[t] = cl
	if t.Kind == types.KindClass {
		if base := c.classOf(c.libraryType("Error", at)); base != nil {
			t.Base, cl.parents = base.typ, []*class{base}
		}
		c.enqueue(cl, &cl.env)
		return t
	}
	cl.members, cl.state = map[string]*symbol{}, finished
	for _, declared := range decl.Fields {
		f := cl.addField(&syntax.Ident{Name: declared.Name}, nil)
		f.typ, f.state = c.patternType(declared.Type, args, at), finished
		cl.members[declared.Name] = &symbol{what: f}
		t.Fields = append(t.Fields, types.Field{Name: declared.Name, Type: f.typ, Owner: t})
	}
	for _, from := range decl.ConvertsFrom {
		t.ConvertsFrom = append(t.ConvertsFrom, c.packageType(from, nil, at))
	}
	return t
}

// disallowed describes the first type argument that its parameter does not allow, or returns "".
func disallowed(name string, generics []trail.Generic, args []*types.Type) string {
	for i, g := range generics {
		if !g.Allows(args[i]) {
			return fmt.Sprintf("'%s' works with %s, not with %s", name, spellPatterns(g.Allowed, nil), args[i])
		}
	}
	return ""
}

// patternType returns the one type that a pattern stands for, or nil if it is a
// class of types or needs a type argument that is nil.
func (c *checker) patternType(p trail.Pattern, typeArgs []*types.Type, at source.Span) *types.Type {
	args := make([]*types.Type, len(p.Args))
	for i, arg := range p.Args {
		if args[i] = c.patternType(arg, typeArgs, at); args[i] == nil || args[i] == types.Invalid {
			return args[i]
		}
	}
	switch p.Kind {
	case trail.Exact:
		return p.Type
	case trail.Parameter:
		return typeArgs[p.Generic]
	case trail.Declared:
		return c.packageType(p.Decl, args, at)
	case trail.ArrayOf:
		return c.libraryType("Array", at, args...)
	}
	return nil
}

// spellPatterns lists patterns as alternatives. typeArgs may be nil.
func spellPatterns(patterns []trail.Pattern, typeArgs []*types.Type) string {
	words := make([]string, len(patterns))
	for i, p := range patterns {
		words[i] = spellPattern(p, typeArgs)
	}
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " or " + words[last]
	}
	return strings.Join(words, "")
}

func spellPattern(p trail.Pattern, typeArgs []*types.Type) string {
	name := "Array"
	switch p.Kind {
	case trail.Exact:
		return p.Type.String()
	case trail.AnyNumeric:
		return "a number"
	case trail.AnyEnum:
		return "an enum"
	case trail.Declared:
		name = p.Decl.Name
	case trail.ArrayOf:
	default:
		if p.Kind == trail.Parameter && typeArgs != nil && typeArgs[p.Generic] != nil {
			return typeArgs[p.Generic].String()
		}
		return "T"
	}
	if len(p.Args) == 0 {
		return name
	}
	args := make([]string, len(p.Args))
	for i, arg := range p.Args {
		args[i] = spellPattern(arg, typeArgs)
	}
	return name + "<" + strings.Join(args, ", ") + ">"
}

// record checks the construction of a package's struct from its fields.
func (c *checker) record(t *types.Type, args []operand, at source.Span) operand {
	result := &facts.Record{Typed: typed(t, at.Start)}
	if c.checkArity(t.Name, len(t.Fields), len(args), at) {
		for i, arg := range args {
			result.Fields = append(result.Fields, c.convert(arg, t.Fields[i].Type))
		}
	}
	return operand{Expr: result}
}

// packageSymbol sets t and reports true if qualifier.member is a package's dotted name, or a misspelling of one.
func (c *checker) packageSymbol(t *term, qualifier *syntax.Ident, typeArgs []*syntax.Type, link *syntax.Link) bool {
	prefix := qualifier.Name + "."
	if features := c.packages.symbols[prefix+link.Name.Name]; features != nil {
		c.denote(t, features, &link.Name, typeArgs)
		return true
	}
	var siblings []string
	for symbol := range c.packages.symbols {
		if name, ok := strings.CutPrefix(symbol, prefix); ok {
			siblings = append(siblings, name)
		}
	}
	if siblings != nil {
		c.errorf("unknown-member", link.Name.Span(), "%s has no '%s'", qualifier.Name, link.Name.Name).Hint =
			c.suggest(link.Name.Name, slices.Values(siblings))
		t.setValue(invalid(t.span))
	}
	return siblings != nil
}

// packageMember returns the *featureSet of a package's method of x, the operand for its property, or nil.
func (c *checker) packageMember(x operand, link *syntax.Link) any {
	var features []*trail.Feature
	for _, f := range c.packages.members[link.Name.Name] {
		if f.Receiver.Matches(x.Type()) {
			features = append(features, f)
		}
	}
	switch {
	case features == nil:
		return nil
	case features[0].Method != "":
		return &featureSet{features}
	}
	typeArgs, ok := c.typeArgs(link.TypeArgs, false)
	if !ok {
		return reported{}
	}
	site := &callSite{name: link.Name.Name, typeArgs: typeArgs, args: []operand{x}, hidden: 1, at: link.Name.Span()}
	result, _ := c.useFeature(features, site, nil)
	return result
}

// featuresOf returns the features that a call of t would use, or nil.
func (c *checker) featuresOf(t *term) *featureSet {
	switch what := t.what.(type) {
	case *featureSet:
		return what
	case *trail.TypeDecl:
		return c.packages.symbols[what.Name]
	}
	return nil
}
