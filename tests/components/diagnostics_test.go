package components

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var reported = regexp.MustCompile(`(?m)^.*/([^/:]+):(\d+:\d+): (error|warning)\[([\w-]+)\]`)

// check gives what `morphc check` reports, as "file:line:column code", with a ? after a warning.
func check(t *testing.T, files ...string) string {
	t.Helper()
	got := morphc.Command("", "check", filepath.Join(folderOf(t, files...), files[0]))
	var found []string
	failed := false
	for _, m := range reported.FindAllStringSubmatch(got.Stderr, -1) {
		found = append(found, strings.TrimPrefix(m[1]+":", "App.mx:")+m[2]+" "+m[4]+map[string]string{"warning": "?"}[m[3]])
		failed = failed || m[3] == "error"
	}
	if failed != (got.Status == 1) || got.Status > 1 {
		t.Errorf("the status is %d after:\n%s", got.Status, got.Stderr)
	}
	return strings.Join(found, ", ")
}

// app has a line at module scope (2), a line in a body (4), and a view (6).
func app(top, body, view string) string {
	return "import { morphState, morphShared, morphEvent, morphEffect, CSS } from 'morph'\n" + top +
		"\nexport default function App() {\n" + body + "\nreturn (\n" + view + "\n)}\n"
}

func TestEachFaultHasItsCodeAndPlace(t *testing.T) {
	t.Parallel()
	const p, state = "<p/>", "const [n, setN] = morphState(0); "
	for _, c := range []struct{ top, body, view, want string }{
		{"", state, "<p onClick={() => setN(n + 1)}>{n}</p>", ""},
		{"const [a, b] = morphState(0)", "", p, "2:16 mx-state-scope"},
		{"function useIt() { return morphState(0) }", "", p, "2:27 mx-state-scope"},
		{"", "if (1) { const [a, b] = morphState(0) }", p, "4:25 mx-state-scope"},
		{"", "if (1) return <b/>; const [a, b] = morphState(0)", p, "4:36 mx-state-scope"},
		{"", state, "<p onClick={() => { n = 1 }}/>", "6:21 mx-state-scope"},
		{"", "let k = 0; function f() { k++ }", "<p onClick={f}/>", "4:27 mx-state-scope"},
		{"", "let k = 0; [1].forEach(x => k += x)", "<p>{k}</p>", ""},
		{"const alias = morphState", "", p, "2:15 mx-state-scope"},
		{"function A() { " + state + "return <b/> }", "", "<p>{A()}</p>", "6:5 mx-state-scope"},
		{"", "const s = morphState(0)", p, "4:7 mx-state-pattern"},
		{"", "const [a] = morphState(0)", p, "4:7 mx-state-pattern"},
		{"const [a, b] = morphShared(0)", "", p, "2:16 mx-shared-scope"},
		{"", "const [a, b] = morphShared(0)", p, "4:16 mx-shared-scope"},
		{"const e = morphEvent()", "", p, "2:11 mx-event-scope"},
		{"export const e = morphEvent()", "", "<p onClick={() => e.on(() => {})}/>", "6:21 mx-event-scope"},
		{"export const [a, b] = morphShared('k', 0)", "", p, "2:23 mx-api-removed"},
		{"export const e = morphEvent('k')", "", p, "2:18 mx-api-removed"},
		{"import { morphOn } from 'morph'", "morphEmit('k')", p, "2:10 mx-api-removed, 4:1 mx-api-removed"},
		{"", "morphEffect(1); morphEffect(x => {})", p, "4:1 mx-effect-cb, 4:17 mx-effect-cb"},
		{"", "morphEffect(() => { morphEffect(() => {}) })", p, "4:21 mx-effect-nested"},
		{"const K = 1", state + "morphEffect(() => {}, [n, K, setN])", p, "4:60 mx-effect-deps?, 4:63 mx-effect-deps?"},
		{"export const windowConfig = { titel: 'a', width: 1 + 1 }", "", p, "2:31 mx-windowconfig-key, 2:50 mx-windowconfig-type"},
		{"", "", "<morph-window title={3}><p/></morph-window>", "6:22 mx-windowconfig-type"},
		{"", "", "<p><Nope/></p>", "6:5 mx-component-unknown"},
		{"", "const Tag = App ? 'h1' : App", "<Tag/>", "6:2 mx-component-unknown"},
		{"const A = ({ as: Tag = 'p' }) => <Tag/>", "", "<A/>", "2:35 mx-component-unknown"},
		{"const A = ({ size }) => <b/>", "", "<A sise={1}/>", "6:4 mx-component-prop?"},
		{"", "", "<p><blink/><select/></p>", "6:4 mx-tag, 6:12 mx-tag-stub?"},
		{"", "", "<p data-x='1' aria-y='2' colour='red'\n onclick={App} hidden/>", "6:26 mx-prop, 7:2 mx-prop, 7:16 mx-prop"},
		{"", "", "<p><img/><img src='no.png'/><img src='App.mx'/></p>", "6:4 mx-img-src, 6:19 mx-img-src, 6:38 mx-img-src"},
		{"", state, "<p onClick='go' onBlur={setN(1)}/>", "6:12 mx-event-value, 6:25 mx-event-value"},
		{"", "", "<p key='a'>{[1].map(x => <b/>)}</p>", "6:4 mx-key-misuse?, 6:26 mx-list-key?"},
		{"", "", "<p class='a' className='b'/>", "6:14 mx-dup-class?"},
		{"import { useState } from 'morph'", "", p, "2:10 mx-import-morph"},
		{"import React from 'react'", "", p, "2:19 mx-import-type"},
		{"import A from './A'", "", "<A/>", "2:15 mx-import-missing"},
		{"import './a.css'", "", "<p>{nope}</p>", "2:8 mx-css-file-missing, 6:5 mx-undefined"},
		{"", "", "<p style={{ colr: 'red', width: 'wide' }}/>", "6:13 mx-style-prop, 6:33 mx-style-value"},
		{"", "", "<p className='card p-2 bg-red-550'/>", "6:14 mx-tailwind-class?"},
		{"", "const [a, b] = morphState(<b/>)", p, "4:27 mx-transpile"},
		{"", "document.title = /a/", p, "4:1 mx-js-global, 4:18 mx-js-syntax"},
		{"", "", "<p></b>", "6:6 parse-error"},
	} {
		if got := check(t, "App.mx", app(c.top, c.body, c.view)); got != c.want {
			t.Errorf("%s | %s | %s\n got %s\nwant %s", c.top, c.body, c.view, got, c.want)
		}
	}
}

