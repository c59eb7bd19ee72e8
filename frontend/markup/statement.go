package markup

import "github.com/morphc/morphc/internal/jsscan"

// statement reads an import, export or static statement.
func (p *parser) statement(kind StatementKind) {
	start := p.at
	p.at += len(kind)
	s := p.scanner()
	extent := s.Statement()
	p.at = s.At
	if extent.Count == 0 || s.Pending() {
		panic(p.fault(start, "syntax", "this `%s` statement ends too soon", kind))
	}
	first, end := extent.First, extent.Last.End
	after := p.over(extent)
	after.Next()
	second := after.Next()

	var binder jsscan.Binder
	switch {
	case kind == Static:
		if first.Opens('{') && (extent.Count == 1 || extent.Count == 2 && second.Is(";")) {
			extent = p.over(extent).Inside(first).Rest()
		}
		if extent.Count == 0 {
			return
		}
		start, end = extent.First.Start, extent.Last.End
		binder.Declarations(p.over(extent))
	case kind == Export && first.Is("interface") && second.Is("Input"):
		kind = Interface
	case isTypeScript(first, second):
		panic(p.unsupported(start, "TypeScript other than `export interface Input`"))
	case kind == Import:
		binder.Import(p.over(extent))
	case exportsDefault(after, first):
		panic(withHint(p.unsupported(start, "`export default`"), "the template itself is the default export"))
	default:
		binder.Declarations(p.over(extent))
	}

	statement := Statement{At: p.place(start), End: p.place(end).Pos, Kind: kind, Code: p.text[start:end], Bindings: p.bindings(binder)}
	if kind == Import || kind == Export {
		specifier, found := jsscan.Specifier(&jsscan.Scanner{Text: p.text[:end], At: start})
		if found {
			statement.Specifier, statement.SpecifierEnd = specifier.Text[1:len(specifier.Text)-1], specifier.End-1-start
		} else if kind == Import {
			panic(p.fault(start, "syntax", "this import names no module"))
		}
	}
	p.template.Statements = append(p.template.Statements, statement)
}

// isTypeScript reports whether an import or export that goes on with these tokens is about types.
func isTypeScript(first, second jsscan.Token) bool {
	switch first.Text {
	case "type", "interface", "enum", "declare", "namespace", "abstract":
		return !second.Is("from") && !second.Is(",")
	}
	return false
}

// exportsDefault knows "export default" and "export { x as default }".
func exportsDefault(s *jsscan.Scanner, first jsscan.Token) bool {
	if !first.Opens('{') {
		return first.Is("default")
	}
	for inner, more := s.Inside(first), true; more; {
		var item jsscan.Extent
		if item, more = inner.Item(); item.Last.Is("default") {
			return true
		}
	}
	return false
}
