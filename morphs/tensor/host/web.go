package host

import (
	"slices"
	"strings"

	"github.com/morphc/morphc/nir"
)

// A web is values that edges pass to each other, and that nothing outside them refers to:
// each is new from a tensor instruction, and is only compared or given to such
// instructions, none of which keeps an operand. So two values are the same tensor
// only if they are in one web, and when none of its values is live, all its tensors are dead.
type web struct{ values []*nir.Value }

// webs is all those of a function.
type webs struct {
	of     map[*nir.Value]*web
	liveIn map[*nir.Block][]*nir.Value
}

// maxRange bounds the blocks that a value is followed through, and so the pass's time.
const maxRange = 200

func isTensorFamily(family *nir.Family) bool {
	return strings.HasPrefix(family.Name, familyPrefix) && family.Name != releaseFamily
}

func isTensorInstr(in *nir.Instr) bool {
	return in != nil && in.Operation() != nil && isTensorFamily(in.Operation().Family)
}

func findWebs(f *nir.Func) *webs {
	all, seen := &webs{map[*nir.Value]*web{}, map[*nir.Block][]*nir.Value{}}, map[*nir.Value]bool{}
	for in := range f.Instrs() {
		if !isTensorInstr(in) || in.NumResults() != 1 || !in.Result().Type().IsPointer() || seen[in.Result()] {
			continue
		}
		w, closed := &web{[]*nir.Value{in.Result()}}, true
		seen[in.Result()] = true
		for i := 0; i < len(w.values); i++ {
			linked, private := neighbours(w.values[i])
			closed = closed && private
			for _, v := range linked {
				if !seen[v] {
					seen[v], w.values = true, append(w.values, v)
				}
			}
		}
		if closed {
			all.admit(w)
		}
	}
	return all
}

// neighbours returns the values that v is passed from and to, and whether v suits a web.
func neighbours(v *nir.Value) (linked []*nir.Value, private bool) {
	private = isTensorInstr(v.Def())
	if v.IsParam() {
		private = v.Block() != v.Block().Func().Entry()
		for _, e := range v.Block().Preds() {
			linked = append(linked, e.Arg(v.Index()))
		}
	}
	for use := range v.Uses() {
		if e, user := use.Edge(), use.User(); e != nil {
			linked = append(linked, e.To().Params()[use.Index()])
		} else if !isTensorInstr(user) && user.Op() != nir.OpEq && user.Op() != nir.OpNe {
			private = false
		}
	}
	return slices.DeleteFunc(linked, (*nir.Value).IsConst), private // the only constant is null
}

// admit adds a web, unless a value of it lives too long.
func (all *webs) admit(w *web) {
	ranges := make([]map[*nir.Block]bool, len(w.values))
	for i, v := range w.values {
		if ranges[i] = liveRange(v); len(ranges[i]) > maxRange {
			return
		}
	}
	for i, v := range w.values {
		all.of[v] = w
		for b := range ranges[i] {
			all.liveIn[b] = append(all.liveIn[b], v)
		}
	}
}

// liveRange returns the blocks at whose start v is live, or more than maxRange of them.
// The result of a terminator counts as live along its edge.
func liveRange(v *nir.Value) map[*nir.Block]bool {
	home := v.Block()
	if def := v.Def(); def != nil {
		home = def.Block()
	}
	var work []*nir.Block
	for use := range v.Uses() {
		work = append(work, use.User().Block())
	}
	live := map[*nir.Block]bool{}
	for ; len(work) > 0 && len(live) <= maxRange; work = work[1:] {
		if b := work[0]; b != home && !live[b] {
			live[b] = true
			for _, e := range b.Preds() {
				work = append(work, e.From())
			}
		}
	}
	return live
}
