package text

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/morphc/morphc/nir"
)

// quietNaN returns the bits that plain `nan` stands for.
func quietNaN(t nir.Type) uint64 {
	if t == nir.F32 {
		return 0x7fc00000
	}
	return 0x7ff8000000000000
}

func floatOf(t nir.Type, bits uint64) float64 {
	if t == nir.F32 {
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(bits)
}

// formatLiteral writes a constant without its type.
func formatLiteral(t nir.Type, bits uint64) string {
	switch {
	case t == nir.Bool:
		return strconv.FormatBool(bits != 0)
	case t.IsFloat():
		return formatFloat(t, bits)
	case t.IsPointer() && bits == 0:
		return "null"
	}
	return strconv.FormatInt(t.Signed(bits), 10)
}

func formatFloat(t nir.Type, bits uint64) string {
	x := floatOf(t, bits)
	switch {
	case bits == quietNaN(t):
		return "nan"
	case math.IsNaN(x):
		return fmt.Sprintf("nan.%x", bits)
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	}
	text := strconv.FormatFloat(x, 'g', -1, t.Bits())
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

// isLiteralWord reports whether a word, where a value is expected, is a constant.
func isLiteralWord(text string) bool {
	switch text {
	case "true", "false", "null", "inf", "nan":
		return true
	}
	return strings.HasPrefix(text, "nan.")
}

// parseLiteral returns the bits of text as a constant of type t, if it is one.
func parseLiteral(t nir.Type, text string) (bits uint64, ok bool) {
	switch {
	case t == nir.Bool && text == "true":
		return 1, true
	case t == nir.Bool:
		return 0, text == "false"
	case t.IsPointer():
		return 0, text == "null"
	case t.IsFloat():
		return parseFloat(t, text)
	}
	return parseInt(t, text)
}

// parseInt accepts both the signed and the unsigned range of t, in decimal or hexadecimal.
func parseInt(t nir.Type, text string) (bits uint64, ok bool) {
	magnitude, negative, err := splitInt(text)
	if negative {
		return t.Wrap(-magnitude), err == nil && magnitude <= 1<<(t.Bits()-1)
	}
	return magnitude, err == nil && magnitude == t.Wrap(magnitude)
}

func splitInt(text string) (magnitude uint64, negative bool, err error) {
	text, negative = strings.CutPrefix(text, "-")
	if digits, isHex := strings.CutPrefix(text, "0x"); isHex {
		magnitude, err = strconv.ParseUint(digits, 16, 64)
	} else {
		magnitude, err = strconv.ParseUint(text, 10, 64)
	}
	return magnitude, negative, err
}

// looksWhole reports whether text is written as an integer, however large.
func looksWhole(text string) bool {
	_, _, err := splitInt(text)
	return !errors.Is(err, strconv.ErrSyntax)
}

func parseFloat(t nir.Type, text string) (bits uint64, ok bool) {
	if text == "nan" {
		return quietNaN(t), true
	}
	if digits, isNaN := strings.CutPrefix(text, "nan."); isNaN {
		bits, err := strconv.ParseUint(digits, 16, t.Bits())
		return bits, err == nil && math.IsNaN(floatOf(t, bits))
	}
	x, err := strconv.ParseFloat(text, t.Bits())
	if t == nir.F32 {
		return uint64(math.Float32bits(float32(x))), err == nil
	}
	return math.Float64bits(x), err == nil
}
