package cfg

import "github.com/morphc/morphc/nir"

// minCases is the fewest comparisons that are worth a switch.
const minCases = 4

// caseTest is a branch on whether x is a constant.
type caseTest struct {
	x, value         *nir.Value
	equal, otherwise *nir.Edge
}

func caseTestOf(in *nir.Instr) (test caseTest, ok bool) {
	if in.Op() != nir.OpBranch {
		return test, false
	}
	cond := in.Arg(0)
	if cond.Op() != nir.OpEq && cond.Op() != nir.OpNe {
		return test, false
	}
	test = caseTest{cond.Def().Arg(0), cond.Def().Arg(1), in.Edge(0), in.Edge(1)}
	if cond.Op() == nir.OpNe {
		test.equal, test.otherwise = test.otherwise, test.equal
	}
	return test, test.x.Type().IsInt() && test.value.IsConst()
}

// next returns the test of the same value that follows t, if its block does nothing else.
func (t caseTest) next() (test caseTest, ok bool) {
	b := t.otherwise.To()
	if len(b.Preds()) != 1 || len(b.Params()) > 0 || b.First().Next() != b.Terminator() {
		return test, false
	}
	test, ok = caseTestOf(b.Terminator())
	cond := b.First().Result()
	return test, ok && test.x == t.x && b.Terminator().Arg(0) == cond && cond.OnlyUse() != nil
}

// formSwitch turns a chain of comparisons of one value, starting in b, into a switch.
func (s *simplifier) formSwitch(b *nir.Block) bool {
	first, ok := caseTestOf(b.Terminator())
	if !ok {
		return false
	}
	var storage [minCases]caseTest
	tests := append(storage[:0], first)
	for test, ok := first.next(); ok && test.equal.From() != b; test, ok = test.next() {
		tests = append(tests, test)
	}
	if len(tests) < minCases {
		return false
	}
	choice := s.fn.NewInstr(nir.OpSwitch, b.Terminator().Pos, nil, first.x)
	last := tests[len(tests)-1].otherwise
	choice.AddEdge(last.To(), last.Args()...)
	seen := map[*nir.Value]bool{}
	for _, test := range tests {
		if !seen[test.value] {
			seen[test.value] = true
			choice.AddCase(test.value.Int(), test.equal.To(), test.equal.Args()...)
		}
	}
	s.replaceTerminator(b.Terminator(), choice)
	for _, test := range tests[1:] {
		test.equal.From().Remove()
	}
	s.c.Remark(s.fn, choice.Pos, "turned %d comparisons into a switch", len(tests))
	return true
}
