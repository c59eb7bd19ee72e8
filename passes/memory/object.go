package memory

import (
	"slices"
	"sort"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
)

// object is a slot or allocation with all its uses, cut into cells that no access straddles.
type object struct {
	def       *nir.Instr
	size      int64
	pointers  []pointer // its address, and those derived from it
	accesses  []access
	nullTests []*nir.Instr
	cells     []cell // in order of offset
	hasBulk   bool   // whether a memcopy or memfill is among the accesses
	hasGuess  bool   // whether a cell is only ever copied, so that its type is a guess
}

type pointer struct {
	value  *nir.Value
	offset int64
}

type access struct {
	in           *nir.Instr
	offset, size int64
	typ          nir.Type // Void for a memcopy or memfill
	copiedOut    bool
}

type cell struct {
	offset int64
	typ    nir.Type
}

// maxBulkCells is the most loads and stores that one memcopy or memfill may become.
const maxBulkCells = 32

// dissect returns the object that def makes, or nil if it must stay in memory.
func dissect(def *nir.Instr) *object {
	// Most objects that stay are passed or stored whole, which shows before anything is allocated.
	for use := range def.Result().Uses() {
		if !isAddressUse(use) {
			return nil
		}
	}
	o := &object{def: def, pointers: []pointer{{def.Result(), 0}}}
	o.size, _ = analysis.ObjectSize(def.Result())
	for i := 0; i < len(o.pointers); i++ {
		for use := range o.pointers[i].value.Uses() {
			if !isAddressUse(use) || !o.addUse(use, o.pointers[i].offset) {
				return nil
			}
		}
	}
	if !o.cut() {
		return nil
	}
	return o
}

func isAddressUse(use *nir.Use) bool {
	switch in := use.User(); in.Op() {
	case nir.OpLoad, nir.OpStore:
		return use.Index() == 0
	case nir.OpPtrAdd:
		return in.Arg(1).IsConst()
	case nir.OpEq, nir.OpNe:
		return in.Arg(1 - use.Index()).IsConst()
	case nir.OpMemCopy:
		return in.Arg(2).IsConst()
	case nir.OpMemFill:
		return in.Arg(1).IsConst() && in.Arg(2).IsConst()
	}
	return false
}

// addUse records a use of the address at offset, and reports whether it stays within o.
func (o *object) addUse(use *nir.Use, offset int64) bool {
	in := use.User()
	a := access{in: in, offset: offset + in.Imm}
	switch in.Op() {
	case nir.OpPtrAdd:
		o.pointers = append(o.pointers, pointer{in.Result(), offset + in.Arg(1).Int()})
		return true
	case nir.OpEq, nir.OpNe:
		o.nullTests = append(o.nullTests, in)
		return offset >= 0 && offset <= o.size
	case nir.OpLoad:
		a.typ, a.size = in.Result().Type(), in.Result().Type().Size()
	case nir.OpStore:
		a.typ, a.size = in.Arg(1).Type(), in.Arg(1).Type().Size()
	default:
		a.size, a.copiedOut, o.hasBulk = in.Arg(2).Int(), use.Index() == 1, true
	}
	o.accesses = append(o.accesses, a)
	return a.offset >= 0 && a.size >= 0 && a.offset <= o.size-a.size
}

