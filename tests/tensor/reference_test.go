package tensor

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// This file is a plain implementation of tensors, with no regard for speed. Each operation
// returns the message of its error, or "".

type number interface{ float32 | float64 | int64 }

type tensor[T number] struct {
	shape []int
	data  []T
}

func count(shape []int) int {
	n := 1
	for _, size := range shape {
		n *= size
	}
	return n
}

func spell(shape []int) string { return strings.ReplaceAll(fmt.Sprint(shape), " ", ", ") }

// generate returns the tensor whose element at each index is element(index).
func generate[T number](shape []int, element func(index []int) T) *tensor[T] {
	t, index := &tensor[T]{shape, make([]T, count(shape))}, make([]int, len(shape))
	for i := range t.data {
		for axis, rest := len(shape)-1, i; axis >= 0; axis-- {
			index[axis], rest = rest%shape[axis], rest/shape[axis]
		}
		t.data[i] = element(index)
	}
	return t
}

// at takes an index into any shape that t broadcasts to.
func (t *tensor[T]) at(index []int) T {
	offset := 0
	for axis, size := range t.shape {
		offset = offset*size + index[len(index)-len(t.shape)+axis]%size
	}
	return t.data[offset]
}

func broadcast(a, b []int) (shape []int, fits bool) {
	if len(a) < len(b) {
		a, b = b, a
	}
	shape = slices.Clone(a)
	for i, size := range b {
		if other := &shape[len(a)-len(b)+i]; *other == 1 {
			*other = size
		} else if size != 1 && size != *other {
			return nil, false
		}
	}
	return shape, true
}

func combine[T number](name string, a, b *tensor[T]) (*tensor[T], string) {
	shape, fits := broadcast(a.shape, b.shape)
	if !fits {
		return nil, fmt.Sprintf("tensor: cannot broadcast %s with %s", spell(a.shape), spell(b.shape))
	}
	if _, integer := any(T(0)).(int64); integer && name == "div" && count(shape) > 0 && slices.Contains(b.data, 0) {
		return nil, "division by zero"
	}
	return generate(shape, func(index []int) T { return apply(name, a.at(index), b.at(index)) }), ""
}

func apply[T number](name string, x, y T) T {
	switch wide := float64(x); name {
	case "add":
		return x + y
	case "sub":
		return x - y
	case "mul":
		return x * y
	case "div":
		return x / y
	case "maximum":
		return pick(x >= y || math.IsNaN(wide), x, y)
	case "minimum":
		return pick(x <= y || math.IsNaN(wide), x, y)
	case "neg":
		return -x
	case "abs":
		return pick(math.Signbit(wide), -x, x)
	case "relu":
		return pick(x < 0, 0, x)
	case "sqrt":
		return T(math.Sqrt(wide))
	case "exp":
		return T(math.Exp(wide))
	case "log":
		return T(math.Log(wide))
	case "tanh":
		return T(math.Tanh(wide))
	case "sigmoid":
		return T(1 / (1 + math.Exp(-wide)))
	case "gelu":
		return T(0.5 * wide * (1 + math.Tanh(0.7978845608028654*(wide+0.044715*wide*wide*wide))))
	}
	panic("no operation " + name)
}

func pick[T any](first bool, x, y T) T {
	if first {
		return x
	}
	return y
}

func multiply[T number](a, b *tensor[T]) (*tensor[T], string) {
	left := &tensor[T]{pick(len(a.shape) == 1, slices.Concat([]int{1}, a.shape), a.shape), a.data}
	right := &tensor[T]{pick(len(b.shape) == 1, slices.Concat(b.shape, []int{1}), b.shape), b.data}
	refusal := fmt.Sprintf("tensor: cannot multiply %s by %s", spell(a.shape), spell(b.shape))
	l, r := len(left.shape)-2, len(right.shape)-2
	if l < 0 || r < 0 || left.shape[l+1] != right.shape[r] {
		return nil, refusal
	}
	batch, fits := broadcast(left.shape[:l], right.shape[:r])
	if !fits {
		return nil, refusal
	}
	rows, columns := left.shape[l:l+1], right.shape[r+1:]
	product := generate(slices.Concat(batch, rows, columns), func(index []int) (sum T) {
		inLeft, inRight := slices.Clone(index), slices.Clone(index)
		for p := range right.shape[r] {
			inLeft[len(batch)+1], inRight[len(batch)] = p, p
			sum += left.at(inLeft) * right.at(inRight)
		}
		return sum
	})
	product.shape = slices.Concat(batch, pick(len(a.shape) > 1, rows, nil), pick(len(b.shape) > 1, columns, nil))
	return product, ""
}

func reduce[T number](name string, t *tensor[T], axis int) (*tensor[T], string) {
	rank := len(t.shape)
	if axis < -rank || axis >= rank {
		return nil, fmt.Sprintf("tensor: axis %d out of range for rank %d", axis, rank)
	}
	axis = (axis + rank) % rank
	line := make([]T, t.shape[axis])
	if len(line) == 0 && name != "sum" {
		return nil, "tensor: reduction over no elements"
	}
	return generate(slices.Concat(t.shape[:axis], t.shape[axis+1:]), func(rest []int) T {
		index := slices.Concat(rest[:axis], []int{0}, rest[axis:])
		for i := range line {
			index[axis] = i
			line[i] = t.at(index)
		}
		return fold(name, line)
	}), ""
}

func fold[T number](name string, line []T) T {
	var wrapped T
	var total float64
	highest, lowest := 0, 0
	for i, x := range line {
		wrapped, total = wrapped+x, total+float64(x)
		firstNaN := math.IsNaN(float64(x)) && !math.IsNaN(float64(line[highest]))
		highest, lowest = pick(x > line[highest] || firstNaN, i, highest), pick(x < line[lowest] || firstNaN, i, lowest)
	}
	switch _, integer := any(wrapped).(int64); name {
	case "sum":
		return pick(integer, wrapped, T(total))
	case "mean":
		return T(total / float64(len(line)))
	case "max":
		return line[highest]
	case "min":
		return line[lowest]
	}
	return T(highest)
}
