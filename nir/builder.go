package nir

import "errors"

// Builder adds instructions at one place in a function.
//
// Its variables become SSA values in Finish, so a front end never needs a
// block parameter. It remembers the first misuse, which Finish reports.
type Builder struct {
	*Func // for its constants and blocks

	Pos Pos // given to each new instruction
	// Handler, if not nil, is where new calls and Unwind go when they unwind.
	Handler *Block

	block  *Block
	before *Instr // nil to add at the end of block
	vars   *Vars
	err    error
}

// NewBuilder gives f, which has no body yet, its entry block and starts there.
func NewBuilder(f *Func) *Builder {
	return &Builder{Func: f, Pos: f.Pos, block: f.NewBlock("entry")}
}

// Before returns a builder that inserts in front of in, with its position. It is for passes.
func Before(in *Instr) *Builder {
	return &Builder{Func: in.block.fn, Pos: in.Pos, block: in.block, before: in}
}

// AtEnd returns a builder that adds to the unfinished block b. It is for passes.
func AtEnd(b *Block, pos Pos) *Builder { return &Builder{Func: b.fn, Pos: pos, block: b} }

// Block returns the block being filled.
func (b *Builder) Block() *Block { return b.block }

// SetBlock goes on at the end of block.
func (b *Builder) SetBlock(block *Block) { b.block, b.before = block, nil }

// Finished reports whether the block being filled has its terminator. What is
// added after that goes to a new block that nothing reaches.
func (b *Builder) Finished() bool { return b.before == nil && b.block.Terminator() != nil }

func (b *Builder) open() *Block {
	if b.Finished() {
		b.block = b.NewBlock("dead")
	}
	return b.block
}

// Var is a variable of one builder, which may be set many times.
type Var struct {
	vars *Vars
	id   VarID
}

// Declare adds a variable. It holds zero until it is set.
func (b *Builder) Declare(name string, t Type) Var {
	if b.vars == nil {
		b.vars = NewVars(b.Func)
	}
	return Var{b.vars, b.vars.Declare(name, t)}
}

// owns reports whether b declared v, and records a misuse if not.
func (b *Builder) owns(v Var) bool {
	if v.vars == nil {
		b.Failf("a variable is used that was never declared")
	} else if v.vars != b.vars {
		b.Failf("variable %q is from another function", v.vars.vars[v.id].name)
	}
	return v.vars != nil && v.vars == b.vars
}

// Set gives v a new value.
func (b *Builder) Set(v Var, value *Value) {
	switch {
	case !b.owns(v):
	case value == nil || value.typ != b.vars.Type(v.id):
		b.Failf("variable %q is set to a value that is not %s", b.vars.vars[v.id].name, b.module.TypeName(b.vars.Type(v.id)))
	default:
		b.vars.Set(v.id, b.open(), value)
	}
}

// Get returns the value that v has here. It is good until Finish.
func (b *Builder) Get(v Var) *Value {
	if !b.owns(v) {
		return b.Zero(I64) // anything will do, as Finish reports the misuse
	}
	return b.vars.Get(v.id, b.open())
}

// Finish drops unreachable blocks, lays out the rest in reverse postorder,
// turns variables into SSA values and verifies the function.
func (b *Builder) Finish() error {
	if b.err != nil {
		return b.err
	}
	if err := verifyGraph(b.Func); err != nil {
		return err
	}
	dom := NewDomTree(b.Func)
	dom.RemoveUnreachable()
	for i, block := range dom.order[1:] {
		block.MoveAfter(dom.order[i])
	}
	if b.vars != nil {
		b.vars.Resolve(dom)
		b.vars = nil
	}
	return verifyBody(b.Func, dom)
}

// Failf records a misuse at the current position, for code that builds on the builder.
func (b *Builder) Failf(format string, args ...any) { b.fail(b.errorAt(b.Pos, format, args...)) }

func (b *Builder) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

