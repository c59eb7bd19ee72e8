package backend

import (
	"bytes"

	"github.com/morphc/morphc/nir"
)

// Piece is a stretch of a global: an address, or bytes.
type Piece struct {
	Reloc *nir.Reloc // nil for bytes
	Size  int64
	Data  []byte // the first bytes, ending in one that is not zero; the rest are zero
}

// Pieces cuts g at its addresses. An empty global gets one byte, so that its own address is distinct.
func Pieces(g *nir.Global) []Piece {
	var pieces []Piece
	var at int64
	fillTo := func(end int64) {
		if known := int64(len(g.Init)); end > at {
			data := g.Init[min(at, known):min(end, known)]
			pieces = append(pieces, Piece{Size: end - at, Data: bytes.TrimRight(data, "\x00")})
		}
	}
	for i, reloc := range g.Relocs {
		fillTo(reloc.Offset)
		pieces = append(pieces, Piece{Reloc: &g.Relocs[i], Size: nir.Ptr.Size()})
		at = reloc.Offset + nir.Ptr.Size()
	}
	fillTo(max(g.Size, 1))
	return pieces
}
