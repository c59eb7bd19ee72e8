package llvm

import (
	"fmt"
	"math"
	"strconv"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/backend/internal/list"
	"github.com/morphc/morphc/nir"
)

var typeNames = [...]string{
	nir.Void: "void", nir.Bool: "i1", nir.I8: "i8", nir.I16: "i16", nir.I32: "i32", nir.I64: "i64",
	nir.F32: "float", nir.F64: "double", nir.Ptr: "ptr",
}

func typeName(t nir.Type) string { return typeNames[min(t, nir.Ptr)] }

// tupleType is the type in which a function returns values.
func tupleType(types []nir.Type) string {
	switch len(types) {
	case 0:
		return "void"
	case 1:
		return typeName(types[0])
	}
	return "{ " + list.Of(types, typeName) + " }"
}

// extension says how the C calling convention widens t. Internal functions
// follow it too, because an indirect call cannot tell which kind it reaches.
func (p *printer) extension(t nir.Type) string {
	switch {
	case t >= nir.Bool && t <= nir.I16 && p.Target.ExtendsNarrow:
		return "zeroext"
	case t == nir.I32 && p.Target.ExtendsI32:
		return "signext"
	}
	return ""
}

func (p *printer) paramType(t nir.Type) string {
	if extension := p.extension(t); extension != "" {
		return typeName(t) + " " + extension
	}
	return typeName(t)
}

func (p *printer) resultType(types []nir.Type) string {
	if len(types) == 1 && p.extension(types[0]) != "" {
		return p.extension(types[0]) + " " + typeName(types[0])
	}
	return tupleType(types)
}

// value names a value %NAME.ID or %vID. Temporaries are %tN and blocks %NAME.bID, so none can clash.
func (p *printer) value(v *nir.Value) string {
	if v.IsConst() {
		return constant(v)
	}
	if s := v.Symbol(); s != nil {
		return p.symbol(s)
	}
	if name := backend.Identifier(v.Name); name != "" {
		return "%" + name + "." + strconv.Itoa(v.ID())
	}
	return "%v" + strconv.Itoa(v.ID())
}

func (p *printer) typed(v *nir.Value) string { return typeName(v.Type()) + " " + p.value(v) }

func (p *printer) argument(v *nir.Value) string { return p.paramType(v.Type()) + " " + p.value(v) }

func constant(v *nir.Value) string {
	switch t := v.Type(); {
	case t.IsPointer():
		return "null"
	case t == nir.Bool:
		return strconv.FormatBool(v.Bits() != 0)
	case t == nir.F32:
		return fmt.Sprintf("0x%016X", widen(uint32(v.Bits())))
	case t == nir.F64:
		return fmt.Sprintf("0x%016X", v.Bits())
	}
	return strconv.FormatInt(v.Int(), 10)
}

// widen returns the double by which LLVM spells a float. Converting a NaN would change its bits.
func widen(bits uint32) uint64 {
	if x := float64(math.Float32frombits(bits)); !math.IsNaN(x) {
		return math.Float64bits(x)
	}
	return uint64(bits>>31)<<63 | 0x7ff<<52 | uint64(bits&(1<<23-1))<<29
}
