package css

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tdewolff/parse/v2"
	lex "github.com/tdewolff/parse/v2/css"

	"github.com/morphc/morphc/source"
)

// Kind is the kind of a [Value].
type Kind uint8

// The kinds of values. Text is the name, without its @, # or parenthesis, and with escapes decoded.
const (
	Ident  Kind = iota
	Number      // Text is its unit in lower case: "", "%", "px"
	Hash
	String
	Delim // any punctuation, with commas, colons and semicolons
	Space
	Function // Args are inside; url(...) has one String
	Block    // Text is the opening bracket, and Args are inside
	AtKeyword
)

// Value is what CSS calls a component value: a token, or a bracket with all that it holds.
type Value struct {
	Kind   Kind
	Text   string
	Number float64
	Args   []Value
	Span   source.Span
	raw    string
}

// Is reports whether v is the given punctuation, or the given identifier in any case.
func (v Value) Is(text string) bool {
	return (v.Kind == Delim || v.Kind == Ident) && strings.EqualFold(v.Text, text)
}

// Values is a sequence of component values.
type Values []Value

// String returns the values as they were written, with each stretch of space made one.
func (vs Values) String() string {
	var out strings.Builder
	for _, v := range vs {
		out.WriteString(v.raw)
		if v.Kind == Function || v.Kind == Block {
			out.WriteString(Values(v.Args).String() + closers[v.raw[len(v.raw)-1]])
		}
	}
	return out.String()
}

// MarshalText makes a dump of the facts show values as text.
func (vs Values) MarshalText() ([]byte, error) { return []byte(vs.String()), nil }

// Words returns the values without the spaces between them.
func (vs Values) Words() Values {
	var words Values
	for _, v := range vs {
		if v.Kind != Space {
			words = append(words, v)
		}
	}
	return words
}

// Split cuts the values at each separator, and trims the parts.
func (vs Values) Split(separator string) []Values {
	var parts []Values
	start := 0
	for i, v := range vs {
		if v.Is(separator) {
			parts, start = append(parts, vs[start:i].trim()), i+1
		}
	}
	return append(parts, vs[start:].trim())
}

func (vs Values) trim() Values {
	for len(vs) > 0 && vs[0].Kind == Space {
		vs = vs[1:]
	}
	for len(vs) > 0 && vs[len(vs)-1].Kind == Space {
		vs = vs[:len(vs)-1]
	}
	return vs
}

// span covers the values, of which there must be one.
func (vs Values) span() source.Span {
	return source.Span{Start: vs[0].Span.Start, End: vs[len(vs)-1].Span.End}
}

// ParseValues reads text that has no place in a file, such as the value of an inline style.
func ParseValues(text string) (Values, error) {
	var first error
	values := scan([]byte(text), func(int) source.Pos { return source.NoPos }, func(_ source.Span, message string) {
		if first == nil {
			first = errors.New(message)
		}
	})
	return values.trim(), first
}

// maxDepth is how deep brackets may nest. Whoever reads values may recurse on them.
const maxDepth = 2000

var closers = map[byte]string{'(': ")", '[': "]", '{': "}"}

