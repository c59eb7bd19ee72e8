package backend

import "github.com/morphc/morphc/nir"

// The symbols by which printed code and the runtime know each other.
const (
	EntrySymbol   = "morph_main"     // i32 (), defined by the host
	TrapSymbol    = "morph_trap"     // void (i32 kind, ptr file, i32 line)
	ThrowSymbol   = "morph_throw"    // void ()
	SetSiteSymbol = "morph_set_site" // void (i64)
	AttachSymbol  = "morph_attach"   // void (), called first by a function that C calls
)

// maxRecord is the size in bytes of the largest object that the runtime allocates as a record.
const maxRecord = 64

// Allocator returns the runtime's function, ptr (i64), for an alloc instruction.
// Small records have their own, which tests no size and adds no padding. An array
// is never one: a compiled loop may hold only the address just past it.
func Allocator(in *nir.Instr) string {
	name := "morph_alloc"
	if size := in.Arg(0); in.Is(nir.FixedOffsets) && size.IsConst() && size.Bits() >= 1 && size.Bits() <= maxRecord {
		name += "_record"
	}
	if in.Is(nir.NoScan) {
		name += "_noscan"
	}
	return name
}
