package tsx

import (
	"bytes"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/grafana/sobek/ast"
	"github.com/grafana/sobek/file"

	"github.com/morphc/morphc/source"
)

// This file finds the way from the code that esbuild has written back to the user's text.

// lineStarts splits text as JavaScript and source maps do.
func lineStarts(text []byte) []int {
	starts := []int{0}
	for i, c := range string(text) {
		if c == '\n' || c == '\u2028' || c == '\u2029' || c == '\r' && !bytes.HasPrefix(text[i+1:], []byte("\n")) {
			starts = append(starts, i+utf8.RuneLen(c))
		}
	}
	return starts
}

func (e *erased) lookup(idx file.Idx) (name string, line, column int, ok bool) {
	if e.mapping == nil {
		return "", 0, 0, false
	}
	offset := max(int(idx)-1, 0)
	line = sort.SearchInts(e.lines, offset+1)
	_, name, line, column, ok = e.mapping.Source(line, offset-e.lines[line-1])
	return name, line, column, ok && line <= len(e.original)
}

// pos returns the place in the file that a place in the code came from.
func (e *erased) pos(idx file.Idx) source.Pos {
	_, line, column, ok := e.lookup(idx)
	if !ok {
		return e.file.Pos(len(bytes.TrimRight(e.file.Text(), " \t\r\n"))) // it is past the last mapping
	}
	if offsets := e.columns(line); offsets != nil {
		column = offsets[min(column, len(offsets)-1)]
	}
	return e.file.Pos(min(e.original[line-1]+column, len(e.file.Text())))
}

func (e *erased) columns(line int) []int {
	offsets, known := e.wide[line]
	if known {
		return offsets
	}
	text := e.file.Text()
	if line < len(e.original) {
		text = text[:e.original[line]]
	}
	if text = text[e.original[line-1]:]; utf8.RuneCount(text) != len(text) {
		for i, c := range string(text) {
			for range utf16.RuneLen(c) {
				offsets = append(offsets, i)
			}
		}
	}
	e.wide[line] = offsets
	return offsets
}

// spelling returns the name that the user wrote. esbuild numbers one that hides another.
func (e *erased) spelling(id *ast.Identifier) string {
	name := id.Name.String()
	if original, _, _, _ := e.lookup(id.Idx); original != "" && strings.Contains(name, original) {
		return original
	}
	return name
}

func spanAt(p source.Pos) source.Span { return source.Span{Start: p, End: p} }
