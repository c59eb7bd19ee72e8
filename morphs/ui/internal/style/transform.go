package style

import (
	"math"
	"strings"

	"github.com/morphc/morphc/frontend/css"
)

// Operation is one function of a transform, in the most general form of its kind:
// translate(x, y, z), scale(x, y, z), rotate(x, y, z, degrees), skew(x, y), perspective(depth),
// or matrix with sixteen numbers, column by column.
type Operation struct {
	Op   string  `json:"op"`
	Args []Value `json:"args"`
}

// transformFunction says how a CSS function fills in an operation.
type transformFunction struct {
	op     string
	places []int // where its arguments go
	least  int   // how many it must have
}

var transformFunctions = map[string]transformFunction{
	"translate": {"translate", []int{0, 1}, 1}, "translate3d": {"translate", []int{0, 1, 2}, 3},
	"translatex": {"translate", []int{0}, 1}, "translatey": {"translate", []int{1}, 1}, "translatez": {"translate", []int{2}, 1},
	"scale": {"scale", []int{0, 1}, 1}, "scale3d": {"scale", []int{0, 1, 2}, 3},
	"scalex": {"scale", []int{0}, 1}, "scaley": {"scale", []int{1}, 1}, "scalez": {"scale", []int{2}, 1},
	"rotate": {"rotate", []int{3}, 1}, "rotate3d": {"rotate", []int{0, 1, 2, 3}, 4},
	"rotatex": {"rotate", []int{3}, 1}, "rotatey": {"rotate", []int{3}, 1}, "rotatez": {"rotate", []int{3}, 1},
	"skew": {"skew", []int{0, 1}, 1}, "skewx": {"skew", []int{0}, 1}, "skewy": {"skew", []int{1}, 1},
	"perspective": {"perspective", []int{0}, 1},
	"matrix":      {"matrix", []int{0, 1, 4, 5, 12, 13}, 6},
	"matrix3d":    {"matrix", []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}, 16},
}

func transform(words css.Values) Value {
	list := make([]Value, len(words))
	for i, v := range words {
		if list[i] = operation(v); list[i] == nil {
			return nil
		}
	}
	return list
}

func operation(v css.Value) Value {
	function, known := transformFunctions[v.Text]
	if !known || v.Kind != css.Function {
		return nil
	}
	given := arguments(v, func(i int) word { return operandOf(function.op, function.places[min(i, len(function.places)-1)]) })
	if len(given) < function.least || len(given) > len(function.places) {
		return nil
	}
	if v.Text == "scale" && len(given) == 1 {
		given = append(given, given[0])
	}
	zero := Length{"px": 0}
	args := map[string][]Value{
		"translate": {zero, zero, zero}, "scale": {1.0, 1.0, 1.0}, "rotate": {0.0, 0.0, 0.0, 0.0},
		"skew": {0.0, 0.0}, "perspective": {zero}, "matrix": identity.values(),
	}[function.op]
	if function.op == "rotate" {
		args[(strings.Index("xy", v.Text[len(v.Text)-1:])+3)%3] = 1.0
	}
	for i, arg := range given {
		args[function.places[i]] = arg
	}
	return Operation{function.op, args}
}

func operandOf(op string, place int) word {
	switch {
	case op == "translate" && place < 2:
		return lengthOrPercent
	case op == "translate":
		return length
	case op == "perspective":
		return unsigned(length)
	case op == "skew", op == "rotate" && place == 3:
		return degrees
	case op == "scale":
		return fraction
	}
	return number
}

// matrix is 4x4, column by column.
type matrix [16]float64

var identity = matrix{0: 1, 5: 1, 10: 1, 15: 1}

func (m matrix) values() []Value {
	list := make([]Value, len(m))
	for i, n := range m {
		list[i] = tidy(n)
	}
	return list
}

func (m matrix) times(other matrix) (product matrix) {
	for i := range product {
		for k := range 4 {
			product[i] += m[k*4+i%4] * other[i/4*4+k]
		}
	}
	return product
}

// Fold returns the value of a transform as one matrix, or unchanged if that needs a box or a font.
func Fold(value Value) Value {
	list, _ := value.([]Value)
	if len(list) == 0 {
		return value
	}
	product := identity
	for _, item := range list {
		m, constant := item.(Operation).matrix()
		if !constant {
			return value
		}
		product = product.times(m)
	}
	return []Value{Operation{"matrix", product.values()}}
}

func (o Operation) matrix() (m matrix, constant bool) {
	var n matrix
	for i, arg := range o.Args {
		if l, isLength := arg.(Length); isLength {
			if _, pixels := l["px"]; !pixels || len(l) > 1 {
				return m, false
			}
			arg = l["px"]
		}
		n[i] = arg.(float64)
	}
	const radians = math.Pi / 180
	switch m = identity; o.Op {
	case "translate":
		copy(m[12:], n[:3])
	case "scale":
		m[0], m[5], m[10] = n[0], n[1], n[2]
	case "skew":
		m[4], m[1] = math.Tan(n[0]*radians), math.Tan(n[1]*radians)
	case "perspective":
		m[11] = -1 / max(n[0], 1)
	case "rotate":
		if size := math.Sqrt(n[0]*n[0] + n[1]*n[1] + n[2]*n[2]); size > 0 {
			m = rotation(n[0]/size, n[1]/size, n[2]/size, n[3]*radians)
		}
	default:
		m = n
	}
	return m, true
}

// rotation turns about a unit vector, by Rodrigues' formula.
func rotation(x, y, z, angle float64) matrix {
	s, c := math.Sincos(angle)
	t := 1 - c
	return matrix{
		t*x*x + c, t*x*y + s*z, t*x*z - s*y, 0,
		t*x*y - s*z, t*y*y + c, t*y*z + s*x, 0,
		t*x*z + s*y, t*y*z - s*x, t*z*z + c, 0,
		0, 0, 0, 1,
	}
}
