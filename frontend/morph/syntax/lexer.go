package syntax

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/morphc/morphc/source"
)

// maxErrors is the number of errors after which a file is given up. It keeps
// a file that is not Morph at all from flooding the terminal.
const maxErrors = 100

// lexer splits a file into lexemes. It checks literals but leaves decoding them
// to the parser, so that a lexeme is twelve bytes and holds no pointer.
type lexer struct {
	file     *source.File
	text     string
	at       int
	reserved map[string]*FormSyntax
	errors   []source.Diagnostic

	openComment bool // the text ends inside a comment
}

// lex returns every lexeme of the file; the last is EOF.
func (l *lexer) lex() []lexeme {
	lexemes := make([]lexeme, 0, len(l.text)/3+2)
	for {
		l.skipSpace()
		start, kind := l.at, EOF
		if l.at < len(l.text) && len(l.errors) < maxErrors {
			kind = l.scan()
		}
		lexemes = append(lexemes, lexeme{kind: kind, start: l.file.Pos(start), end: l.file.Pos(l.at)})
		if kind == EOF {
			return lexemes
		}
	}
}

func (l *lexer) errorf(code string, start, end int, format string, args ...any) *source.Diagnostic {
	span := source.Span{Start: l.file.Pos(start), End: l.file.Pos(end)}
	l.errors = append(l.errors, source.Diagnostic{Code: code, Span: span, Message: fmt.Sprintf(format, args...)})
	return &l.errors[len(l.errors)-1]
}

// byteAt returns the byte at an offset, or 0 past the end.
func (l *lexer) byteAt(offset int) byte {
	if offset < len(l.text) {
		return l.text[offset]
	}
	return 0
}

func (l *lexer) skipSpace() {
	for l.at < len(l.text) {
		switch c := l.text[l.at]; {
		case c == ' ' || c == '\n' || c == '\t' || c == '\r':
			l.at++
		case c == '/' && l.byteAt(l.at+1) == '/':
			l.at = l.lineEnd()
		case c == '/' && l.byteAt(l.at+1) == '*':
			l.skipComment()
		default:
			return
		}
	}
}

func (l *lexer) lineEnd() int {
	if n := strings.IndexByte(l.text[l.at:], '\n'); n >= 0 {
		return l.at + n
	}
	return len(l.text)
}

func (l *lexer) skipComment() {
	if n := strings.Index(l.text[l.at+2:], "*/"); n >= 0 {
		l.at += n + len("/**/")
		return
	}
	l.errorf("unterminated", l.at, l.at+2, "this comment is never closed").Hint = "end it with '*/'"
	l.at, l.openComment = len(l.text), true
}

func (l *lexer) scan() Token {
	switch c := l.text[l.at]; {
	case isLetter(c):
		return l.word()
	case isDigit(c):
		return l.number()
	case c == '"' || c == '\'':
		return l.quoted(c)
	case c < utf8.RuneSelf:
		for _, t := range byFirstByte[c] {
			if s := spellings[t]; len(s) == 1 || strings.HasPrefix(l.text[l.at:], s) {
				l.at += len(s)
				return t
			}
		}
	}
	return l.stray()
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' }
func isDigit(c byte) bool  { return c >= '0' && c <= '9' }

// wordEnd returns the end of the run of letters and digits at an offset.
func (l *lexer) wordEnd(offset int) int {
	for offset < len(l.text) && (isLetter(l.text[offset]) || isDigit(l.text[offset])) {
		offset++
	}
	return offset
}

func (l *lexer) word() Token {
	start := l.at
	l.at = l.wordEnd(start)
	word := l.text[start:l.at]
	switch {
	case word == "address" && l.skipOf():
		return AddressOf
	case word == "value" && l.skipOf():
		return ValueOf
	}
	return l.classify(word)
}

func (l *lexer) classify(word string) Token {
	for _, t := range byFirstByte[word[0]] {
		if spellings[t] == word {
			return t
		}
	}
	if _, ok := l.reserved[word]; ok {
		return reserved
	}
	return Name
}

// skipOf moves past the word "of" if it is next on this line.
func (l *lexer) skipOf() bool {
	start := l.at
	for l.byteAt(start) == ' ' || l.byteAt(start) == '\t' {
		start++
	}
	end := l.wordEnd(start)
	if l.text[start:end] != "of" {
		return false
	}
	l.at = end
	return true
}

// stray reports a character that starts no token, once for a whole run of
// non-ASCII text.
func (l *lexer) stray() Token {
	start := l.at
	r, size := utf8.DecodeRuneInString(l.text[start:])
	l.at += size
	for r >= utf8.RuneSelf && l.byteAt(l.at) >= utf8.RuneSelf {
		l.at++
	}
	if r == utf8.RuneError && size == 1 {
		l.errorf("stray-character", start, l.at, "stray byte 0x%02X", l.text[start]).Hint = "source files are UTF-8"
		return invalid
	}
	l.errorf("stray-character", start, l.at, "stray character %q", r).Hint = strayHint(r)
	return invalid
}

func strayHint(r rune) string {
	switch {
	case r == '#':
		return "a comment starts with '//'"
	case r == '?':
		return "there is no '?' operator; choose a value with 'match', and write 'maybe T' for an optional one"
	case strings.ContainsRune("`“”‘’", r):
		return `a string is written between plain double quotes: "text"`
	case r >= utf8.RuneSelf:
		return "only strings and comments may hold characters outside ASCII"
	}
	return ""
}