// Insert checks and adds an instruction made by [Func.NewInstr].
func (b *Builder) Insert(in *Instr) *Instr {
	if b.before != nil {
		in.MoveBefore(b.before)
	} else {
		in.MoveToEnd(b.open())
	}
	if err := in.checkTypes(b.Func); err != nil {
		b.fail(in.blame(err))
	}
	return in
}

func (b *Builder) value(op Op, t Type, args ...*Value) *Value {
	return b.Insert(b.NewInstr(op, b.Pos, []Type{t}, args...)).Result()
}

func (b *Builder) effect(op Op, args ...*Value) *Instr {
	return b.Insert(b.NewInstr(op, b.Pos, nil, args...))
}

// typeOf lets a nil operand reach the type check, which names the instruction.
func typeOf(v *Value) Type {
	if v == nil {
		return Void
	}
	return v.typ
}

// Unary adds an op of one operand, such as OpFNeg.
func (b *Builder) Unary(op Op, x *Value) *Value { return b.value(op, typeOf(x), x) }

// Binary adds an arithmetic op or a comparison.
func (b *Builder) Binary(op Op, x, y *Value) *Value {
	if op.Form() == FormCompare {
		return b.value(op, Bool, x, y)
	}
	return b.value(op, typeOf(x), x, y)
}

// Not adds the complement of a bool or an integer.
func (b *Builder) Not(x *Value) *Value { return b.Binary(OpXor, x, b.Int(typeOf(x), -1)) }

// Convert adds a conversion, such as OpSExt, to type to.
func (b *Builder) Convert(op Op, x *Value, to Type) *Value { return b.value(op, to, x) }

// Select adds a choice between two values that are both computed.
func (b *Builder) Select(cond, yes, no *Value) *Value {
	return b.value(OpSelect, typeOf(yes), cond, yes, no)
}

// PtrAdd adds the address that lies an i64 number of bytes after p.
func (b *Builder) PtrAdd(p, bytes *Value) *Value { return b.value(OpPtrAdd, Ptr, p, bytes) }

// Slot adds size zeroed bytes on the stack.
func (b *Builder) Slot(size int64) *Value {
	in := b.NewInstr(OpSlot, b.Pos, []Type{Ptr})
	in.Imm = size
	return b.Insert(in).Result()
}

// Alloc adds an i64 number of zeroed bytes on the collected heap. flags may have NoScan and FixedOffsets.
func (b *Builder) Alloc(size *Value, flags Flags) *Value {
	p := b.value(OpAlloc, Ptr, size)
	p.Def().Flags = flags
	return p
}

// Mem is where a load or store goes: Offset bytes after Base.
type Mem struct {
	Base   *Value
	Offset int64
	Class  AliasClass
}

// Mem returns where a load, store or atomic instruction goes.
func (in *Instr) Mem() Mem { return Mem{in.Arg(0), in.Imm, in.Class} }

// access adds an instruction that goes to at, with a result unless t is Void.
func (b *Builder) access(op Op, t Type, at Mem, values ...*Value) *Value {
	results := []Type{t}
	if op.Form() == FormStore {
		results = nil
	}
	in := b.newInstr(op, b.Pos, results, 1+len(values), []*Value{at.Base})
	in.args.add(in, noEdge, values...)
	in.Imm, in.Class = at.Offset, at.Class
	return b.Insert(in).Result()
}

// Load adds a read of memory.
func (b *Builder) Load(t Type, at Mem) *Value { return b.access(OpLoad, t, at) }

// Store adds a write to memory.
func (b *Builder) Store(at Mem, v *Value) { b.access(OpStore, Void, at, v) }

// AtomicLoad adds an indivisible read.
func (b *Builder) AtomicLoad(t Type, at Mem) *Value { return b.access(OpAtomicLoad, t, at) }

// AtomicStore adds an indivisible write.
func (b *Builder) AtomicStore(at Mem, v *Value) { b.access(OpAtomicStore, Void, at, v) }

// AtomicUpdate adds OpAtomicAdd or OpAtomicSwap, and returns the old value.
func (b *Builder) AtomicUpdate(op Op, at Mem, v *Value) *Value { return b.access(op, typeOf(v), at, v) }

