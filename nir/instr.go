package nir

import "iter"

// Instr is an instruction. [Op] lists the operands and immediates of each kind.
type Instr struct {
	value Value // the first result; it must come first

	Pos   Pos
	Imm   int64 // load, store and atomics: byte offset; slot: size; trap: the TrapKind
	Class AliasClass
	Flags Flags

	op         Op
	numResults int32
	block      *Block
	prev, next *Instr
	args       operands
	more       *instrExtra
	results    [1]*Value // for Results to return
}

// instrExtra holds what only calls and terminators need.
type instrExtra struct {
	edges   list[*Edge]
	storage [2]*Edge // beyond edges, nil or an edge that is ready for use
	callee  *Func
	rare    *instrRare
}

// instrRare holds what few even of those need.
type instrRare struct {
	results   []*Value
	targets   []*Func
	operation *Operation
}

// Flags is a set of promises about one instruction. Breaking one is undefined,
// and the interpreter reports it.
type Flags uint8

// The flags. Those of a division or a load hold only where it stands.
const (
	NoScan       Flags = 1 << iota // alloc: the memory never holds a pointer
	NonZero                        // division: the divisor is not zero
	NoOverflow                     // signed division: it is not the minimum by -1
	NonNegative                    // load: the integer read is not negative, as a length is not
	FixedOffsets                   // alloc: no index steps through it, so it needs no padding; the interpreter cannot tell
)

// NewInstr returns an instruction that is in no block yet. It checks nothing;
// a [Builder] is the usual way to make code.
func (f *Func) NewInstr(op Op, pos Pos, results []Type, args ...*Value) *Instr {
	return f.newInstr(op, pos, results, len(args), args)
}

func (f *Func) newInstr(op Op, pos Pos, results []Type, room int, args []*Value) *Instr {
	in := allocateInstr(op, room)
	in.args.reserve(room)
	in.op, in.Pos, in.numResults = op, pos, int32(len(results))
	in.value.id, in.value.kind = f.newID(), kindResult
	in.results[0] = &in.value
	if len(results) > 0 {
		in.value.typ = results[0]
	}
	if len(results) > 1 {
		all := append(make([]*Value, 0, len(results)), &in.value)
		for i, t := range results[1:] {
			all = append(all, newValue(f.newID(), t, kindLaterResult, uint64(i+1), in))
		}
		in.rare().results = all
	}
	in.args.add(in, noEdge, args...)
	return in
}

func (in *Instr) extra() *instrExtra {
	if in.more == nil {
		in.setExtra(new(instrExtra), nil, nil)
	}
	return in.more
}

func (in *Instr) rare() *instrRare {
	if in.extra().rare == nil {
		in.more.rare = &instrRare{}
	}
	return in.more.rare
}

// ID returns a small number, below [Func.NumValues]. It is also the id of the first result.
func (in *Instr) ID() int { return int(in.value.id) }

// Op returns what in does.
func (in *Instr) Op() Op { return in.op }

// Is reports whether in has the flag.
func (in *Instr) Is(flag Flags) bool { return in.Flags&flag != 0 }

// Block returns the block that holds in, or nil if it was removed.
func (in *Instr) Block() *Block { return in.block }

// Next returns the following instruction of the block, or nil.
func (in *Instr) Next() *Instr { return in.next }

// Prev returns the preceding instruction of the block, or nil.
func (in *Instr) Prev() *Instr { return in.prev }

// IsTerminator reports whether in ends its block.
func (in *Instr) IsTerminator() bool { return in.op.IsTerminator() || in.HasUnwindEdge() }

// NumResults returns how many values in defines.
func (in *Instr) NumResults() int { return int(in.numResults) }

// Result returns the first result. Its type is Void if there is none.
func (in *Instr) Result() *Value { return &in.value }

// Results returns the values that in defines. Do not change the slice.
func (in *Instr) Results() []*Value {
	if in.numResults > 1 {
		return in.more.rare.results
	}
	return in.results[:in.numResults]
}

