package nir

import "math/rand/v2"

// RandomGraph returns a function whose blocks mostly lead to near ones, which makes deep trees.
func RandomGraph(random *rand.Rand) (*Func, []*Block) {
	b := NewBuilder(NewModule().NewFunc("f", Signature{}))
	blocks := []*Block{b.Entry()}
	for range 1 + random.IntN(40) {
		blocks = append(blocks, b.NewBlock(""))
	}
	for i, block := range blocks {
		target := func() *Block {
			if random.IntN(4) == 0 {
				return blocks[1+random.IntN(len(blocks)-1)]
			}
			return blocks[min(i+1+random.IntN(2), len(blocks)-1)]
		}
		b.SetBlock(block)
		choice := b.Switch(b.Zero(I8), target())
		for n := range random.Int64N(3) {
			choice.AddCase(n, target())
		}
	}
	return b.Func, blocks
}
