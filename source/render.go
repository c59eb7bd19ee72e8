package source

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Format is a way to print diagnostics.
type Format uint8

// The formats of [Diagnostics.Render].
const (
	Plain Format = iota // FILE:LINE:COL: error[code]: message, the source line, a caret and the hint
	Color               // Plain with terminal colours
	JSON                // one JSON object a line
)

// Render writes every diagnostic to w, in list order.
func (d *Diagnostics) Render(w io.Writer, format Format) error {
	if d.Len() == 0 {
		return nil
	}
	out := bufio.NewWriter(w)
	for _, x := range d.List {
		switch format {
		case JSON:
			if err := d.writeJSON(out, x); err != nil {
				return err
			}
		case Color:
			d.writeText(out, x, colors(x.Severity))
		default:
			d.writeText(out, x, palette{})
		}
	}
	return out.Flush()
}

// palette holds terminal escape sequences. The zero palette prints plain text.
type palette struct{ strong, severity, margin, reset string }

func colors(s Severity) palette {
	severity := [...]string{Error: "\x1b[1;31m", Warning: "\x1b[1;33m", Note: "\x1b[1;36m"}[s]
	return palette{strong: "\x1b[1m", severity: severity, margin: "\x1b[34m", reset: "\x1b[0m"}
}

func (d *Diagnostics) headline(x Diagnostic, p palette) string {
	label := x.Severity.String()
	if x.Code != "" {
		label += "[" + x.Code + "]"
	}
	line := p.severity + label + ":" + p.reset + " " + p.strong + printable(x.Message) + p.reset
	if at := d.Files.Position(x.Span.Start); at.IsValid() {
		return p.strong + printable(at.String()) + ":" + p.reset + " " + line
	}
	return line
}

func (d *Diagnostics) writeText(w *bufio.Writer, x Diagnostic, p palette) {
	fmt.Fprintln(w, d.headline(x, p))
	margin := "    "
	if f := d.Files.File(x.Span.Start); f != nil {
		line := f.Position(x.Span.Start).Line
		number := fmt.Sprintf("%4s", strconv.Itoa(line))
		margin = strings.Repeat(" ", len(number))
		start := int(x.Span.Start - f.LineStart(line))
		length := max(int(x.Span.End)-int(x.Span.Start), 0)
		text, indent, carets := excerpt(f.Line(line), start, start+length)
		fmt.Fprintf(w, "%s%s |%s %s\n", p.margin, number, p.reset, text)
		fmt.Fprintf(w, "%s%s |%s %s%s%s%s\n", p.margin, margin, p.reset, indent, p.severity, carets, p.reset)
	}
	if x.Hint != "" {
		fmt.Fprintf(w, "%s%s =%s %shint:%s %s\n", p.margin, margin, p.reset, p.strong, p.reset, printable(x.Hint))
	}
}

// A line longer than wholeLine bytes is clipped to clipRadius bytes on each
// side of the caret.
const (
	wholeLine  = 160
	clipRadius = 60
)

// excerpt returns the part of a line to show, and the indent and carets that
// underline its bytes from start to end.
func excerpt(line []byte, start, end int) (text, indent, carets string) {
	start = min(start, len(line))
	from, to := 0, len(line)
	if len(line) > wholeLine {
		from, to = charStart(line, max(start-clipRadius, 0)), charStart(line, min(start+clipRadius, len(line)))
		to = max(to, start)
	}
	end = min(end, to)
	before, marked, after := printable(string(line[from:start])), printable(string(line[start:end])), printable(string(line[end:to]))
	if from > 0 {
		before = "..." + before
	}
	if to < len(line) {
		after += "..."
	}
	return before + marked + after, strings.Repeat(" ", width(before)), strings.Repeat("^", max(width(marked), 1))
}

// charStart moves an offset back to the start of its character.
func charStart(line []byte, offset int) int {
	for range utf8.UTFMax - 1 {
		if offset > 0 && offset < len(line) && !utf8.RuneStart(line[offset]) {
			offset--
		}
	}
	return offset
}

// printable keeps source text from acting on the terminal: tabs become spaces,
// and control characters and invalid bytes become the replacement character.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' || unicode.Is(unicode.Bidi_Control, r) {
			return utf8.RuneError
		}
		return r
	}, strings.ReplaceAll(text, "\t", "    "))
}

// width estimates how many terminal cells text fills.
func width(text string) int {
	cells := 0
	for _, r := range text {
		switch {
		case r < utf8.RuneSelf:
			cells++
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul), r >= 0x1F300 && r <= 0x1FAFF:
			cells += 2
		default:
			cells++
		}
	}
	return cells
}

func (d *Diagnostics) writeJSON(w io.Writer, x Diagnostic) error {
	start, end := d.Files.Position(x.Span.Start), d.Files.Position(max(x.Span.Start, x.Span.End))
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(struct {
		File      string `json:"file,omitempty"`
		Line      int    `json:"line,omitempty"`
		Column    int    `json:"column,omitempty"`
		EndLine   int    `json:"end_line,omitempty"`
		EndColumn int    `json:"end_column,omitempty"`
		Severity  string `json:"severity"`
		Code      string `json:"code,omitempty"`
		Message   string `json:"message"`
		Hint      string `json:"hint,omitempty"`
	}{start.File, start.Line, start.Column, end.Line, end.Column, x.Severity.String(), x.Code, x.Message, x.Hint})
}
