package host

import "github.com/morphc/morphc/nir"

// onEdges has some code run on each of the edges. Those with one target share
// it, so that instructions with the same handler still have the same, and can be fused.
func onEdges(edges []*nir.Edge, pos nir.Pos, add func(*nir.Builder)) {
	shared := map[*nir.Block]*nir.Block{}
	for _, e := range edges {
		target := e.To()
		if shared[target] == nil {
			middle := e.From().NewBlockAfter("scope")
			for _, param := range target.Params() {
				middle.AddParam(param.Type()).Name = param.Name
			}
			b := nir.AtEnd(middle, pos)
			add(b)
			b.Jump(target, middle.Params()...)
			shared[target] = middle
		}
		e.Redirect(shared[target], e.Args()...)
	}
}

func remove(in *nir.Instr) {
	if in.HasUnwindEdge() {
		in.DropUnwindEdge()
	}
	in.Remove()
}
