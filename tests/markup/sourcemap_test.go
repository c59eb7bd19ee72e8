package markup_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/morphc/morphc/backend/web"
)

const mappedTemplate = `static function fail(reason) {
  throw new Error(reason);
}
<p>😀<kbd title=input.tip>é😀${input.word}</kbd></p>
<p>${[1,
  fail("second line")]}</p>
`

func TestSourceMaps(t *testing.T) {
	forEachHost(t, func(t *testing.T, host *web.Host) {
		outputs, _ := compile(t, host, files{"page.mx": mappedTemplate})
		name := host.OutputName("page.mx")
		got := node(t, nil, "mapped.js", filepath.Join(project(t, outputs), name), "function fail", "  throw new Error(reason)", "<kbd", "input.tip", "input.word", `  fail("second`)
		if want := "page.mx:1:7\npage.mx:2:0\npage.mx:4:5\npage.mx:4:16\npage.mx:4:31\npage.mx:6:0\n"; string(got) != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
		if strings.HasSuffix(outputs[name], "\n//# sourceMappingURL="+name+".map\n") == (host.Name == "astro") {
			t.Errorf("the file ends wrongly:\n%s", outputs[name])
		}
	})
}

func TestAThrowNamesTheTemplatesLine(t *testing.T) {
	folder := project(t, files{
		"my pages/a#1.mx": mappedTemplate,
		"main.mjs":        `import page from "./a page.mjs"; try { page({}) } catch (error) { console.log(error.stack) }`,
	})
	if got := morphc.Command("", "compile", filepath.Join(folder, "my pages/a#1.mx"), "-o", filepath.Join(folder, "a page.mjs")); got.Status != 0 {
		t.Fatal(got.Stderr)
	}
	stack := string(node(t, nil, "--enable-source-maps", filepath.Join(folder, "main.mjs")))
	if !strings.Contains(stack, "my pages/a#1.mx:2:") || !strings.Contains(stack, "my pages/a#1.mx:6:") {
		t.Errorf("the stack is\n%s", stack)
	}
}
