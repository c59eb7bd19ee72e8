package text

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"math"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/source"
)

// Parse reads and verifies a module. If anything is wrong it adds to diags and returns nil.
//
// In a text with no `files` line, functions and instructions get their own
// position in file, so that a trap points at the line that was written.
func Parse(file *source.File, diags *source.Diagnostics) *nir.Module {
	p := &parser{
		cursor:     cursor{src: string(file.Text())},
		file:       file,
		diags:      diags,
		module:     nir.NewModule(),
		ops:        map[string]nir.Op{},
		symbols:    map[nir.Symbol]token{},
		targetSets: map[string][]*nir.Func{},
	}
	for op := range nir.Ops() {
		p.ops[op.String()] = op
	}
	if p.try(p.declarations); p.failed {
		return nil
	}
	for _, finish := range p.postponed {
		p.try(finish)
	}
	if !p.failed {
		p.try(p.verifyGlobals)
	}
	if p.failed {
		return nil
	}
	return p.module
}

// ParseString is [Parse] for a text held in memory. A mistake in it is a [*source.Diagnostics].
func ParseString(name, src string) (*nir.Module, error) {
	files := source.NewFileSet()
	file, err := files.Add(name, []byte(src))
	if err != nil {
		return nil, err
	}
	diags := source.NewDiagnostics(files)
	return Parse(file, diags), diags.Err()
}

// parser reads the declarations first, and then the parts that may name any symbol.
type parser struct {
	cursor
	file       *source.File
	diags      *source.Diagnostics
	failed     bool
	module     *nir.Module
	ops        map[string]nir.Op
	symbols    map[nir.Symbol]token   // where each is declared
	targetSets map[string][]*nir.Func // by their text
	postponed  []func()
	hasFiles   bool
}

// try runs step, and reports the mistake that stops it.
func (p *parser) try(step func()) {
	defer func() {
		switch m := recover().(type) {
		case nil:
		case *mistake:
			span := source.Span{Start: p.file.Pos(int(m.at.start)), End: p.file.Pos(int(m.at.end))}
			p.diags.Errorf(m.code, span, "%s", m.message).Hint = m.hint
			p.failed = true
		default:
			panic(m)
		}
	}()
	step()
}

func fail(at token, code, format string, args ...any) {
	panic(&mistake{at: at, code: code, message: fmt.Sprintf(format, args...)})
}

// unknown fails on a name that is none of known.
func (p *parser) unknown(at token, what string, known iter.Seq[string]) {
	m := &mistake{at: at, code: "unknown-name", message: "unknown " + what + " '" + clip(p.text(at)) + "'"}
	if near := source.Closest(p.name(at), known); near != "" {
		m.hint = "did you mean '" + near + "'?"
	}
	panic(m)
}

func (p *parser) repeated(at token) {
	fail(at, "duplicate-name", "'%s' is defined twice", clip(p.text(at)))
}

// postpone leaves the rest of a declaration to finish, and skips it.
func (p *parser) postpone(finish func()) {
	start := p.tok
	p.postponed = append(p.postponed, func() {
		p.tok = start
		finish()
		if p.tok.kind != tokNewline && p.tok.kind != tokEnd {
			p.unexpected("the end of the line")
		}
	})
	// Only the outermost kind of bracket is counted: a mistake inside is found later, where it is.
	var opening token
	closing, depth := "", 0
	for ; p.tok.kind != tokEnd && (depth > 0 || p.tok.kind != tokNewline); p.next() {
		switch {
		case p.tok.kind == tokBad:
			p.unexpected("NIR text")
		case p.tok.kind != tokPunct:
		case depth == 0 && p.is("{"):
			opening, closing, depth = p.tok, "}", 1
		case depth == 0 && p.is("["):
			opening, closing, depth = p.tok, "]", 1
		case p.is(p.text(opening)):
			depth++
		case depth > 0 && p.is(closing):
			depth--
		}
	}
	if depth > 0 {
		fail(opening, "syntax", "this '%s' is never closed", p.text(opening))
	}
}

func (p *parser) declarations() {
	p.next()
	p.skipNewlines()
	if p.accept("nir") {
		at := p.tok
		if version := p.int(1, math.MaxInt64); version > Version {
			fail(at, "version", "this file is in NIR format %d, and this morphc reads up to format %d", version, Version)
		}
		p.endLine()
	}
	for p.tok.kind != tokEnd {
		p.declaration()
		p.endLine()
	}
}

