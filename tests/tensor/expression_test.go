package tensor

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// forms has each operation as a program writes it.
var forms = map[string]string{
	"add": "%s + %s", "sub": "%s - %s", "mul": "%s * %s", "div": "%s / %s", "matmul": "%s @ %s",
	"maximum": "Tensor.Maximum(%s, %s)", "minimum": "Tensor.Minimum(%s, %s)",
	"neg": "-%s", "abs": "%s.Abs()", "sqrt": "%s.Sqrt()", "exp": "%s.Exp()", "log": "%s.Log()",
	"relu": "NN.ReLU(%s)", "gelu": "NN.GELU(%s)", "sigmoid": "NN.Sigmoid(%s)", "tanh": "NN.Tanh(%s)",
	"sum": "%s.Sum(axis)", "mean": "%s.Mean(axis)", "max": "%s.Max(axis)", "min": "%s.Min(axis)",
	"argmax": "%s.ArgMax(axis).Cast<T>()",
}

var (
	integerOps = []string{"add", "add", "sub", "mul", "mul", "div", "maximum", "minimum", "neg", "abs"}
	exactOps   = slices.Concat(integerOps, []string{"sqrt", "relu"})
	// Go rounds these in its own way, and a device may round those in its.
	approximateOps = []string{"exp", "log", "gelu", "sigmoid", "tanh"}
	looseOnDevice  = slices.Concat(approximateOps, []string{"div", "sqrt"})
	reductions     = []string{"sum", "max", "min", "argmax", "mean"}
)

// The values that an expression starts with: four tensors, two more that are only
// multiplied together, and two numbers.
var inputNames = []string{"a", "b", "c", "d", "p", "q", "s", "3"}

const (
	plainInputs = 4
	tensorCount = 6
)

// An expression is a statement for each step. Operands number the inputs, and then the steps.
type expression struct {
	steps []step
	line  int // of the first step
}

type step struct {
	op       string
	operands []int
}

func randomExpression(r *rand.Rand, ops, folds []string) *expression {
	e := &expression{}
	last := e.grow(r, ops, 1+r.IntN(4))
	if r.IntN(4) == 0 {
		e.add(folds[r.IntN(len(folds))], last)
	}
	return e
}

func (e *expression) add(op string, operands ...int) int {
	e.steps = append(e.steps, step{op, operands})
	return len(inputNames) + len(e.steps) - 1
}

func (e *expression) grow(r *rand.Rand, ops []string, depth int) int {
	operand := func() int {
		switch n := r.IntN(20); {
		case n == 0 && len(e.steps) > 0: // a result with a second user
			return len(inputNames) + r.IntN(len(e.steps))
		case n < 3:
			return e.add("matmul", plainInputs, plainInputs+1)
		case n < 7 || depth == 1:
			return r.IntN(plainInputs)
		}
		return e.grow(r, ops, depth-1)
	}
	op := ops[r.IntN(len(ops))]
	operands := []int{operand()}
	if strings.Count(forms[op], "%s") == 2 {
		if r.IntN(4) > 0 {
			operands = append(operands, operand())
		} else {
			operands = slices.Insert(operands, r.IntN(2), tensorCount+r.IntN(2))
		}
	}
	return e.add(op, operands...)
}

func (e *expression) uses(ops []string) bool {
	return slices.ContainsFunc(e.steps, func(s step) bool { return slices.Contains(ops, s.op) })
}

// statements returns a line for each step, and one that returns the last.
func (e *expression) statements() string {
	var text strings.Builder
	names := slices.Clone(inputNames)
	for i, s := range e.steps {
		var operands []any
		for _, operand := range s.operands {
			operands = append(operands, names[operand])
		}
		names = append(names, fmt.Sprint("t", i))
		fmt.Fprintf(&text, "t%d is %s;\n", i, fmt.Sprintf(forms[s.op], operands...))
	}
	return text.String() + "return " + names[len(names)-1] + ";\n"
}

// trial is one call of an expression.
type trial[T number] struct {
	*expression
	inputs []*tensor[T] // nil for null
	axis   int
}

