package host

import (
	"slices"

	"github.com/morphc/morphc/morphs/tensor/internal/kernel"
	"github.com/morphc/morphc/nir"
)

// node is an instruction that can be fused, seen as a tree. A plain one has a single step.
type node struct {
	*kernel.Tree
	in      *nir.Instr
	factors []*nir.Value // the two of a matrix product, or none
	values  []*nir.Value // the other inputs of the tree: tensors, and numbers for scalars
	sites   []int64
}

func (n *node) operands() []*nir.Value { return slices.Concat(n.factors, n.values) }

func familyOf(in *nir.Instr) string {
	if in == nil || in.Operation() == nil {
		return ""
	}
	return in.Operation().Family.Name
}

// nodeOf returns nil for an instruction that cannot be fused.
func (f *fuser) nodeOf(in *nir.Instr) *node {
	operation := in.Operation()
	if operation == nil || in.NumResults() != 1 {
		return nil
	}
	n := &node{in: in, sites: []int64{in.Pos.Site()}}
	element := kernel.ElementOf(operation.Attrs)
	switch op, family := f.ops[operation.Family], operation.Family.Name; {
	case op != nil && op.Takes(element):
		step := kernel.Step{Op: op, Args: []int{0, 1}[:op.Arity]}
		n.Tree = &kernel.Tree{Element: element, Inputs: make([]kernel.Input, op.Arity), Steps: []kernel.Step{step}}
	case family == matmulFamily && element != nir.Void:
		n.Tree = &kernel.Tree{Element: element, Inputs: []kernel.Input{kernel.Product}, Steps: []kernel.Step{{}}}
	case family == fusedFamily || family == matmulFusedFamily:
		use, _ := kernel.UseOf(operation.Attrs) // a faulty one names no tree, and its emitter reports it
		n.Tree, n.sites = f.trees[use.Kernel], use.Sites
	}
	if n.Tree == nil || len(n.sites) != len(n.Steps) {
		return nil
	}
	factors := 0
	if n.HasProduct() {
		factors = 2
	}
	args := in.Args()
	if len(args) != len(n.Inputs)+factors/2 {
		return nil
	}
	n.factors, n.values = args[:factors], args[factors:]
	for i, v := range n.values {
		n.values[i] = unwrap(v)
	}
	return n
}

// unwrap returns the number that v was made of, if tensor.scalar made it, and otherwise v.
// A tensor of rank 0 cannot be stored into, so it holds that number for good.
func unwrap(v *nir.Value) *nir.Value {
	if def := v.Def(); familyOf(def) == scalarFamily && def.NumArgs() == 1 {
		return def.Arg(0)
	}
	return v
}
