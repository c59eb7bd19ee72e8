package components

import (
	"encoding/json"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func emitted(t *testing.T, kind, entry string) string {
	t.Helper()
	got := morphc.Command("", "compile", "--lang=tsx", "--emit="+kind, entry)
	if got.Status != 0 {
		t.Fatal(got.Stderr)
	}
	return got.Stdout
}

// wantAt compares parts of a JSON text, each found by a path with dots, with their compact text.
func wantAt(t *testing.T, text string, parts map[string]string) {
	t.Helper()
	for path, want := range parts {
		var at any
		must(t, json.Unmarshal([]byte(text), &at))
		for step := range strings.SplitSeq(path, ".") {
			if list, ok := at.([]any); ok {
				i, _ := strconv.Atoi(step)
				at = list[(i+len(list))%len(list)]
			} else {
				at = at.(map[string]any)[step]
			}
		}
		if got, _ := json.Marshal(at); string(got) != want {
			t.Errorf("%s is %s, want %s", path, got, want)
		}
	}
}

func TestTheShapeOfTheShopsPlanAndFacts(t *testing.T) {
	t.Parallel()
	const entry = "testdata/apps/shop/App.mx"
	plan := emitted(t, "plan", entry)
	absolute, _ := filepath.Abs(entry)
	if emitted(t, "plan", absolute) != plan {
		t.Error("the plan depends on the run, or on how the entry is named")
	}
	wantAt(t, plan, map[string]string{
		"config":      `{"height":480,"title":"Corner shop","width":600}`,
		"shared_vars": `[{"accessor":"app::store::basket","getter":"basket","init":"store.ts:16:72","key":"store.ts::basket","ns":"app::store","setter":"setBasket"}]`,
		"events":      `[{"channel":"evt:store.ts::paid","name":"paid","ns":"app::store"}]`,

		"components.-1.key":                      `"App.mx::App"`,
		"components.-1.state.1":                  `{"name":"receipts","setter":"setReceipts"}`,
		"components.-1.subscriptions":            `[{"channel":"evt:store.ts::paid","handler":"App.on0"}]`,
		"components.-1.view.children.2.pos":      `"App.mx:33:7"`,
		"components.-1.view.children.2.handlers": `[{"function":"App.view9.slot6","name":"click","slot":6}]`,
		"components.1.view.children.0.kind":      `"list"`,
		"components.2.view.kind":                 `"conditional"`,
	})
	wantAt(t, emitted(t, "facts", entry), map[string]string{
		"modules.0.shared.0.setter":                         `"setBasket"`,
		"modules.-1.components.0.props":                     `["children","heading"]`,
		"modules.-1.components.0.views.0.0.attrs.0":         `{"name":"class","pos":"12:14","text":"panel"}`,
		"sheets.0.rules.1.selectors":                        `[".panel h2"]`,
		"modules.-1.components.1.subscriptions.0.event":     `"paid"`,
		"modules.-1.components.1.views.0.0.children.0.name": `"Panel"`,
	})
	nir := emitted(t, "nir", entry)
	for _, want := range []string{"ui.signal_read", "ui.channel_subscribe", "app::store::basket", "App.view9.slot6"} {
		if !strings.Contains(nir, want) {
			t.Errorf("the NIR has no %s", want)
		}
	}
}

func TestSelectorsAreDecidedOrLeftAsGuards(t *testing.T) {
	t.Parallel()
	folder := folderOf(t, "App.mx", "import './a.css'\nexport default ({ on }) => <body class='a'><i class={`b ${on ? 'c' : ''}`}/></body>",
		"a.css", `.a > .b { top: 1in; transform: scale(2) translate(1px) } .z .b, .b.z, i:focus { top: 2px } .a i.c:hover { top: calc(1em + 2 * 3%) }`)
	wantAt(t, emitted(t, "plan", folder+"/App.mx"), map[string]string{
		"names":                              `["c"]`,
		"styles.-2":                          `{"declarations":{"top":{"px":96},"transform":[{"args":[2,0,0,0,0,2,0,0,0,0,1,0,2,0,0,1],"op":"matrix"}]}}`,
		"styles.-1":                          `{"declarations":{"top":{"%":6,"em":1}},"guard":{"classes":[1],"states":1}}`,
		"components.0.view.children.0.style": `[4,5,6]`,
	})
}
