package analysis_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/nir/text"
)

func parseModule(t *testing.T, source string) *nir.Module {
	t.Helper()
	m, err := text.ParseString("test.nir", source)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// callers returns a module in which function i calls those of callees[i]:
// every third function through a target set, and the others directly.
func callers(callees [][]int) *nir.Module {
	m := nir.NewModule()
	for i := range callees {
		m.NewFunc(fmt.Sprint(i), nir.Signature{})
	}
	for i, f := range m.Funcs() {
		b := nir.NewBuilder(f)
		var targets []*nir.Func
		for _, callee := range callees[i] {
			if targets = append(targets, m.Funcs()[callee]); i%3 != 0 {
				b.Call(m.Funcs()[callee])
			}
		}
		if i%3 == 0 && len(targets) > 0 {
			b.CallIndirect(b.Addr(targets[0]), nil).SetTargets(targets)
		}
		b.Return()
	}
	return m
}

func TestComponentsAgreeWithGonum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		callees, reference := make([][]int, 1+random.IntN(20)), simple.NewDirectedGraph()
		for i := range callees {
			reference.AddNode(simple.Node(i))
		}
		for range random.IntN(2 * len(callees)) {
			from, to := random.IntN(len(callees)), random.IntN(len(callees))
			if callees[from] = append(callees[from], to); from != to {
				reference.SetEdge(simple.Edge{F: simple.Node(from), T: simple.Node(to)})
			}
		}
		var want []string
		for _, nodes := range topo.TarjanSCC(reference) {
			var names []string
			for _, node := range nodes {
				names = append(names, fmt.Sprint(node.ID()))
			}
			want = append(want, strings.Join(slices.Sorted(slices.Values(names)), " "))
		}
		got := checkComponents(t, callees)
		slices.Sort(want)
		slices.Sort(got)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Fatalf("components of %v:\n%s", callees, diff)
		}
	}
}

// checkComponents checks the order and the cycles, and returns the members of each component.
func checkComponents(t *testing.T, callees [][]int) (components []string) {
	t.Helper()
	m := callers(callees)
	g := analysis.NewCallGraph(m)
	done := map[*nir.Func]bool{}
	for component := range g.Components() {
		var names []string
		for _, f := range component {
			names, done[f] = append(names, f.Name()), true
		}
		for _, f := range component {
			i := slices.Index(m.Funcs(), f)
			if slices.ContainsFunc(callees[i], func(callee int) bool { return !done[m.Funcs()[callee]] }) {
				t.Fatalf("in %v, %d comes before a callee", callees, i)
			}
			if want := len(component) > 1 || slices.Contains(callees[i], i); g.Recursive(f) != want {
				t.Fatalf("in %v, Recursive(%d) is not %v", callees, i, want)
			}
		}
		components = append(components, strings.Join(slices.Sorted(slices.Values(names)), " "))
	}
	return components
}

func TestCallGraphOfALongChain(t *testing.T) {
	callees := make([][]int, 100_000)
	for i := range len(callees) - 1 {
		callees[i] = []int{i + 1}
	}
	m := callers(callees)
	if place := analysis.NewCallGraph(m).Place(m.Funcs()[0]); place != len(callees)-1 {
		t.Errorf("the head of the chain is at place %d, not last", place)
	}
}

func TestOnlyCalled(t *testing.T) {
	source := `
		family test.run
		artifact test one {code: @inArtifact}
		const global @table size 8 align 8 relocs [0: @inGlobal]
		export func @main(%code: ptr) {
		entry:
			call @called()
			call_indirect @addressed()
			call_indirect %code() targets [@inSet]
			op test.run() attrs {code: @inAttrs}
			ret
		}`
	for _, name := range []string{"called", "addressed", "inSet", "inAttrs", "inArtifact", "inGlobal"} {
		source += "\nfunc @" + name + "() {\nentry:\nret\n}"
	}
	m := parseModule(t, source)
	g := analysis.NewCallGraph(m)
	for _, f := range m.Funcs() {
		if got := g.OnlyCalled(f); got != (f.Name() == "called") {
			t.Errorf("OnlyCalled(@%s) = %v", f.Name(), got)
		}
	}
}