// failure is an error, with the line that it comes from.
type failure struct {
	line    int
	message string
}

// evaluate gives the result of each step to adjust.
func (t trial[T]) evaluate(adjust func(op string, result *tensor[T])) (*tensor[T], *failure) {
	values := slices.Clone(t.inputs)
	for i, s := range t.steps {
		x, y := values[s.operands[0]], values[s.operands[len(s.operands)-1]]
		var result *tensor[T]
		var message string
		switch {
		case x == nil || y == nil:
			message = "null reference"
		case s.op == "matmul":
			result, message = multiply(x, y)
		case slices.Contains(reductions, s.op):
			result, message = reduce(s.op, x, t.axis)
		default:
			result, message = combine(s.op, x, y)
		}
		if message != "" {
			return nil, &failure{t.line + i, message}
		}
		adjust(s.op, result)
		values = append(values, result)
	}
	return values[len(values)-1], nil
}

var sizes = []int{0, 1, 1, 2, 2, 3, 3, 4, 5, 7, 17, 33}

func randomShape(r *rand.Rand) []int {
	shape := make([]int, r.IntN(5))
	for axis := range shape {
		shape[axis] = sizes[r.IntN(len(sizes))]
	}
	if count(shape) > 3000 {
		return randomShape(r)
	}
	return shape
}

// partOf returns a shape that broadcasts to whole.
func partOf(r *rand.Rand, whole []int) []int {
	if r.IntN(3) == 0 {
		return whole
	}
	shape := slices.Clone(whole[r.IntN(len(whole)+1)*r.IntN(2):])
	for axis := range shape {
		shape[axis] = pick(r.IntN(3) == 0, 1, shape[axis])
	}
	return shape
}

// factorsOf returns two shapes whose product broadcasts to whole.
func factorsOf(r *rand.Rand, whole []int) (left, right []int) {
	product, k := partOf(r, whole), []int{sizes[r.IntN(len(sizes))]}
	switch last := len(product) - 1; {
	case last < 0:
		return k, k
	case r.IntN(4) == 0:
		return slices.Concat(product, k), k
	case last == 0:
		return k, slices.Concat(k, product)
	default:
		return slices.Concat(product[:last], k), slices.Concat(partOf(r, product[:last-1]), k, product[last:])
	}
}

// randomTrial makes inputs that broadcast to whole. If faulty, one is null or has some other shape.
func randomTrial[T number](r *rand.Rand, e *expression, whole []int, faulty bool) trial[T] {
	shapes := make([][]int, tensorCount)
	for i := range plainInputs {
		shapes[i] = partOf(r, whole)
	}
	shapes[plainInputs], shapes[plainInputs+1] = factorsOf(r, whole)
	spoilt, null := r.IntN(tensorCount), r.IntN(3) == 0
	if faulty && !null {
		shapes[spoilt] = append(slices.Clone(shapes[spoilt]), 6)
	}
	t := trial[T]{expression: e, axis: r.IntN(3) - 1}
	for i, shape := range append(shapes, nil) {
		t.inputs = append(t.inputs, generate(shape, func([]int) T {
			if i >= plainInputs && i < tensorCount {
				return T(r.IntN(4) + 1) // their products are exact in any order, and have no zero to disagree on the sign of
			}
			return randomElement[T](r)
		}))
	}
	if faulty && null {
		t.inputs[spoilt] = nil
	}
	t.inputs = append(t.inputs, &tensor[T]{data: []T{3}})
	return t
}

func randomElement[T number](r *rand.Rand) T {
	if _, integer := any(T(0)).(int64); integer {
		edges := []int64{math.MinInt64, math.MaxInt64, -1, r.Int64()}
		return T(pick(r.IntN(10) == 0, edges[r.IntN(len(edges))], r.Int64N(2001)-1000))
	}
	edges := []float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN()}
	return T(pick(r.IntN(40) == 0, edges[r.IntN(len(edges))], r.Float64()*5-2))
}
