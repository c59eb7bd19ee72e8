package dot_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/morphc/morphc/nir/dot"
	"github.com/morphc/morphc/nir/text"
)

func TestWrite(t *testing.T) {
	m, err := text.ParseString("test.nir", `
		import func @"a\"&lt;"()
		func @f(%n: i8, %c: bool) {
		entry:
			jump head
		head:
			switch %n, test [-1: head]
		test:
			br %c, work, failed
		work:
			call @"a\"&lt;"() to done unwind failed
		failed:
			trap abort
		done:
			ret
		}`)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	if err := dot.Write(&got, m); err != nil {
		t.Fatal(err)
	}
	const want = `digraph nir {
	graph [fontname=monospace, labeljust=l];
	node [shape=box, fontname=monospace, fontsize=10];
	edge [fontname=monospace, fontsize=10];
	subgraph cluster_f1 {
		label="func @f(%n: i8, %c: bool)\l";
		f1_0 [label="entry:\l"
			+ "  jump head\l"];
		f1_0 -> f1_1 [label="", style=solid];
		f1_1 [label="head:\l"
			+ "  switch %n, test [-1: head]\l"];
		f1_1 -> f1_2 [label="otherwise", style=solid];
		f1_1 -> f1_1 [label="-1", style=bold];
		f1_2 [label="test:\l"
			+ "  br %c, work, failed\l"];
		f1_2 -> f1_3 [label="true", style=solid];
		f1_2 -> f1_4 [label="false", style=solid];
		f1_3 [label="work:\l"
			+ "  call @\"a\\\"&amp;lt;\"() to done unwind failed\l"];
		f1_3 -> f1_5 [label="", style=solid];
		f1_3 -> f1_4 [label="unwind", style=dashed];
		f1_4 [label="failed:\l"
			+ "  trap abort\l", color=gray50, fontcolor=gray40];
		f1_5 [label="done:\l"
			+ "  ret\l"];
	}
}
`
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Error(diff)
	}
}
