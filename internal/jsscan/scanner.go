// Package jsscan knows just enough JavaScript to find where embedded code ends and which names it binds.
package jsscan

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxDepth is how deep brackets and template literals may nest.
const MaxDepth = 2000

// Error is a fault in the code. Everything in this package panics with one, for the parser to recover.
type Error struct {
	Offset  int
	Message string
}

func fail(offset int, format string, args ...any) {
	panic(&Error{offset, fmt.Sprintf(format, args...)})
}

// Kind is the class of a [Token].
type Kind uint8

// The kinds of token.
const (
	End          Kind = iota // of the text
	Word                     // a name or a keyword
	String                   // in single or double quotes
	Regex                    // a regular expression
	Literal                  // a number or a template literal
	TemplateText             // text in a template literal that has no tag; only [Scanner.Leaf] gets it
	Group                    // a bracket, its partner and all between
	Operator                 // punctuation, or a keyword that an operand must follow
)

// Token is a token, or a whole bracketed group of them.
type Token struct {
	Kind       Kind
	Start, End int
	Text       string
	Newline    bool // a line break comes before it
	property   bool // a word after a dot, which is never a keyword
}

// Is reports whether the token is this word or operator.
func (t Token) Is(text string) bool { return t.Text == text && !t.property }

// Opens reports whether the token is a group in this bracket.
func (t Token) Opens(bracket byte) bool { return t.Kind == Group && t.Text[0] == bracket }

// Scanner reads the tokens of one level of brackets. A copy of it can look ahead.
type Scanner struct {
	Text string
	At   int
	// Capitals, if not nil, gets each word that begins with a capital letter.
	Capitals map[string]bool
	// Leaf, if not nil, gets the tokens at every depth in order, apart from groups and literals.
	Leaf func(Token)

	last    Token
	operand bool // the last token ends an operand, so "/" divides
	depth   int
}

// Inside returns a scanner for the tokens in a group.
func (s *Scanner) Inside(group Token) *Scanner {
	return &Scanner{Text: s.Text[:group.End-1], At: group.Start + 1, depth: s.depth + 1}
}

// Peek returns the next token without taking it.
func (s *Scanner) Peek() Token {
	ahead := *s
	return ahead.Next()
}

// IsSpace reports whether c is ASCII whitespace.
func IsSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' || c == '\f' }

// SkipBlank passes whitespace and comments, and reports whether they held a line break.
func (s *Scanner) SkipBlank() (newline bool) {
	start := s.At
	for s.At < len(s.Text) {
		rest := s.Text[s.At:]
		switch c := rest[0]; {
		case IsSpace(c):
			s.At++
		case c == '/' && strings.HasPrefix(rest, "//"):
			line, _, _ := strings.Cut(rest, "\n")
			s.At += len(line)
		case c == '/' && strings.HasPrefix(rest, "/*"):
			end := strings.Index(rest[2:], "*/")
			if end < 0 {
				fail(s.At, "this comment has no closing */")
			}
			s.At += end + 4
		default:
			r, size := utf8.DecodeRuneInString(rest)
			if c < utf8.RuneSelf || !unicode.IsSpace(r) {
				return strings.IndexByte(s.Text[start:s.At], '\n') >= 0
			}
			s.At += size
		}
	}
	return true
}

// Next takes the next token.
func (s *Scanner) Next() Token {
	t := Token{Newline: s.SkipBlank(), Start: s.At}
	if s.At == len(s.Text) {
		t.End = s.At
		return t
	}
	operand := true
	switch c := s.Text[s.At]; {
	case c == '(' || c == '[' || c == '{':
		t.Kind, operand = Group, !s.statementFollows(c)
		s.Bracketed(s.At, s.At+1, nil)
	case c == ')' || c == ']' || c == '}':
		fail(s.At, "this %c closes nothing", c)
	case c == '"' || c == '\'':
		t.Kind = String
		s.quoted(c)
	case c == '`':
		t.Kind = Literal
		s.template()
	case c == '/' && !s.operand:
		t.Kind = Regex
		s.regex()
	case isDigit(c) || c == '.' && s.At+1 < len(s.Text) && isDigit(s.Text[s.At+1]):
		t.Kind = Literal
		for s.skipWord(); s.At < len(s.Text) && s.Text[s.At] == '.' && !strings.HasPrefix(s.Text[s.At:], "..."); s.skipWord() {
			s.At++
		}
	case s.skipWord():
		word := s.Text[t.Start:s.At]
		t.Kind, t.property = Word, s.last.Is(".") || s.last.Is("?.")
		if !t.property && wantsOperand(word) {
			t.Kind, operand = Operator, false
		}
		if s.Capitals != nil && (c >= 'A' && c <= 'Z' || c >= utf8.RuneSelf) {
			s.Capitals[word] = true
		}
	default:
		s.At += operatorLength(s.Text[s.At:])
		op := s.Text[t.Start:s.At]
		t.Kind, operand = Operator, s.operand && (op == "++" || op == "--")
	}
	t.End, t.Text = s.At, s.Text[t.Start:s.At]
	s.last, s.operand = t, operand
	if s.Leaf != nil && t.Kind != Group && t.Kind != Literal {
		s.Leaf(t)
	}
	return t
}

