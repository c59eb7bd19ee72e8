// Package host has the tensor package's optimization passes.
package host

import (
	"slices"

	"github.com/morphc/morphc/morphs/tensor/internal/kernel"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
)

// The families that the pass knows besides those of [kernel.Ops].
const (
	familyPrefix      = "tensor."
	scalarFamily      = "tensor.scalar"
	matmulFamily      = "tensor.matmul"
	fusedFamily       = "tensor.fused"
	matmulFusedFamily = "tensor.matmul_fused"
)

// Fusion makes one instruction, with one generated loop, of each tree of
// element-wise instructions. A matrix product that feeds the tree joins it.
//
// The whole group runs where its last instruction stood. That cannot be seen,
// since nothing in between may write, throw or be noticed, and the runtime checks
// the steps in their order before it computes. A fused instruction can join a
// larger group, so the pass is worth running again after inlining.
type Fusion struct{}

// Name returns the id of the pass.
func (Fusion) Name() string { return "tensor.fusion" }

// RunOnModule fuses every function. It is one pass over the module because equal trees share a kernel.
func (Fusion) RunOnModule(c *passes.Context, m *nir.Module) (passes.Change, error) {
	f := newFuser(m)
	if len(f.ops) == 0 {
		return passes.Nothing, nil
	}
	changed := false
	for _, fn := range m.Funcs() {
		// Users come before their producers, so each group is as large as it can be.
		for _, root := range slices.Backward(f.candidates(c, fn)) {
			if root.Block() == nil {
				continue
			}
			if g := f.gather(root); len(g.members) > 1 {
				if err := f.replace(c, g); err != nil {
					return passes.CFG, err
				}
				changed = true
			}
		}
	}
	if changed {
		f.dropUnusedKernels()
	}
	return passes.Listed.If(changed), nil
}

type fuser struct {
	module *nir.Module
	ops    map[*nir.Family]*kernel.Op
	trees  map[string]*kernel.Tree // of the module's artifacts, by name
}

func newFuser(m *nir.Module) *fuser {
	f := &fuser{module: m, ops: map[*nir.Family]*kernel.Op{}, trees: map[string]*kernel.Tree{}}
	for _, family := range m.Families() {
		for _, op := range kernel.Ops {
			if family.Name == familyPrefix+op.Name {
				f.ops[family] = op
			}
		}
	}
	for _, a := range m.Artifacts {
		if tree := kernel.TreeOf(a); tree != nil {
			f.trees[a.Name] = tree
		}
	}
	return f
}

// candidates returns the instructions that a group can end with, each after its dominators.
func (f *fuser) candidates(c *passes.Context, fn *nir.Func) (found []*nir.Instr) {
	if fn.Entry() == nil {
		return nil
	}
	for _, b := range c.Dom(fn).ReversePostorder() {
		for in := range b.Instrs() {
			if f.nodeOf(in) != nil && familyOf(in) != matmulFamily {
				found = append(found, in)
			}
		}
	}
	return found
}

// replace turns the group's last instruction into the fused one, and removes the others.
func (f *fuser) replace(c *passes.Context, g *group) error {
	whole := g.join()
	root, fn := whole.in, whole.in.Block().Func()
	use := kernel.Use{Kernel: whole.Name(), Sites: whole.sites}
	if f.trees[use.Kernel] == nil {
		f.trees[use.Kernel] = whole.Tree
		if err := whole.AddTo(f.module, root.Pos); err != nil {
			return err
		}
	}
	name := fusedFamily
	if whole.HasProduct() {
		name = matmulFusedFamily
	}
	family := f.module.Family(name)
	family.Effects = nir.Reads | nir.Allocates | nir.Unwinds

	var oldOperands []*nir.Value
	for _, member := range g.members {
		oldOperands = append(oldOperands, member.in.Args()...)
	}
	root.Rewrite(nir.OpDomain, whole.operands()...)
	root.SetOperation(&nir.Operation{Family: family, Attrs: use.Attrs(), Hint: root.Operation().Hint})
	for _, member := range g.members[1:] {
		if member.in.HasUnwindEdge() {
			member.in.DropUnwindEdge()
		}
		member.in.Remove()
	}
	for _, v := range oldOperands {
		if unwrap(v) != v && v.Def().Removable() && !v.HasUses() {
			v.Def().Remove()
		}
	}
	c.Changed(fn, passes.Instrs)
	if root.HasUnwindEdge() {
		c.Changed(fn, passes.CFG)
	}
	c.Remark(fn, root.Pos, "fused %d operations into the kernel %s", len(whole.Steps), use.Kernel)
	return nil
}

// dropUnusedKernels removes the artifacts of trees that have become part of larger ones.
func (f *fuser) dropUnusedKernels() {
	used := map[*kernel.Tree]bool{}
	for _, fn := range f.module.Funcs() {
		for in := range fn.Instrs() {
			if op := in.Operation(); op != nil {
				if use, err := kernel.UseOf(op.Attrs); err == nil {
					used[f.trees[use.Kernel]] = true
				}
			}
		}
	}
	f.module.Artifacts = slices.DeleteFunc(f.module.Artifacts, func(a *nir.Artifact) bool {
		return a.Domain == kernel.Domain && f.trees[a.Name] != nil && !used[f.trees[a.Name]]
	})
}
