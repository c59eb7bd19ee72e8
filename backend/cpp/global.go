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

// globals prints first the declarations that data needs, as globals may refer to each other in a cycle.
// What the linker sees is in a namespace, where it cannot clash with a built-in function.
func (p *printer) globals() {
	var shared, early, internal, exported []string
	defined, needed := map[nir.Symbol]bool{}, map[nir.Symbol]bool{}
	for _, g := range p.Module.Globals() {
		defined[g] = true
		for _, reloc := range g.Relocs {
			needed[reloc.Target] = needed[reloc.Target] || !defined[reloc.Target]
		}
		declarator, value := p.layout(g)
		var align string
		if g.Align > 1 {
			align = fmt.Sprintf("alignas(%d) ", g.Align)
		}
		if p.IsShared(g) {
			shared = append(shared, fmt.Sprintf("%sextern %s NIR_SYMBOL(%s);", align, declarator, quote(g.Name())))
		} else if needed[g] {
			early = append(early, align+"extern "+declarator+";")
		}
		switch definition := align + declarator + " = " + value + ";"; g.Linkage {
		case nir.Exported:
			exported = append(exported, definition)
		case nir.Internal:
			internal = append(internal, "[[maybe_unused]] "+definition)
		}
	}
	p.inNamespace("namespace linked", shared)
	p.inNamespace("namespace", append(early, internal...))
	p.inNamespace("namespace linked", exported)
}

func (p *printer) inNamespace(head string, lines []string) {
	if len(lines) > 0 {
		p.printf("\n%s {\n%s\n}\n", head, strings.Join(lines, "\n"))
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
