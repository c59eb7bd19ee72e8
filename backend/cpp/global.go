package cpp

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/backend/internal/list"
	"github.com/morphc/morphc/nir"
)

// bytesPerLine is how much of a long string goes on one line.
const bytesPerLine = 72

// globals declares the globals that others refer to, which may form cycles, and then defines them all.
func (p *printer) globals() {
	referred := map[nir.Symbol]bool{}
	for _, g := range p.Module.Globals() {
		for _, reloc := range g.Relocs {
			referred[reloc.Target] = true
		}
	}
	var declarations, definitions strings.Builder
	for _, g := range p.Module.Globals() {
		declarator, value := p.layout(g)
		align := fmt.Sprintf("alignas(%d)", max(g.Align, 1))
		if p.IsShared(g) {
			fmt.Fprintf(&declarations, "namespace linked { %s extern %s NIR_SYMBOL(%s); }\n", align, declarator, quote(g.Name()))
		} else if referred[g] {
			fmt.Fprintf(&declarations, "namespace { %s extern %s; }\n", align, declarator)
		}
		switch g.Linkage {
		case nir.Exported:
			fmt.Fprintf(&definitions, "namespace linked { %s %s = %s; }\n", align, declarator, value)
		case nir.Internal:
			fmt.Fprintf(&definitions, "namespace { [[maybe_unused]] %s %s = %s; }\n", align, declarator, value)
		}
	}
	if definitions.Len()+declarations.Len() > 0 {
		p.printf("\n%s%s", declarations.String(), definitions.String())
	}
}

// layout returns g's type with its name, and its first value.
func (p *printer) layout(g *nir.Global) (declarator, value string) {
	name, pieces := p.names.symbols[g].own, backend.Pieces(g)
	switch first := pieces[0]; {
	case g.Linkage == nir.Imported:
		declarator = "u8 " + name + "[]"
	case len(g.Relocs) == 0:
		// A string literal brings a NUL of its own, which needs room.
		declarator, value = fmt.Sprintf("u8 %s[%d]", name, max(first.Size, int64(len(first.Data))+1)), stringLiteral(first.Data)
	default:
		declarator, value = p.structure(name, pieces)+" "+name, "{"+list.Of(pieces, p.member)+"}"
	}
	if g.ReadOnly {
		declarator = "const " + declarator
	}
	return declarator, value
}

// structure declares the type of a global that holds addresses. They are 8-aligned, so it has no padding.
func (p *printer) structure(name string, pieces []backend.Piece) string {
	name += "_layout_"
	fmt.Fprintf(&p.types, "struct %s {", name)
	var offset int64
	for _, piece := range pieces {
		if piece.Reloc != nil {
			fmt.Fprintf(&p.types, " ptr at%d;", offset)
		} else {
			fmt.Fprintf(&p.types, " u8 at%d[%d];", offset, piece.Size)
		}
		offset += piece.Size
	}
	p.types.WriteString(" };\n")
	return name
}

func (p *printer) member(piece backend.Piece) string {
	switch r := piece.Reloc; {
	case r == nil:
		return "{" + list.Of(piece.Data, func(b byte) string { return strconv.Itoa(int(b)) }) + "}"
	case r.Addend == 0:
		return p.address(r.Target)
	default:
		return fmt.Sprintf("(u8*)%s + %d", p.address(r.Target), r.Addend)
	}
}

func stringLiteral(data []byte) string {
	if len(data) == 0 {
		return "{}"
	}
	var lines []string
	for line := range slices.Chunk(data, bytesPerLine) {
		lines = append(lines, quote(string(line)))
	}
	return strings.Join(lines, "\n    ")
}
