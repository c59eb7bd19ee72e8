package check

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// inference matches the parameter types of a generic method against argument types.
type inference struct {
	*checker
	params   []syntax.Param
	found    []*types.Type
	conflict string
}

func (c *checker) infer(m *method, args []operand) (typeArgs []*types.Type, why string) {
	in := inference{checker: c, params: m.decl.TypeParams, found: make([]*types.Type, len(m.decl.TypeParams))}
	inLibrary := c.env.module.library
	saved := c.enter(m.env, c.use)
	for i, arg := range args {
		if t := arg.Type(); t != types.Null && t != untypedArray {
			in.match(m.decl.Params[i].Type, t)
		}
	}
	c.context = saved
	if in.conflict != "" {
		return nil, fmt.Sprintf("cannot infer the type arguments of '%s': %s", m.Name, in.conflict)
	}
	for i, t := range in.found {
		if t == nil || t == types.Void && !inLibrary {
			return nil, fmt.Sprintf("cannot infer %s of '%s' from these arguments; write '%[2]s<...>(...)'", in.params[i].Name.Name, m.Name)
		}
	}
	return in.found, ""
}

func (in *inference) match(pattern *syntax.Type, t *types.Type) {
	switch {
	case pattern.Kind == syntax.MaybeType:
		in.match(pattern.Elem, held(t))
	case pattern.Kind == syntax.MethodType && t.Kind == types.KindMethod:
		if in.matchAll(pattern.Args, t.Args); pattern.Elem != nil {
			in.match(pattern.Elem, t.Result)
		}
	case pattern.Kind != syntax.NamedType:
	case pattern.Args != nil:
		if instance := in.instanceOf(in.lookupType(pattern), held(t)); instance != nil {
			in.matchAll(pattern.Args, instance.Args)
		}
	case pattern.Module == nil:
		if i := slices.IndexFunc(in.params, func(p syntax.Param) bool { return p.Name.Name == pattern.Name.Name }); i >= 0 {
			in.meet(i, t)
		}
	}
}

func (in *inference) matchAll(patterns []*syntax.Type, args []*types.Type) {
	for i := range min(len(patterns), len(args)) {
		in.match(patterns[i], args[i])
	}
}

// instanceOf returns t or its nearest ancestor that is an instance of the generic type named, or nil.
func (in *inference) instanceOf(generic any, t *types.Type) *types.Type {
	switch generic := generic.(type) {
	case wrapperType:
		if (t.Kind == types.KindPointer || t.Kind == types.KindTask) && t.Name == string(generic) {
			return t
		}
	case *trail.TypeDecl:
		if t.Decl == any(generic) {
			return t
		}
	case *typeDecl:
		cl := in.classOf(t)
		if cl == nil {
			return nil
		} else if cl.decl == generic {
			return t
		}
		for _, ancestor := range ancestors(cl) {
			if ancestor.decl == generic {
				return ancestor.typ
			}
		}
	}
	return nil
}

func (in *inference) meet(i int, t *types.Type) {
	switch earlier := in.found[i]; {
	case earlier == nil || earlier == t:
		in.found[i] = t
	case !earlier.IsNumeric() || !t.IsNumeric():
		in.conflict = fmt.Sprintf("%s would be both %s and %s", in.params[i].Name.Name, earlier, t)
	case t.Kind > earlier.Kind:
		in.found[i] = t
	}
}
