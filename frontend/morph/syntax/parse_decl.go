package syntax

import (
	"fmt"
	"math/bits"

	"github.com/morphc/morphc/source"
)

// place is where a declaration stands.
type place uint8

const (
	inFile place = iota
	inClass
	inStruct
	inInterface
	inForm
	inBlock
)

const (
	access    = ModPublic | ModPrivate
	qualifier = ModConst | ModConstexpr | ModAtomic
	dispatch  = ModAbstract | ModVirtual | ModOverride
)

// places says which modifiers a method and a variable may have in each place.
var places = [...]struct {
	method, variable         string
	methodMods, variableMods Modifiers
}{
	inFile:      {"a file-level method", "a global", access | ModOverload | ModAsync | ModConstexpr, access | qualifier},
	inClass:     {"a method of a class", "a field", access | ModOverload | ModAsync | dispatch, access | ModConst | ModConstexpr},
	inStruct:    {"a method of a struct", "a field", access | ModOverload | ModAsync, access | ModConst | ModConstexpr},
	inInterface: {method: "a method of an interface", methodMods: ModPublic | ModOverload | ModAsync | ModAbstract | ModVirtual},
	inForm:      {"this method", "this member", access | ModOverload, access | ModConst},
	inBlock:     {variable: "a local variable", variableMods: qualifier},
}

var modifierOf = [tokenCount]Modifiers{
	kwPublic: ModPublic, kwPrivate: ModPrivate, kwAbstract: ModAbstract, kwVirtual: ModVirtual, kwOverride: ModOverride,
	kwOverload: ModOverload, kwAsync: ModAsync, kwConstexpr: ModConstexpr, kwConst: ModConst, kwAtomic: ModAtomic,
}

// modifiers collects the modifiers of one declaration, with the word for each.
type modifiers struct {
	set   Modifiers
	words [10]lexeme
}

func (m *modifiers) word(mod Modifiers) lexeme { return m.words[bits.TrailingZeros16(uint16(mod))] }

// modifiers reads modifiers into m and returns the ones it read.
func (p *parser) modifiers(m *modifiers) (read Modifiers) {
	for modifierOf[p.tok.kind] != 0 {
		mod := modifierOf[p.tok.kind]
		for _, exclusive := range [...]Modifiers{access, qualifier, ModAsync | ModConstexpr} {
			if other := m.set & exclusive &^ mod; exclusive.Has(mod) && other != 0 {
				p.complain("misplaced-modifier", p.tok.span(), fmt.Sprintf("'%s' cannot go with '%s'", p.tok.kind, m.word(other).kind), "")
				m.set &^= other
			}
		}
		m.set, read = m.set|mod, read|mod
		m.words[bits.TrailingZeros16(uint16(mod))] = p.next()
	}
	return read
}

// permit reports the modifiers that the thing described cannot have, and returns the others.
func (p *parser) permit(m *modifiers, allowed Modifiers, what string) Modifiers {
	for wrong := m.set &^ allowed; wrong != 0; wrong &= wrong - 1 {
		word := m.word(wrong)
		p.complain("misplaced-modifier", word.span(), fmt.Sprintf("%s cannot be '%s'", what, word.kind), "")
	}
	return m.set & allowed
}

func (p *parser) imports() []Import {
	var imports []Import
	for p.tok.kind == kwModule || p.tok.kind == kwExpand {
		start, expand := p.index, p.accept(kwExpand)
		p.expect(kwModule)
		name := p.name()
		if p.endStatement(); p.tok.kind == halted {
			p.recover(start)
		} else {
			imports = append(imports, Import{name, expand})
		}
	}
	return imports
}

// atDeclaration reports whether the statement at the current token is a
// declaration. `name is value` may yet be an assignment, and simple reads it.
func (p *parser) atDeclaration() bool {
	if p.tok.kind != Name {
		return modifierOf[p.tok.kind] != 0
	}
	switch next := p.peek(1).kind; next {
	case comma, kwAs, semicolon, kwMethod, Class, Struct, Interface, Enum:
		return true
	case kwIs:
		return modifierOf[p.peek(2).kind] != 0
	default:
		return modifierOf[next] != 0 || startsShortValue(next) && !p.atCompoundAssignment(1)
	}
}

// startsShortValue reports whether `name value;` may leave out its 'is' before this token.
func startsShortValue(kind Token) bool {
	switch kind {
	case Int, Float, String, True, False, Null, Name, This, Minus, Not, Another, Move, AddressOf, ValueOf, kwTypeof:
		return true
	}
	return false
}

