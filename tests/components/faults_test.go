package components

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const faulty = `import { morphEffect, morphEvent, morphState } from 'morph'
export const e = morphEvent()
export default function App() {
  const [mode, setMode] = morphState('')
  const [n, setN] = morphState(0)
  const [text, setText] = morphState('')
  if (mode === 'setter') setN(1)
  if (mode === 'emit') e.emit()
  morphEffect(() => { if (mode === 'loop') setN(n + 1) })
  return <>
    {['setter', 'emit', 'loop', 'keys', 'object'].map(m => <button key={m} onClick={() => setMode(m)}>{m}</button>)}
    <button onClick={() => { throw new RangeError('mine') }}>throw</button>
    {[1, mode === 'keys' ? '1' : 2].map(k => <br key={k} />)}
    {mode === 'object' && {}}
    <input id="in" value={text} onInput={e => setText(e.value)} />
    <p id="out" className={text} style={{ width: text, font: text, transform: text, background: text, transition: text, boxShadow: text }}>{text}</p>
  </>
}`

func TestFaultsAndOddText(t *testing.T) {
	t.Parallel()
	program := build(t, folderOf(t, "App.mx", faulty)+"/App.mx", sanitized)
	for script, want := range map[string]string{
		`click "throw"`:  "1 Uncaught RangeError: mine",
		`click "setter"`: "1 Uncaught Error: a setter was called while",
		`click "emit"`:   "1 Uncaught Error: an event was emitted while",
		`click "loop"`:   "1 Uncaught Error: the app did not settle after 100 rounds",
		`click "keys"`:   `1 Uncaught Error: two items of a list have the key "1"`,
		`click "object"`: "1 Uncaught TypeError: #<Object> cannot be shown",

		"\n# note\nclick #no":       "2 error: line 3 of the script: there is no such element",
		"jump":                      "2 error: line 1 of the script: there is no such action",
		`type "open`:                "2 error: line 1 of the script: expected a JSON string",
		"wait soon":                 "2 error: line 1 of the script: a number",
		"resize 0 9":                "2 error: line 1 of the script: a number",
		"key Entre":                 "2 error: line 1 of the script: there is no such key",
		"style #in colour":          "2 error: line 1 of the script: there is no such longhand",
		"boxes #in":                 "2 error: line 1 of the script: there is more",
		"screenshot no/such.png":    "2 error: line 1 of the script: cannot write",
		"\ufeffwait 1\r\nboxes\r\n": "0 ",
	} {
		if got := play(t, program, script); !strings.HasPrefix(fmt.Sprint(got.Status, " ", got.Stderr), want) {
			t.Errorf("%q: got %d %s, want %s", script, got.Status, got.Stderr, want)
		}
	}

	// What is typed reaches a text, a class list and the style parser. It must come back as it was.
	texts := []string{
		`<b>{x}</b>&amp;"\`, "שלוםעולם", "مرحبا", "漢字かな한글", "नमस्ते", "👩‍👩‍👧🇳🇴", "\u202eZ\u0351\u036b\u0343", "\U0010FFFD\uFFFF", strings.Repeat("W", 1500),
		"calc(1e38px*1e38)", "calc(1px/0)", strings.Repeat("(", 200), "scale(0)", "scale(1e30)rotate(1e30deg)", "perspective(0)rotateY(90deg)", "1e9px",
	}
	random := rand.New(rand.NewPCG(1, 2))
	parts := strings.Fields(`calc( ) , / * - 1px 50% 1e9 0 # ' var( --a rgb( linear-gradient( to red scale( matrix3d( steps( 1s inset`)
	for range 60 {
		text := ""
		for range 1 + random.IntN(7) {
			text += parts[random.IntN(len(parts))]
		}
		texts = append(texts, text)
	}
	script := "click #in\n"
	for _, text := range texts {
		quoted, _ := json.Marshal(text)
		script += "key Control+a\ntype " + string(quoted) + "\n"
	}
	lines := strings.Split(output(t, program, script), "\n")
	for i, text := range texts {
		var shown []string
		must(t, json.Unmarshal([]byte(lines[7+4*i]), &shown))
		if got := shown[len(shown)-2:]; got[0] != "["+text+"]" || got[1] != text {
			t.Errorf("typed %q, and got %q", text, got)
		}
	}
}
