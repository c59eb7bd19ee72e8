package tsx

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/grafana/sobek/ast"
	"github.com/grafana/sobek/unistring"

	"github.com/morphc/morphc/source"
)

// export is where an exported name leads: to a name of the module, or with from to one of another.
type export struct {
	name string // "*" for the whole of from
	from *Import
}

// Export returns the binding that m exports under a name, or nil.
func (m *Module) Export(name string) *Binding {
	found, _ := m.find(name, map[visit]bool{})
	return found.binding
}

// ExportNames returns the names that m exports, sorted.
func (m *Module) ExportNames() []string {
	names, seen := map[string]bool{}, map[*Module]bool{nil: true}
	for work := []*Module{m}; len(work) > 0; work = work[1:] {
		if next := work[0]; !seen[next] {
			seen[next] = true
			for name := range next.exports {
				if next == m || name != defaultName {
					names[name] = true
				}
			}
			for _, star := range next.stars {
				work = append(work, star.Module)
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

type visit struct {
	module *Module
	name   string
}

func (m meaning) exists() bool { return m.binding != nil || m.namespace != nil }

// find follows an export to its end. It is ambiguous if two `export *` give different ones.
func (m *Module) find(name string, seen map[visit]bool) (found meaning, ambiguous bool) {
	if m == nil || seen[visit{m, name}] {
		return found, false
	}
	seen[visit{m, name}] = true
	switch e, exported := m.exports[name]; {
	case exported && e.from == nil:
		return m.Body.Scope.names[e.name], false
	case exported && e.name == "*":
		return meaning{namespace: e.from.Module}, false
	case exported:
		return e.from.Module.find(e.name, seen)
	case name == defaultName:
		return found, false
	}
	for _, star := range m.stars {
		other, ambiguous := star.Module.find(name, seen)
		if ambiguous || other.exists() && found.exists() && other != found {
			return meaning{}, true
		}
		found = cmp.Or(found, other)
	}
	return found, false
}

// mayExportType reports whether a name that is no value may be a type, which was erased.
func (m *Module) mayExportType(name string, seen map[*Module]bool) bool {
	if m == nil || seen[m] || loaderOf(m.File.Name()) == api.LoaderJSX {
		return false
	}
	seen[m] = true
	word := regexp.QuoteMeta(name)
	declared := regexp.MustCompile(`\b(type|interface|namespace|declare\s+\w+)\s+` + word + `\b` +
		`|\bexport\s+(type\s*)?(\{[^}]*\b)?` + word + `\b` + // in a list, or as the default
		`|\bexport\s+type\s*\*`)
	return declared.Match(m.File.Text()) || slices.ContainsFunc(m.stars, func(in *Import) bool { return in.Module.mayExportType(name, seen) })
}

// importedName is one name in an import statement, or in an export statement with from.
type importedName struct {
	export
	local string
}

func namesIn(s *ast.ImportDeclaration, from *Import) (names []importedName) {
	clause := s.ImportClause
	if clause == nil {
		return nil
	}
	if clause.ImportedDefaultBinding != nil {
		names = append(names, importedName{export{defaultName, from}, clause.ImportedDefaultBinding.Name.String()})
	}
	if clause.NameSpaceImport != nil {
		names = append(names, importedName{export{"*", from}, clause.NameSpaceImport.ImportedBinding.String()})
	}
	if clause.NamedImports != nil {
		for _, n := range clause.NamedImports.ImportsList {
			names = append(names, importedName{export{n.IdentifierName.String(), from}, alias(n.Alias, n.IdentifierName)})
		}
	}
	return names
}

func alias(as, name unistring.String) string { return cmp.Or(as, name).String() }

// declareModule makes the scope of the module, and its table of exports.
func (r *reader) declareModule() {
	m, program := r.module, r.text.program
	m.Body = &Function{At: At(m.File.Pos(0)), Name: m.File.Name(), Role: ModuleBody, Module: m, Once: true}
	r.frame = &frame{fn: m.Body}
	m.Body.Scope = r.openScope()
	r.declareVars(program.DeclarationList)
	r.declareLexical(program.Body)
	imported := map[string]export{}
	for _, s := range program.ImportEntries {
		for _, n := range namesIn(s, r.imports[s]) {
			imported[n.local] = n.export
		}
	}
	for _, s := range program.Body {
		if e, isExport := s.(*ast.ExportDeclaration); isExport {
			r.declareExport(e, imported)
		}
	}
}

func (r *reader) declareExport(s *ast.ExportDeclaration, imported map[string]export) {
	m, from := r.module, r.imports[s]
	own := func(id *ast.Identifier) {
		name := id.Name.String()
		if s.IsDefault {
			m.exports[defaultName] = export{name: name}
		} else {
			m.exports[name] = export{name: name}
		}
	}
	var list []*ast.Binding
	switch d := declarationIn(s).(type) {
	case *ast.VariableStatement:
		list = d.List
	case *ast.LexicalDeclaration:
		list = d.List
	case *ast.ClassDeclaration:
		own(className(d.Class))
	case *ast.FunctionDeclaration:
		own(d.Function.Name)
	}
	for _, b := range list {
		eachName(b.Target, own)
	}
	switch all := s.ExportFromClause; {
	case all != nil && all.Alias != "":
		m.exports[all.Alias.String()] = export{"*", from}
	case all != nil:
		m.stars = append(m.stars, from)
	case s.NamedExports != nil:
		for _, n := range s.NamedExports.ExportsList {
			target := export{n.IdentifierName.String(), from}
			if through, isImport := imported[target.name]; isImport && from == nil {
				target = through
			}
			m.exports[alias(n.Alias, n.IdentifierName)] = target
		}
	}
}

// link gives each imported name its meaning, and checks the names that are passed on.
func (r *reader) link() {
	for _, statement := range r.text.program.Body {
		switch s := statement.(type) {
		case *ast.ImportDeclaration:
			for _, n := range namesIn(s, r.imports[s]) {
				at := r.wordAfter(r.at(s.Idx), n.name)
				if _, taken := r.scope.names[n.local]; taken {
					r.errorf("mx-import-ambiguous", r.wordAfter(r.at(s.Idx), n.local), "the name '%s' is imported and declared, or imported twice", n.local)
				}
				r.scope.names[n.local] = r.follow(n.export, at)
			}
		case *ast.ExportDeclaration:
			if s.FromClause != nil && s.NamedExports != nil {
				for _, n := range s.NamedExports.ExportsList {
					name := n.IdentifierName.String()
					r.follow(export{name, r.imports[s]}, r.wordAfter(r.at(s.Idx), name))
				}
			}
		}
	}
}

func (r *reader) follow(e export, at At) meaning {
	target := e.from.Module
	if target == nil || e.name == "*" {
		return meaning{namespace: target, imported: true}
	}
	found, ambiguous := target.find(e.name, map[visit]bool{})
	found.imported = true
	if found.exists() {
		return found
	}
	d := source.Diagnostic{Code: "mx-import-missing", Span: spanAt(at.Pos()), Message: fmt.Sprintf("'%s' has no export '%s'", e.from.Specifier, e.name)}
	d.Hint = didYouMean(e.name, slices.Values(target.ExportNames()))
	switch {
	case ambiguous:
		d.Code, d.Hint = "mx-import-ambiguous", ""
		d.Message = fmt.Sprintf("'%s' gets the export '%s' from two modules", e.from.Specifier, e.name)
	case target.mayExportType(e.name, map[*Module]bool{}):
		found.failure = &d
		return found
	case target.Library:
		d.Code = "mx-import-morph"
	}
	r.diags.Add(d)
	return found
}

// wordAfter returns where word next stands in the file. The parser keeps no positions inside an import.
func (r *reader) wordAfter(start At, word string) At {
	file := r.module.File
	from := file.Offset(start.Pos())
	text, _, _ := bytes.Cut(file.Text()[from:], []byte("}"))
	for at := 0; word != ""; at++ {
		next := bytes.Index(text[at:], []byte(word))
		if next < 0 {
			break
		}
		at += next
		if end := at + len(word); at > 0 && !isWordByte(text[at-1]) && (end == len(text) || !isWordByte(text[end])) {
			return At(file.Pos(from + at))
		}
	}
	return start
}

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

// specifierAt returns where the quoted path of an import or export statement starts.
func (r *reader) specifierAt(s ast.Statement, specifier string) At {
	file, start := r.module.File, r.at(s.Idx0())
	rest := file.Text()[file.Offset(start.Pos()):]
	if quote := bytes.IndexAny(rest, `'"`); quote >= 0 && bytes.HasPrefix(rest[quote+1:], []byte(specifier)) {
		return start + At(quote)
	}
	return start
}
