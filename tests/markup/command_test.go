package markup_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/morphc/morphc/driver/drivertest"
	"github.com/morphc/morphc/morphs"
)

var morphc = drivertest.New(morphs.Standard()...)

func TestCommandLine(t *testing.T) {
	t.Chdir(project(t, files{
		"site/index.mx":             "import Card from \"./parts/card.marko\";\n<Card/>\n",
		"site/parts/card.marko":     "// no line begins with a tag\n  <p/>",
		"site/node_modules/skip.mx": "<p",
		"bad/fine.mx":               "<p/>", "bad/handler.mx": "<p onClick=f/>",
		"twice/a.mx": "<p/>", "twice/a.marko": "<p/>",
		"out.map": "<p/>",
	}))
	for _, c := range []struct {
		args   string
		status int
		says   string
	}{
		{"compile site/index.mx", 0, `import Card from "./parts/card.mjs";`},
		{"compile --emit=solid site/parts/card.marko", 0, "export default function Card(props) {"},
		{"compile --emit=facts site/index.mx", 0, `"Name":"Card"`},
		{"check site", 0, ""},
		{"compile --emit=react site -o gen", 0, ""},
		{"compile site/index.mx -o " + os.DevNull, 0, ""},
		{"compile site", 2, "name a folder to write to with -o"},
		{"compile site/index.mx -o site", 1, "it is a folder"},
		{"compile --lang=markup out.map -o out", 2, "would overwrite the input"},
		{"compile bad -o none", 1, "handler.mx:1:4: error[host-refuses]: the html host cannot express the handler `onClick`"},
		{"compile twice -o none", 1, "would both become"},
		{"run site/index.mx", 1, "markup becomes no native code"},
	} {
		if got := morphc.Command("", strings.Fields(c.args)...); got.Status != c.status || !strings.Contains(got.Stdout+got.Stderr, c.says) {
			t.Errorf("morphc %s: %+v", c.args, got)
		}
	}
	written := load(t, "gen", ".tsx")
	maps.Copy(written, load(t, "gen", ".map"))
	if got := strings.Join(slices.Sorted(maps.Keys(written)), " "); got != "index.tsx index.tsx.map parts/card.tsx parts/card.tsx.map" {
		t.Errorf("the folder has %s", got)
	}
	if !strings.Contains(written["parts/card.tsx.map"], `"sources":["../../site/parts/card.marko"]`) {
		t.Errorf("the map is %s", written["parts/card.tsx.map"])
	}
	for _, path := range []string{"none", "out", "site.map", os.DevNull + ".map"} {
		if _, err := os.Stat(path); err == nil {
			t.Errorf("%s was written", path)
		}
	}
}