// AtomicCAS stores replacement if memory holds expected, and returns the old value.
func (b *Builder) AtomicCAS(at Mem, expected, replacement *Value) *Value {
	return b.access(OpAtomicCAS, typeOf(expected), at, expected, replacement)
}

// MemCopy adds a copy of an i64 number of bytes. The two ranges may overlap.
func (b *Builder) MemCopy(to, from, bytes *Value) { b.effect(OpMemCopy, to, from, bytes) }

// MemFill adds the setting of an i64 number of bytes to the i8 fill.
func (b *Builder) MemFill(to, fill, bytes *Value) { b.effect(OpMemFill, to, fill, bytes) }

// Call adds a direct call. Its results may be used from here on.
func (b *Builder) Call(callee *Func, args ...*Value) *Instr {
	if callee == nil {
		in := b.NewInstr(OpInvalid, b.Pos, nil)
		b.Failf("a call names no function")
		return in
	}
	in := b.NewInstr(OpCall, b.Pos, callee.Sig.Results, args...)
	in.SetCallee(callee)
	return b.call(in)
}

// CallIndirect adds a call of the function at address code.
func (b *Builder) CallIndirect(code *Value, results []Type, args ...*Value) *Instr {
	in := b.newInstr(OpCallIndirect, b.Pos, results, 1+len(args), []*Value{code})
	in.args.add(in, noEdge, args...)
	return b.call(in)
}

// Domain adds an operation that a package owns.
func (b *Builder) Domain(op *Operation, results []Type, args ...*Value) *Instr {
	in := b.NewInstr(OpDomain, b.Pos, results, args...)
	in.SetOperation(op)
	return b.call(in)
}

func (b *Builder) call(in *Instr) *Instr {
	b.Insert(in)
	if b.Handler == nil || b.err != nil || !in.Effects().Has(Unwinds) {
		return in
	}
	if b.before != nil {
		b.fail(in.blame(errors.New("it cannot get an unwind edge in the middle of a block")))
		return in
	}
	b.block = b.block.NewBlockAfter("cont")
	in.AddEdge(b.block)
	in.AddEdge(b.Handler)
	return in
}

// Jump ends the block. args are only for parameters that the caller added itself.
func (b *Builder) Jump(to *Block, args ...*Value) { b.edge(b.effect(OpJump), to, args...) }

func (b *Builder) edge(in *Instr, to *Block, args ...*Value) {
	if to == nil {
		b.fail(in.blame(errors.New("it leads to no block")))
		return
	}
	in.AddEdge(to, args...)
}

// Branch ends the block with a choice.
func (b *Builder) Branch(cond *Value, yes, no *Block) {
	in := b.effect(OpBranch, cond)
	b.edge(in, yes)
	b.edge(in, no)
}

// Switch ends the block with a choice by an integer. Add cases with [Instr.AddCase].
func (b *Builder) Switch(x *Value, otherwise *Block) *Instr {
	in := b.effect(OpSwitch, x)
	b.edge(in, otherwise)
	return in
}

// AddCase makes a switch go to a block when its operand is n.
func (in *Instr) AddCase(n int64, to *Block, args ...*Value) {
	in.AddEdge(to, args...).Case = typeOf(in.Arg(0)).Wrap(uint64(n))
}

// Return ends the block by returning.
func (b *Builder) Return(results ...*Value) { b.effect(OpReturn, results...) }

// Unwind ends the block by going to Handler, or without one by unwinding to the caller.
func (b *Builder) Unwind() {
	if b.Handler != nil {
		b.Jump(b.Handler)
	} else {
		b.effect(OpUnwind)
	}
}

// Trap ends the block by stopping the program.
func (b *Builder) Trap(kind TrapKind) { b.effect(OpTrap).Imm = int64(kind) }

// Unreachable ends a block whose end control never reaches.
func (b *Builder) Unreachable() { b.effect(OpUnreachable) }
