package host

import (
	"slices"

	"github.com/morphc/morphc/morphs/tensor/internal/kernel"
	"github.com/morphc/morphc/nir"
)

// group is the instructions that will be fused.
type group struct {
	members []*node            // from the last to the first
	inputs  map[*nir.Value]int // how often the members use each value from outside, factors apart
	factors int
	steps   int
}

// gather walks back from root and takes in producers, up to the first instruction that they may not pass.
func (f *fuser) gather(root *nir.Instr) *group {
	g := &group{inputs: map[*nir.Value]int{}}
	g.add(f.nodeOf(root))
	for in := previous(root); in != nil; in = previous(in) {
		if n := f.nodeOf(in); n != nil && g.accepts(n) {
			g.add(n)
		} else if n != nil || in.Effects().Has(nir.Observable) {
			break
		}
	}
	return g
}

// previous returns the instruction that always runs just before in, or nil.
// Inside a try or a gpu block each tensor instruction ends a block, so it follows those edges.
func previous(in *nir.Instr) *nir.Instr {
	if in.Prev() != nil {
		return in.Prev()
	}
	preds := in.Block().Preds()
	if len(preds) == 1 && (preds[0].IsReturn() || preds[0].Instr().Op() == nir.OpJump) {
		return preds[0].Instr()
	}
	return nil
}

func (g *group) add(n *node) {
	g.members = append(g.members, n)
	delete(g.inputs, n.in.Result())
	for _, v := range n.values {
		g.inputs[v]++
	}
	g.factors += len(n.factors)
	g.steps += len(n.Steps)
}

func (g *group) accepts(n *node) bool {
	root := g.members[0]
	return g.isOnlyUser(n.in.Result()) && g.hasRoomFor(n) && n.Element == root.Element &&
		n.in.Operation().Hint == root.in.Operation().Hint && unwindAlike(n.in, root.in)
}

func (g *group) isOnlyUser(v *nir.Value) bool {
	left := g.inputs[v]
	for range v.Uses() {
		if left--; left < 0 {
			return false
		}
	}
	return v.HasUses()
}

func (g *group) hasRoomFor(n *node) bool {
	operands := len(g.inputs) - 1 + g.factors + len(n.factors)
	for i, v := range n.values {
		if g.inputs[v] == 0 && slices.Index(n.values, v) == i {
			operands++
		}
	}
	secondProduct := g.factors > 0 && n.HasProduct()
	return !secondProduct && operands <= kernel.MaxInputs && g.steps+len(n.Steps) <= kernel.MaxSteps
}

// unwindAlike reports whether an error from either instruction goes to the same place with the same values.
func unwindAlike(a, b *nir.Instr) bool {
	if !a.HasUnwindEdge() || !b.HasUnwindEdge() {
		return a.HasUnwindEdge() == b.HasUnwindEdge()
	}
	return a.Edge(1).To() == b.Edge(1).To() && slices.Equal(a.Edge(1).Args(), b.Edge(1).Args())
}

// join returns the group as one node, which has the instruction of the last member.
func (g *group) join() *node {
	root := g.members[0]
	whole := &node{Tree: &kernel.Tree{Element: root.Element}, in: root.in}
	if g.factors > 0 {
		whole.Inputs = append(whole.Inputs, kernel.Product)
	}
	numbers := map[*nir.Value]int{} // as the steps of the whole refer to them
	for _, member := range slices.Backward(g.members) {
		whole.factors = append(whole.factors, member.factors...)
		for _, v := range member.values {
			if _, known := numbers[v]; !known && g.inputs[v] > 0 {
				numbers[v] = len(whole.Inputs)
				whole.Inputs, whole.values = append(whole.Inputs, kindOf(v)), append(whole.values, v)
			}
		}
	}
	for _, member := range slices.Backward(g.members) {
		numbers[member.in.Result()] = whole.appendSteps(member, numbers)
	}
	return whole
}

func kindOf(v *nir.Value) kernel.Input {
	if v.Type().IsPointer() {
		return kernel.Tensor
	}
	return kernel.Scalar
}

// appendSteps adds the steps of a part, given the numbers of its values, and returns the number of its result.
func (n *node) appendSteps(part *node, numbers map[*nir.Value]int) int {
	const product = 0
	var renumbered []int
	if part.HasProduct() {
		renumbered = append(renumbered, product)
	}
	for _, v := range part.values {
		renumbered = append(renumbered, numbers[v])
	}
	for _, step := range part.Steps {
		result, args := len(n.Inputs)+len(n.Steps), slices.Clone(step.Args)
		if step.Op == nil {
			result = product
		}
		for i, arg := range args {
			args[i] = renumbered[arg]
		}
		n.Steps, renumbered = append(n.Steps, kernel.Step{Op: step.Op, Args: args}), append(renumbered, result)
	}
	n.sites = append(n.sites, part.sites...)
	return renumbered[len(renumbered)-1]
}
