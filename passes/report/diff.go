package report

import (
	"fmt"
	"hash/maphash"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/text"
)

// line is one line of NIR. Lines are compared by what they stand for, not by
// their text, in which the numbers of unnamed values shift with every edit.
type line struct {
	Text string
	Pos  nir.Pos
	Mark mark

	subject any    // the *nir.Func, *nir.Block, *nir.Instr or *nir.Global
	state   uint64 // a hash of all that Text shows
}

// mark is the CSS class of a line.
type mark string

const (
	same    mark = ""
	added   mark = "added"
	removed mark = "removed"
	folded  mark = "folded"
)

func linesOfFunc(f *nir.Func, seed maphash.Seed) []line {
	names := text.NewNames(f)
	lines := []line{{Text: names.Signature(), Pos: f.Pos, subject: f, state: maphash.String(seed, names.Signature())}}
	for b := range f.Blocks() {
		var h maphash.Hash
		h.SetSeed(seed)
		for _, p := range b.Params() {
			maphash.WriteComparable(&h, p)
		}
		lines = append(lines, line{Text: names.Header(b), subject: b, state: h.Sum64()})
		for in := range b.Instrs() {
			lines = append(lines, line{Text: "  " + names.Instr(in), Pos: in.Pos, subject: in, state: hashInstr(in, seed)})
		}
	}
	return lines
}

func hashInstr(in *nir.Instr, seed maphash.Seed) uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	maphash.WriteComparable(&h, [...]any{in.Block(), in.Op(), in.Imm, in.Class, in.Flags, in.Callee(), in.Operation(), len(in.Targets())})
	for use := range in.Operands() {
		maphash.WriteComparable(&h, use.Value())
	}
	for _, e := range in.Edges() {
		maphash.WriteComparable(&h, e.To())
	}
	return h.Sum64()
}

func linesOfGlobals(m *nir.Module, seed maphash.Seed) (lines []line) {
	for _, g := range m.Globals() {
		declaration := text.GlobalString(g)
		lines = append(lines, line{Text: declaration, subject: g, state: maphash.String(seed, declaration)})
	}
	return lines
}

// diff returns after with its new lines marked, and with the lines that only
// before has, each where it stood. It returns nil if they are the same.
func diff(before, after []line) (merged []line) {
	now := make(map[any]uint64, len(after))
	for _, l := range after {
		now[l.subject] = l.state
	}
	// Lost lines wait after the last line that stayed; nil stands for the start.
	stayed, lost := map[any]bool{}, map[any][]line{}
	var anchor any
	for _, l := range before {
		if state, ok := now[l.subject]; ok && state == l.state {
			stayed[l.subject], anchor = true, l.subject
		} else {
			l.Mark = removed
			lost[anchor] = append(lost[anchor], l)
		}
	}
	if len(lost) == 0 && len(before) == len(after) {
		return nil
	}
	merged = lost[nil]
	for _, l := range after {
		if !stayed[l.subject] {
			l.Mark = added
		}
		merged = append(append(merged, l), lost[l.subject]...)
	}
	return merged
}

// maxUnchanged is the longest run of unchanged lines that is shown whole.
const maxUnchanged = 200

// fold leaves out the middle of each long run of unchanged lines.
func fold(lines []line) (shown []line) {
	for len(lines) > 0 {
		n := 0
		for n < len(lines) && lines[n].Mark == same {
			n++
		}
		if keep := maxUnchanged / 4; n > maxUnchanged {
			shown = append(append(shown, lines[:keep]...), line{Text: fmt.Sprintf("  … %d unchanged lines", n-2*keep), Mark: folded})
			lines, n = lines[n-keep:], keep
		}
		n = min(n+1, len(lines))
		shown, lines = append(shown, lines[:n]...), lines[n:]
	}
	return shown
}
