package standin

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/morphc/morphc/nir/interp"
)

func textShortest(m *interp.Machine, args []uint64) (uint64, error) {
	return put(m, args[2], shortest(math.Float64frombits(args[0]), floatWidth(args[1])))
}

func textFixed(m *interp.Machine, args []uint64) (uint64, error) {
	return put(m, args[2], fixed(math.Float64frombits(args[0]), int(int32(args[1]))))
}

func textParse(m *interp.Machine, args []uint64) (uint64, error) {
	text, err := view(m, args[0], args[1])
	if err != nil {
		return 0, err
	}
	x, ok := parseDecimal(string(text), floatWidth(args[2]))
	if !ok {
		return 0, &interp.Fault{Message: strconv.Quote(string(text)) + " is not a number"}
	}
	return math.Float64bits(x), nil
}

func floatWidth(asFloat uint64) int {
	if asFloat != 0 {
		return 32
	}
	return 64
}

// The decimal exponents that are written without an "e".
const leastPlain, mostPlain = -4, 15

// shortest writes the fewest digits that read back as x in that width.
func shortest(x float64, width int) string {
	if width == 32 {
		x = float64(float32(x))
	}
	if text := nonFinite(x); text != "" {
		return text
	}
	scientific := strconv.FormatFloat(x, 'e', -1, width)
	exponent, _ := strconv.Atoi(scientific[strings.IndexByte(scientific, 'e')+1:])
	if exponent < leastPlain || exponent > mostPlain {
		return scientific
	}
	plain := strconv.FormatFloat(x, 'f', -1, width)
	if !strings.Contains(plain, ".") {
		plain += ".0"
	}
	return plain
}

func fixed(x float64, digits int) string {
	if text := nonFinite(x); text != "" {
		return text
	}
	return strconv.FormatFloat(x, 'f', digits, 64)
}

func nonFinite(x float64) string {
	switch {
	case math.IsNaN(x):
		return "nan"
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	}
	return ""
}

// parseDecimal rounds a number to that width. One that is too large is infinite.
func parseDecimal(text string, width int) (float64, bool) {
	x, err := strconv.ParseFloat(text, width)
	return x, err == nil || errors.Is(err, strconv.ErrRange)
}