// cut finds the cells: the runs of bytes between the places where an access
// starts or ends. It fails if a load or store takes in more than one.
func (o *object) cut() bool {
	cuts := make([]int64, 0, 2*len(o.accesses))
	for _, a := range o.accesses {
		cuts = append(cuts, a.offset, a.offset+a.size)
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	runs := make([]struct {
		typ       nir.Type
		copiedOut bool
	}, len(cuts))
	for _, a := range o.accesses {
		first, _ := slices.BinarySearch(cuts, a.offset)
		end, _ := slices.BinarySearch(cuts, a.offset+a.size)
		if a.typ != nir.Void && end != first+1 || end-first > maxBulkCells || a.copiedOut && a.size > 8*maxBulkCells {
			return false
		}
		for i := first; i < end; i++ {
			runs[i].typ, runs[i].copiedOut = commonType(runs[i].typ, a.typ), runs[i].copiedOut || a.copiedOut
		}
	}
	for i, run := range runs {
		if run.typ != nir.Void {
			o.cells = append(o.cells, cell{cuts[i], run.typ})
		} else if run.copiedOut {
			o.guessCells(cuts[i], cuts[i+1])
		}
	}
	return true
}

// commonType returns the type of a cell that is accessed as both a and b, which are of one size or Void.
func commonType(a, b nir.Type) nir.Type {
	switch {
	case a == b || b == nir.Void:
		return a
	case a == nir.Void:
		return b
	case a.IsPointer() || b.IsPointer():
		return nir.Ptr // which the collector must go on seeing
	}
	return intOfSize(a.Size())
}

// guessCells covers bytes that only pass through o, with the widest aligned cells that fit.
func (o *object) guessCells(from, to int64) {
	o.hasGuess = true
	for from < to {
		size := nir.Ptr.Size()
		for from%size != 0 || from+size > to {
			size /= 2
		}
		typ := intOfSize(size)
		if size == nir.Ptr.Size() && !o.def.Is(nir.NoScan) {
			typ = nir.Ptr
		}
		o.cells = append(o.cells, cell{from, typ})
		from += size
	}
}

// cellAt returns the index of the first cell at or after offset.
func (o *object) cellAt(offset int64) int {
	return sort.Search(len(o.cells), func(i int) bool { return o.cells[i].offset >= offset })
}

// expandBulk turns the copies and fills of objects that can be taken apart into loads and stores.
// Objects that know their types go first, and so tell those that they are copied to and from.
func expandBulk(defs []*nir.Instr) (changed bool) {
	var guessing []*nir.Instr
	for _, def := range defs {
		if o := dissectIfCopied(def); o != nil && o.hasGuess {
			guessing = append(guessing, def)
		} else if o != nil {
			o.expand()
			changed = true
		}
	}
	for _, def := range guessing {
		if o := dissectIfCopied(def); o != nil {
			o.expand()
			changed = true
		}
	}
	return changed
}

func dissectIfCopied(def *nir.Instr) *object {
	for use := range def.Result().Uses() {
		if op := use.User().Op(); op == nir.OpMemCopy || op == nir.OpMemFill || op == nir.OpPtrAdd {
			if o := dissect(def); o != nil && o.hasBulk {
				return o
			}
			break
		}
	}
	return nil
}

// expand takes the copies out of o first. A copy within o is listed both ways,
// and only its source is sure to have a cell for every byte.
func (o *object) expand() {
	for _, copiedOut := range [...]bool{true, false} {
		for _, a := range o.accesses {
			if a.typ == nir.Void && a.copiedOut == copiedOut && a.in.Block() != nil {
				expandAccess(a, o.cells[o.cellAt(a.offset):o.cellAt(a.offset+a.size)])
			}
		}
	}
}

func expandAccess(a access, cells []cell) {
	b, values := nir.Before(a.in), make([]*nir.Value, len(cells))
	for i, cell := range cells { // all before the first store, as the ranges may overlap
		values[i] = bulkValue(b, a.in, cell.offset-a.offset, cell.typ)
	}
	for i, cell := range cells {
		b.Store(nir.Mem{Base: a.in.Arg(0), Offset: cell.offset - a.offset}, values[i])
	}
	a.in.Remove()
}

// bulkValue returns what a memcopy or memfill puts in a cell, at a distance from its start.
func bulkValue(b *nir.Builder, in *nir.Instr, distance int64, typ nir.Type) *nir.Value {
	if in.Op() == nir.OpMemFill {
		bits := repeatByte(in.Arg(1).Bits())
		if v := constant(b.Func, typ, bits); v != nil {
			return v
		}
		return b.Const(intOfSize(typ.Size()), bits)
	}
	if typ == nir.Bool {
		typ = nir.I8 // the byte need not be a bool this time
	}
	return b.Load(typ, nir.Mem{Base: in.Arg(1), Offset: distance})
}
