package cpp

import (
	"fmt"
	"math"
	"strconv"

	"github.com/morphc/morphc/nir"
)

var typeNames = [...]string{
	nir.Void: "void", nir.Bool: "bool", nir.I8: "u8", nir.I16: "u16", nir.I32: "u32", nir.I64: "u64",
	nir.F32: "f32", nir.F64: "f64", nir.Ptr: "ptr",
}

func typeName(t nir.Type) string { return typeNames[min(t, nir.Ptr)] }

// constant returns an expression of exactly v's type, so that templates can deduce it.
func constant(v *nir.Value) string {
	switch t := v.Type(); {
	case t.IsPointer():
		return "null"
	case t == nir.Bool:
		return strconv.FormatBool(v.Bits() != 0)
	case t.IsFloat():
		return floatLiteral(v)
	}
	return intLiteral(v.Type(), v.Bits())
}

// intLiteral negates an unsigned literal, which wraps, to show a negative number.
func intLiteral(t nir.Type, bits uint64) string {
	switch t {
	case nir.I32:
		return strconv.FormatInt(t.Signed(bits), 10) + "u"
	case nir.I64:
		return strconv.FormatInt(t.Signed(bits), 10) + "ull"
	}
	return fmt.Sprintf("%s{%d}", typeName(t), bits)
}

// floatLiteral is hexadecimal, which every compiler reads exactly, unless v is a small whole number.
func floatLiteral(v *nir.Value) string {
	t, x := v.Type(), v.Float()
	suffix, pattern := "", nir.I64
	if t == nir.F32 {
		suffix, pattern = "f", nir.I32
	}
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return fmt.Sprintf("nir::bitcast<%s>(%s{%#x}) /* %v */", typeName(t), typeName(pattern), v.Bits(), x)
	case x == math.Trunc(x) && math.Abs(x) < 1<<24:
		return strconv.FormatFloat(x, 'f', 1, 64) + suffix
	}
	return fmt.Sprintf("%s%s /* %s */", strconv.FormatFloat(x, 'x', -1, 64), suffix, strconv.FormatFloat(x, 'g', -1, t.Bits()))
}

// quote returns any bytes as a string literal. Escapes are octal, because a
// hexadecimal one swallows the digits after it; ? is escaped, because of trigraphs.
func quote(text string) string {
	quoted := append(make([]byte, 0, len(text)+2), '"')
	for i, c := range []byte(text) {
		switch {
		case c == '"' || c == '\\' || c == '?' && i > 0 && text[i-1] == '?':
			quoted = append(quoted, '\\', c)
		case c == '\n':
			quoted = append(quoted, `\n`...)
		case c < ' ' || c > '~':
			quoted = append(quoted, '\\', '0'+c>>6, '0'+c>>3&7, '0'+c&7)
		default:
			quoted = append(quoted, c)
		}
	}
	return string(append(quoted, '"'))
}
