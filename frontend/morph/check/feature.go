package check

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// fitting is how the arguments of one use fit a feature's manifest.
type fitting struct {
	feature  *trail.Feature
	typeArgs []*types.Type
	params   []*types.Type // one for each argument
	exact    int           // how many arguments need no conversion

	problem   problem // has a message if they do not fit
	problemAt source.Span
}

func (f *fitting) refuse(code string, at source.Span, format string, args ...any) *fitting {
	f.problem, f.problemAt = problem{code, fmt.Sprintf(format, args...)}, at
	return f
}

// chooseFeature returns the feature that fits with the most exact matches, or nil, and another if there is a tie.
func (c *checker) chooseFeature(features []*trail.Feature, site *callSite) (best, tied *fitting) {
	for _, feature := range features {
		switch f := c.fitFeature(feature, site); {
		case f.problem.message != "":
		case best == nil || f.exact > best.exact:
			best, tied = f, nil
		case f.exact == best.exact:
			tied = f
		}
	}
	return best, tied
}

func (c *checker) refuseTie(best, tied *fitting, site *callSite) {
	c.errorf("overload", site.at, "%s and %s fit (%s) equally well", best.feature.Family, tied.feature.Family, list(typesOf(site.args)))
}

func (c *checker) fitFeature(feature *trail.Feature, site *callSite) *fitting {
	f := &fitting{feature: feature, typeArgs: make([]*types.Type, len(feature.Generics))}
	args := site.args[site.hidden:]
	if site.hidden > 0 {
		f.params = append(f.params, site.args[0].Type())
		bindPattern(*feature.Receiver, f.params[0], f.typeArgs)
	}
	switch want := len(feature.Params); {
	case feature.Variadic && len(args) < want-1:
		return f.refuse("argument-count", site.at, "'%s' takes at least %s, not %d", site.name, count(want-1, "argument"), len(args))
	case !feature.Variadic && len(args) != want:
		return f.refuse("argument-count", site.at, "'%s' takes %s, not %d", site.name, count(want, "argument"), len(args))
	}
	params := feature.Params
	if feature.Variadic && feature.Operator == trail.IndexSet {
		params = expandIndices(params, len(args))
	}
	if c.bindGenerics(f, params, site); f.problem.message == "" {
		c.fitParams(f, params, args, site.name)
	}
	return f
}

// bindGenerics fills in the type arguments that the receiver did not give: from
// those written, then from the arguments, then from the manifest's defaults.
func (c *checker) bindGenerics(f *fitting, params []trail.Param, site *callSite) {
	feature := f.feature
	for _, written := range site.typeArgs {
		free := slices.Index(f.typeArgs, nil)
		if free < 0 {
			f.refuse("type-arguments", site.at, "'%s' takes fewer type arguments than %d", site.name, len(site.typeArgs))
			return
		}
		f.typeArgs[free] = written
	}
	// A package's type decides before a plain value does, and alone for an
	// operator, so that 1 + 2 is never a package's.
	for _, nested := range []bool{true, false} {
		for i, arg := range site.args[site.hidden:] {
			for _, p := range paramAt(params, i).Accepts {
				t := held(arg.Type())
				decides := nested || feature.Operator == trail.NoOperator || isPackageType(t)
				if (p.Kind != trail.Parameter) == nested && decides && t.Kind != types.KindNull && p.Matches(t) {
					bindPattern(p, t, f.typeArgs)
				}
			}
		}
	}
	for i, g := range feature.Generics {
		if f.typeArgs[i] == nil && g.Default != nil {
			f.typeArgs[i] = c.patternType(*g.Default, f.typeArgs, site.at)
		}
		if f.typeArgs[i] == nil {
			f.refuse("inference", site.at, "cannot infer the type arguments of '%s'; write them between '<' and '>'", site.name)
			return
		}
	}
	if why := disallowed(site.name, feature.Generics, f.typeArgs); why != "" {
		f.refuse("constraint", site.at, "%s", why)
	}
}

// bindPattern sets the unset type arguments in p to the parts of t, which matches p.
func bindPattern(p trail.Pattern, t *types.Type, typeArgs []*types.Type) {
	if p.Kind == trail.Parameter && typeArgs[p.Generic] == nil {
		typeArgs[p.Generic] = t
	}
	for i, arg := range p.Args {
		bindPattern(arg, t.Args[i], typeArgs)
	}
}

// paramAt returns the parameter for an argument; the last one repeats.
func paramAt(params []trail.Param, i int) trail.Param { return params[min(i, len(params)-1)] }

// expandIndices gives a variadic store a parameter for each of n arguments: its
// last index repeats, since the value comes after that.
func expandIndices(params []trail.Param, n int) []trail.Param {
	index := len(params) - 2
	return slices.Concat(params[:index], slices.Repeat(params[index:index+1], n-index-1), params[index+1:])
}

// fitParams appends to f.params the type that each argument is to be converted to.
func (c *checker) fitParams(f *fitting, params []trail.Param, args []operand, name string) {
	for i, arg := range args {
		param := paramAt(params, i)
		t := c.acceptedAs(param.Accepts, arg, f.typeArgs)
		if t == nil {
			f.refuse("type-mismatch", arg.span, "'%s' expects %s here, not %s", name, spellPatterns(param.Accepts, f.typeArgs), arg.Type())
			return
		}
		if f.params = append(f.params, t); t == arg.Type() {
			f.exact++
		}
	}
}

// acceptedAs returns the type among the patterns that x has, or else the first that it converts to, or nil.
func (c *checker) acceptedAs(patterns []trail.Pattern, x operand, typeArgs []*types.Type) *types.Type {
	var first *types.Type
	for _, p := range patterns {
		t := c.patternType(p, typeArgs, x.span)
		for _, own := range [...]*types.Type{x.Type(), held(x.Type())} {
			if t == nil && own.Kind != types.KindNull && p.Matches(own) {
				t = own
			}
		}
		if t == x.Type() {
			return t
		} else if first == nil && t != nil && c.accepts(x, t) {
			first = t
		}
	}
	return first
}