func (p *parser) declaration() {
	switch {
	case p.accept("files"):
		p.hasFiles = true
		p.list("[", p.fileName, "]")
	case p.accept("library"):
		p.module.Libraries = append(p.module.Libraries, p.string())
	case p.accept("type"):
		p.opaqueType(p.take(tokOpaque, "a name that starts with '!'"))
	case p.accept("family"):
		family := p.module.Family(p.name(p.takeName("the name of a family")))
		if p.accept("effects") {
			family.Effects = p.effects()
		}
	case p.accept("artifact"):
		a := &nir.Artifact{Domain: p.name(p.takeName("a domain")), Name: p.name(p.takeName("a name"))}
		p.module.Artifacts = append(p.module.Artifacts, a)
		p.postpone(func() { a.Value = p.datum(0) })
	default:
		p.symbolDeclaration()
	}
}

func (p *parser) fileName() {
	at, before := p.tok, len(p.module.Files())
	switch id := p.module.File(p.string()); {
	case id == 0:
		fail(at, "limit", "a module has at most %d files", before)
	case int(id) <= before:
		p.repeated(at)
	}
}

func (p *parser) symbolDeclaration() {
	linkage, _ := takeWord(&p.cursor, linkageWords)
	if p.accept("func") {
		p.function(linkage)
		return
	}
	readOnly := p.accept("const")
	if !p.accept("global") {
		p.unexpected("a declaration, such as 'func' or 'global'")
	}
	at := p.newSymbol()
	p.expect("size")
	g := p.module.NewGlobal(p.name(at), p.int(0, math.MaxInt64), 8)
	g.Linkage, g.ReadOnly, p.symbols[g] = linkage, readOnly, at
	if p.accept("align") {
		g.Align = p.int(0, math.MaxInt64)
	}
	if p.accept("data") {
		g.Init = []byte(p.string())
	}
	if p.accept("relocs") {
		p.postpone(func() { p.list("[", func() { g.Relocs = append(g.Relocs, p.reloc()) }, "]") })
	}
}

func (p *parser) newSymbol() token {
	at := p.take(tokSymbol, "a name that starts with '@'")
	if p.module.Lookup(p.spelling(at)) != nil {
		p.repeated(at)
	}
	return at
}

func (p *parser) reloc() nir.Reloc {
	offset := p.int(0, math.MaxInt64)
	p.expect(":")
	return nir.Reloc{Offset: offset, Target: p.symbol(p.take(tokSymbol, "a function or global")), Addend: p.offset()}
}

func (p *parser) function(linkage nir.Linkage) {
	at := p.newSymbol()
	params, types := p.params()
	f := p.module.NewFunc(p.name(at), nir.Signature{Params: types, Results: p.resultTypes()})
	f.Linkage, p.symbols[f] = linkage, at
	for p.funcAttribute(f) {
	}
	p.postpone(func() {
		if f.Pos = p.ownPosition(at); p.accept("at") {
			f.Pos = p.position()
		}
		if p.is("{") {
			p.body(f, params)
		} else if !p.atLineEnd() {
			p.unexpected("an attribute or '{'")
		} else {
			p.reject(nir.VerifyFunc(f), at)
		}
	})
}

func (p *parser) funcAttribute(f *nir.Func) bool {
	attr, ok := takeWord(&p.cursor, attrWords)
	switch {
	case ok:
		f.Attrs |= attr
	case p.accept("effects"):
		f.Effects = p.effects()
	case p.accept("source"):
		f.SourceName = p.string()
	default:
		return false
	}
	return true
}

// params reads a list of types, each of which may have a name in front.
func (p *parser) params() (names []token, types []nir.Type) {
	p.list("(", func() {
		var name token
		if p.tok.kind == tokValue {
			name = p.next()
			p.expect(":")
		}
		names, types = append(names, name), append(types, p.typ())
	}, ")")
	return names, types
}

func (p *parser) resultTypes() (types []nir.Type) {
	switch {
	case !p.accept("->"):
	case p.is("("):
		p.list("(", func() { types = append(types, p.typ()) }, ")")
	default:
		for more := true; more; more = p.accept(",") {
			types = append(types, p.typ())
		}
	}
	return types
}

func (p *parser) effects() (set nir.Effects) {
	known := map[string]nir.Effects{}
	for e := nir.Effects(1); e != 0; e <<= 1 {
		known[e.String()] = e
	}
	p.list("(", func() {
		at := p.take(tokWord, "an effect")
		if known[p.text(at)] == nir.Pure {
			p.unknown(at, "effect", maps.Keys(known))
		}
		set |= known[p.text(at)]
	}, ")")
	return set
}

func (p *parser) verifyGlobals() {
	for _, g := range p.module.Globals() {
		p.reject(p.module.VerifyGlobal(g), p.symbols[g])
	}
}

// reject reports what the verifier found, if anything.
func (p *parser) reject(err error, at token) {
	if broken, ok := errors.AsType[*nir.Error](err); ok {
		fail(at, "invalid-nir", "%s", broken.Message)
	}
}
