package nir

import "iter"

// Block is a straight run of instructions that ends in a terminator.
type Block struct {
	Name string // for readers only; need not be unique

	id          int32
	fn          *Func // nil once removed
	prev, next  *Block
	first, last *Instr
	params      list[*Value]
	preds       list[*Edge]
	storage     [2]*Edge // for preds
}

// NewBlock adds an empty block at the end. The first block of a function is
// its entry, and starts with the parameters of the signature.
func (f *Func) NewBlock(name string) *Block { return f.newBlockAfter(f.last, name) }

// NewBlockAfter adds an empty block that follows b in the layout.
func (b *Block) NewBlockAfter(name string) *Block { return b.fn.newBlockAfter(b, name) }

func (f *Func) newBlockAfter(prev *Block, name string) *Block {
	b := &Block{Name: name, id: f.numBlocks, fn: f}
	b.preds.set(b.storage[:0])
	f.numBlocks++
	f.liveBlocks++
	if prev != nil {
		b.linkAfter(prev)
		return b
	}
	f.first, f.last = b, b
	for _, t := range f.Sig.Params {
		b.AddParam(t)
	}
	return b
}

func (b *Block) linkAfter(prev *Block) {
	b.prev, b.next = prev, prev.next
	prev.next = b
	if b.next != nil {
		b.next.prev = b
	} else {
		b.fn.last = b
	}
}

// unlink takes b, which is not the entry, out of the layout.
func (b *Block) unlink() {
	b.prev.next = b.next
	if b.next != nil {
		b.next.prev = b.prev
	} else {
		b.fn.last = b.prev
	}
}

// ID returns a small number, below [Func.NumBlocks].
func (b *Block) ID() int { return int(b.id) }

// Func returns the function that holds b, or nil if b was removed.
func (b *Block) Func() *Func { return b.fn }

// Params returns the parameters. Do not change the slice.
func (b *Block) Params() []*Value { return b.params.all() }

// Preds returns the edges into b, in no useful order. Do not change the slice,
// and copy it before a loop that redirects or removes edges.
func (b *Block) Preds() []*Edge { return b.preds.all() }

// Succs returns the edges out of b. Do not change the slice.
func (b *Block) Succs() []*Edge {
	if b.last == nil {
		return nil
	}
	return b.last.Edges()
}

// First returns the first instruction, or nil.
func (b *Block) First() *Instr { return b.first }

// Terminator returns the instruction that ends b, or nil if b is unfinished.
func (b *Block) Terminator() *Instr {
	if b.last == nil || !b.last.IsTerminator() {
		return nil
	}
	return b.last
}

// Instrs yields the instructions in order. The loop may remove or move the one
// that it is given; what it inserts next to that one is not visited. If it
// removes or moves the following one too, the rest of the block is left out.
func (b *Block) Instrs() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) {
		for in := b.first; in != nil && in.block == b; {
			next := in.next
			if !yield(in) {
				return
			}
			in = next
		}
	}
}

// AddParam adds a parameter. The caller gives each edge into b an argument for it.
func (b *Block) AddParam(t Type) *Value {
	p := newValue(b.fn.newID(), t, kindParam, uint64(b.params.len), b)
	b.params.push(p)
	return p
}

// RemoveParams drops the parameters for which dead is true, with their
// arguments. It asks before it changes anything. They must end up unused.
func (b *Block) RemoveParams(dead func(*Value) bool) {
	var kept []*Value
	dropped := make([]bool, len(b.Params()))
	for i, p := range b.Params() {
		if dropped[i] = dead(p); !dropped[i] {
			kept = append(kept, p)
		}
	}
	if len(kept) == len(b.Params()) {
		return
	}
	for _, e := range b.Preds() {
		e.args.filter(func(i int) bool { return dropped[i] })
	}
	for i, p := range kept {
		p.described().bits = uint64(i)
	}
	b.params.set(kept)
}

// MoveAfter changes only the layout: b, which is not the entry, follows prev.
func (b *Block) MoveAfter(prev *Block) {
	if b != prev {
		b.unlink()
		b.linkAfter(prev)
	}
}

// Remove deletes b and its instructions. Edges into b and uses of its values
// must go too, before or after.
func (b *Block) Remove() {
	for b.last != nil {
		b.last.Remove()
	}
	b.unlink()
	b.fn.liveBlocks--
	b.fn = nil
}

// SplitBefore moves in and what follows it to a new block, and leaves the old one unfinished.
func (b *Block) SplitBefore(in *Instr) *Block {
	rest := b.NewBlockAfter(b.Name)
	for in != nil {
		next := in.next
		in.MoveToEnd(rest)
		in = next
	}
	return rest
}
