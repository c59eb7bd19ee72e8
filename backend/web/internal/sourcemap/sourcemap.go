// Package sourcemap writes source maps of version 3 for code that comes from one file.
package sourcemap

import (
	"bytes"
	"encoding/json"
	"slices"
	"unicode/utf8"

	"github.com/morphc/morphc/source"
)

// Mark says where the code at an offset comes from.
type Mark struct {
	Offset int
	Pos    source.Pos // NoPos for code that has no source
	// Length is that of code which was copied from there. Each line in it maps to its own line.
	Length uint32
}

// Encode returns the map of code, which is in the file called name. The marks are in order of offset.
func Encode(code []byte, marks []Mark, name string, from *source.File, fromURL string) ([]byte, error) {
	e := encoder{code: code}
	columns := newColumns(from)
	for i, mark := range marks {
		if i+1 < len(marks) && marks[i+1].Offset == mark.Offset {
			continue // the innermost construct wins
		}
		if !mark.Pos.IsValid() {
			e.segment(mark.Offset)
			continue
		}
		line, column := columns.locate(mark.Pos)
		e.mapped(mark.Offset, line, column)
		for at, end := mark.Offset, mark.Offset+int(mark.Length); ; {
			next := bytes.IndexByte(code[at:end], '\n')
			if next < 0 {
				break
			}
			at, line = at+next+1, line+1
			e.mapped(at, line, 0)
		}
	}
	return json.Marshal(struct {
		Version        int      `json:"version"`
		File           string   `json:"file"`
		Sources        []string `json:"sources"`
		SourcesContent []string `json:"sourcesContent"`
		Names          []string `json:"names"`
		Mappings       string   `json:"mappings"`
	}{3, name, []string{fromURL}, []string{string(from.Text())}, []string{}, string(e.out)})
}

// encoder writes segments, each of whose fields is relative to the one before.
type encoder struct {
	code, out          []byte
	at                 int // how much of the code has been passed
	line, sourceColumn int
}

// segment starts one at an offset in the code.
func (e *encoder) segment(offset int) {
	passed := e.code[e.at:offset]
	if last := bytes.LastIndexByte(passed, '\n'); last >= 0 {
		for range bytes.Count(passed, []byte{'\n'}) {
			e.out = append(e.out, ';')
		}
		passed = passed[last+1:]
	} else if len(e.out) > 0 {
		e.out = append(e.out, ',')
	}
	e.at = offset
	e.number(utf16Length(passed))
}

func (e *encoder) mapped(offset, line, column int) {
	e.segment(offset)
	e.number(0)
	e.number(line - e.line)
	e.number(column - e.sourceColumn)
	e.line, e.sourceColumn = line, column
}

// number writes a base 64 VLQ: the sign in the lowest bit, then five bits to a digit.
func (e *encoder) number(n int) {
	const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	bits := n << 1
	if n < 0 {
		bits = -n<<1 | 1
	}
	for ; bits >= 32; bits >>= 5 {
		e.out = append(e.out, digits[bits&31|32])
	}
	e.out = append(e.out, digits[bits])
}

// startsPair reports whether b begins a character that takes two UTF-16 units.
func startsPair(b byte) bool { return b >= 0xF0 }

func utf16Length(text []byte) (n int) {
	for _, b := range text {
		if startsPair(b) {
			n += 2
		} else if utf8.RuneStart(b) {
			n++
		}
	}
	return n
}

// columns finds columns in UTF-16 units, at a cost that does not depend on the length of the line.
type columns struct {
	file  *source.File
	pairs []source.Pos // of the characters that take two units
}

func newColumns(file *source.File) columns {
	c := columns{file: file}
	for i, b := range file.Text() {
		if startsPair(b) {
			c.pairs = append(c.pairs, file.Pos(i))
		}
	}
	return c
}

// locate returns a line and a column that count from 0.
func (c columns) locate(pos source.Pos) (line, column int) {
	at := c.file.Position(pos)
	beforeLine, _ := slices.BinarySearch(c.pairs, c.file.LineStart(at.Line))
	before, _ := slices.BinarySearch(c.pairs, pos)
	return at.Line - 1, at.Column - 1 + before - beforeLine
}
