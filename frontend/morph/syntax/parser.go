package syntax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/morphc/morphc/source"
)

// MaxDepth is how deeply brackets, blocks, prefix operators and types may nest.
const MaxDepth = 2000

// Parse parses a file. It returns a tree whatever the text, and the syntax
// errors in order of position.
func (g Grammar) Parse(file *source.File) (*File, []source.Diagnostic) {
	p := newParser(g, file)
	tree := &File{Source: file, Imports: p.imports()}
	tree.Decls = p.topLevel(func() Stmt { return p.declaration(inFile) })
	tree.Damaged = p.damaged
	return tree, p.sortedErrors()
}

// parser is a recursive descent parser.
//
// After a syntax error the current token is halted, which matches nothing, so
// every rule returns what it has without further tests until the enclosing
// list of statements or members recovers.
type parser struct {
	lexer
	lexemes []lexeme
	index   int        // of tok in lexemes
	tok     lexeme     // differs from lexemes[index] when halted, or when a '>>' is partly read
	lastEnd source.Pos // end of the token before tok
	depth   int

	entry      bool // the text is a REPL entry
	primitives bool // see Grammar.Primitives

	damaged    bool // some text has been skipped
	unfinished bool // the first damage was that the text ended
	lostBraces bool // an error suggests unbalanced braces, and others like it would be echoes

	idents     pool[Ident]
	exprs      pool[Expr]
	stmts      pool[Stmt]
	links      pool[Link]
	operations pool[Operation]
	params     pool[Param]
}

func newParser(g Grammar, file *source.File) *parser {
	p := &parser{lexer: lexer{file: file, text: string(file.Text()), reserved: g.words()}, primitives: g.Primitives}
	p.lexemes = p.lex()
	p.tok = p.lexemes[0]
	p.damaged = p.openComment || len(p.errors) >= maxErrors
	return p
}

func (p *parser) sortedErrors() []source.Diagnostic {
	slices.SortStableFunc(p.errors, func(a, b source.Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	if len(p.errors) < maxErrors {
		return p.errors
	}
	last := p.errors[maxErrors-1].Span.End
	return append(p.errors[:maxErrors], source.Diagnostic{
		Severity: source.Note, Span: source.Span{Start: last, End: last},
		Message: "too many errors; the rest of this file was not read",
	})
}

// next returns the current token and moves past it.
func (p *parser) next() lexeme {
	current := p.tok
	if current.kind != halted && current.kind != EOF {
		p.lastEnd = current.end
		p.index++
		p.tok = p.lexemes[p.index]
	}
	return current
}

// peek returns the token n places after the current one.
func (p *parser) peek(n int) lexeme { return p.lexemes[min(p.index+n, len(p.lexemes)-1)] }

func (p *parser) accept(kind Token) bool {
	if p.tok.kind != kind {
		return false
	}
	p.next()
	return true
}

func (p *parser) expect(kind Token) {
	if !p.accept(kind) {
		p.expected("'" + kind.String() + "'")
	}
}

// inList reports whether a list between braces goes on.
func (p *parser) inList() bool {
	return p.tok.kind != rBrace && p.tok.kind != EOF && p.tok.kind != halted
}

// from returns the span from start to the end of the last token read.
func (p *parser) from(start source.Pos) source.Span {
	return source.Span{Start: start, End: max(start, p.lastEnd)}
}

func (p *parser) textOf(l lexeme) string { return p.text[p.file.Offset(l.start):p.file.Offset(l.end)] }

// startsLine reports whether the token at an index is the first on its line.
func (p *parser) startsLine(index int) bool {
	return index == 0 || strings.Contains(p.textOf(lexeme{start: p.lexemes[index-1].end, end: p.lexemes[index].start}), "\n")
}

func (p *parser) identOf(l lexeme) Ident { return Ident{expr{node{l.span()}}, p.textOf(l)} }

func (p *parser) name() Ident {
	if p.tok.kind != Name {
		p.expected("a name")
	}
	return p.identOf(p.next())
}

// enter goes one level deeper, and halts at the limit. Pair it with leave.
func (p *parser) enter() {
	if p.depth++; p.depth > MaxDepth && p.tok.kind != halted {
		p.halt("too-deep", "this is nested more than 2000 levels deep", "move the inner parts into variables or methods")
		p.index = len(p.lexemes) - 1 // nothing sensible can follow
	}
}

func (p *parser) leave() { p.depth-- }

// pool builds the lists of a tree. Lists grow on one stack, since inner ones
// end before outer ones, and are then copied at their exact size into a chunk
// that many of them share.
type pool[T any] struct {
	stack, chunk []T
	chunkSize    int
}

func (p *pool[T]) mark() int { return len(p.stack) }
func (p *pool[T]) push(x T)  { p.stack = append(p.stack, x) }

// take ends the list that began at mark.
func (p *pool[T]) take(mark int) []T {
	items := p.stack[mark:]
	p.stack = p.stack[:mark]
	if len(items) > len(p.chunk) {
		p.chunkSize = min(2*p.chunkSize+4, 512)
		p.chunk = make([]T, max(len(items), p.chunkSize))
	}
	list := p.chunk[:copy(p.chunk, items):len(items)]
	p.chunk = p.chunk[len(items):]
	return list
}

// one returns a list of one element.
func (p *pool[T]) one(x T) []T {
	p.push(x)
	return p.take(p.mark() - 1)
}
