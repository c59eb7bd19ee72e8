package cpp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/nir"
)

// reservedWords adds the printer's own names to those of the language.
const reservedWords = backend.CWords + `
	u8 u16 u32 u64 i8 i16 i32 i64 f32 f64 ptr null nir alias linked results
	NIR_FAST NIR_TEXT NIR_EXPAND NIR_SYMBOL NIR_UNLIKELY NIR_OP NIR_FUNC NIR_ALLOCATOR NIR_INT NIR_FLOAT`

// qualified is a name with the namespaces around it.
type qualified struct{ space, own string }

func (q qualified) String() string {
	if q.space == "" {
		return q.own
	}
	return q.space + "::" + q.own
}

// namespace is a C++ namespace, which stands for a class, module or function of the source.
type namespace struct {
	backend.Scope
	path  string
	inner map[string]*namespace
}

// names gives each symbol a C++ name. A function keeps its source name, which
// is what a debugger shows: namespaces, not suffixes, tell apart two of one name.
type names struct {
	reserved *backend.Scope
	global   *namespace
	symbols  map[nir.Symbol]qualified
	exports  map[*nir.Func]string // the functions that the linker sees
}

func newNames(u *backend.Unit) *names {
	n := &names{reserved: &backend.Scope{}, symbols: map[nir.Symbol]qualified{}, exports: map[*nir.Func]string{}}
	for _, word := range strings.Fields(reservedWords) {
		n.reserved.Take(word)
	}
	n.global = n.newNamespace("")
	n.nameFuncs(u.Module.Funcs())
	for _, f := range u.Module.Funcs() {
		if f.Linkage == nir.Exported {
			n.exports[f] = take(&n.global.Scope, "export_"+f.Name(), "")
		}
	}
	for _, g := range u.Module.Globals() {
		name := qualified{own: take(&n.global.Scope, g.Name(), "data")}
		if u.IsShared(g) {
			name.space = "linked"
		}
		n.symbols[g] = name
	}
	return n
}

func (n *names) newNamespace(path string) *namespace {
	return &namespace{Scope: backend.Scope{Outer: n.reserved}, path: path, inner: map[string]*namespace{}}
}

// nameFuncs starts with the outermost, so that in a clash the function keeps its name, not the namespace.
func (n *names) nameFuncs(funcs []*nir.Func) {
	type source struct {
		fn     *nir.Func
		scopes []string
		name   string
	}
	sources := make([]source, len(funcs))
	for i, f := range funcs {
		scopes, name := backend.SourcePath(f)
		if at := strings.IndexAny(name, "<(["); at > 0 {
			scopes, name = append(scopes, "of "+name[at:]), name[:at]
		}
		sources[i] = source{f, scopes, cmp.Or(backend.Identifier(name), "function")}
	}
	slices.SortStableFunc(sources, func(a, b source) int { return len(a.scopes) - len(b.scopes) })
	for _, s := range sources {
		space := n.global
		for _, scope := range s.scopes {
			if space.inner[scope] == nil {
				space.inner[scope] = n.nest(space, scope)
			}
			space = space.inner[scope]
		}
		if space.Has(s.name) && !n.reserved.Has(s.name) {
			space = n.nest(space, "other")
		}
		n.symbols[s.fn] = qualified{space.path, space.Take(s.name)}
	}
}

func (n *names) nest(outer *namespace, name string) *namespace {
	return n.newNamespace(qualified{outer.path, take(&outer.Scope, name, "scope")}.String())
}

// take returns a free name like want, or like fallback if want has no letter or digit.
func take(scope *backend.Scope, want, fallback string) string {
	return scope.Take(cmp.Or(backend.Identifier(want), fallback))
}
