package nir

import "sort"

// Global is a piece of memory that lives as long as the program.
// The collector treats a writable one as a root.
type Global struct {
	Size, Align int64
	Init        []byte  // the first bytes, little-endian; the rest are zero
	Relocs      []Reloc // addresses laid over Init, in order of offset
	ReadOnly    bool
	Linkage     Linkage

	id   int32
	name string
}

// Reloc puts the address of Target, plus Addend, at an 8-aligned Offset of a global.
type Reloc struct {
	Offset int64
	Target Symbol
	Addend int64
}

// NewGlobal adds a zeroed, writable, internal global. A name that is taken gets a suffix.
func (m *Module) NewGlobal(name string, size, align int64) *Global {
	g := &Global{name: m.freeName(name), id: m.newID(), Size: size, Align: align}
	m.symbols[g.name] = g
	m.globals = append(m.globals, g)
	return g
}

// Name returns the global's name, unique in its module.
func (g *Global) Name() string { return g.name }

// ID returns a small number, below [Module.NumSymbols].
func (g *Global) ID() int { return int(g.id) }

// Initial returns what size bytes at an offset hold when the program starts: a pattern
// of at most 8 bytes, or exactly one of the Relocs. They may be neither, or lie outside g.
func (g *Global) Initial(offset, size int64) (pattern uint64, address *Reloc, known bool) {
	if g.Linkage == Imported || offset < 0 || offset > g.Size-size {
		return 0, nil, false
	}
	i := sort.Search(len(g.Relocs), func(i int) bool { return g.Relocs[i].Offset+Ptr.Size() > offset })
	if i < len(g.Relocs) && g.Relocs[i].Offset < offset+size {
		return 0, &g.Relocs[i], g.Relocs[i].Offset == offset && size == Ptr.Size()
	}
	for at := offset; at < min(offset+size, int64(len(g.Init))); at++ {
		pattern |= uint64(g.Init[at]) << (8 * (at - offset))
	}
	return pattern, nil, true
}

func (*Global) isSymbol() {}
