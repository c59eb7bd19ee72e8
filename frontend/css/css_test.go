package css_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/morphc/morphc/frontend/css"
	"github.com/morphc/morphc/source"
)

// parse returns a sheet, and its diagnostics as "line:column code".
func parse(t testing.TB, text string) (*css.Sheet, []string) {
	files := source.NewFileSet()
	file, err := files.Add("a.css", []byte(text))
	if err != nil {
		t.Skip(err)
	}
	diags := source.NewDiagnostics(files)
	sheet := css.Parse(file, diags)
	diags.Sort()
	var found []string
	for _, d := range diags.List {
		at := files.Position(d.Span.Start)
		found = append(found, fmt.Sprintf("%d:%d %s", at.Line, at.Column, d.Code))
	}
	return sheet, found
}

func TestFactsKeepOrderAndSurviveHowTheFileWasSaved(t *testing.T) {
	const text = `/* é */ a, .b > c { COLOR : red ! important;; --Gap: calc( 1px + 2% ) }
@keyframes k { from, 50% { top: 0 } to { top: 1px } }
`
	const want = `{"rules":[{"selectors":["a",".b \u003e c"],"declarations":[{"property":"color","value":"red","important":true},` +
		`{"property":"--Gap","value":"calc( 1px + 2% )"}]}],"keyframes":[{"name":"k","frames":[` +
		`{"offsets":[0,0.5],"declarations":[{"property":"top","value":"0"}]},{"offsets":[1],"declarations":[{"property":"top","value":"1px"}]}]}]}`
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
		sheet, diags := parse(t, saved)
		if got, _ := json.Marshal(sheet); string(got) != want || diags != nil {
			t.Errorf("got %s, %v", got, diags)
		}
	}
}

func TestSelectors(t *testing.T) {
	for text, want := range map[string][3]int{
		"*": {}, "a b>c+d ~ e": {0, 0, 5}, "#a.b.c:hover": {1, 3, 0}, "input::placeholder": {0, 0, 2},
		":not(.a, #b)": {1, 0, 0}, "li:nth-child( 2n + 1 ):first-child": {0, 2, 1}, `.w-1\/2`: {0, 1, 0},
	} {
		sheet, diags := parse(t, text+"{}")
		if diags != nil || sheet.Rules[0].Selectors[0].Specificity() != want {
			t.Errorf("%s: got %+v, %v, want %v", text, sheet.Rules, diags, want)
		}
	}
	for text, want := range map[string][2]int{"odd": {2, 1}, "3": {0, 3}, "n": {1, 0}, "-n+3": {-1, 3}, "2n-1": {2, -1}, "3N - 2": {3, -2}} {
		sheet, _ := parse(t, ":nth-child("+text+"){}")
		if got := sheet.Rules[0].Selectors[0].Compounds[0].Positions[0]; [2]int{got.Step, got.Offset} != want {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

func TestFaultsAreReportedWhereTheyAre(t *testing.T) {
	for text, want := range map[string][]string{
		"a { color: red":                     {"1:3 mx-css-syntax"},
		"a { color red }":                    {"1:5 mx-css-syntax"},
		"a {\n color: red\n top: 0 }":        {"2:2 mx-css-syntax"},
		"a { color: }":                       {"1:5 mx-css-syntax"},
		"a { color: rgb(1, 2 }\nb {}":        {"1:12 mx-css-syntax"},
		"a {}\n}":                            {"2:1 mx-css-syntax"},
		"a > {}\na,, b {}\n. {}":             {"1:1 mx-css-syntax", "2:1 mx-css-syntax", "3:1 mx-css-syntax"},
		"/* open":                            {"1:1 mx-css-syntax"},
		"color: red;":                        {"1:1 mx-css-syntax"},
		"@keyframes k { 120% {} }":           {"1:16 mx-css-syntax"},
		"@media (x) { a {} }\n@import 'b';":  {"1:1 mx-css-prop", "2:1 mx-css-prop"},
		"a[b], a::before, a:visited, a {}":   {"1:1 mx-css-prop", "1:7 mx-css-prop", "1:18 mx-css-prop"},
		"a { b { top: 0 } left: 0 }":         {"1:5 mx-css-prop"},
		"a { b:" + strings.Repeat("(", 3000): {"1:2005 mx-css-syntax"},
	} {
		if _, got := parse(t, text); !cmp.Equal(got, want) {
			t.Errorf("%.40q: got %v, want %v", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`a:not(b > .c\31 ):nth-child(2n+1), #d { e: url(f) "g" 1e3px !important } @keyframes h { to { i: j } }`)
	f.Fuzz(func(t *testing.T, text string) {
		sheet, _ := parse(t, text)
		if _, err := json.Marshal(sheet); err != nil {
			t.Error(err)
		}
	})
}
