package host_test

import (
	"strings"
	"testing"

	"github.com/morphc/morphc/morphs/gpu/host"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes/passtest"
)

var shorthands = strings.NewReplacer(
	"BEGIN_FORCED", "op gpu.scope_begin(1:i32, 1:i32)", "END_FORCED", "op gpu.scope_end() attrs {policy: 1, mode: 1}",
	"BEGIN_OTHER", "op gpu.scope_begin(0:i32, 2:i32)", "END_OTHER", "op gpu.scope_end() attrs {policy: 0, mode: 2}",
	"BEGIN", "op gpu.scope_begin(0:i32, 0:i32)", "END", "op gpu.scope_end() attrs {policy: 0, mode: 0}",
	"WORK", `op tensor.work() hint "gpu"`, "; ", "\n",
)

const declarations = `
family gpu.scope_end effects(io)
family tensor.work effects(io)
import func @print() effects(io)
import func @risky() effects(io, unwinds)
`

func lift(t *testing.T, attributes, body string) *passtest.Outcome {
	t.Helper()
	src := declarations + "func @f(%more: bool, %stop: bool) " + attributes + " {\nentry:\n" + shorthands.Replace(body) + "\n}"
	got := passtest.RunPass(t, host.ScopeLifting, src)
	wantBalanced(t, got)
	return got
}

// wantBalanced checks that on every path work is inside a scope, and that every way out has ended them all.
func wantBalanced(t *testing.T, got *passtest.Outcome) {
	t.Helper()
	f := got.Module.Funcs()[2]
	depthAt := map[*nir.Block]int{f.Entry(): 0}
	for work := []*nir.Block{f.Entry()}; len(work) > 0; work = work[1:] {
		depth, before := depthAt[work[0]], 0
		for in := range work[0].Instrs() {
			family := ""
			if op := in.Operation(); op != nil {
				family = op.Family.Name
			}
			before, depth = depth, depth+map[string]int{"gpu.scope_begin": 1, "gpu.scope_end": -1}[family]
			leaves := in.Op() == nir.OpReturn || family == "" && in.Effects().Has(nir.Unwinds) && !in.HasUnwindEdge()
			if depth < 0 || leaves && depth != 0 || family == "tensor.work" && depth == 0 {
				t.Fatalf("%d scopes are open at a %s in\n%s", depth, in.Op(), got.Text)
			}
		}
		for _, e := range work[0].Succs() {
			along := depth
			if e.IsUnwind() {
				along = before
			}
			if known, seen := depthAt[e.To()]; !seen {
				depthAt[e.To()], work = along, append(work, e.To())
			} else if known != along {
				t.Fatalf("paths with %d and %d open scopes meet in\n%s", known, along, got.Text)
			}
		}
	}
}

func loop(body string) string {
	return "jump head; head:; br %more, body, done; body:; " + body + "; jump head; done:; ret"
}

func wantLifted(t *testing.T, got *passtest.Outcome) {
	t.Helper()
	got.WantCount(1, "op gpu.scope_begin")
	if !strings.Contains(got.Text[:strings.Index(got.Text, "head:")], "op gpu.scope_begin") {
		t.Errorf("the scope does not begin before the loop in\n%s", got.Text)
	}
}

func TestScopesLeaveTheirLoop(t *testing.T) {
	for name, body := range map[string]string{
		"one":              "BEGIN; WORK; END",
		"two":              "BEGIN; WORK; END; call @print(); BEGIN; WORK; END",
		"on one side":      "br %stop, on, head; on:; BEGIN; WORK; END",
		"in a nest":        "jump inner; inner:; BEGIN; WORK; END; br %stop, inner, on; on:",
		"break":            "BEGIN; WORK; br %stop, out, on; out:; END; jump done; on:; END",
		"return after":     "BEGIN; WORK; END; br %stop, out, on; out:; ret; on:",
		"error inside":     "BEGIN; call @risky() to on unwind bad; bad:; END; unwind; on:; WORK; END",
		"error after":      "BEGIN; WORK; END; call @risky(); call @risky()",
		"caught outside":   "BEGIN; WORK; END; call @risky() to on unwind done; on:",
		"caught in a turn": "BEGIN to in unwind head; in:; call @risky() to on unwind bad; bad:; END; jump head; on:; END",
	} {
		t.Run(name, func(t *testing.T) { wantLifted(t, lift(t, "", loop(body))) })
	}
}

func TestScopesStayInTheirLoop(t *testing.T) {
	for reason, body := range map[string]string{
		"forced":           loop("BEGIN_FORCED; WORK; END_FORCED"),
		"selectors differ": loop("BEGIN; WORK; END; BEGIN_OTHER; WORK; END_OTHER"),
		"alternate":        loop("BEGIN; BEGIN; WORK; END; END"),
		"outer block":      "BEGIN_OTHER; " + strings.Replace(loop("WORK; BEGIN; WORK; END"), "ret", "END_OTHER; ret", 1),
	} {
		t.Run(reason, func(t *testing.T) {
			got := lift(t, "", body)
			got.WantUnchanged()
			got.WantRemark(reason)
		})
	}
}

func TestScopeStopsAtAParallelLoop(t *testing.T) {
	lift(t, "parallel", loop("BEGIN; WORK; END")).WantUnchanged()
	got := lift(t, "parallel", loop("jump inner; inner:; BEGIN; WORK; END; br %stop, inner, on; on:"))
	got.WantRemark("covers the whole loop")
	if strings.Index(got.Text, "op gpu.scope_begin") < strings.Index(got.Text, "head:") {
		t.Errorf("the scope has left the parallel loop in\n%s", got.Text)
	}
}

func TestNeighboursAreJoined(t *testing.T) {
	for _, body := range []string{
		"BEGIN; WORK; END; BEGIN; WORK; END; BEGIN; WORK; END; ret",
		"BEGIN_FORCED; WORK; END_FORCED; BEGIN_FORCED; WORK; END_FORCED; ret",
		"BEGIN; WORK; END; br %stop, out, on; out:; ret; on:; BEGIN; WORK; END; ret",
	} {
		lift(t, "", body).WantCount(1, "op gpu.scope_begin")
	}
}

func TestNeighboursStayApart(t *testing.T) {
	for _, body := range []string{
		"BEGIN; WORK; END; BEGIN_OTHER; WORK; END_OTHER; ret",
		"BEGIN; WORK; END; call @print(); BEGIN; WORK; END; ret",
		"br %stop, first, second; first:; BEGIN; WORK; END; jump second; second:; BEGIN; WORK; END; ret",
	} {
		lift(t, "", body).WantUnchanged()
	}
}
