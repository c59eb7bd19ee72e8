package syntax

import (
	"fmt"

	"github.com/morphc/morphc/source"
)

// complain reports a mistake that leaves the tree whole.
func (p *parser) complain(code string, span source.Span, message, hint string) {
	switch {
	case p.tok.kind == halted:
	case len(p.errors) >= 2*maxErrors: // the lexer may have used up one share
		p.damaged = true
	default:
		p.errors = append(p.errors, source.Diagnostic{Code: code, Span: span, Message: message, Hint: hint})
	}
}

// halt reports that the current token cannot continue the text.
func (p *parser) halt(code, message, hint string) {
	// A text that ends too early after some of it was skipped is an echo.
	if p.tok.kind != invalid && (p.tok.kind != EOF || !p.damaged) {
		at := p.tok.span()
		if p.tok.kind == EOF && p.lastEnd.IsValid() { // point at text, not at a blank line after it
			at = source.Span{Start: p.lastEnd, End: p.lastEnd}
		}
		p.complain(code, at, message, hint)
	}
	p.unfinished = p.unfinished || p.tok.kind == EOF && !p.damaged
	p.damaged, p.tok.kind = true, halted
}

// haltOnce is halt for a mistake that a missing or extra brace makes again and again.
func (p *parser) haltOnce(message, hint string) {
	if p.lostBraces {
		p.tok.kind = halted
	}
	p.halt("syntax", message, hint)
	p.lostBraces = true
}

// expected halts because the current token is not the thing described.
func (p *parser) expected(what string) {
	switch p.tok.kind {
	case halted:
	case assign:
		hint := "compare with '==', and declare or assign with 'is'"
		if what == "'then'" {
			hint = "an arm of a match is written 'pattern then ...;'"
		}
		p.halt("no-equals", "Morph has no '='", hint)
	default:
		p.halt("syntax", fmt.Sprintf("expected %s, found %s", what, p.found()), p.hintFor(what))
	}
}

// found describes the current token.
func (p *parser) found() string {
	switch text := p.textOf(p.tok); {
	case p.tok.kind == EOF:
		return "the end of the file"
	case p.tok.kind == String || len(text) > 40:
		return "a " + p.tok.kind.String()
	default:
		return "'" + text + "'"
	}
}

// habits maps words that other languages start a construct with to its Morph spelling.
var habits = map[string]string{
	"var": declareHint, "let": declareHint, "auto": declareHint,
	"func": methodHint, "function": methodHint, "def": methodHint, "fn": methodHint, "void": methodHint,
	"new":     "there is no 'new': call the type, as in 'Point(1, 2)'",
	"import":  importHint,
	"using":   importHint,
	"elif":    "write 'else if'",
	"do":      "there is no 'do': write 'while (true) { ... if (done) break; }'",
	"foreach": "write 'for (item in items)'",
	"static":  "there are no static members: use a file-level method or variable",
	"and":     "write '&&'", "or": "write '||'", "not": "write '!'",
	"extends": "write 'inherits'", "implements": "write 'inherits'",
}

const (
	declareHint = "declare a variable as 'name is value;' or 'name as Type;'"
	methodHint  = "declare a method as 'Name method(x as int) as int { ... }'"
	importHint  = "import a module with 'module Name;'"
)

// hintFor guesses what the writer meant, from the tokens around the current one.
func (p *parser) hintFor(what string) string {
	for back := 0; back <= min(p.index, 2); back++ {
		if hint := habits[p.textOf(p.lexemes[p.index-back])]; hint != "" {
			return hint
		}
	}
	switch kind := p.tok.kind; {
	case p.index > 0 && p.lexemes[p.index-1].kind == reserved && followsVariable(kind):
		return fmt.Sprintf("'%s' is a reserved word", p.textOf(p.lexemes[p.index-1]))
	case what == "a name" && kind.isKeyword(), what == "an expression" && kind == reserved:
		return fmt.Sprintf("%s is a reserved word", p.found())
	case what == "'as'":
		return "a parameter is written 'name as Type'"
	case kind == kwIs && what == "')'":
		return "compare with '=='; 'is' assigns, and is a statement"
	case kind == PlusPlus || kind == MinusMinus:
		return fmt.Sprintf("%s is a statement of its own and follows the variable: 'i%s;'", p.found(), kind)
	case what == "an expression" && (kind == dotDot || p.index > 0 && p.lexemes[p.index-1].kind == dotDot):
		return "a range needs both its ends, as in 'xs[0..xs.Length]'"
	case kind == dotDot:
		return "a range is not a value: it belongs in a 'for' header or between '[' and ']'"
	case precedence[kind] > 0 && p.index >= 2 && p.lexemes[p.index-2].kind == kwAs:
		return "'as' binds loosest of all; put the cast in parentheses"
	}
	return ""
}

// followsVariable reports whether a token shows that the word before it was meant as a variable.
func followsVariable(kind Token) bool {
	return kind == kwIs || kind == kwAs || kind == PlusPlus || kind == MinusMinus || kind == dot
}

// is reads the 'is' of a declaration or assignment, and takes '=' for it.
func (p *parser) is() bool {
	if p.tok.kind == assign {
		p.complain("no-equals", p.next().span(), "Morph has no '='", "declare and assign with 'is', as in 'x is 1;'")
		return true
	}
	return p.accept(kwIs)
}

// endStatement reads a ';'. One that is missing at the end of a line or block is
// reported and taken as read.
func (p *parser) endStatement() {
	kind := p.tok.kind
	switch {
	case p.accept(semicolon), p.entry && kind == EOF && p.depth <= 1:
	case kind == rBrace || kind != EOF && kind != invalid && kind != lBrace && kind != halted && p.startsLine(p.index):
		at := p.file.Position(p.lastEnd)
		p.complain("missing-semicolon", p.tok.span(), "expected ';' before "+p.found(),
			fmt.Sprintf("add ';' at the end of the statement, on line %d at column %d", at.Line, at.Column))
	default:
		p.expected("';'")
	}
}

// recover resumes after the statement or declaration that starts at the given
// index and in which the parser halted.
func (p *parser) recover(start int) {
	at := p.resumePoint(start)
	if len(p.errors) >= 2*maxErrors {
		at = len(p.lexemes) - 1
	}
	p.index, p.tok = at, p.lexemes[at]
}

// resumePoint finds the end of a broken statement: the first ';' or closing
// brace of its own after the error, or the brace that closes the list it is in.
func (p *parser) resumePoint(start int) int {
	first := p.lexemes[start].kind
	braces, parens := 0, 0
	for i := start; ; i++ {
		kind, past := p.lexemes[i].kind, i >= p.index
		switch kind {
		case EOF:
			return i
		case lBrace:
			braces++
		case lParen:
			parens++
		case rParen:
			parens--
		case rBrace:
			if braces--; braces < 0 {
				return i
			}
		}
		if !past || braces > 0 {
			continue
		}
		inHeader := parens > 0 && (first == kwFor || first == kwParallel)
		lineLost := kind == invalid && p.startsLine(i+1) // an unclosed string took the ';' with it
		if (kind == semicolon && !inHeader || kind == rBrace || lineLost) && !continues(p.lexemes[i+1].kind) {
			return i + 1
		}
	}
}

// continues reports whether a token can only go on with what came before it.
func continues(kind Token) bool {
	switch kind {
	case kwElse, kwCatch, kwFinally, rParen, rBracket, comma, dot:
		return true
	}
	return false
}
