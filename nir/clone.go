package nir

import "slices"

// Cloner copies code into a function, from itself or from another.
// A value or block that it has no mapping for stands for itself.
type Cloner struct {
	to     *Func
	values map[*Value]*Value
	blocks map[*Block]*Block
	module *moduleMap // nil within one module

	// For the copy of a whole function, this stands in for values.
	valuesByID []*Value
}

// NewCloner returns a cloner that adds its copies to f.
func NewCloner(f *Func) *Cloner {
	return &Cloner{to: f, values: map[*Value]*Value{}, blocks: map[*Block]*Block{}}
}

// Map makes later copies use to where the original uses from.
func (c *Cloner) Map(from, to *Value) {
	if c.module != nil {
		c.valuesByID[from.id] = to
	} else {
		c.values[from] = to
	}
}

// Value returns what stands for v in the copy.
func (c *Cloner) Value(v *Value) *Value {
	switch v.kind {
	case kindConst:
		return c.to.Const(v.typ, v.Bits())
	case kindAddr:
		return c.to.Addr(c.module.symbol(v.Symbol()))
	}
	if c.module != nil {
		return c.valuesByID[v.id]
	}
	if mapped := c.values[v]; mapped != nil {
		return mapped
	}
	return v
}

// Block returns what stands for b in the copy.
func (c *Cloner) Block(b *Block) *Block {
	if mapped := c.blocks[b]; mapped != nil {
		return mapped
	}
	return b
}

// Instr returns a copy of in that is in no block yet, and maps its results.
func (c *Cloner) Instr(in *Instr) *Instr {
	clone := c.shell(in)
	c.connect(in, clone)
	return clone
}

// Blocks copies blocks, with their parameters, to follow after in the layout.
func (c *Cloner) Blocks(blocks []*Block, after *Block) {
	for _, b := range blocks {
		after = c.to.newBlockAfter(after, b.Name)
		c.blocks[b] = after
		for i, p := range b.Params() {
			if i == len(after.Params()) { // a new entry has its parameters already
				after.AddParam(p.typ)
			}
			after.Params()[i].Name = p.Name
			c.Map(p, after.Params()[i])
		}
		for in := range b.Instrs() {
			c.shell(in).MoveToEnd(after)
		}
	}
	// Operands come second, as a use may precede its definition in the layout.
	for _, b := range blocks {
		for in, clone := b.first, c.blocks[b].first; in != nil; in, clone = in.next, clone.next {
			c.connect(in, clone)
		}
	}
}

// NewInstrLike returns an instruction of f that is in no block yet, and is a
// copy of in but for its arguments and edges. in may be of another function of the module.
func (f *Func) NewInstrLike(in *Instr, args ...*Value) *Instr {
	var one [1]Type
	types := one[:0]
	for _, result := range in.Results() {
		types = append(types, result.typ)
	}
	clone := f.newInstr(in.op, in.Pos, types, in.NumArgs(), args)
	clone.Imm, clone.Class, clone.Flags = in.Imm, in.Class, in.Flags
	for i, result := range in.Results() {
		clone.Results()[i].Name = result.Name
	}
	switch in.op {
	case OpCall:
		clone.SetCallee(in.Callee())
	case OpCallIndirect:
		clone.SetTargets(in.Targets())
	case OpDomain:
		clone.SetOperation(in.Operation())
	}
	return clone
}

// shell copies in but for its operands and edges.
func (c *Cloner) shell(in *Instr) *Instr {
	clone := c.to.NewInstrLike(in)
	for i, result := range in.Results() {
		c.Map(result, clone.Results()[i])
	}
	switch in.op {
	case OpCall:
		clone.SetCallee(c.module.fn(in.Callee()))
	case OpCallIndirect:
		clone.SetTargets(c.module.funcs(in.Targets()))
	case OpDomain:
		clone.SetOperation(c.module.operation(in.Operation()))
	}
	return clone
}

func (c *Cloner) connect(in, clone *Instr) {
	for i := range in.NumArgs() {
		clone.args.add(clone, noEdge, c.Value(in.Arg(i)))
	}
	for _, e := range in.Edges() {
		copied := clone.AddEdge(c.Block(e.to))
		copied.Case = e.Case
		for i := range e.NumArgs() {
			copied.AddArgs(c.Value(e.Arg(i)))
		}
	}
}

// Clone returns a copy of m that shares nothing mutable with it.
func (m *Module) Clone() *Module {
	to := NewModule()
	to.Libraries = slices.Clone(m.Libraries)
	to.files, to.classes, to.opaques = m.files.clone(), m.classes.clone(), m.opaques.clone()
	mapping := &moduleMap{to}
	for _, family := range m.families {
		to.Family(family.Name).Effects = family.Effects
	}
	for _, g := range m.globals {
		clone := to.NewGlobal(g.name, g.Size, g.Align)
		clone.ReadOnly, clone.Linkage = g.ReadOnly, g.Linkage
		clone.Init, clone.Relocs = slices.Clone(g.Init), slices.Clone(g.Relocs)
	}
	for _, f := range m.funcs {
		clone := to.NewFunc(f.name, Signature{slices.Clone(f.Sig.Params), slices.Clone(f.Sig.Results)})
		clone.Linkage, clone.Attrs, clone.Effects, clone.SourceName, clone.Pos = f.Linkage, f.Attrs, f.Effects, f.SourceName, f.Pos
	}
	for _, g := range to.globals {
		for i := range g.Relocs {
			g.Relocs[i].Target = mapping.symbol(g.Relocs[i].Target)
		}
	}
	for i, f := range m.funcs {
		c := &Cloner{to: to.funcs[i], module: mapping}
		c.valuesByID, c.blocks = make([]*Value, f.numValues), make(map[*Block]*Block, f.numBlocks)
		c.Blocks(slices.Collect(f.Blocks()), nil)
	}
	for _, a := range m.Artifacts {
		to.Artifacts = append(to.Artifacts, &Artifact{a.Domain, a.Name, mapFuncs(a.Value, mapping.fn)})
	}
	return to
}

// moduleMap finds things by name in the copy of a module. A nil one changes nothing.
type moduleMap struct{ to *Module }

func (m *moduleMap) symbol(s Symbol) Symbol {
	if m == nil {
		return s
	}
	return m.to.symbols[s.Name()]
}

func (m *moduleMap) fn(f *Func) *Func { return m.symbol(f).(*Func) }

func (m *moduleMap) funcs(funcs []*Func) []*Func {
	if m == nil {
		return funcs
	}
	var mapped []*Func
	for _, f := range funcs {
		mapped = append(mapped, m.fn(f))
	}
	return mapped
}

func (m *moduleMap) operation(op *Operation) *Operation {
	if m == nil {
		return op
	}
	return &Operation{m.to.Family(op.Family.Name), mapFuncs(op.Attrs, m.fn).(Record), op.Hint}
}
