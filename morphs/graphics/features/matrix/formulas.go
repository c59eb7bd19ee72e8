package matrix

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/trail"
)

// algebra adds float arithmetic. Its matrices are OpenGL's: they act on column
// vectors, are right-handed, and project to a clip space from -1 to 1.
type algebra struct {
	trail.LoweringContext
	root *Root
}

// at returns where an element lies among a matrix's floats.
func at(row, column int) int { return 4*column + row }

func (a algebra) number(x float64) *nir.Value    { return a.Builder().Float(nir.F32, x) }
func (a algebra) neg(x *nir.Value) *nir.Value    { return a.Builder().Unary(nir.OpFNeg, x) }
func (a algebra) add(x, y *nir.Value) *nir.Value { return a.Builder().Binary(nir.OpFAdd, x, y) }
func (a algebra) sub(x, y *nir.Value) *nir.Value { return a.Builder().Binary(nir.OpFSub, x, y) }
func (a algebra) mul(x, y *nir.Value) *nir.Value { return a.Builder().Binary(nir.OpFMul, x, y) }
func (a algebra) div(x, y *nir.Value) *nir.Value { return a.Builder().Binary(nir.OpFDiv, x, y) }

// sinCos gives what Math.sin and Math.cos give for a float.
func (a algebra) sinCos(angle *nir.Value) (sin, cos *nir.Value) {
	b, double := a.Builder(), []nir.Type{nir.F64}
	wide := b.Convert(nir.OpFPExt, angle, nir.F64)
	sin, cos = a.Emit(a.root.sin, nil, double, wide)[0], a.Emit(a.root.cos, nil, double, wide)[0]
	return b.Convert(nir.OpFPTrunc, sin, nir.F32), b.Convert(nir.OpFPTrunc, cos, nir.F32)
}

func (a algebra) dot(u, v floats) *nir.Value {
	sum := a.mul(u[0], v[0])
	for i := 1; i < len(u); i++ {
		sum = a.add(sum, a.mul(u[i], v[i]))
	}
	return sum
}

func (a algebra) cross(u, v floats) floats {
	part := func(i, j int) *nir.Value { return a.sub(a.mul(u[i], v[j]), a.mul(u[j], v[i])) }
	return floats{part(1, 2), part(2, 0), part(0, 1)}
}

func (a algebra) normalize(v floats) floats {
	length := a.Builder().Unary(nir.OpFSqrt, a.dot(v, v))
	return floats{a.div(v[0], length), a.div(v[1], length), a.div(v[2], length)}
}

func (a algebra) identity() floats {
	o, l := a.number(0), a.number(1)
	return floats{l, o, o, o, o, l, o, o, o, o, l, o, o, o, o, l}
}

func (a algebra) translation(offset floats) floats {
	m := a.identity()
	copy(m[at(0, 3):], offset)
	return m
}

func (a algebra) scale(factors floats) floats {
	m := a.identity()
	for i, factor := range factors {
		m[at(i, i)] = factor
	}
	return m
}

// rotation turns one axis towards another.
func rotation(from, to int) formula {
	return func(a algebra, args floats) floats {
		m := a.identity()
		sin, cos := a.sinCos(args[0])
		m[at(from, from)], m[at(from, to)] = cos, a.neg(sin)
		m[at(to, from)], m[at(to, to)] = sin, cos
		return m
	}
}

func (a algebra) orthographic(bounds floats) floats {
	m := a.identity()
	for axis, span := range [...]float64{2, 2, -2} { // the eye looks down -z
		low, high := bounds[2*axis], bounds[2*axis+1]
		m[at(axis, axis)] = a.div(a.number(span), a.sub(high, low))
		m[at(axis, 3)] = a.div(a.add(high, low), a.sub(low, high))
	}
	return m
}

func (a algebra) perspective(args floats) floats {
	fovY, aspect, near, far := args[0], args[1], args[2], args[3]
	sin, cos := a.sinCos(a.mul(fovY, a.number(0.5)))
	focal, depth := a.div(cos, sin), a.sub(near, far)
	m := a.identity()
	m[at(0, 0)], m[at(1, 1)] = a.div(focal, aspect), focal
	m[at(2, 2)], m[at(2, 3)] = a.div(a.add(far, near), depth), a.div(a.mul(a.mul(a.number(2), far), near), depth)
	m[at(3, 2)], m[at(3, 3)] = a.number(-1), a.number(0)
	return m
}

func (a algebra) lookAt(args floats) floats {
	eye, target, up := args[0:3], args[3:6], args[6:9]
	back := a.normalize(floats{a.sub(eye[0], target[0]), a.sub(eye[1], target[1]), a.sub(eye[2], target[2])})
	right := a.normalize(a.cross(up, back))
	m := a.identity()
	for row, axis := range [...]floats{right, a.cross(back, right), back} {
		m[at(row, 0)], m[at(row, 1)], m[at(row, 2)], m[at(row, 3)] = axis[0], axis[1], axis[2], a.neg(a.dot(axis, eye))
	}
	return m
}

// product multiplies a matrix by each of the columns that follow it.
func (a algebra) product(args floats) (result floats) {
	m := args[:16]
	for columns := args[16:]; len(columns) > 0; columns = columns[4:] {
		for row := range 4 {
			result = append(result, a.dot(floats{m[at(row, 0)], m[at(row, 1)], m[at(row, 2)], m[at(row, 3)]}, columns[:4]))
		}
	}
	return result
}

// transform multiplies a matrix by a vector, whose w is 1 if it has none.
func (a algebra) transform(args floats) floats {
	return a.product(append(args, a.number(1))[:20])
}
