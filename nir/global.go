package nir

// Global is a piece of memory that lives as long as the program.
// The collector treats a writable one as a root.
type Global struct {
	Size, Align int64
	Init        []byte  // the first bytes, little-endian; the rest are zero
	Relocs      []Reloc // addresses laid over Init, in order of offset
	ReadOnly    bool
	Linkage     Linkage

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
	g := &Global{name: m.freeName(name), Size: size, Align: align}
	m.symbols[g.name] = g
	m.globals = append(m.globals, g)
	return g
}

// Name returns the global's name, unique in its module.
func (g *Global) Name() string { return g.name }

func (*Global) isSymbol() {}
