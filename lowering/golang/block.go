package golang

import (
	"go/constant"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// successors leaves out the way that a constant condition rules out, with all that only it refers to.
func successors(b *ssa.BasicBlock) []*ssa.BasicBlock {
	if branch, ok := b.Instrs[len(b.Instrs)-1].(*ssa.If); ok {
		if c, ok := branch.Cond.(*ssa.Const); ok {
			if c.Value != nil && constant.BoolVal(c.Value) {
				return b.Succs[:1]
			}
			return b.Succs[1:]
		}
	}
	return b.Succs
}

// makeBlocks makes a block for each one that can run, and returns those in reverse postorder, where definitions come before uses.
func (f *function) makeBlocks() (order []*ssa.BasicBlock) {
	type visit struct {
		block *ssa.BasicBlock
		rest  []*ssa.BasicBlock
	}
	f.blocks = make([]*nir.Block, len(f.src.Blocks))
	var stack []visit
	enter := func(b *ssa.BasicBlock) {
		f.makeBlock(b)
		stack = append(stack, visit{b, successors(b)})
	}
	for enter(f.src.Blocks[0]); len(stack) > 0; {
		top := &stack[len(stack)-1]
		if len(top.rest) == 0 {
			order, stack = append(order, top.block), stack[:len(stack)-1]
			continue
		}
		next := top.rest[len(top.rest)-1]
		if top.rest = top.rest[:len(top.rest)-1]; f.blocks[next.Index] == nil {
			enter(next)
		}
	}
	slices.Reverse(order)
	return order
}

func (f *function) makeBlock(b *ssa.BasicBlock) {
	block := f.NewBlock(b.Comment)
	f.blocks[b.Index] = block
	for _, phi := range phis(b) {
		shape := f.shapeOf(phi)
		if shape.IsLarge() {
			f.incoming[phi] = f.OnStack(phi.Comment, shape, nir.AnyClass)
			continue
		}
		f.values[phi] = addParams(block, shape.Types())
		name(f.values[phi], phi.Comment)
	}
}

func addParams(block *nir.Block, types []nir.Type) kit.Value {
	v := make(kit.Value, len(types))
	for i, t := range types {
		v[i] = block.AddParam(t)
	}
	return v
}

func phis(b *ssa.BasicBlock) (list []*ssa.Phi) {
	for _, instr := range b.Instrs {
		phi, ok := instr.(*ssa.Phi)
		if !ok {
			break
		}
		list = append(list, phi)
	}
	return list
}

func (f *function) lowerBlock(b *ssa.BasicBlock) {
	f.SetBlock(f.blocks[b.Index])
	f.block = b
	f.enterGuarded(b)
	instrs := f.order.Instrs(b)
	for _, instr := range instrs {
		if call, ok := instr.(*ssa.Call); ok && asksForLayout(call) {
			f.foldOperands(call, call.Pos())
		}
	}
	for i, instr := range instrs {
		if f.folded[instr] {
			continue
		}
		if pos := instr.Pos(); pos.IsValid() {
			f.Pos = f.l.position(pos)
		}
		f.rest = instrs[i+1:]
		f.lowerInstr(instr)
	}
}

// leave ends the block with a jump, or with a branch on cond.
func (f *function) leave(cond ssa.Value) {
	to := successors(f.block)
	args := make([][]*nir.Value, len(to))
	for i, next := range to {
		from := slices.Index(next.Preds, f.block)
		for _, phi := range phis(next) {
			if place, large := f.incoming[phi]; large {
				f.Write(place, f.value(phi.Edges[from]))
			} else {
				args[i] = append(args[i], f.valueAs(phi.Edges[from], phi.Type())...)
			}
		}
	}
	if len(to) == 1 {
		f.Jump(f.blocks[to[0].Index], args[0]...)
		return
	}
	f.Branch(f.scalar(cond), f.blocks[to[0].Index], f.blocks[to[1].Index])
	for i, edge := range f.Block().Succs() {
		edge.AddArgs(args[i]...)
	}
}
