package algebra

import (
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/morphc/morphc/nir"
)

// instance is a function that returns a pattern, whose variables are its parameters.
type instance struct {
	fn        *nir.Func
	root      *nir.Instr
	constants []uint64
}

var testTypes = []nir.Type{nir.Bool, nir.I8, nir.I16, nir.I32, nir.I64, nir.F32, nir.F64, nir.Ptr}

// typed is a pattern with a type at each node.
type typed struct {
	*expr
	typ      nir.Type
	operands []typed
}

// typings yields each way for e to have type t, given the types of the variables met so far.
func typings(e *expr, t nir.Type, vars map[int]nir.Type, yield func(typed, map[int]nir.Type)) {
	if e.kind == literal {
		if t != nir.Ptr || e.bits(t) == 0 {
			yield(typed{expr: e, typ: t}, vars)
		}
		return
	}
	if e.kind != operation {
		if known, met := vars[e.slot]; (!met || known == t) && (e.kind != anyBool || t == nir.Bool) {
			vars = maps.Clone(vars)
			vars[e.slot] = t
			yield(typed{expr: e, typ: t}, vars)
		}
		return
	}
	for _, from := range testTypes {
		if !canMake(e.op, from, t) {
			continue
		}
		var operands func([]typed, map[int]nir.Type)
		operands = func(done []typed, vars map[int]nir.Type) {
			if len(done) == len(e.args) {
				yield(typed{e, t, done}, vars)
				return
			}
			want := from
			if e.op == nir.OpSelect && len(done) == 0 {
				want = nir.Bool
			}
			typings(e.args[len(done)], want, vars, func(arg typed, vars map[int]nir.Type) { operands(append(slices.Clip(done), arg), vars) })
		}
		operands(nil, vars)
	}
}

func canMake(op nir.Op, from, to nir.Type) bool {
	switch op.Form() {
	case nir.FormConvert:
		return op.Converts(from, to)
	case nir.FormCompare:
		return op.Accepts(from) && to == nir.Bool
	}
	return op.Accepts(from) && from == to
}

// instances yields the pattern at every typing, with each choice of its constants from values.
func instances(pattern *expr, values func(nir.Type) []uint64) iter.Seq[instance] {
	return func(yield func(instance) bool) {
		more := true
		for _, t := range testTypes {
			typings(pattern, t, map[int]nir.Type{}, func(tree typed, vars map[int]nir.Type) {
				var params, constants []nir.Type
				var place [numSlots]int
				for _, slot := range slices.Sorted(maps.Keys(vars)) {
					list := &params
					if slot >= c.slot {
						list = &constants
					}
					place[slot], *list = len(*list), append(*list, vars[slot])
				}
				f := nir.NewModule().NewFunc("f", nir.Signature{Params: params, Results: []nir.Type{t}})
				for chosen := range tuples(constants, values) {
					if more = more && yield(instantiate(f, tree, place, chosen)); !more {
						return
					}
				}
			})
		}
	}
}

func instantiate(f *nir.Func, tree typed, place [numSlots]int, constants []uint64) instance {
	f.ClearBody()
	b := nir.NewBuilder(f)
	var build func(typed) *nir.Value
	build = func(node typed) *nir.Value {
		switch node.kind {
		case literal:
			return f.Const(node.typ, node.bits(node.typ))
		case anyConst:
			return f.Const(node.typ, constants[place[node.slot]])
		case anyValue, anyBool:
			return f.Params()[place[node.slot]]
		}
		in := f.NewInstr(node.op, nir.Pos{}, []nir.Type{node.typ})
		args := make([]*nir.Value, 0, 3)
		for _, operand := range node.operands {
			args = append(args, build(operand))
		}
		in.Rewrite(node.op, args...)
		return b.Insert(in).Result()
	}
	root := build(tree)
	b.Return(root)
	return instance{f, root.Def(), constants}
}

// tuples yields every list of values of those types, in one slice.
func tuples(types []nir.Type, values func(nir.Type) []uint64) iter.Seq[[]uint64] {
	return func(yield func([]uint64) bool) {
		tuple, at, choices := make([]uint64, len(types)), make([]int, len(types)), make([][]uint64, len(types))
		for i, t := range types {
			choices[i] = values(t)
			tuple[i] = choices[i][0]
		}
		for yield(tuple) {
			i := 0
			for ; i < len(at) && at[i] == len(choices[i])-1; i++ {
				at[i], tuple[i] = 0, choices[i][0]
			}
			if i == len(at) {
				return
			}
			at[i]++
			tuple[i] = choices[i][at[i]]
		}
	}
}

// program is a function of one block, in a form that runs millions of times a second.
type program struct {
	registers []uint64 // by value id, so the parameters come first
	steps     []programStep
	result    *nir.Value
	cost      int // instructions, but for the xor of a bool with a constant, which a branch absorbs
}

type programStep struct {
	eval          nir.EvalFunc // nil for a select
	from, to      nir.Type
	divides       bool
	a, b, c, into int
}

func compile(f *nir.Func) *program {
	p := &program{registers: make([]uint64, f.NumValues()), result: f.Entry().Terminator().Arg(0)}
	for in := range f.Instrs() {
		var ids [3]int
		for i := range in.NumArgs() {
			if ids[i] = in.Arg(i).ID(); in.Arg(i).IsConst() {
				p.registers[ids[i]] = in.Arg(i).Bits()
			}
		}
		if in.Op() != nir.OpXor || in.Arg(1).Type() != nir.Bool || !in.Arg(1).IsConst() {
			p.cost++
		}
		if op := in.Op(); !op.IsTerminator() {
			p.steps = append(p.steps, programStep{op.Evaluator(), in.Arg(0).Type(), in.Result().Type(), op.IsDivision(), ids[0], ids[1], ids[2], in.ID()})
		}
	}
	return p
}

func (p *program) run(args []uint64) (result uint64, traps bool) {
	r := p.registers
	copy(r, args)
	for i := range p.steps {
		switch s := &p.steps[i]; {
		case s.divides && r[s.b] == 0:
			return 0, true
		case s.eval != nil:
			r[s.into] = s.eval(s.from, s.to, r[s.a], r[s.b])
		case r[s.a] != 0:
			r[s.into] = r[s.b]
		default:
			r[s.into] = r[s.c]
		}
	}
	return r[p.result.ID()], false
}

// findDifference returns arguments on which the programs differ, or nil.
func findDifference(before, after *program, params []nir.Type) []uint64 {
	for args := range tuples(params, allAt8Bits) {
		want, wantTrap := before.run(args)
		got, gotTrap := after.run(args)
		if t := before.result.Type(); gotTrap != wantTrap || got != want && (!isNaN(t, got) || !isNaN(t, want)) {
			return args
		}
	}
	return nil
}

func isNaN(t nir.Type, bits uint64) bool {
	return t == nir.F32 && math.IsNaN(float64(math.Float32frombits(uint32(bits)))) || t == nir.F64 && math.IsNaN(math.Float64frombits(bits))
}