func TestErrors(t *testing.T) {
	const card = "import Card from './card.mx';\n"
	for _, c := range []struct{ hosts, text, want string }{
		{"html", "<Card/>", "1:1: error[unknown-component]"},
		{"html", "<p><define/A></define></p><A/>", "1:27: error[unknown-component]"},
		{"html", "<if=a/>b<else/>", "1:9: error[misplaced]"},
		{"html", "<if=a/><else/><else/>", "1:15: error[misplaced]"},
		{"html", "<p><@a/></p>", "1:4: error[misplaced]"},
		{"html", card + "<Card><if=a><@a/>b</if></Card>", "2:18: error[misplaced]"},
		{"html", "<p><!doctype html></p>", "1:4: error[misplaced]"},
		{"html", "<try><@finally/></try>", "1:6: error[misplaced]"},
		{"html", "<for of=a in=b/>", "1:1: error[bad-attribute]"},
		{"html", "<for in=a by='b'/>", "1:14: error[bad-attribute]"},
		{"html", "<if(a)/>", "1:1: error[bad-attribute]"},
		{"html", "<p#a id='b'/>", "1:6: error[bad-attribute]"},
		{"html", "<p set:html=a/>", "1:4: error[bad-attribute]"},
		{"html", "<p onclick=a/>", "1:4: error[bad-attribute]"},
		{"html", "<p onClick='a'/>", "1:4: error[bad-attribute]"},
		{"html", "<textarea value=a>b</textarea>", "1:11: error[bad-attribute]"},
		{"html", card + "<Card(1) a=2/>", "2:1: error[bad-attribute]"},
		{"html", "<const/{ input }=a/>", "1:10: error[bad-binding]"},
		{"html", "<for|__mxOut| of=a/>", "1:6: error[bad-binding]"},
		{"html", "<const/a=1/><const/a=2/>", "1:20: error[bad-binding]"},
		{"html", "export interface Input {}\nexport interface Input {}", "2:1: error[bad-binding]"},
		{"html", "<p/ref/>", "1:4: error[unsupported]"},
		{"html", "<title>$!{a}</title>", "1:8: error[unsupported]"},
		{"html", "<svg><g><html-style>${a}</html-style></g></svg>", "1:21: error[unsupported]"},
		{"html", "<sCript>${a}</sCript>", "1:1: error[syntax]"},

		{"html astro", "<p onClick=f/>", "cannot express the handler `onClick`"},
		{"html astro", "<select value=a/>", "cannot express `value` on `<select>`"},
		{"html", "<try><@placeholder/></try>", "cannot express `<@placeholder>`"},
		{"react solid", "<p>a$!{b}</p>", "cannot express `$!{}`"},
		{"react solid", "<html-comment/>", "cannot express `<html-comment>`"},
		{"react solid", "<!doctype html>", "cannot express a doctype"},
		{"react solid", "<p on-my-event=f/>", "cannot express a handler for the event `my-event`"},
		{"react solid", "<p innerHTML=a/>", "cannot express an attribute named `innerHTML`"},
		{"react", "<p onclick='a'/>", "cannot express an attribute named `onclick`"},
		{"astro", "<define/A/>", "1:1: error[host-refuses]: the astro host cannot express `<define>`"},
		{"astro", "static const a = []\nstatic a.push(1)\nexport const n = a.length", "2:8: error[host-refuses]: the astro host cannot express `static` code that is no"},
		{"astro", "static const url = 1\nexport const a = url", "cannot express a `static` binding named `url`"},
		{"astro", "static const a = 1\nexport { a }", "cannot express an export list that names a `static` binding"},
		{"astro", "<try/>", "cannot express `<try>`"},
		{"astro", "<slot/>", "cannot express an element named `slot`"},
		{"astro", "<p slot='a'/>", "cannot express an attribute named `slot`"},
		{"astro", "<${a}/>", "cannot express a dynamic call"},
		{"astro", "<for|input| of=a><${input.b}/></for>", "where that is not a slot"},
		{"astro", card + "<Card(1)/>", "cannot express a call with arguments"},
		{"astro", card + "<Card|a|>b</Card>", "cannot express a body with params"},
		{"astro", card + "<Card><@a b/></Card>", "cannot express an attribute tag with attributes"},
		{"astro", card + "<Card><@a/><@a/></Card>", "cannot express a repeated attribute tag"},
		{"astro", card + "<Card><@a><@b/></@a></Card>", "cannot express nested attribute tags"},
		{"astro", card + "<Card><if=a><@a/></if></Card>", "cannot express an attribute tag in `<if>` or `<for>`"},
	} {
		for host := range strings.FieldsSeq(c.hosts) {
			got := morphc.Command(c.text, "compile", "--lang=markup", "--emit="+host, "-")
			if got.Status != 1 || got.Stdout != "" || !strings.Contains(got.Stderr, c.want) {
				t.Errorf("%s on %s: %+v\nwant %s", c.text, host, got, c.want)
			}
		}
	}
}

func TestExampleSite(t *testing.T) {
	out := filepath.Join(t.TempDir(), "site")
	if got := morphc.Command("", "compile", "../../examples/site", "-o", out); got.Status != 0 {
		t.Fatal(got.Stderr)
	}
	node(t, nil, "../../examples/site/build.mjs", out)
	pages := load(t, out, ".html")
	if len(pages) != 4 || !strings.Contains(pages["index.html"], `<a href="tulip.html">Tulip &lt;early&gt;</a>`) || !strings.Contains(pages["crocus.html"], "Sold out") {
		t.Errorf("the site is %q", pages)
	}
}
