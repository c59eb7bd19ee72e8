package markup_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/morphc/morphc/backend/web"
)

// caseInputs returns the input of each case in a folder: NAME.mx is rendered with NAME.json, and must give NAME.html.
func caseInputs(t *testing.T, folder string) inputs {
	data := inputs{}
	for name, text := range load(t, folder, ".json") {
		data[strings.TrimSuffix(name, ".json")] = []any{json.RawMessage(text)}
	}
	return data
}

// checkCases renders a folder's cases on each host. refusals has the cases that each must refuse, and no others.
func checkCases(t *testing.T, folder string, refusals map[string]string) {
	t.Parallel()
	templates, pages := load(t, folder, ".mx"), load(t, folder, ".html")
	for name, page := range pages {
		pages[name] = strings.TrimSuffix(page, "\n")
	}
	want := render(t, "parse", pages, caseInputs(t, folder))
	forEachHost(t, func(t *testing.T, host *web.Host) {
		outputs, refused := compile(t, host, templates)
		data := caseInputs(t, folder)
		maps.DeleteFunc(refused, func(name, _ string) bool { return data[name] == nil })
		if got := strings.Join(slices.Sorted(maps.Keys(refused)), " "); got != refusals[host.Name] {
			t.Errorf("refused: %q, want only %q", refused, refusals[host.Name])
		}
		// React's error boundaries do not catch on the server. TestInChromium has that case.
		maps.DeleteFunc(data, func(name string, _ []any) bool {
			return refused[name] != "" || host.Name == "react" && name == "try-catch"
		})
		for name, got := range render(t, host.Name, outputs, data) {
			if got[0] != want[name][0] {
				t.Errorf("%s: %s\n got %s\nwant %s", name, got[0].Error, got[0].Tree, want[name][0].Tree)
			}
		}
	})
}

// The pages of these cases are real Marko's output.
func TestCases(t *testing.T) {
	checkCases(t, "testdata/cases", map[string]string{
		"react": "document", "solid": "document", "astro": "attribute-tags define-const storefront try-catch",
	})
}

// These have scopes, names and values that some host's target treats in a way of its own.
func TestEdges(t *testing.T) {
	checkCases(t, "testdata/edges", map[string]string{"astro": "dynamic"})
}

func TestCRLFAndByteOrderMarkChangeNothing(t *testing.T) {
	templates, saved := load(t, "testdata", ".mx"), files{}
	for name, text := range templates {
		saved[name] = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
	}
	forEachHost(t, func(t *testing.T, host *web.Host) {
		want, _ := compile(t, host, templates)
		got, _ := compile(t, host, saved)
		for name := range want {
			if strings.HasSuffix(name, ".map") { // it holds the source as it was saved
				got[name] = strings.ReplaceAll(got[name], `\r\n`, `\n`)
			}
			if got[name] != want[name] {
				t.Errorf("%s differs", name)
			}
		}
	})
}

// Long flat input is not nesting, so the frameworks must be able to read what it becomes.
func TestLongChains(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	text.WriteString("<p><if=input.n === 0>0</if>")
	for n := range 150 {
		fmt.Fprintf(&text, "<else-if=input.n === %d>%[1]d</else-if>", n+1)
	}
	text.WriteString("<else>more</else></p>")
	forEachHost(t, func(t *testing.T, host *web.Host) {
		outputs, _ := compile(t, host, files{"chain.mx": text.String()})
		got := render(t, host.Name, outputs, inputs{"chain": {map[string]int{"n": 149}, map[string]int{"n": 151}}})["chain"]
		if got[0].Tree != `<p>"149"</p>` || got[1].Tree != `<p>"more"</p>` {
			t.Errorf("got %+v", got)
		}
	})
}

// A browser drops the line break after <pre> and <textarea>, and Marko adds none for data. React does.
func TestDataThatBeginsWithALineBreak(t *testing.T) {
	t.Parallel()
	templates := files{"break.mx": "<pre>${input.a}</pre><textarea value=input.a/>"}
	data := inputs{"break": {map[string]string{"a": "\nx"}}}
	marko := renderWithMarko(t, templates, data)["break"][0].Tree
	forEachHost(t, func(t *testing.T, host *web.Host) {
		want := marko
		if host.Name == "react" {
			want = `<pre>"\nx"</pre><textarea>"\nx"</textarea>`
		}
		outputs, _ := compile(t, host, templates)
		if got := render(t, host.Name, outputs, data)["break"][0]; got.Tree != want || want == "" {
			t.Errorf("got %+v, want %s", got, want)
		}
	})
}

// Astro cannot hand these bodies on, and must not drop them without a word.
func TestBodiesThatAstroCannotPassThrow(t *testing.T) {
	t.Parallel()
	const part = "import Part from './part.mx'\n"
	templates := files{
		"part.mx":    "<const/{ head }=input/><b ...head/><i ...input/>",
		"forward.mx": part + "<Part ...input><@foot>f</@foot></Part>",
		"renamed.mx": part + "<Part><@head>h</@head></Part>",
		"beside.mx":  "import Forward from './forward.mx'\n<Forward>x</Forward>",
	}
	hosts := web.Hosts()
	outputs, _ := compile(t, hosts[len(hosts)-1], templates)
	for name, got := range render(t, "astro", outputs, inputs{"renamed": {struct{}{}}, "beside": {struct{}{}}}) {
		if !strings.Contains(got[0].Error, "the astro host cannot express") {
			t.Errorf("%s: %+v", name, got[0])
		}
	}
}