func TestFaultsOfFilesAndSettings(t *testing.T) {
	t.Parallel()
	const plain = "export default () => <p className='p-13'>{[1].map(x => <b/>)}</p>\n"
	for want, files := range map[string][]string{
		"1:1 mx-export":            {"App.mx", "import { morphState } from 'morph'\nfunction App() { return <p/> }"},
		"1:1 mx-export ":           {"App.mx", "export default 3"},
		"App.tsx:1:1 mx-export":    {"App.tsx", "export const A = () => <p/>"},
		"2:16 mx-no-morph-import":  {"App.mx", "export default function App() {\nconst [a, b] = morphState(0); return <p/> }"},
		"my-part.ts:1:1 mx-naming": {"App.mx", app("import './my-part'", "", "<p/>"), "my-part.ts", "export {}"},
		"a.tsx:1:1 mx-naming":      {"App.mx", app("import './A.ts'; import './a.tsx'", "", "<p/>"), "A.ts", "export {}", "a.tsx", "export {}"},
		"2:5 mx-css-load-deprecated?, a.css:2:3 mx-css-prop?, a.css:3:3 mx-css-prop?, a.css:4:3 mx-css-syntax": {
			"App.mx", app("CSS.load('./a.css')", "", "<p/>"), "a.css", "\ufeffp {\r\n  float: left;\r\n  color: var(--no);\r\n  color red\r\n}",
		},
		"1:56 mx-list-key": {"App.mx", plain, "morph.config.json", `{"lint": {"disable": ["mx-tailwind-class"], "severities": {"mx-list-key": "error"}}}`},
		"morph.config.json:1:13 mx-windowconfig-type": {"src/App.mx", app("", "", "<p/>"), "morph.config.json", `{"window": {"width": "9"}}`},
		"morph.config.json:1:2 mx-config":             {"App.mx", app("", "", "<p/>"), "morph.config.json", `{,}`},
	} {
		if got := check(t, files...); got != strings.TrimSpace(want) {
			t.Errorf("%s\n got %s\nwant %s", files[1], got, want)
		}
	}
}