func (p *parser) declaration(where place) Stmt {
	switch kind := p.tok.kind; {
	case where == inFile && kind == kwExtern:
		return p.extern()
	case where == inFile && kind == kwStaticAssert:
		return p.assert()
	case kind == kwModule || kind == kwExpand:
		p.halt("syntax", "'module' lines come before everything else in a file", "")
	case kind == Class || kind == Struct || kind == Interface || kind == Enum || kind == kwMethod:
		p.halt("syntax", "expected a name, found "+p.found(), fmt.Sprintf("the name comes first: 'Name %s ...'", kind))
	case kind == Name || kind == kwConstructor || modifierOf[kind] != 0:
		return p.namedDeclaration(where)
	case where == inFile && kind != assign && kind != invalid:
		p.haltOnce("expected a declaration, found "+p.found(), statementHint)
	default:
		p.expected("a declaration")
	}
	return nil
}

const statementHint = "statements belong in a method; a program starts at 'Init method() { ... }'"

// head is the start of a declaration, up to the word that says what is declared.
type head struct {
	start       source.Pos
	mods        modifiers
	late        Modifiers // those that follow the name
	names       []Ident
	constructor bool
	is          bool
}

func (p *parser) namedDeclaration(where place) Stmt {
	h := head{start: p.tok.start}
	p.modifiers(&h.mods)
	mark := p.idents.mark()
	if h.constructor = p.tok.kind == kwConstructor; h.constructor {
		p.idents.push(p.identOf(p.next()))
	}
	for more := !h.constructor; more; more = p.accept(comma) {
		p.idents.push(p.name())
	}
	h.names = p.idents.take(mark)
	h.late = p.modifiers(&h.mods)
	if h.is = p.is(); h.is {
		h.late |= p.modifiers(&h.mods)
	}

	lambda := h.is && (where == inBlock || len(h.names) > 1 || h.mods.set.Has(ModConst|ModAtomic))
	kind, form := p.tok.kind, p.formAt(p.tok, true)
	declaresType := kind == Class || kind == Struct || kind == Interface || kind == Enum || form != nil && h.is
	switch {
	case kind == kwMethod && !lambda && where == inBlock, declaresType && where != inFile:
		p.haltOnce(fmt.Sprintf("a %s cannot be declared here", p.textOf(p.tok)), nestingHint(kind))
	case kind == kwMethod && !lambda && len(h.names) == 1:
		return p.method(&h, where)
	case h.constructor:
		p.halt("syntax", "expected 'method', found "+p.found(), "write 'constructor method(...) { ... }'")
	case declaresType && len(h.names) == 1 && form != nil:
		f := p.form(form)
		f.Declared, f.Mods, f.span.Start = &h.names[0], p.permit(&h.mods, access, "a "+form.Keyword), h.start
		return f
	case declaresType && len(h.names) == 1:
		return p.typeDecl(&h)
	case kind == lBrace && where != inBlock && !h.is && len(h.names) == 1:
		p.permit(&h.mods, 0, "a method written without 'method()'")
		return p.checkBody(p.shortMethod(h.names[0]), where)
	default:
		return p.variable(&h, where)
	}
	return nil
}

func nestingHint(kind Token) string {
	if kind == kwMethod {
		return "is a '}' missing above? For a local method, bind a lambda: 'name is method(...) { ... };'"
	}
	return "types are declared at file level; is a '}' missing above?"
}

func (p *parser) variable(h *head, where place) Stmt {
	d := &VarDecl{Names: h.names}
	single := len(h.names) == 1 && !h.mods.set.Has(qualifier)
	short := single && h.mods.set == 0
	switch kind := p.tok.kind; {
	case h.is:
		d.Value = p.expr()
	case single && kind == kwAs:
		d.Steps = p.steps()
		if p.tok.kind == kwIs || p.tok.kind == assign {
			p.halt("syntax", "a declaration has a type or a value, not both", "write 'name is value as Type;'")
		}
	case short && kind == semicolon:
	case short && kind == Name && (p.peek(1).kind == assign || p.peek(1).kind == kwIs) && !p.startsLine(p.index):
		p.next()
		p.halt("syntax", "expected ';', found "+p.found(), declareHint)
	case short && startsShortValue(kind):
		d.Value = p.expr()
	case short && where == inFile && (kind == lParen || kind == dot):
		p.haltOnce("expected a declaration, found "+p.found(), statementHint)
	default:
		p.expected("'is'")
	}
	d.span = p.from(h.start)
	p.endStatement()

	if where == inInterface {
		p.complain("misplaced-field", d.span, "an interface holds only methods", "")
		return nil
	}
	d.Mods = p.permit(&h.mods, places[where].variableMods, places[where].variable)
	if late := d.Mods & h.late & qualifier; late != 0 {
		word := h.mods.word(late)
		p.complain("misplaced-modifier", word.span(), fmt.Sprintf("'%s' goes before the name", word.kind), "")
	}
	return d
}

