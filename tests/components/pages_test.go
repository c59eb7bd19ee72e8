package components

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/morphc/morphc/internal/testtool"
)

// tailwindSheet is what Tailwind itself makes for some markup, with the two things of its reset that
// our utilities imply.
func tailwindSheet(t *testing.T, markup string) string {
	t.Helper()
	if _, err := os.Stat("oracle/node_modules"); err != nil {
		testtool.Missing(t, "Tailwind, which `make tools` installs")
	}
	node := exec.CommandContext(t.Context(), testtool.Find(t, "node"), "oracle/sheet.js")
	node.Stdin = strings.NewReader(markup)
	sheet, err := node.Output()
	must(t, err)
	return "* { --tw-translate-x: 0; --tw-translate-y: 0; --tw-rotate: 0; --tw-skew-x: 0; --tw-skew-y: 0; --tw-scale-x: 1; --tw-scale-y: 1 }" +
		regexp.MustCompile(`(border[a-z-]*)-width`).ReplaceAllString(string(sheet), "$1-style: solid; $0")
}

// The pages are written as users write, in what is both JSX and HTML.
func TestPagesMatchChromium(t *testing.T) {
	t.Parallel()
	names, _ := filepath.Glob("testdata/pages/*.jsx")
	var body string
	for _, name := range names {
		body += `<div class="absolute inset-0">` + regexp.MustCompile(`\n\s*`).ReplaceAllString(read(t, name), "") + "</div>"
	}
	ids := 0
	body = regexp.MustCompile(`<\w+`).ReplaceAllStringFunc("<body>"+body+"</body>", func(tag string) string {
		ids++
		return fmt.Sprintf(`%s id="n%d"`, tag, ids)
	})
	sheet := read(t, "testdata/pages/board.css")
	folder := appOf(t, sheet, body)
	ours := boxesIn(strings.Split(output(t, build(t, folder+"/App.mx", sanitized), "boxes"), "\n"))
	theirs := boxesIn(inChromium(t, folder, sheet+tailwindSheet(t, body), body, everyBox))
	if len(theirs) != ids || ids < 100 {
		t.Fatalf("Chromium has %d of the %d elements", len(theirs), ids)
	}
	for id := range theirs {
		if found := difference(id, ours, theirs); found != "" {
			t.Errorf("%s: %.100s", found, body[strings.Index(body, `id="`+id+`"`):])
		}
	}
}
