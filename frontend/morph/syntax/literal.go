package syntax

import (
	"strconv"
	"strings"
)

func isBinaryDigit(c byte) bool { return c == '0' || c == '1' }
func isHexDigit(c byte) bool    { return isDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'f' }

// digits moves past digits and the underscores that stand between two of them.
func (l *lexer) digits(is func(byte) bool) {
	for is(l.byteAt(l.at)) || l.byteAt(l.at) == '_' && is(l.byteAt(l.at+1)) {
		l.at++
	}
}

func (l *lexer) number() Token {
	start, kind := l.at, Int
	switch rest := l.text[start:]; {
	case strings.HasPrefix(rest, "0x") && isHexDigit(l.byteAt(start+2)):
		l.at += 2
		l.digits(isHexDigit)
	case strings.HasPrefix(rest, "0b") && isBinaryDigit(l.byteAt(start+2)):
		l.at += 2
		l.digits(isBinaryDigit)
	default:
		kind = l.decimal()
	}
	// Only a keyword can follow a number directly, as in `1then`.
	if end := l.wordEnd(l.at); end > l.at && l.classify(l.text[l.at:end]) == Name {
		l.at = end
		l.errorf("bad-number", start, end, "malformed number")
		return invalid
	}
	if kind == Int {
		if _, fits := intValue(l.text[start:l.at]); !fits {
			l.errorf("bad-number", start, l.at, "this number does not fit in an int").Hint =
				"the largest int is 9223372036854775807; the suffix 'd' makes a double"
		}
	}
	return kind
}

func (l *lexer) decimal() Token {
	kind := Int
	l.digits(isDigit)
	if l.byteAt(l.at) == '.' && isDigit(l.byteAt(l.at+1)) {
		kind = Float
		l.at++
		l.digits(isDigit)
	}
	if l.byteAt(l.at)|0x20 == 'e' {
		first := l.at + 1
		if c := l.byteAt(first); c == '+' || c == '-' {
			first++
		}
		if isDigit(l.byteAt(first)) {
			kind, l.at = Float, first
			l.digits(isDigit)
		}
	}
	if c := l.byteAt(l.at); c == 'f' || c == 'd' {
		kind = Float
		l.at++
	}
	return kind
}

// intValue decodes a literal that the lexer took as an Int.
func intValue(text string) (value int64, fits bool) {
	base, bits := 10, 63
	switch {
	case text[0] == '\'':
		return int64((unquote(text) + "\x00")[0]), true
	case strings.HasPrefix(text, "0x"):
		text, base, bits = text[2:], 16, 64
	case strings.HasPrefix(text, "0b"):
		text, base, bits = text[2:], 2, 64
	}
	pattern, err := strconv.ParseUint(strings.ReplaceAll(text, "_", ""), base, bits)
	return int64(pattern), err == nil
}

// quoted scans a string or character literal.
func (l *lexer) quoted(quote byte) Token {
	start, length := l.at, 0
	for l.at++; l.at < len(l.text) && l.text[l.at] != quote && l.text[l.at] != '\n'; length++ {
		if l.text[l.at] != '\\' {
			l.at++
			continue
		}
		_, size, ok := escape(l.text[l.at:])
		if !ok && size > 1 && len(l.errors) < maxErrors {
			l.errorf("bad-escape", l.at, l.at+size, "unknown escape sequence").Hint =
				`the escapes are \n \t \r \0 \\ \" \' and \x with two hex digits`
		}
		l.at += size
	}
	if l.byteAt(l.at) != quote {
		l.errorf("unterminated", start, l.at, "this literal is not closed on its line").Hint =
			"end it with " + string(quote) + `; a line break inside it is written \n`
		return invalid
	}
	l.at++
	switch {
	case quote == '"':
		return String
	case length != 1:
		l.errorf("bad-character", start, l.at, "single quotes hold exactly one byte").Hint =
			`a string is written between double quotes: "text"`
		return invalid
	}
	return Int
}

// escape decodes the sequence that text starts with, backslash included.
func escape(text string) (value byte, size int, ok bool) {
	if len(text) < 2 || text[1] == '\n' || text[1] == '\r' {
		return 0, 1, false
	}
	if i := strings.IndexByte(`ntr0\"'`, text[1]); i >= 0 {
		return "\n\t\r\x00\\\"'"[i], 2, true
	}
	if text[1] == 'x' && len(text) >= 4 {
		if value, err := strconv.ParseUint(text[2:4], 16, 8); err == nil {
			return byte(value), 4, true
		}
	}
	return text[1], 2, false
}

// unquote decodes a literal that the lexer found closed.
func unquote(text string) string {
	text = text[1 : len(text)-1]
	if !strings.Contains(text, `\`) {
		return text
	}
	decoded := make([]byte, 0, len(text))
	for len(text) > 0 {
		value, size := text[0], 1
		if value == '\\' {
			value, size, _ = escape(text)
		}
		decoded, text = append(decoded, value), text[size:]
	}
	return string(decoded)
}