func (p *parser) method(h *head, where place) Stmt {
	p.next()
	d := &MethodDecl{Name: h.names[0], Constructor: h.constructor, TypeParams: p.typeParams(), Signature: p.signature()}
	if d.Constructor {
		d.Mods = p.permit(&h.mods, access|ModOverload, "a constructor")
	} else {
		d.Mods = p.permit(&h.mods, places[where].methodMods, places[where].method)
	}
	if !p.accept(semicolon) {
		d.Body = p.block()
	}
	d.span = p.from(h.start)

	switch at := d.Name.span; {
	case d.Constructor && where != inClass && where != inStruct:
		p.complain("bad-constructor", at, "only a class or a struct has constructors", "")
		return nil
	case d.Constructor && (d.Result != nil || d.TypeParams != nil):
		p.complain("bad-constructor", at, "a constructor has neither a result nor type parameters", "")
		d.Result, d.TypeParams = nil, nil
	case d.TypeParams != nil && (d.Mods.Has(dispatch) || where == inInterface):
		p.complain("generic-virtual", at, "a generic method cannot be virtual or belong to an interface", "")
		p.damaged = true
	}
	return p.checkBody(d, where)
}

// checkBody reports a body that is missing or unwanted.
func (p *parser) checkBody(d *MethodDecl, where place) Stmt {
	switch bodiless := where == inInterface || d.Mods.Has(ModAbstract); {
	case bodiless && d.Body != nil:
		p.complain("unwanted-body", d.Name.span, "an abstract or interface method has no body", "end it with ';'")
		d.Body = nil
	case !bodiless && d.Body == nil && (where != inFile || !p.primitives):
		p.complain("missing-body", d.Name.span, fmt.Sprintf("'%s' needs a body", d.Name.Name),
			"only abstract, interface and extern methods end with ';'")
	}
	return d
}

// shortMethod reads the block of `Name { ... }`.
func (p *parser) shortMethod(name Ident) *MethodDecl {
	body := p.block()
	return &MethodDecl{stmt: p.stmtFrom(name.span.Start), Name: name, Body: body}
}

func (p *parser) extern() Stmt {
	d := &MethodDecl{}
	start := p.next().start
	if p.accept(lParen) {
		at := p.tok.span()
		if d.Symbol = p.stringValue(); !isSymbol(d.Symbol) {
			p.complain("bad-extern", at, "this is not the name of a C function", "")
			d.Symbol = ""
		}
		p.expect(rParen)
	}
	keywordFirst := p.accept(kwMethod)
	if d.Name = p.name(); !keywordFirst {
		p.expect(kwMethod)
	}
	if d.Symbol == "" {
		d.Symbol = d.Name.Name
	}
	d.Signature = p.signature()
	d.span = p.from(start)
	if p.tok.kind == lBrace {
		p.halt("unwanted-body", "an extern method has no body", "end it with ';'")
	}
	p.endStatement()
	return d
}

func isSymbol(s string) bool {
	return s != "" && !isDigit(s[0]) && (&lexer{text: s}).wordEnd(0) == len(s)
}

func (p *parser) typeDecl(h *head) Stmt {
	d := &TypeDecl{Kind: p.next().kind, Name: h.names[0]}
	where, allowed := inStruct, access
	switch d.Kind {
	case Class:
		where, allowed = inClass, access|ModAbstract
	case Interface:
		where = inInterface
	}
	d.Mods = p.permit(&h.mods, allowed, "this "+d.Kind.String())
	if d.Kind == Enum {
		p.expect(lBrace)
		for more := true; more; more = p.accept(comma) && p.tok.kind != rBrace {
			d.Values = append(d.Values, p.name())
		}
		p.expect(rBrace)
	} else {
		d.TypeParams = p.typeParams()
		if p.accept(kwInherits) {
			d.Inherits = p.types()
		}
		d.Members = p.braced(func() Stmt { return p.declaration(where) })
	}
	d.span = p.from(h.start)
	return d
}
