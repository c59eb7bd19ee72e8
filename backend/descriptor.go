package backend

import (
	"encoding/binary"
	"math"

	"github.com/morphc/morphc/nir"
)

// A descriptor is a tree of these, in read-only memory:
//
//	struct morph_datum {
//	    int64_t kind;      // 0 integer, 1 real, 2 text, 3 list, 4 record, 5 function
//	    int64_t count;     // the bytes of a text; the items of a list or record
//	    union { int64_t integer; double real; const char *text; const morph_datum *items; void *code; };
//	    const char *name;  // the artifact's at the root, the field's in a record, else null
//	};
//
// Texts and names end in a NUL, which count leaves out.
const (
	kindOffset  = 0
	countOffset = 8
	valueOffset = 16
	nameOffset  = 24
	datumSize   = 32
)

const (
	kindInt = iota
	kindFloat
	kindString
	kindList
	kindRecord
	kindFunc
)

// node is a datum with the place of its items.
type node struct {
	datum nir.Datum
	name  *string
	items int // the index of the first
}

// flatten lists a tree breadth first, which keeps the items of each node together.
func flatten(a *nir.Artifact) []node {
	nodes := []node{{datum: a.Value, name: &a.Name}}
	for i := 0; i < len(nodes); i++ {
		nodes[i].items = len(nodes)
		switch d := nodes[i].datum.(type) {
		case nir.List:
			for _, item := range d {
				nodes = append(nodes, node{datum: item})
			}
		case nir.Record:
			for _, field := range d {
				nodes = append(nodes, node{datum: field.Value, name: &field.Name})
			}
		}
	}
	return nodes
}

// describe adds the descriptor of a to m: one global with the nodes, then their texts.
func describe(m *nir.Module, a *nir.Artifact) *nir.Global {
	nodes := flatten(a)
	d := descriptor{m.NewGlobal("artifact."+a.Domain+"."+a.Name, 0, 8)}
	d.Init = make([]byte, len(nodes)*datumSize)
	for i, n := range nodes {
		d.fill(i*datumSize, n)
	}
	d.Size, d.ReadOnly = int64(len(d.Init)), true
	return d.Global
}

type descriptor struct{ *nir.Global }

func (d descriptor) fill(at int, n node) {
	kind, count := kindInt, 0
	switch datum := n.datum.(type) {
	case nir.Int:
		d.putNumber(at+valueOffset, uint64(datum))
	case nir.Float:
		kind = kindFloat
		d.putNumber(at+valueOffset, math.Float64bits(float64(datum)))
	case nir.String:
		kind, count = kindString, len(datum)
		d.putText(at+valueOffset, string(datum))
	case nir.List:
		kind, count = kindList, len(datum)
		d.putAddress(at+valueOffset, d.Global, n.items*datumSize)
	case nir.Record:
		kind, count = kindRecord, len(datum)
		d.putAddress(at+valueOffset, d.Global, n.items*datumSize)
	case *nir.Func:
		kind = kindFunc
		d.putAddress(at+valueOffset, datum, 0)
	}
	d.putNumber(at+kindOffset, uint64(kind))
	d.putNumber(at+countOffset, uint64(count))
	if n.name != nil {
		d.putText(at+nameOffset, *n.name)
	}
}

func (d descriptor) putNumber(at int, bits uint64) { binary.LittleEndian.PutUint64(d.Init[at:], bits) }

func (d descriptor) putAddress(at int, target nir.Symbol, addend int) {
	d.Relocs = append(d.Relocs, nir.Reloc{Offset: int64(at), Target: target, Addend: int64(addend)})
}

func (d descriptor) putText(at int, text string) {
	d.putAddress(at, d.Global, len(d.Init))
	d.Init = append(append(d.Init, text...), 0)
}