// Pending reports whether the last token is an operator that still waits for an operand.
func (s *Scanner) Pending() bool { return s.last.Kind == Operator && !s.operand && !s.last.Is(";") }

// statementFollows reports whether a group in this bracket is the head or the block
// of a statement, so that a "/" after it opens a regular expression.
func (s *Scanner) statementFollows(bracket byte) bool {
	if bracket == '(' {
		return s.last.Is("if") || s.last.Is("while") || s.last.Is("for")
	}
	return bracket == '{' && s.depth > 0 && (s.last.Opens('(') || s.last.Is("else") || s.last.Is("finally") || s.last.Is("catch"))
}

// Bracketed reads from start to the partner of the bracket before it, and passes that.
// If there is none, the error points at opener. visit, if not nil, gets each token between.
func (s *Scanner) Bracketed(opener, start int, visit func(Token)) {
	if s.depth++; s.depth > MaxDepth {
		fail(opener, "code is nested more than %d deep", MaxDepth)
	}
	partner := ")]}"[strings.IndexByte("([{", s.Text[start-1])]
	s.At, s.last, s.operand = start, Token{}, false
	for {
		s.SkipBlank()
		// Code that is not closed runs on into markup. No one compares with a regular expression, so "</" is an end tag.
		if s.At == len(s.Text) || s.Text[s.At] != partner && strings.IndexByte(")]}", s.Text[s.At]) >= 0 || s.atEndTag() {
			fail(opener, "this %s has no closing %c", s.Text[opener:start], partner)
		}
		if s.Text[s.At] == partner {
			s.At++
			s.depth--
			return
		}
		if t := s.Next(); visit != nil {
			visit(t)
		}
	}
}

func (s *Scanner) atEndTag() bool {
	rest := s.Text[s.At:]
	return strings.HasPrefix(rest, "</") && !strings.HasPrefix(rest, "</*") && !strings.HasPrefix(rest, "<//")
}

func (s *Scanner) quoted(quote byte) {
	for i := s.At + 1; i < len(s.Text) && s.Text[i] != '\n'; i++ {
		switch s.Text[i] {
		case '\\':
			i++
		case quote:
			s.At = i + 1
			return
		}
	}
	fail(s.At, "this string has no closing %c on its line", quote)
}

func (s *Scanner) template() {
	start, text, tagged := s.At, s.At+1, s.operand
	endText := func() {
		if s.Leaf != nil && !tagged {
			s.Leaf(Token{Kind: TemplateText, Start: text, End: s.At, Text: s.Text[text:s.At]})
		}
	}
	for s.At++; s.At < len(s.Text); {
		switch c := s.Text[s.At]; {
		case c == '\\':
			s.At += 2
		case c == '`':
			endText()
			s.At++
			return
		case c == '$' && strings.HasPrefix(s.Text[s.At:], "${"):
			endText()
			s.Bracketed(s.At, s.At+2, nil)
			text = s.At
		default:
			s.At++
		}
	}
	fail(start, "this template literal has no closing `")
}

func (s *Scanner) regex() {
	inClass := false
	for i := s.At + 1; i < len(s.Text) && s.Text[i] != '\n'; i++ {
		switch c := s.Text[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			s.At = i + 1
			s.skipWord()
			return
		}
	}
	fail(s.At, "this regular expression has no closing / on its line")
}

func (s *Scanner) skipWord() bool {
	n := WordLength(s.Text[s.At:])
	s.At += n
	return n > 0
}

// WordLength returns the length of the run of identifier characters that text begins with.
func WordLength(text string) int {
	for i, r := range text {
		switch {
		case r|0x20 >= 'a' && r|0x20 <= 'z', r >= '0' && r <= '9', r == '_', r == '$':
		case r < utf8.RuneSelf || !unicode.In(r, unicode.L, unicode.Nl, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Pc):
			return i
		}
	}
	return len(text)
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// OperandDue guesses from the end of some code whether a "/" after it would open a regular expression.
func OperandDue(code string) bool {
	code = strings.TrimRight(code, " \t\n")
	if word := code[len(strings.TrimRightFunc(code, func(r rune) bool { return WordLength(string(r)) > 0 })):]; word != "" {
		return wantsOperand(word)
	}
	return code == "" || strings.IndexByte(")]}'\"`%.<", code[len(code)-1]) < 0
}

func wantsOperand(word string) bool {
	switch word {
	case "typeof", "new", "void", "delete", "in", "instanceof", "await", "yield", "return", "throw", "case",
		"else", "do", "function", "class", "extends", "const", "let", "var":
		return true
	}
	return false
}

// operatorLength cuts punctuation only as finely as the callers need: ">>" may be two tokens.
func operatorLength(text string) int {
	switch two := text[:min(2, len(text))]; {
	case strings.HasPrefix(text, "..."), strings.HasPrefix(text, "==="), strings.HasPrefix(text, "!=="):
		return 3
	case two == "?." && (len(text) == 2 || !isDigit(text[2])):
		return 2
	case two == "=>", two == "==", two == "!=", two == "<=", two == ">=", two == "++", two == "--", two == "||", two == "&&", two == "??":
		return 2
	}
	_, size := utf8.DecodeRuneInString(text)
	return size
}
