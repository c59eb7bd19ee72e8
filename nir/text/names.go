package text

import (
	"slices"
	"strconv"

	"github.com/morphc/morphc/internal/reuse"
	"github.com/morphc/morphc/nir"
)

// Names holds the printed names of a function's values and blocks. They depend
// on the layout alone, and are good until the function changes.
type Names struct {
	fn     *nir.Func
	values []named[*nir.Value] // by id
	blocks []named[*nir.Block]

	valueTexts, blockTexts []*string // in the order of the text
}

type named[T comparable] struct {
	owner T
	text  string
	order int // the place of its definition in the text
}

// lost stands for a value or block that is not in the function, in a dump of broken code.
const lost = "<lost>"

// NewNames names everything in f.
func NewNames(f *nir.Func) *Names {
	n := new(Names)
	n.reset(f)
	return n
}

// reset names everything in f, in the memory that n has.
func (n *Names) reset(f *nir.Func) {
	n.fn, n.values, n.blocks = f, reuse.Zeroed(n.values, f.NumValues()), reuse.Zeroed(n.blocks, f.NumBlocks())
	values, blocks := slices.Grow(n.valueTexts[:0], f.NumValues()), slices.Grow(n.blockTexts[:0], f.CountBlocks())
	define := func(list []*nir.Value) {
		for _, v := range list {
			n.values[v.ID()] = named[*nir.Value]{v, v.Name, len(values)}
			values = append(values, &n.values[v.ID()].text)
		}
	}
	for b := range f.Blocks() {
		n.blocks[b.ID()] = named[*nir.Block]{owner: b, text: b.Name}
		if b.Name == "" {
			n.blocks[b.ID()].text = "block"
		}
		blocks = append(blocks, &n.blocks[b.ID()].text)
		define(b.Params())
		for in := range b.Instrs() {
			define(in.Results())
		}
	}
	makeUnique(values, "%")
	makeUnique(blocks, "")
	n.valueTexts, n.blockTexts = values, blocks
}

// makeUnique replaces each name by its printed form. The first holder of a
// name keeps it, later ones get a suffix, and empty names get numbers.
func makeUnique(names []*string, sigil string) {
	suffixes := map[string]int{} // for each name in use, the last suffix tried
	for _, name := range names {
		if *name != "" {
			suffixes[*name] = -1
		}
	}
	unnamed := 0
	for _, name := range names {
		if *name == "" {
			*name = sigil + strconv.Itoa(unnamed)
			unnamed++
			continue
		}
		unique, suffix := *name, suffixes[*name]+1
		for ; suffix > 0; suffix++ {
			unique = *name + "." + strconv.Itoa(suffix)
			if _, taken := suffixes[unique]; !taken {
				break
			}
		}
		suffixes[*name] = suffix
		*name = sigil + quoteName(unique)
	}
}

// quoteName leaves a name bare if it reads as one word.
func quoteName(name string) string {
	if name == "" || isDigit(name[0]) || wordEnd(name, 0) < len(name) {
		return strconv.Quote(name)
	}
	return name
}

func symbolName(s nir.Symbol) string {
	if s == nil || s == (*nir.Func)(nil) {
		return "@" + lost
	}
	return "@" + quoteName(s.Name())
}

// Value returns v as an operand: "%sum", "@table", or a literal without its type.
func (n *Names) Value(v *nir.Value) string {
	switch {
	case v == nil:
		return "%" + lost
	case v.IsConst():
		return formatLiteral(v.Type(), v.Bits())
	case v.Symbol() != nil:
		return symbolName(v.Symbol())
	case !n.knows(v):
		return "%" + lost
	}
	return n.values[v.ID()].text
}

func (n *Names) knows(v *nir.Value) bool {
	return v != nil && uint(v.ID()) < uint(len(n.values)) && n.values[v.ID()].owner == v
}

// Block returns the label of b.
func (n *Names) Block(b *nir.Block) string {
	if b.ID() >= len(n.blocks) || n.blocks[b.ID()].owner != b {
		return lost
	}
	return n.blocks[b.ID()].text
}

// Signature returns the line that starts the function, without its brace.
func (n *Names) Signature() string {
	p := printer{module: n.fn.Module(), names: n}
	p.signature(n.fn)
	return string(p.out)
}

// Header returns the line that starts b, such as "loop(%i: i32):".
func (n *Names) Header(b *nir.Block) string {
	p := printer{module: n.fn.Module(), names: n}
	p.header(b)
	return string(p.out)
}

// Instr returns the text of in, without its position.
func (n *Names) Instr(in *nir.Instr) string {
	p := printer{module: n.fn.Module(), names: n}
	p.instr(in)
	return string(p.out)
}
