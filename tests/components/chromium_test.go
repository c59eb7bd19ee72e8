package components

import (
	"encoding/json"
	"fmt"
	"html"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/morphc/morphc/internal/testtool"
)

// node is markup that can be written as JSX and as HTML. One with no tag is text.
type node struct {
	tag, id, class, text string
	children             []*node
}

func (n *node) write(out *strings.Builder, jsx bool) {
	switch {
	case n.tag == "" && jsx:
		text, _ := json.Marshal(n.text)
		fmt.Fprintf(out, "{%s}", text)
	case n.tag == "":
		out.WriteString(html.EscapeString(n.text))
	case n.tag == "img":
		fmt.Fprintf(out, `<img id=%q class=%q src="picture.png"/>`, n.id, n.class)
	case n.tag == "br" || n.tag == "input" || n.tag == "hr":
		fmt.Fprintf(out, "<%s id=%q class=%q/>", n.tag, n.id, n.class)
	default:
		fmt.Fprintf(out, "<%s id=%q class=%q>", n.tag, n.id, n.class)
		for _, child := range n.children {
			child.write(out, jsx)
		}
		fmt.Fprintf(out, "</%s>", n.tag)
	}
}

func (n *node) markup(jsx bool) string {
	var out strings.Builder
	n.write(&out, jsx)
	return out.String()
}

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
