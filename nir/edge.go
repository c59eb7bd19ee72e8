package nir

// Edge is one way from a terminator to a block, with the arguments for that
// block's parameters. All arguments are read before any parameter is written.
//
// Two edges may join the same two blocks with different arguments, as in
// `br %c, join(1), join(2)`, so ask about edges, not about pairs of blocks.
type Edge struct {
	Case uint64 // in a switch, the canonical bits that choose this edge

	from      *Instr
	to        *Block
	args      operands
	index     int32 // in from's edges
	predIndex int32 // in to's preds
}

// From returns the block that e leaves.
func (e *Edge) From() *Block { return e.from.block }

// Instr returns the terminator that holds e.
func (e *Edge) Instr() *Instr { return e.from }

// To returns the block that e enters.
func (e *Edge) To() *Block { return e.to }

// Index returns the place of e among its terminator's edges.
func (e *Edge) Index() int { return int(e.index) }

// IsUnwind reports whether e is taken when a call unwinds.
func (e *Edge) IsUnwind() bool { return e.index == 1 && e.from.HasUnwindEdge() }

// IsReturn reports whether e is taken when a call that has an unwind edge
// returns. Such an edge has no arguments and is the only way into its block.
func (e *Edge) IsReturn() bool { return e.index == 0 && e.from.HasUnwindEdge() }

// NumArgs returns the number of arguments.
func (e *Edge) NumArgs() int { return int(e.args.len) }

// Arg returns argument i.
func (e *Edge) Arg(i int) *Value { return e.args.all()[i].value }

// Args returns a new slice of the arguments.
func (e *Edge) Args() []*Value { return e.args.values() }

// SetArg replaces argument i.
func (e *Edge) SetArg(i int, v *Value) { e.args.all()[i].Set(v) }

// AddArgs appends arguments.
func (e *Edge) AddArgs(args ...*Value) {
	if len(args) > 0 {
		e.args.reserve(len(e.to.Params()))
		e.args.add(e.from, e.index, args...)
	}
}

// Redirect gives e a new target and new arguments.
func (e *Edge) Redirect(to *Block, args ...*Value) {
	e.detach()
	e.attach(to, args)
}

// Split puts a new block on e, and returns it. The block jumps on with e's arguments.
func (e *Edge) Split() *Block {
	middle := e.From().NewBlockAfter(e.to.Name)
	jump := middle.fn.NewInstr(OpJump, e.from.Pos, nil)
	jump.AddEdge(e.to, e.Args()...)
	jump.MoveToEnd(middle)
	e.Redirect(middle)
	return middle
}

func (e *Edge) attach(to *Block, args []*Value) {
	e.to, e.predIndex = to, int32(to.preds.len)
	to.preds.push(e)
	e.AddArgs(args...)
}

func (e *Edge) detach() {
	e.args.truncate(0)
	preds := e.to.Preds()
	last := preds[len(preds)-1]
	preds[e.predIndex], last.predIndex = last, e.predIndex
	e.to.preds.pop()
}

// Edges returns the ways out of a terminator. Do not change the slice.
//
//	jump       the target
//	br         if true, if false
//	switch     the default, then the cases
//	a call     none; or where it returns to, then where it unwinds to
func (in *Instr) Edges() []*Edge {
	if in.more == nil {
		return nil
	}
	return in.more.edges.all()
}

// Edge returns edge i.
func (in *Instr) Edge(i int) *Edge { return in.more.edges.all()[i] }

// AddEdge appends an edge.
func (in *Instr) AddEdge(to *Block, args ...*Value) *Edge {
	more := in.extra()
	e := more.newEdge()
	e.from, e.index = in, int32(more.edges.len)
	more.edges.push(e)
	e.attach(to, args)
	return e
}

// RemoveEdge deletes e. The last edge takes its place.
func (in *Instr) RemoveEdge(e *Edge) {
	e.detach()
	edges := in.Edges()
	last := edges[len(edges)-1]
	edges[e.index], last.index = last, e.index
	for i := range last.NumArgs() {
		last.args.all()[i].edge = last.index
	}
	in.more.edges.pop()
}

// HasUnwindEdge reports whether in is a call or package operation that ends its block.
func (in *Instr) HasUnwindEdge() bool {
	return in.more != nil && in.more.edges.len > 0 && !in.op.IsTerminator()
}

// DropUnwindEdge makes in an ordinary instruction, followed by a jump to where it returned.
func (in *Instr) DropUnwindEdge() {
	jump := in.block.fn.NewInstr(OpJump, in.Pos, nil)
	jump.AddEdge(in.Edge(0).to)
	in.clearEdges()
	jump.MoveToEnd(in.block)
}

// ReplaceWithJump replaces the terminator in by a jump along e, one of its edges.
func (in *Instr) ReplaceWithJump(e *Edge) {
	jump := in.block.fn.NewInstr(OpJump, in.Pos, nil)
	jump.AddEdge(e.to, e.Args()...)
	jump.MoveToEnd(in.block)
	in.Remove()
}

func (in *Instr) clearEdges() {
	if in.more == nil {
		return
	}
	for _, e := range in.Edges() {
		e.detach()
	}
	in.more.edges, in.more.storage = list[*Edge]{}, [2]*Edge{}
}
