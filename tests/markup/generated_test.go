package markup_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/morphc/morphc/backend/web"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the seed of the first generated template")
	count     = flag.Uint64("templates", 60, "how many templates to generate for each host")
)

// The html host must agree with real Marko, and the others with the html host.
func TestGeneratedTemplatesAgreeWithMarko(t *testing.T) {
	t.Parallel()
	forEachHost(t, func(t *testing.T, host *web.Host) {
		templates, data := files{"box.mx": box}, inputs{}
		for i := range *count {
			name := fmt.Sprint("seed", *firstSeed+i)
			templates[name+".mx"], data[name] = generate(*firstSeed+i, host.Name)
		}
		outputs, refused := compile(t, host, templates)
		if len(refused) > 0 {
			t.Fatalf("refused: %q", refused)
		}
		got := render(t, host.Name, outputs, data)
		var want map[string][]result
		if html := web.Hosts()[0]; host == html {
			want = renderWithMarko(t, templates, data)
		} else {
			plain, _ := compile(t, html, templates)
			want = render(t, html.Name, plain, data)
		}
		// The shortest templates say most about a fault.
		names := slices.SortedFunc(maps.Keys(data), func(a, b string) int { return len(templates[a+".mx"]) - len(templates[b+".mx"]) })
		failed := 0
		for _, name := range names {
			for i, got := range got[name] {
				if want := want[name][i]; got != want || got.Error != "" || strings.Contains(got.Shape, "<img") || strings.Contains(got.Shape, " on") {
					if failed++; failed <= 3 {
						t.Errorf("%s:\n%s\n%s\n got %s%s\nwant %s%s", name, templates[name+".mx"], must(json.Marshal(data[name][i])), got.Tree, got.Error, want.Tree, want.Error)
					}
					break
				}
			}
		}
		if failed > 0 {
			t.Errorf("%d of %d templates differ", failed, len(data))
		}
	})
}
