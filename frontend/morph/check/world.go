package check

import (
	"fmt"
	"maps"
	"slices"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// world implements [facts.World]. Its methods may be called by the evaluator in
// the middle of a check, or by lowering afterwards. It is not safe for concurrent use.
type world struct{ c *checker }

// answer runs a question as library code would ask it, then checks all the
// library code that it has come to need.
func answer[T any](w world, question func(c *checker) T) T {
	c := w.c
	saved := c.enter(c.library.env, source.Span{})
	if c.diags == nil { // the check is over, so an error can only be a fault in the library
		diags := source.NewDiagnostics(c.Files)
		c.reporter = reporter{diags: diags}
		defer func() {
			if c.diags = nil; diags.HasErrors() {
				panic("check: the library has errors:\n" + diags.Error())
			}
		}()
	}
	result := question(c)
	c.drainQueue(&c.libraryWork)
	c.context = saved
	return result
}

func (c *checker) libraryName(name string) any {
	what := c.predeclared(name)
	if what == nil {
		panic(fmt.Sprintf("check: the library does not declare %s", name))
	}
	return what
}

// needed returns m as facts, seeing to it that it is checked. m may be nil.
func (c *checker) needed(m *method) *facts.Func {
	if m == nil {
		return nil
	}
	c.require(m, source.Span{})
	return &m.Func
}

func (w world) Class(t *types.Type) *facts.Class {
	cl := w.c.classOf(t)
	if cl.state == finished {
		return &cl.Class
	}
	return answer(w, func(*checker) *facts.Class { return &cl.Class })
}

func (w world) LibraryFunc(name string, typeArgs ...*types.Type) *facts.Func {
	return answer(w, func(c *checker) *facts.Func {
		m := c.libraryName(name).(*methodSet).methods[0]
		if m.isGeneric() {
			m = c.methodInstance(m, typeArgs, source.Span{})
		}
		return c.needed(m)
	})
}

func (w world) LibraryMethod(t *types.Type, name string) *facts.Func {
	return answer(w, func(c *checker) *facts.Func {
		set, ok := c.member(c.classOf(t), name).(*methodSet)
		if !ok {
			panic(fmt.Sprintf("check: the library's %s has no method %s", t, name))
		}
		return c.needed(set.methods[0])
	})
}

func (w world) LibraryType(name string, typeArgs ...*types.Type) *types.Type {
	return answer(w, func(c *checker) *types.Type {
		return c.instantiate(c.libraryName(name).(*typeDecl), typeArgs, source.Span{})
	})
}

func (w world) Errors() []*types.Type {
	return answer(w, func(c *checker) []*types.Type {
		root := c.libraryType("Error", source.Span{})
		errors := []*types.Type{root}
		for _, name := range slices.Sorted(maps.Keys(c.library.prelude)) {
			if d, ok := c.library.prelude[name].what.(*typeDecl); ok && d.TypeParams == nil {
				if t := c.instantiate(d, nil, source.Span{}); t != root && t.Inherits(root) {
					errors = append(errors, t)
				}
			}
		}
		for _, decl := range c.Catalog.Types {
			if decl.Kind == types.KindClass {
				errors = append(errors, c.packageType(decl, nil, source.Span{}))
			}
		}
		return errors
	})
}

func (w world) Dispatch(t *types.Type, f *facts.Func) *facts.Func {
	return answer(w, func(c *checker) *facts.Func {
		cl := c.classOf(t)
		wanted := c.findMethod(c.classOf(f.Owner), f.Name, func(m *method) bool { return &m.Func == f })
		if f.Owner.Kind == types.KindInterface {
			// The nearest class that lists the interface decides; a later one can only override.
			lister := cl
			for !slices.ContainsFunc(lister.typ.Interfaces, func(listed *types.Type) bool { return listed.Inherits(f.Owner) }) {
				lister = c.baseOf(lister)
			}
			if wanted = c.implementation(lister, wanted); !wanted.Virtual {
				return c.needed(wanted)
			}
		}
		return c.needed(c.findMethod(cl, f.Name, func(m *method) bool { return c.sameParams(m, wanted) }))
	})
}

func (w world) ToString(t *types.Type) *facts.Func {
	return answer(w, func(c *checker) *facts.Func {
		return c.needed(c.findMethod(c.classOf(t), "ToString", func(m *method) bool {
			c.resolveSignature(m, source.Span{})
			return m.Result == types.String && len(m.Params) == 0 && !m.Async && !m.decl.Mods.Has(syntax.ModPrivate)
		}))
	})
}
