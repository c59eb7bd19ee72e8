// Package algebra knows what instructions amount to: it folds constants, and
// rewrites expressions by a table of rules.
//
// Rules go one way, toward a canonical form, and add no instruction except to
// negate a bool, which a comparison or a branch absorbs. In that form a constant
// is the second operand of a commutative op, is added and not subtracted, and
// is compared strictly.
package algebra

import (
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes/internal/edit"
)

var (
	rules    = slices.Concat(arithmeticRules, divisionRules, bitRules, shiftRules, equalityRules, orderRules, conversionRules, selectRules, floatRules)
	allRules = newIndex(rules)
)

// maxRewrites bounds the work spent on one instruction.
const maxRewrites = 16

// Simplifier rewrites the instructions of one function, which must be
// reachable. It does best when it gets definitions before their uses.
type Simplifier struct {
	fn      *nir.Func
	rules   *index
	fuel    int
	sweeper edit.Sweeper
}

// Reset makes s ready for f.
func (s *Simplifier) Reset(f *nir.Func) { s.fn, s.rules = f, allRules }

// Simplify folds or rewrites in, and reports whether it did. It may remove in,
// add instructions before it, and remove what only in used.
func (s *Simplifier) Simplify(in *nir.Instr) bool {
	if in.NumArgs() == 0 {
		return false
	}
	s.fuel = maxRewrites
	s.reduce(in)
	s.sweeper.Sweep()
	return s.fuel < maxRewrites
}

// reduce rewrites in until nothing applies, and returns the value that stands for it.
func (s *Simplifier) reduce(in *nir.Instr) *nir.Value {
	for ; s.fuel > 0; s.fuel-- {
		v := Fold(s.fn, in, in.Arg)
		if v == nil {
			v = s.step(in)
		}
		if v == nil {
			break
		}
		if v != in.Result() {
			s.fuel--
			s.sweeper.SuspectArgs(in)
			in.ReplaceWith(v)
			return v
		}
	}
	return in.Result()
}

// step makes one rewrite. It returns the value for in, which is its own result
// if it was changed in place, or nil if nothing applies.
func (s *Simplifier) step(in *nir.Instr) *nir.Value {
	if in.Op().IsCommutative() && in.Arg(0).IsConst() && !in.Arg(1).IsConst() {
		in.Rewrite(in.Op(), in.Arg(1), in.Arg(0))
		return in.Result()
	}
	var m match
	if r := s.rules.find(in, &m); r != nil {
		s.sweeper.SuspectArgs(in)
		return s.build(r.to, in.Result().Type(), &m, in, true)
	}
	return s.simplifyAddress(in)
}

// build makes the term e of type t in front of root, or if inPlace in root itself.
func (s *Simplifier) build(e *expr, t nir.Type, m *match, root *nir.Instr, inPlace bool) *nir.Value {
	if e.known {
		return s.fn.Const(t, m.eval(e, t))
	}
	if e.kind != operation {
		return m[e.slot]
	}
	var storage [3]*nir.Value
	op, args := e.op, storage[:len(e.args)]
	for i, arg := range e.args {
		args[i] = s.build(arg, m.argType(e, i, t), m, root, false)
	}
	if op == nir.OpZExt || op == nir.OpSExt {
		if from := args[0].Type(); from == t {
			return args[0]
		} else if from.Bits() > t.Bits() {
			op = nir.OpTrunc
		}
	}
	if inPlace {
		root.Rewrite(op, args...)
		return root.Result()
	}
	in := s.fn.NewInstr(op, root.Pos, []nir.Type{t}, args...)
	in.MoveBefore(root)
	return s.reduce(in)
}

// simplifyAddress is step for the rewrites that involve offsets, which terms cannot express.
func (s *Simplifier) simplifyAddress(in *nir.Instr) *nir.Value {
	switch in.Op().Form() {
	case nir.FormLoad, nir.FormStore, nir.FormUpdate:
		if base, offset, ok := constantOffset(in.Arg(0)); ok {
			s.sweeper.SuspectArgs(in)
			in.SetArg(0, base)
			in.Imm += offset
			return in.Result()
		}
	case nir.FormPtrAdd:
		if in.Arg(1).IsInt(0) {
			return in.Arg(0)
		}
		if base, offset, ok := constantOffset(in.Arg(0)); ok && in.Arg(1).IsConst() {
			s.sweeper.SuspectArgs(in)
			in.Rewrite(nir.OpPtrAdd, base, s.fn.Int(nir.I64, offset+in.Arg(1).Int()))
			return in.Result()
		}
	case nir.FormConvert:
		if inner := in.Arg(0).Def(); in.Op() == nir.OpBitcast && in.Arg(0).Op() == nir.OpBitcast && inner.Arg(0).Type() == in.Result().Type() {
			return inner.Arg(0)
		}
	}
	return nil
}

func constantOffset(address *nir.Value) (base *nir.Value, offset int64, ok bool) {
	if address.Op() != nir.OpPtrAdd || !address.Def().Arg(1).IsConst() {
		return nil, 0, false
	}
	return address.Def().Arg(0), address.Def().Arg(1).Int(), true
}
