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
