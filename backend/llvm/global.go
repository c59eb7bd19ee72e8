package llvm

import (
	"fmt"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/backend/internal/list"
	"github.com/morphc/morphc/nir"
)

// field is one member of the packed struct that a global is printed as.
type field struct{ typ, value string }

func (p *printer) global(g *nir.Global) {
	kind := "global"
	if g.ReadOnly {
		kind = "constant"
	}
	switch g.Linkage {
	case nir.Imported:
		p.printf("%s = external %s [%d x i8], align %d\n", p.symbol(g), kind, g.Size, g.Align)
		return
	case nir.Internal:
		kind = "internal " + kind
	}
	fields := p.fields(g)
	whole := fields[0]
	if len(fields) > 1 {
		whole.typ = "<{ " + list.Of(fields, func(f field) string { return f.typ }) + " }>"
		whole.value = "<{ " + list.Of(fields, func(f field) string { return f.typ + " " + f.value }) + " }>"
	}
	p.printf("%s = %s %s %s, align %d\n", p.symbol(g), kind, whole.typ, whole.value, g.Align)
}

func (p *printer) fields(g *nir.Global) []field {
	var fields []field
	for _, piece := range backend.Pieces(g) {
		if piece.Reloc != nil {
			fields = append(fields, field{"ptr", p.relocation(piece.Reloc)})
			continue
		}
		// A few zeros read better as part of the data than as a field of their own.
		data, zeros := string(piece.Data), piece.Size-int64(len(piece.Data))
		if data != "" && zeros < 16 {
			data, zeros = data+string(make([]byte, zeros)), 0
		}
		if data != "" {
			fields = append(fields, field{fmt.Sprintf("[%d x i8]", len(data)), "c" + quote(data)})
		}
		if zeros > 0 {
			fields = append(fields, field{fmt.Sprintf("[%d x i8]", zeros), "zeroinitializer"})
		}
	}
	return fields
}

func (p *printer) relocation(r *nir.Reloc) string {
	if r.Addend == 0 {
		return p.symbol(r.Target)
	}
	return fmt.Sprintf("getelementptr (i8, ptr %s, i64 %d)", p.symbol(r.Target), r.Addend)
}
