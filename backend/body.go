package backend

import (
	"slices"

	"github.com/morphc/morphc/nir"
)

// Body is a function with what hosts need to know of its control flow.
type Body struct {
	Func *nir.Func
	// Blocks are the reachable blocks: the entry first, and the cold ones last.
	Blocks []*nir.Block

	dom  *nir.DomTree
	cold []bool // by block id
}

func newBody(f *nir.Func) *Body {
	body := &Body{Func: f, dom: nir.NewDomTree(f), cold: make([]bool, f.NumBlocks())}
	order := body.dom.ReversePostorder()
	// Edges that close a cycle are met before their target is judged, so a
	// loop is not cold merely because all its exits are.
	for _, b := range slices.Backward(order[1:]) {
		body.cold[b.ID()] = givesUp(b) || len(b.Succs()) > 0 && !slices.ContainsFunc(b.Succs(), body.isHot)
	}
	var cold []*nir.Block
	for _, b := range order {
		if body.cold[b.ID()] {
			cold = append(cold, b)
		} else {
			body.Blocks = append(body.Blocks, b)
		}
	}
	body.Blocks = append(body.Blocks, cold...)
	return body
}

// givesUp reports whether b stops, unwinds, or calls a function that is seldom called.
func givesUp(b *nir.Block) bool {
	for in := range b.Instrs() {
		if callee := in.Callee(); callee != nil && callee.Is(nir.Cold|nir.NoReturn) {
			return true
		}
	}
	return len(b.Succs()) == 0 && b.Terminator().Op() != nir.OpReturn
}

// IsCold reports whether e is seldom taken.
func (body *Body) IsCold(e *nir.Edge) bool { return e.IsUnwind() || body.cold[e.To().ID()] }

func (body *Body) isHot(e *nir.Edge) bool { return !body.IsCold(e) }

// IsBiased reports whether a terminator has both cold edges and others.
func (body *Body) IsBiased(in *nir.Instr) bool {
	return slices.ContainsFunc(in.Edges(), body.IsCold) && slices.ContainsFunc(in.Edges(), body.isHot)
}

// ClosesCycle reports whether e leads back. Every cycle, reducible or not, has such an edge.
func (body *Body) ClosesCycle(e *nir.Edge) bool {
	return body.dom.Order(e.To()) <= body.dom.Order(e.From())
}

// Preds returns the edges into b from reachable blocks, in a fixed order.
func (body *Body) Preds(b *nir.Block) []*nir.Edge {
	preds := slices.DeleteFunc(slices.Clone(b.Preds()), func(e *nir.Edge) bool { return !body.dom.Reachable(e.From()) })
	slices.SortFunc(preds, func(x, y *nir.Edge) int {
		if x.From() == y.From() {
			return x.Index() - y.Index()
		}
		return body.dom.Order(x.From()) - body.dom.Order(y.From())
	})
	return preds
}
