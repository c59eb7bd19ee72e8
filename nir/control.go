package nir

// JumpIfOpen jumps to next, unless the block being filled has ended.
func (b *Builder) JumpIfOpen(next *Block) {
	if !b.Finished() {
		b.Jump(next)
	}
}

// FallTo is JumpIfOpen, and then goes on in next.
func (b *Builder) FallTo(next *Block) {
	b.JumpIfOpen(next)
	b.SetBlock(next)
}

// If adds code that runs only if cond is true.
func (b *Builder) If(cond *Value, then func()) {
	yes, done := b.NewBlock("then"), b.NewBlock("endif")
	b.Branch(cond, yes, done)
	b.SetBlock(yes)
	then()
	b.FallTo(done)
}

// IfElse adds code for when cond is true, and code for when it is not.
func (b *Builder) IfElse(cond *Value, then, otherwise func()) {
	yes, no, done := b.NewBlock("then"), b.NewBlock("else"), b.NewBlock("endif")
	b.Branch(cond, yes, no)
	b.SetBlock(yes)
	then()
	b.JumpIfOpen(done)
	b.SetBlock(no)
	otherwise()
	b.FallTo(done)
}

// While adds a loop that runs body as long as the code of cond gives true.
func (b *Builder) While(cond func() *Value, body func()) {
	head, turn, done := b.NewBlock("while"), b.NewBlock("do"), b.NewBlock("endwhile")
	b.FallTo(head)
	b.Branch(cond(), turn, done)
	b.SetBlock(turn)
	body()
	b.JumpIfOpen(head)
	b.SetBlock(done)
}
