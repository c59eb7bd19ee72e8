package markup_test

import (
	"html"
	"maps"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/morphc/morphc/backend/web"
	"github.com/morphc/morphc/internal/testtool"
)

// The page clicks a button, then a link that has its handler from a spread, then double-clicks: see play.js.
func TestInChromium(t *testing.T) {
	t.Parallel()
	chromium := testtool.Find(t, "chromium", "chromium-browser", "google-chrome")
	want := strings.Join([]string{
		"0 false fine0 0:a1:b",
		"1 true one <is> bad 0:b1:c2:a",
		"row kept: true",
		"2 false fine2 0:b1:c2:a",
		"0 false fine0 0:a1:b",
		`<div><p>2 entries</p><p class="error">no &lt;data&gt;</p></div>`,
	}, "\n")
	for _, host := range web.Hosts() {
		if host.Extension != ".tsx" {
			continue
		}
		t.Run(host.Name, func(t *testing.T) {
			templates := load(t, "testdata/browser", ".mx")
			templates["try-catch.mx"] = load(t, "testdata/cases", ".mx")["try-catch.mx"]
			content, _ := compile(t, host, templates)
			maps.Copy(content, load(t, "testdata/browser", ".jsx"))
			maps.Copy(content, load(t, "testdata/browser", ".js"))
			maps.Copy(content, load(t, "testdata/cases", ".json"))
			site := project(t, files{
				"main.js":    string(node(t, nil, "bundle.js", host.Name, project(t, content))),
				"index.html": `<!doctype html><body><script src="main.js"></script>`,
			})
			dom, err := exec.CommandContext(t.Context(), chromium, "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
				"--user-data-dir="+t.TempDir(), "--virtual-time-budget=5000", "--dump-dom", "file://"+filepath.Join(site, "index.html")).Output()
			_, body, _ := strings.Cut(string(dom), "<body>")
			body, _, _ = strings.Cut(body, "</body>")
			if got := html.UnescapeString(body); got != want || err != nil {
				t.Errorf("%v: the page saw\n%s\nwant\n%s", err, got, want)
			}
		})
	}
}