// HasUses reports whether anything uses a result of in.
func (in *Instr) HasUses() bool {
	for _, result := range in.Results() {
		if result.uses != nil {
			return true
		}
	}
	return false
}

// NumArgs returns the number of arguments, those of edges apart.
func (in *Instr) NumArgs() int { return int(in.args.len) }

// Arg returns argument i.
func (in *Instr) Arg(i int) *Value { return in.args.all()[i].value }

// Args returns a new slice of the arguments.
func (in *Instr) Args() []*Value { return in.args.values() }

// SetArg replaces argument i.
func (in *Instr) SetArg(i int, v *Value) { in.args.all()[i].Set(v) }

// Rewrite changes the op and arguments in place, and clears the flags.
// Results, immediates and edges stay.
func (in *Instr) Rewrite(op Op, args ...*Value) {
	in.op, in.Flags = op, 0
	in.args.truncate(0)
	in.args.add(in, noEdge, args...)
}

// Operands yields every use that in holds: its arguments, then those of its edges.
func (in *Instr) Operands() iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		for args, i := in.args.all(), 0; i < len(args); i++ {
			if !yield(&args[i]) {
				return
			}
		}
		for _, e := range in.Edges() {
			for args, i := e.args.all(), 0; i < len(args); i++ {
				if !yield(&args[i]) {
					return
				}
			}
		}
	}
}

// Callee returns the function that a direct call calls, or nil.
func (in *Instr) Callee() *Func {
	if in.op != OpCall {
		return nil
	}
	return in.more.callee
}

// SetCallee names the function that a direct call calls.
func (in *Instr) SetCallee(f *Func) { in.extra().callee = f }

// Targets returns every function that an indirect call may reach; none if that is unknown.
func (in *Instr) Targets() []*Func {
	if in.op != OpCallIndirect || in.more == nil || in.more.rare == nil {
		return nil
	}
	return in.more.rare.targets
}

// SetTargets promises that an indirect call reaches one of targets. The slice may be shared.
func (in *Instr) SetTargets(targets []*Func) { in.rare().targets = targets }

// Operation returns what a package's instruction carries, or nil.
func (in *Instr) Operation() *Operation {
	if in.op != OpDomain || in.more == nil || in.more.rare == nil {
		return nil
	}
	return in.more.rare.operation
}

// SetOperation says what a package's instruction does.
func (in *Instr) SetOperation(op *Operation) { in.rare().operation = op }

// MoveBefore puts in, which may be in no block yet, in front of next.
func (in *Instr) MoveBefore(next *Instr) {
	in.unlink()
	in.link(next.block, next.prev, next)
}

// MoveToEnd puts in, which may be in no block yet, last in b.
func (in *Instr) MoveToEnd(b *Block) {
	in.unlink()
	in.link(b, b.last, nil)
}

// Remove deletes in with its edges. Uses of its results must go too, before or after.
func (in *Instr) Remove() {
	in.unlink()
	in.args.truncate(0)
	in.clearEdges()
}

// ReplaceWith removes in, and makes the uses of its results use values
// instead. If it had an unwind edge, its block goes on to where it returned.
func (in *Instr) ReplaceWith(values ...*Value) {
	if in.HasUnwindEdge() {
		in.DropUnwindEdge()
	}
	in.Supersede(values...)
}

// Supersede is ReplaceWith for a caller that has already given the block another ending.
func (in *Instr) Supersede(values ...*Value) {
	for i, result := range in.Results() {
		result.ReplaceUses(values[i])
	}
	in.Remove()
}

func (in *Instr) link(b *Block, prev, next *Instr) {
	in.block, in.prev, in.next = b, prev, next
	if prev != nil {
		prev.next = in
	} else {
		b.first = in
	}
	if next != nil {
		next.prev = in
	} else {
		b.last = in
	}
}

func (in *Instr) unlink() {
	if in.block == nil {
		return
	}
	if in.prev != nil {
		in.prev.next = in.next
	} else {
		in.block.first = in.next
	}
	if in.next != nil {
		in.next.prev = in.prev
	} else {
		in.block.last = in.prev
	}
	in.block, in.prev, in.next = nil, nil, nil
}
