package algebra

import "github.com/morphc/morphc/nir"

// rule says that what matches from may become to, if when holds.
type rule struct {
	from, to *expr
	when     func(match) bool // nil for always; it gets a copy, so that the match can stay on the stack
}

func rewrite(from, to *expr) rule { return rule{from: from, to: to} }

// given adds a condition on the constants.
func (r rule) given(condition *expr) rule {
	r.when = func(m match) bool { return m.eval(condition, nir.Bool) != 0 }
	return r
}

// match holds the value of each variable.
type match [numSlots]*nir.Value

func (m *match) applies(r *rule, in *nir.Instr) bool {
	*m = match{}
	return m.bindArgs(r.from, in) && (r.when == nil || r.when(*m))
}

func (m *match) bindArgs(e *expr, in *nir.Instr) bool {
	for i, arg := range e.args {
		if !m.bind(arg, in.Arg(i)) {
			return false
		}
	}
	return true
}

func (m *match) bind(e *expr, v *nir.Value) bool {
	switch {
	case e.kind == operation:
		return v.Op() == e.op && (!e.once || v.OnlyUse() != nil) && m.bindArgs(e, v.Def())
	case e.kind == literal:
		return v.IsConst() && v.Bits() == e.bits(v.Type())
	case e.kind == anyConst && !v.IsConst(), e.kind == anyBool && v.Type() != nir.Bool:
		return false
	case m[e.slot] == nil:
		m[e.slot] = v
	}
	return m[e.slot] == v
}

// typeOf returns the type of e, or Void if that depends on where e stands.
func (m *match) typeOf(e *expr) nir.Type {
	switch {
	case e.kind == literal:
		return nir.Void
	case e.kind != operation:
		return m[e.slot].Type()
	case e.narrow:
		return m[x.slot].Type()
	case e.op.Form() == nir.FormCompare:
		return nir.Bool
	case e.op.Form() == nir.FormConvert:
		return nir.Void
	}
	return m.lastType(e.args)
}

func (m *match) lastType(args []*expr) (t nir.Type) {
	for i := len(args) - 1; i >= 0 && t == nir.Void; i-- {
		t = m.typeOf(args[i])
	}
	return t
}

// argType returns the type of operand i of the operation e, whose result has type t.
func (m *match) argType(e *expr, i int, t nir.Type) nir.Type {
	switch form := e.op.Form(); {
	case form == nir.FormCompare || form == nir.FormConvert:
		return m.lastType(e.args)
	case form == nir.FormSelect && i == 0:
		return nir.Bool
	}
	return t
}

// eval computes the known term e, of type t.
func (m *match) eval(e *expr, t nir.Type) uint64 {
	switch e.kind {
	case literal:
		return e.bits(t)
	case anyConst:
		return m[e.slot].Bits()
	}
	var args [2]uint64
	from := m.argType(e, 0, t)
	for i, arg := range e.args {
		args[i] = m.eval(arg, from)
	}
	return e.op.Evaluator()(from, t, args[0], args[1])
}

// A shape is what can be seen of a value at a glance: its op, or that it is constant.
// Most rules are ruled out by the shapes of the first two operands.
type shape = nir.Op

const (
	anyShape   = nir.OpInvalid
	constShape = nir.OpUnreachable // defines no value, so it is free for this
)

func shapeOf(v *nir.Value) shape {
	if v.IsConst() {
		return constShape
	}
	return v.Op()
}

func (e *expr) shape() shape {
	if e.kind == literal || e.kind == anyConst {
		return constShape
	}
	return e.op
}

type candidate struct {
	first, last shape
	rule
}

// index lists the rules by the op that they match, in every order of commutative operands.
type index [1 << 8][]candidate

func newIndex(rules []rule) *index {
	var byOp index
	for _, r := range rules {
		for _, from := range r.from.orders() {
			first, last := from.args[0].shape(), from.args[len(from.args)-1].shape()
			byOp[from.op] = append(byOp[from.op], candidate{first, last, rule{from, r.to, r.when}})
		}
	}
	return &byOp
}

// find returns the first rule that applies to in, or nil.
func (byOp *index) find(in *nir.Instr, m *match) *rule {
	candidates := byOp[in.Op()]
	if len(candidates) == 0 {
		return nil
	}
	first, last := shapeOf(in.Arg(0)), shapeOf(in.Arg(in.NumArgs()-1))
	for i := range candidates {
		r := &candidates[i]
		if (r.first == anyShape || r.first == first) && (r.last == anyShape || r.last == last) && m.applies(&r.rule, in) {
			return &r.rule
		}
	}
	return nil
}

// orders returns the ways to write the pattern e. A constant is always the
// second operand of a commutative op, so it need not be sought first.
func (e *expr) orders() []*expr {
	all := []*expr{e}
	with := func(base *expr, change func(args []*expr)) {
		variant := *base
		variant.args = append([]*expr(nil), base.args...)
		change(variant.args)
		all = append(all, &variant)
	}
	for i, arg := range e.args {
		bases := all
		for _, order := range arg.orders()[1:] {
			for _, base := range bases {
				with(base, func(args []*expr) { args[i] = order })
			}
		}
	}
	if e.op.IsCommutative() && !e.args[1].known && e.args[0] != e.args[1] {
		for _, base := range all {
			with(base, func(args []*expr) { args[0], args[1] = args[1], args[0] })
		}
	}
	return all
}
