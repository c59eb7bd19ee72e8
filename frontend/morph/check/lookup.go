package check

import (
	"fmt"

	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
)

// reported is what a name means once an error about it has been reported.
type reported struct{}

// lookup returns what a name means here, or nil. That is a *varName, a *field,
// a *methodSet, a *global, a *featureSet, a *syntax.Form, reported, or
// something that names a type (see namesType).
func (c *checker) lookup(name *syntax.Ident) any {
	if local := c.lookupLocal(name.Name); local != nil {
		return local
	}
	if t := c.env.typeArg(name.Name); t != nil {
		return t
	}
	if owner := c.env.owner; owner != nil {
		if member := c.accessMember(owner, name); member != nil {
			return member
		}
	}
	return c.lookupInFile(name)
}

// lookupInFile is lookup without the scopes inside the file's.
func (c *checker) lookupInFile(name *syntax.Ident) any {
	m := c.env.module
	if sym := m.own[name.Name]; sym != nil {
		return sym.what
	}
	if found := m.fromImports(name.Name); found.symbol != nil {
		return c.unambiguous(found, name)
	}
	return c.predeclared(name.Name)
}

func (c *checker) predeclared(name string) any {
	if sym := c.library.prelude[name]; sym != nil {
		return sym.what
	}
	if t := types.Predeclared(name); t != nil {
		return t
	}
	if name == "Pointer" || name == "Task" {
		return wrapperType(name)
	}
	if c.env.module.library {
		if what := c.library.supporting(name); what != nil {
			return what
		}
	}
	if decl := c.packages.types[name]; decl != nil {
		return decl
	}
	if features := c.packages.symbols[name]; features != nil {
		return features
	}
	return nil
}

// supply is what several modules offer under one name: a symbol, and a rival if they disagree.
type supply struct{ symbol, rival *symbol }

func (s *supply) add(other supply) {
	for _, sym := range [...]*symbol{other.symbol, other.rival} {
		if s.symbol == nil {
			s.symbol = sym
		} else if s.rival == nil && sym != s.symbol {
			s.rival = sym
		}
	}
}

// export returns what other files find under m's qualifier.
func (m *module) export(name string) supply {
	if sym := m.own[name]; sym != nil && !sym.private {
		return supply{symbol: sym}
	} else if sym != nil {
		return supply{}
	}
	return gather(&m.reexported, m.expanded, name, func(*symbol) bool { return true })
}

// fromImports returns what m's imports offer without a qualifier: all but mutable globals.
func (m *module) fromImports(name string) supply {
	return gather(&m.imported, m.imports, name, func(sym *symbol) bool {
		g, isGlobal := sym.what.(*global)
		return !isGlobal || g.readOnly
	})
}

func gather(cache *map[string]supply, modules []*module, name string, wanted func(*symbol) bool) supply {
	found, known := (*cache)[name]
	if known || len(modules) == 0 {
		return found
	}
	for _, m := range modules {
		if offer := m.export(name); offer.symbol != nil && wanted(offer.symbol) {
			found.add(offer)
		}
	}
	if *cache == nil {
		*cache = map[string]supply{}
	}
	(*cache)[name] = found
	return found
}

func (c *checker) unambiguous(found supply, name *syntax.Ident) any {
	if found.rival == nil {
		return found.symbol.what
	}
	first, second := found.symbol.module.name, found.rival.module.name
	c.errorf("ambiguous-name", name.Span(), "both %s and %s declare '%s'", first, second, name.Name).Hint =
		fmt.Sprintf("write '%s.%s' or '%s.%[2]s'", first, name.Name, second)
	return reported{}
}

// visibleModule returns the module that a qualifier means here, or nil.
func (c *checker) visibleModule(name string) *module {
	for _, m := range c.env.module.imports {
		if m.name == name {
			return m
		}
	}
	return c.standardModule(name)
}

// lookupInModule returns what Module.name means, or nil.
func (c *checker) lookupInModule(m *module, name *syntax.Ident) any {
	if found := m.export(name.Name); found.symbol != nil {
		return c.unambiguous(found, name)
	}
	if m.library {
		return c.library.addition(m, name.Name)
	}
	return nil
}
