package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/passtest"
	"github.com/morphc/morphc/passes/report"
	"github.com/morphc/morphc/passes/scalar"
)

func render(t *testing.T, src string, sources map[string]string) string {
	t.Helper()
	m := passtest.Parse(t, src)
	page := report.New(m, sources)
	pipeline := passes.Sequence(passes.ForEachFunc("fold", scalar.FoldConstants), passes.ForEachFunc("idle", scalar.FoldConstants))
	result, err := passes.Run(t.Context(), m, pipeline, passes.Options{Observer: page.Observe})
	if err != nil {
		t.Fatal(err)
	}
	var html strings.Builder
	if err := page.Write(&html, result); err != nil {
		t.Fatal(err)
	}
	return html.String()
}

func TestMarksOnlyWhatChanged(t *testing.T) {
	html := render(t, `
		files ["a.mx"]
		func @untouched() {
		entry:
			ret
		}
		func @f(%x: i32) -> i32 {
		entry:
			%0 = add 1:i32, 2 at 1:2:1
			%1 = mul %x, %0
			%2 = mul %1, %1
			ret %2
		}`, map[string]string{"a.mx": "one\ntwo\n"})
	for piece, want := range map[string]int{
		`class="removed"`:                     2,
		`class="added"`:                       1,
		`<div class="added">  %0 = mul %x, 3`: 1,
		"func @untouched":                     2, // in the input and the output
		`<span class="idle">idle</span>`:      1,
		`href="#line-1-2"`:                    2,
		`id="line-1-2" data-line="2">two<`:    1,
	} {
		if got := strings.Count(html, piece); got != want {
			t.Errorf("%s appears %d times, want %d", piece, got, want)
		}
	}
}

func TestTextStaysText(t *testing.T) {
	const markup = `</div><script>x</script>`
	html := render(t, fmt.Sprintf("files [%[1]q]\nfunc @%[1]q() {\n%[1]q:\nret\n}", markup), map[string]string{markup: markup})
	if strings.Contains(html, "<script") || strings.Count(html, "&lt;script&gt;") != 6 {
		t.Errorf("markup in names or source was not escaped:\n%s", html)
	}
}

func TestLongUnchangedRunsAreFolded(t *testing.T) {
	html := render(t, "import func @g()\nfunc @f() -> i32 {\nentry:\n"+strings.Repeat("call @g()\n", 1000)+"%x = add 1:i32, 2\nret %x\n}", nil)
	if !strings.Contains(html, "902 unchanged lines") || strings.Count(html, "call @g") != 2098 {
		t.Errorf("the call appears %d times, want it whole twice and folded once", strings.Count(html, "call @g"))
	}
}
