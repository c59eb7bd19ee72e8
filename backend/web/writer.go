package web

import (
	"strings"

	"github.com/morphc/morphc/backend/web/internal/sourcemap"
	"github.com/morphc/morphc/lowering/view"
	"github.com/morphc/morphc/source"
)

// maxIndent keeps the output in proportion to the input, however deep that nests.
const maxIndent = 32

var spaces = strings.Repeat("  ", maxIndent)

// writer collects code, and where each piece of it comes from.
type writer struct {
	out       []byte
	marks     []sourcemap.Mark
	indent    int
	lineStart int
	// respell, if not nil, rewrites code for a compiler that would misread it. It keeps the meaning and the lines.
	respell func(code string) string
}

func (w *writer) put(pieces ...string) {
	for _, piece := range pieces {
		w.out = append(w.out, piece...)
	}
}

// line starts a new line with these pieces.
func (w *writer) line(pieces ...string) {
	w.put("\n")
	w.lineStart = len(w.out)
	w.put(spaces[:2*min(w.indent, maxIndent)])
	w.put(pieces...)
}

// open ends a line with text, and indents those that follow.
func (w *writer) open(text string) {
	w.put(text)
	w.indent++
}

// close undoes open, on a new line.
func (w *writer) close(text string) {
	w.indent--
	w.line(text)
}

func (w *writer) mark(pos source.Pos) {
	w.marks = append(w.marks, sourcemap.Mark{Offset: len(w.out), Pos: pos})
}

// copy writes the user's code as it is.
func (w *writer) copy(code string, pos source.Pos) {
	w.marks = append(w.marks, sourcemap.Mark{Offset: len(w.out), Pos: pos, Length: uint32(len(code))})
	w.put(code)
}

func (w *writer) spelled(code string) string {
	if w.respell == nil {
		return code
	}
	return w.respell(code)
}

func (w *writer) expr(e view.Expr) { w.copy(w.spelled(e.Code), e.Pos) }

// operand writes an expression that an operator will follow.
func (w *writer) operand(e view.Expr) {
	// Only an assignment, an arrow, a condition and ?? bind more loosely than what we put next.
	if !strings.ContainsAny(comparisons.Replace(e.Code), "=?") && !strings.Contains(e.Code, "<<") && !strings.Contains(e.Code, ">>") {
		w.expr(e)
		return
	}
	w.put("(")
	w.expr(e)
	w.put(")")
}

var comparisons = strings.NewReplacer("===", "", "!==", "", "==", "", "!=", "", "<=", "", ">=", "")

func (w *writer) list(exprs []view.Expr) {
	for i, e := range exprs {
		if i > 0 {
			w.put(", ")
		}
		w.expr(e)
	}
}

// bracketed writes a list as an array, or as a pattern that takes one apart.
func (w *writer) bracketed(exprs []view.Expr) {
	w.put("[")
	w.list(exprs)
	w.put("]")
}

// These escape text for JavaScript's two kinds of literal. What ends a line there is escaped too, for the source map's sake.
var (
	lineEscapes     = []string{`\`, `\\`, "\n", `\n`, "\r", `\r`, "\t", `\t`, "\x00", `\x00`, "\u2028", `\u2028`, "\u2029", `\u2029`}
	stringEscaper   = strings.NewReplacer(append([]string{`"`, `\"`}, lineEscapes...)...)
	templateEscaper = strings.NewReplacer(append([]string{"`", "\\`", "${", `\${`}, lineEscapes...)...)
)

// escaped is r.Replace, without its cost for the usual text that has nothing to replace.
func (w *writer) escaped(r *strings.Replacer, text string) string {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c == '\\' || c == '"' || c == '`' || c == '$' || c == "\u2028"[0] {
			text = r.Replace(text)
			if w.respell != nil {
				return hexEscapes.Replace(text)
			}
			break
		}
	}
	return text
}

func (w *writer) quote(text string) { w.put(`"`, w.escaped(stringEscaper, text), `"`) }

// inTemplate writes text inside a template literal.
func (w *writer) inTemplate(text string) {
	if strings.HasPrefix(text, "{") && w.out[len(w.out)-1] == '$' {
		w.put(`\`)
	}
	w.put(w.escaped(templateEscaper, text))
}

// key writes the name of a property in an object literal.
func (w *writer) key(name string) {
	switch {
	case name == "__proto__": // as a plain key it would set the prototype
		w.put(`["__proto__"]`)
	case isIdentifier(name):
		w.put(name)
	default:
		w.quote(name)
	}
	w.put(": ")
}
