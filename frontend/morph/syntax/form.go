package syntax

// Grammar holds what packages add to the language. The zero Grammar is core Morph.
type Grammar struct {
	Forms []FormSyntax
	// Reserved lists further words that may not be names.
	Reserved []string
	// Primitives lets a file-level method have no body, as a library's may.
	Primitives bool
}

// FormSyntax describes a form: its keyword, then its head, then its body.
type FormSyntax struct {
	Keyword string
	// Declaration says that the form is written `Name is keyword ...` at file
	// level. Otherwise it is a statement.
	Declaration bool
	Head        Head
	Body        Body
}

// Head is what follows the keyword of a form.
type Head uint8

// The heads of a form. Arguments may have labels, as in (key: value).
const (
	HeadNone         Head = iota
	HeadName              // name
	HeadArgs              // (arguments)
	HeadOptionalArgs      // (arguments), or nothing
)

// Body is what ends a form.
type Body uint8

// The bodies of a form.
const (
	BodyNone       Body = iota // ;
	BodyStatements             // { statements }
	BodyHandlers               // { Name { statements } ... }
	BodyMembers                // { fields and methods }
)

// words maps each reserved word to its form, or to nil if it has none.
func (g Grammar) words() map[string]*FormSyntax {
	words := make(map[string]*FormSyntax, len(g.Forms)+len(g.Reserved))
	for _, word := range g.Reserved {
		words[word] = nil
	}
	for i := range g.Forms {
		words[g.Forms[i].Keyword] = &g.Forms[i]
	}
	return words
}

// formAt returns the form that starts at a lexeme, if it is for this position.
func (p *parser) formAt(l lexeme, declaration bool) *FormSyntax {
	if l.kind != reserved {
		return nil
	}
	if form := p.reserved[p.textOf(l)]; form != nil && form.Declaration == declaration {
		return form
	}
	return nil
}

func (p *parser) form(syntax *FormSyntax) *Form {
	f := &Form{Keyword: p.identOf(p.next())}
	switch {
	case syntax.Head == HeadName:
		f.Name = new(p.name())
	case syntax.Head == HeadArgs, syntax.Head == HeadOptionalArgs && p.tok.kind == lParen:
		p.expect(lParen)
		for more := p.tok.kind != rParen; more; more = p.accept(comma) {
			f.Args = append(f.Args, Arg{Label: p.label(), Value: p.expr()})
		}
		p.expect(rParen)
	}
	switch syntax.Body {
	case BodyNone:
		p.endStatement()
	case BodyStatements:
		f.Body = p.block()
	case BodyHandlers:
		f.Members = p.braced(func() Stmt { return p.shortMethod(p.name()) })
	case BodyMembers:
		f.Members = p.braced(func() Stmt { return p.declaration(inForm) })
	}
	f.span = p.from(f.Keyword.span.Start)
	return f
}

// label reads the `name:` before an argument, if there is one.
func (p *parser) label() *Ident {
	if p.tok.kind != Name || p.peek(1).kind != colon {
		return nil
	}
	label := p.name()
	p.next()
	return &label
}
