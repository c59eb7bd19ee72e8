package syntax

import "github.com/morphc/morphc/source"

// Entry is one input to a REPL: imports, then any mix of declarations and
// statements, of which the last may be a bare expression and needs no ';'.
type Entry struct {
	// File holds the declarations and statements in Decls, in written order. A
	// bare expression is a final *ExprStmt.
	File
	// Terminated says that the text ends with ';'.
	Terminated bool
	// Incomplete says that the text stops short and more lines could finish it. A
	// block stays open after an error too, or its lines would run as entries.
	Incomplete bool
}

// ParseEntry parses one input to a REPL, as [Grammar.Parse] does a file.
func (g Grammar) ParseEntry(file *source.File) (*Entry, []source.Diagnostic) {
	p := newParser(g, file)
	p.entry = true
	entry := &Entry{File: File{Source: file, Imports: p.imports()}}
	entry.Decls = p.topLevel(p.entryItem)
	entry.Damaged = p.damaged
	entry.Terminated = p.lexemes[max(len(p.lexemes)-2, 0)].kind == semicolon
	entry.Incomplete = p.unfinished || p.openComment || p.openBraces() > 0
	return entry, p.sortedErrors()
}

func (p *parser) openBraces() (open int) {
	for _, l := range p.lexemes {
		switch l.kind {
		case lBrace:
			open++
		case rBrace:
			open--
		}
	}
	return open
}

func (p *parser) entryItem() Stmt {
	kind, next := p.tok.kind, p.peek(1).kind
	switch {
	case kind == kwElse || kind == kwCatch || kind == kwFinally:
		p.halt("syntax", "this "+p.found()+" follows nothing", "the entry before it has run; type it on the line of that entry's last '}'")
		return nil
	case kind == kwMatch:
		return p.entryMatch()
	case kind == Name && next == Minus: // at a prompt `x - 1` is a difference, not `x is -1`
		s := p.simple()
		p.endStatement()
		return s
	case kind == kwExtern, p.atDeclaration(), kind == Name && next == lBrace, kind == Name && next == kwIs && p.declares(p.peek(2)):
		return p.declaration(inFile)
	}
	return p.statement()
}

// declares reports whether `Name is` declares a method or a type when l follows it.
func (p *parser) declares(l lexeme) bool {
	switch l.kind {
	case kwMethod, Class, Struct, Interface, Enum:
		return true
	}
	return p.formAt(l, true) != nil
}

// entryMatch reads a match as a statement, or failing that as an expression.
func (p *parser) entryMatch() Stmt {
	before := *p
	s := p.statement()
	if len(p.errors) == len(before.errors) {
		return s
	}
	failed := *p
	before.errors = before.errors[:len(before.errors):len(before.errors)]
	p.restore(&before)
	x := p.simple()
	if p.endStatement(); len(p.errors) == len(before.errors) {
		return x
	}
	p.restore(&failed)
	return s
}

// restore goes back to a saved place. The pools stay, as trees may use them.
func (p *parser) restore(saved *parser) {
	p.index, p.tok, p.lastEnd, p.errors = saved.index, saved.tok, saved.lastEnd, saved.errors
	p.damaged, p.unfinished, p.lostBraces = saved.damaged, saved.unfinished, saved.lostBraces
}
