// Package source holds the text a compiler reads and the diagnostics it reports
// about that text.
//
// Every stage refers to text by [Pos], a four-byte offset into a [FileSet].
// Lines and columns are worked out only when something is printed.
package source

import (
	"bytes"
	"fmt"
	"slices"
	"sync"
	"unicode/utf8"
)

// Pos is a byte offset into a [FileSet]. The zero Pos means no position.
type Pos uint32

// NoPos is the position of something that does not come from source text.
const NoPos Pos = 0

// IsValid reports whether p refers to source text.
func (p Pos) IsValid() bool { return p != NoPos }

// Span is the text from Start up to but excluding End.
type Span struct{ Start, End Pos }

// Position is a [Pos] as people read it. Lines and columns count from 1, and a
// column counts characters, so a tab or a multi-byte letter is one column.
type Position struct {
	File         string
	Line, Column int
}

// IsValid reports whether p refers to source text.
func (p Position) IsValid() bool { return p.Line > 0 }

// String returns FILE:LINE:COLUMN, or "-" for no position.
func (p Position) String() string {
	if !p.IsValid() {
		return "-"
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// markStride is the distance in bytes between two recorded character counts.
// It bounds the cost of finding a column, however long the line is.
const markStride = 256

// File is one source text in a [FileSet]. It is safe for concurrent use.
type File struct {
	name string
	text []byte
	base Pos

	indexOnce sync.Once
	lines     []uint32 // offset of the start of each line
	marks     []uint32 // marks[i] is the number of characters before offset i*markStride
}

// Name returns the name the file was added under.
func (f *File) Name() string { return f.name }

// Text returns the file's bytes without any byte order mark. Do not change them.
func (f *File) Text() []byte { return f.text }

// Pos returns the position of a byte offset into Text. The offset may equal the
// length of the text, which is the position of the end of the file.
func (f *File) Pos(offset int) Pos { return f.base + Pos(offset) }

// Offset is the inverse of [File.Pos].
func (f *File) Offset(p Pos) int { return int(p - f.base) }

// Contains reports whether p lies in the file or at its end.
func (f *File) Contains(p Pos) bool { return p >= f.base && f.Offset(p) <= len(f.text) }

// LineCount returns the number of lines. Text after the last line break counts
// as a line even if it is empty.
func (f *File) LineCount() int {
	f.indexOnce.Do(f.index)
	return len(f.lines)
}

// LineStart returns the position of the first byte of a line, which must be from
// 1 to LineCount.
func (f *File) LineStart(line int) Pos {
	f.indexOnce.Do(f.index)
	return f.Pos(int(f.lines[line-1]))
}

// Line returns the text of a line, which must be from 1 to LineCount, without
// its LF or CRLF.
func (f *File) Line(line int) []byte {
	f.indexOnce.Do(f.index)
	text := f.text[f.lines[line-1]:]
	if line < len(f.lines) {
		text = f.text[f.lines[line-1] : f.lines[line]-1]
	}
	return bytes.TrimSuffix(text, []byte("\r"))
}

// Position returns the line and column of p, which must be in the file.
func (f *File) Position(p Pos) Position {
	f.indexOnce.Do(f.index)
	offset := f.Offset(p)
	line, _ := slices.BinarySearch(f.lines, uint32(offset)+1)
	start := int(f.lines[line-1])
	if offset-start <= markStride {
		return Position{f.name, line, countChars(f.text[start:offset]) + 1}
	}
	return Position{f.name, line, f.charsBefore(offset) - f.charsBefore(start) + 1}
}

func (f *File) charsBefore(offset int) int {
	mark := offset / markStride
	return int(f.marks[mark]) + countChars(f.text[mark*markStride:offset])
}

func (f *File) index() {
	f.lines = make([]uint32, 1, bytes.Count(f.text, []byte("\n"))+1)
	f.marks = make([]uint32, 1, len(f.text)/markStride+1)
	chars := uint32(0)
	for i, b := range f.text {
		if b == '\n' {
			f.lines = append(f.lines, uint32(i+1))
		}
		if utf8.RuneStart(b) {
			chars++
		}
		if (i+1)%markStride == 0 {
			f.marks = append(f.marks, chars)
		}
	}
}

// countChars counts the bytes that start a character, so unlike utf8.RuneCount
// it adds up over pieces that are cut in the middle of one.
func countChars(text []byte) int {
	n := 0
	for _, b := range text {
		if utf8.RuneStart(b) {
			n++
		}
	}
	return n
}