// scan turns text into values. Comments are dropped.
func scan(text []byte, pos func(offset int) source.Pos, fail func(source.Span, string)) Values {
	lexer := lex.NewLexer(parse.NewInputString(string(text)))
	open := []Value{{}}
	add := func(v Value) { open[len(open)-1].Args = append(open[len(open)-1].Args, v) }
	closeTop := func(end source.Pos) {
		top := open[len(open)-1]
		top.Span.End, open = end, open[:len(open)-1]
		add(top)
	}
	for offset := 0; ; {
		kind, data := lexer.Next()
		raw := string(data)
		v := Value{Kind: Delim, Text: raw, raw: raw, Span: source.Span{Start: pos(offset), End: pos(min(offset+len(raw), len(text)))}}
		offset += len(raw)
		switch kind {
		case lex.ErrorToken:
			if !errors.Is(lexer.Err(), io.EOF) {
				fail(v.Span, "this character has no place in CSS")
			}
			for len(open) > 1 {
				top := open[len(open)-1]
				fail(top.Span, "this "+top.raw+" is never closed")
				closeTop(v.Span.End)
			}
			return open[0].Args
		case lex.CommentToken:
			if len(raw) < 4 || !strings.HasSuffix(raw, "*/") {
				fail(source.Span{Start: v.Span.Start, End: v.Span.Start}, "this comment is never closed")
			}
		case lex.BadStringToken, lex.BadURLToken:
			fail(v.Span, "this string or address is never closed")
		case lex.FunctionToken, lex.LeftParenthesisToken, lex.LeftBracketToken, lex.LeftBraceToken:
			if v.Kind = Block; kind == lex.FunctionToken {
				v.Kind, v.Text = Function, strings.ToLower(unescape(raw[:len(raw)-1]))
			}
			if open = append(open, v); len(open) > maxDepth {
				fail(v.Span, "brackets are nested more than "+strconv.Itoa(maxDepth)+" deep")
				return nil
			}
		case lex.RightParenthesisToken, lex.RightBracketToken, lex.RightBraceToken:
			// A brace also ends the parentheses that were left open inside it.
			for top := open[len(open)-1]; raw == "}" && len(open) > 1 && top.raw != "{"; top = open[len(open)-1] {
				fail(top.Span, "this "+top.raw+" is never closed")
				closeTop(v.Span.Start)
			}
			if top := open[len(open)-1].raw; top != "" && closers[top[len(top)-1]] == raw {
				closeTop(v.Span.End)
			} else {
				fail(v.Span, "this "+raw+" closes nothing")
			}
		default:
			add(classify(kind, v))
		}
	}
}

func classify(kind lex.TokenType, v Value) Value {
	switch raw := v.raw; kind {
	case lex.IdentToken, lex.CustomPropertyNameToken:
		v.Kind, v.Text = Ident, unescape(raw)
	case lex.AtKeywordToken:
		v.Kind, v.Text = AtKeyword, strings.ToLower(raw[1:])
	case lex.HashToken:
		v.Kind, v.Text = Hash, unescape(raw[1:])
	case lex.StringToken:
		v.Kind, v.Text = String, unescape(strings.TrimSuffix(raw[1:], raw[:1]))
	case lex.URLToken:
		inside := strings.TrimSuffix(raw[len("url("):], ")")
		v.Kind, v.Text, v.raw = Function, "url", "url("
		v.Args = Values{{Kind: String, Text: strings.Trim(inside, `"' `), raw: inside, Span: v.Span}}
	case lex.WhitespaceToken:
		v.Kind, v.raw = Space, " "
	case lex.NumberToken, lex.PercentageToken, lex.DimensionToken:
		digits := parse.Number([]byte(raw))
		v.Kind, v.Text = Number, strings.ToLower(raw[digits:])
		v.Number, _ = strconv.ParseFloat(raw[:digits], 64) // out of range gives an infinity
		v.Number = max(-largest, min(v.Number, largest))
	}
	return v
}

// largest bounds numbers, as CSS lets an implementation do, so that sums of them stay finite.
const largest = 1 << 31

// unescape decodes \26 and \: as CSS does.
func unescape(text string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		if out.WriteString(before); !found || after == "" {
			return out.String()
		}
		digits := min(6, len(after)-len(strings.TrimLeft(after, "0123456789abcdefABCDEF")))
		if code, err := strconv.ParseInt(after[:digits], 16, 32); err == nil {
			out.WriteRune(rune(code))
			text = strings.TrimPrefix(after[digits:], " ")
			continue
		}
		r, size := utf8.DecodeRuneInString(after)
		if text = after[size:]; r != '\n' {
			out.WriteRune(r)
		}
	}
}
