package components

import (
	"html"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/morphc/morphc/internal/testtool"
)

// inChromium shows a body in a frame of 800 by 600 that has our defaults in place of the browser's,
// and returns the lines that a script gives. The script has `doc`, and `style` for getComputedStyle.
func inChromium(t *testing.T, folder, sheet, body, script string) []string {
	t.Helper()
	chromium := testtool.Find(t, "chromium", "chromium-browser", "google-chrome")
	frame := `<!doctype html><meta charset="utf-8"><base href="file://` + folder + `/"><style>@layer reset, defaults;
		@layer reset { body, body * { all: unset } }
		@layer defaults {` + read(t, root+"/morphs/ui/internal/style/defaults.css") + "}\n" + sheet + "</style>" + body
	page := `<!doctype html><meta charset="utf-8"><iframe style="width: 800px; height: 600px; border: 0" srcdoc="` + html.EscapeString(frame) + `"></iframe><script>
		onload = () => {
			const doc = frames[0].document, style = (id, name) => frames[0].getComputedStyle(doc.getElementById(id)).getPropertyValue(name)
			document.body.textContent = (` + script + `).join('\n')
		}</script>`
	dom, err := exec.CommandContext(t.Context(), chromium, "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
		"--font-render-hinting=none", "--hide-scrollbars", "--user-data-dir="+t.TempDir(), "--dump-dom",
		"file://"+filepath.Join(folderOf(t, "page.html", page), "page.html")).Output()
	must(t, err)
	_, text, _ := strings.Cut(string(dom), "<body>")
	text, _, _ = strings.Cut(text, "</body>")
	return strings.Split(html.UnescapeString(strings.TrimSpace(text)), "\n")
}
