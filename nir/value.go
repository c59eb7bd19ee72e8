package nir

import "iter"

// Value is an SSA value: an instruction's result, a block's parameter, a
// constant, or the address of a symbol. It belongs to one function, and is never copied.
type Value struct {
	Name string // from the source, for readers only; need not be unique

	id   int32
	typ  Type
	kind valueKind
	uses *Use
}

type valueKind uint8

const (
	kindStandIn valueKind = iota + 1 // for a variable, until Vars.Resolve
	kindResult                       // the first of its instruction
	kindLaterResult
	kindParam
	kindConst
	kindAddr
)

// ID returns a small number, below [Func.NumValues].
func (v *Value) ID() int { return int(v.id) }

// Type returns the type of v.
func (v *Value) Type() Type { return v.typ }

// Def returns the instruction whose result v is, or nil.
func (v *Value) Def() *Instr {
	switch v.kind {
	case kindResult:
		return v.instr()
	case kindLaterResult:
		return v.described().owner.(*Instr)
	}
	return nil
}

// Op returns the op that defines v, or OpInvalid if no instruction does.
func (v *Value) Op() Op {
	if in := v.Def(); in != nil {
		return in.op
	}
	return OpInvalid
}

// IsParam reports whether v is a parameter of a block or of the function.
func (v *Value) IsParam() bool { return v.kind == kindParam }

// Index returns the place of v among its block's parameters or its instruction's results.
func (v *Value) Index() int { return int(v.Bits()) }

// Block returns the block in which v comes to exist, or nil for a constant or
// an address. The results of a call with an unwind edge exist only from the
// start of the block that it returns to.
func (v *Value) Block() *Block {
	switch in := v.Def(); {
	case in != nil && in.HasUnwindEdge():
		return in.Edge(0).to
	case in != nil:
		return in.block
	case v.kind == kindParam:
		return v.described().owner.(*Block)
	}
	return nil
}

// IsConst reports whether v is a number, a bool or null.
func (v *Value) IsConst() bool { return v.kind == kindConst }

// Bits returns the pattern of a constant, zero above its width.
func (v *Value) Bits() uint64 {
	if rest := v.described(); rest != nil {
		return rest.bits
	}
	return 0
}

// Int returns an integer constant as a signed number.
func (v *Value) Int() int64 { return v.typ.Signed(v.Bits()) }

// Float returns a floating-point constant.
func (v *Value) Float() float64 { return floatOf(v.typ, v.Bits()) }

// IsInt reports whether v is the constant with the low bits of n.
func (v *Value) IsInt(n int64) bool { return v.kind == kindConst && v.Bits() == v.typ.Wrap(uint64(n)) }

// Symbol returns the function or global whose address v is, or nil.
func (v *Value) Symbol() Symbol {
	if v.kind != kindAddr {
		return nil
	}
	return v.described().owner.(Symbol)
}

// HasUses reports whether anything uses v.
func (v *Value) HasUses() bool { return v.uses != nil }

// OnlyUse returns the use of v if there is exactly one, else nil.
func (v *Value) OnlyUse() *Use {
	if v.uses == nil || v.uses.next != nil {
		return nil
	}
	return v.uses
}

// Uses yields the uses of v, newest first. The loop may change the use that it
// is given but no other use of v: collect the users before removing them.
func (v *Value) Uses() iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		for use := v.uses; use != nil; {
			next := use.next
			if !yield(use) {
				return
			}
			use = next
		}
	}
}

// ReplaceUses makes every use of v a use of with.
func (v *Value) ReplaceUses(with *Value) {
	for v != with && v.uses != nil {
		v.uses.Set(with)
	}
}

// Use is one operand of an instruction: an argument of its own or of one of its edges.
// A *Use is good until arguments are added to or removed from its list.
type Use struct {
	value *Value
	next  *Use
	link  **Use // the pointer that points here
	user  *Instr
	edge  int32 // index among the user's edges, or noEdge
	index int32
}

const noEdge = -1

// Value returns what is used.
func (u *Use) Value() *Value { return u.value }

// User returns the instruction that holds u.
func (u *Use) User() *Instr { return u.user }

// Edge returns the edge that u is an argument of, or nil.
func (u *Use) Edge() *Edge {
	if u.edge == noEdge {
		return nil
	}
	return u.user.Edge(int(u.edge))
}

// Index returns the place of u among the arguments of its edge or instruction.
func (u *Use) Index() int { return int(u.index) }

// Set makes u a use of v.
func (u *Use) Set(v *Value) {
	if u.value != nil {
		*u.link = u.next
		if u.next != nil {
			u.next.link = u.link
		}
	}
	if u.value = v; v == nil {
		u.next, u.link = nil, nil
		return
	}
	u.next, u.link = v.uses, &v.uses
	if u.next != nil {
		u.next.link = &u.next
	}
	v.uses = u
}

// operands is a list of uses. They are linked by address, so they move only here.
type operands struct{ list[Use] }

func (o *operands) add(user *Instr, edge int32, values ...*Value) {
	o.reserve(int(o.len) + len(values))
	uses := o.room()
	for _, v := range values {
		use := &uses[:o.len+1][o.len] // a spare one has no value
		use.user, use.edge, use.index = user, edge, int32(o.len)
		use.Set(v)
		o.len++
	}
}

// reserve makes room for n uses in all.
func (o *operands) reserve(n int) {
	if n <= int(o.cap) {
		return
	}
	old := o.all()
	uses := make([]Use, len(old), max(n, 2*len(old)))
	for i := range old {
		uses[i] = Use{user: old[i].user, edge: old[i].edge, index: int32(i)}
		uses[i].Set(old[i].value)
		old[i].Set(nil)
	}
	o.set(uses)
}

// filter drops the uses at the places for which drop is true.
func (o *operands) filter(drop func(i int) bool) {
	uses, kept := o.all(), 0
	for i := range uses {
		if !drop(i) {
			if kept != i {
				uses[kept].Set(uses[i].value)
			}
			kept++
		}
	}
	o.truncate(kept)
}

func (o *operands) truncate(n int) {
	for uses, i := o.all(), n; i < len(uses); i++ {
		uses[i].Set(nil)
	}
	o.len = uint32(n)
}

func (o *operands) values() []*Value {
	values := make([]*Value, o.len)
	for i := range values {
		values[i] = o.all()[i].value
	}
	return values
}
