package text

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

type tokenKind uint8

const (
	tokEnd tokenKind = iota
	tokNewline
	tokPunct // one character, or "->"
	tokWord
	tokNumber
	tokString
	tokValue  // %name
	tokSymbol // @name
	tokOpaque // !name
	tokBad
)

// token is a range of the source.
type token struct {
	start, end int32
	kind       tokenKind
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '.' || c == '$'
}

func wordEnd(src string, at int) int {
	for at < len(src) && isWordByte(src[at]) {
		at++
	}
	return at
}

// scan returns the first token at or after an offset.
func scan(src string, at int) token {
	for at < len(src) && (src[at] == ' ' || src[at] == '\t' || src[at] == '\r') {
		at++
	}
	if strings.HasPrefix(src[at:], "//") {
		for at < len(src) && src[at] != '\n' {
			at++
		}
	}
	if at == len(src) {
		return token{int32(at), int32(at), tokEnd}
	}
	kind, end := classify(src, at)
	return token{int32(at), int32(end), kind}
}

func classify(src string, at int) (kind tokenKind, end int) {
	switch c := src[at]; c {
	case '\n':
		return tokNewline, at + 1
	case '(', ')', '[', ']', '{', '}', ',', ':', '=', '+':
		return tokPunct, at + 1
	case '"':
		return scanString(src, at, tokString)
	case '%':
		return scanName(src, at+1, tokValue)
	case '@':
		return scanName(src, at+1, tokSymbol)
	case '!':
		return scanName(src, at+1, tokOpaque)
	case '-':
		if strings.HasPrefix(src[at:], "->") {
			return tokPunct, at + 2
		}
		return tokNumber, numberEnd(src, at+1)
	default:
		if isDigit(c) {
			return tokNumber, numberEnd(src, at)
		}
		if isWordByte(c) {
			return tokWord, wordEnd(src, at)
		}
	}
	_, size := utf8.DecodeRuneInString(src[at:])
	return tokBad, at + size
}

// numberEnd goes on past the sign of an exponent.
func numberEnd(src string, at int) int {
	end := wordEnd(src, at)
	if end > at && end < len(src) && (src[end] == '+' || src[end] == '-') {
		if last := src[end-1] | 0x20; last == 'e' || last == 'p' {
			return wordEnd(src, end+1)
		}
	}
	return end
}

func scanName(src string, at int, kind tokenKind) (tokenKind, int) {
	if at < len(src) && src[at] == '"' {
		return scanString(src, at, kind)
	}
	if end := wordEnd(src, at); end > at {
		return kind, end
	}
	return tokBad, at
}

func scanString(src string, at int, kind tokenKind) (tokenKind, int) {
	for at++; at < len(src) && src[at] != '\n'; at++ {
		if src[at] == '"' {
			return kind, at + 1
		}
		if src[at] == '\\' && at+1 < len(src) && src[at+1] != '\n' {
			at++
		}
	}
	return tokBad, at
}

// cursor walks the tokens of a source. It stops at a mistake by panicking
// with a *mistake, which [parser.try] recovers.
type cursor struct {
	src string
	tok token
}

type mistake struct {
	at                  token
	code, message, hint string
}

func (c *cursor) text(t token) string { return c.src[t.start:t.end] }

func (c *cursor) next() token {
	t := c.tok
	c.tok = scan(c.src, int(t.end))
	return t
}

// is reports whether the current token is that punctuation or keyword.
func (c *cursor) is(text string) bool { return c.text(c.tok) == text }

func (c *cursor) accept(text string) bool {
	found := c.is(text)
	if found {
		c.next()
	}
	return found
}

func (c *cursor) expect(text string) {
	if !c.accept(text) {
		c.unexpected("'" + text + "'")
	}
}

func (c *cursor) take(kind tokenKind, what string) token {
	if c.tok.kind != kind {
		c.unexpected(what)
	}
	return c.next()
}

func (c *cursor) unexpected(want string) {
	found := "'" + clip(c.text(c.tok)) + "'"
	switch {
	case c.tok.kind == tokEnd:
		found = "the end of the file"
	case c.tok.kind == tokNewline:
		found = "the end of the line"
	case c.tok.kind == tokBad && strings.Contains(found, `"`):
		found = "a string that is not closed"
	}
	panic(&mistake{at: c.tok, code: "syntax", message: "expected " + want + ", found " + found})
}

// clip keeps a token of any length from flooding a message.
func clip(text string) string {
	const limit = 60
	if len(text) > limit {
		return strings.ToValidUTF8(text[:limit], "") + "..."
	}
	return text
}

func (c *cursor) skipNewlines() {
	for c.tok.kind == tokNewline {
		c.next()
	}
}

func (c *cursor) atLineEnd() bool {
	return c.tok.kind == tokNewline || c.tok.kind == tokEnd || c.is("}")
}

func (c *cursor) endLine() {
	if !c.atLineEnd() {
		c.unexpected("the end of the line")
	}
	c.skipNewlines()
}

// list reads items between brackets. It may span lines and end in a comma.
func (c *cursor) list(opening string, item func(), closing string) {
	c.expect(opening)
	for c.skipNewlines(); !c.accept(closing); c.skipNewlines() {
		item()
		if c.accept(",") {
			continue
		}
		after := c.tok
		if c.skipNewlines(); !c.is(closing) {
			c.tok = after
			c.unexpected("',' or '" + closing + "'")
		}
	}
}

// name is spelling for a string that the module keeps, and that must not keep the whole source alive.
func (c *cursor) name(t token) string { return strings.Clone(c.spelling(t)) }

// spelling returns what a token stands for, without its sigil and quotes.
func (c *cursor) spelling(t token) string {
	text := c.text(t)
	if t.kind == tokValue || t.kind == tokSymbol || t.kind == tokOpaque {
		text = text[1:]
	}
	if text[0] != '"' {
		return text
	}
	name, err := strconv.Unquote(text)
	if err != nil || !utf8.ValidString(text) {
		panic(&mistake{at: t, code: "syntax", message: "this string has a bad escape or is not UTF-8", hint: `write any byte as \xNN`})
	}
	return name
}

// takeName reads a word or a string.
func (c *cursor) takeName(what string) token {
	if c.tok.kind == tokString {
		return c.next()
	}
	return c.take(tokWord, what)
}

// takeWord returns the value of the current token if it is one of words.
func takeWord[T any](c *cursor, words []word[T]) (value T, ok bool) {
	for _, w := range words {
		if c.accept(w.text) {
			return w.value, true
		}
	}
	return value, false
}
