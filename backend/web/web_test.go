package web_test

import (
	"strings"
	"testing"

	"github.com/morphc/morphc/backend/web"
	"github.com/morphc/morphc/lowering/view"
	"github.com/morphc/morphc/source"
)

// Markup has no syntax for Hoisted or for a key that is a value. tests/markup has all that it does have.
func TestNodesOfOtherFrontEnds(t *testing.T) {
	file, err := source.NewFileSet().Add("a.jsx", nil)
	if err != nil {
		t.Fatal(err)
	}
	ir := &view.IR{File: file, Name: "A", Body: []view.Node{&view.For{
		Loop: view.Loop{
			Source: view.Source{List: &view.Expr{Code: "rows"}}, Params: []view.Expr{{Code: "row"}},
			Key: &view.Key{Kind: view.KeyValue, Expr: view.Expr{Code: "row.id"}},
		},
		Children: []view.Node{&view.Hoisted{Code: "let n = row.n"}, &view.Interpolation{Expr: view.Expr{Code: "n"}, Escaped: true}},
	}}}
	want := map[string]string{
		"html":  "for (const row of rows || []) { let n = row.n; __mxOut += `${__mxHtml(n)}`; }",
		"react": "key={((row) => (row.id))(__mxA, __mxB)}>{((row) => { let n = row.n; return <>{__mxText(n)}</>; })(__mxA, __mxB)}",
		"solid": "((row) => (row.id)))} keyed={(__mxRow) => __mxRow.key}> {__mxByItem((__mxA, __mxB) => <>{((row) => { let n = row.n; return <>{__mxText(n)}</>; })(__mxA())}",
		"astro": "{__mxList(rows).map((row) => { let n = row.n; return <Fragment>{__mxText(n)}</Fragment>; })}",
	}
	for _, host := range web.Hosts() {
		out, err := host.Print(ir)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(strings.Join(strings.Fields(string(out.Code)), " "), want[host.Name]) {
			t.Errorf("%s printed\n%s", host.Name, out.Code)
		}
	}
}
