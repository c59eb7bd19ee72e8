//go:build linux

package components

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/morphc/morphc/internal/testtool"
)

const editedApp = `import { morphEffect, morphEvent, morphShared, morphState } from 'morph'
import './style.css'
export const [total, setTotal] = morphShared(0)
export const [mounted, setMounted] = morphShared(0)
export const ping = morphEvent()
function Row({ name }) {
  const [n, setN] = morphState(0)
  return <p id={name} onClick={() => setN(n + 1)}>{name}{n}</p>
}
export default function App() {
  const [count, setCount] = morphState(0)
  const [order, setOrder] = morphState(['a', 'b'])
  const [name, setName] = morphState('')
  ping.on(() => { console.log('ping'); setTotal(total + 1) })
  morphEffect(() => {
    console.log('effect')
    setMounted(mounted + 1)
    setInterval(() => console.log('tick'), 1000)
    return () => setMounted(mounted - 1)
  }, [])
  return <>
    <h1 id="title" className="p-1">Before</h1>
    <button id="add" onClick={() => setCount(count + 1)}>{count}</button>
    <button id="ping" onClick={() => { ping.emit(); setOrder(['b', 'a']) }}>{total} of {mounted}</button>
    {order.map(name => <Row key={name} name={name} />)}
    <input id="bound" value={name} onInput={e => setName(e.value)} />
    <input placeholder="free" className="free" tabIndex={0} />
    <div id="pane"><p id="far" /></div>
  </>
}
`

const editedSheet = "h1 { color: red } #pane { height: 50px; overflow: auto } #far { height: 500px; margin: 0 }"

func TestEditsKeepStateFocusTypingAndScroll(t *testing.T) {
	t.Parallel()
	s := startSession(t, "", "App.mx", editedApp, "style.css", editedSheet)
	s.outcome("morphc: started", "log: effect")
	s.do("click #add", "click #a", "click #ping", "wheel #pane 30", "click #bound", `type "Ada"`, "key Tab", `type "xz"`, "key ArrowLeft")
	scrolledBy := func() (by int) {
		var x, pane, far int
		_, err := fmt.Sscan(s.do("box #pane"), &x, &pane)
		must(t, err)
		_, err = fmt.Sscan(s.do("box #far"), &x, &far)
		must(t, err)
		return pane - far
	}
	after := func(texts, printed string, mounts bool) {
		t.Helper()
		if got := s.outcome(printed); strings.Contains(got, "log: effect") != mounts || strings.Contains(got, "note:") {
			t.Errorf("mounting again should be %t:\n%s", mounts, got)
		}
		if s.shows(texts); scrolledBy() != 30 {
			t.Errorf("the pane is scrolled by %d", scrolledBy())
		}
	}

	s.edit("App.mx", "Before", "After")
	after("After|1|1 of 1|b0|a1|[Ada]|[xz]", reloaded, false)
	s.edit("style.css", "red", "blue } .free:focus + div { color: lime")
	after("After|1|1 of 1|b0|a1|[Ada]|[xz]", reloaded, false)
	s.want("style #title color", "rgb(0, 0, 255)")
	s.want("style #pane color", "rgb(0, 255, 0)")
	s.edit("App.mx", "p-1", "p-4")
	after("After|1|1 of 1|b0|a1|[Ada]|[xz]", reloaded, false)
	s.want("style #title padding-top", "16px")

	s.edit("App.mx", "count + 1", "count + 10", `<input id="bound"`, `<input /><input id="bound"`, "{name}{n}", "{name.toUpperCase()}{n}")
	after("After|1|1 of 1|B0|A1|[]|[Ada]|[xz]", reloaded, true)
	s.do(`type "y"`, "click #add")
	const last = "After|11|1 of 1|B0|A1|[]|[Ada]|[xyz]"

	s.edit("App.mx", "</h1>", "</h2>")
	after(last, "App.mx:22:43: error[parse-error]", false)
	s.edit("App.mx", "</h2>", "</h1>{order.none.length}")
	after(last, "Uncaught TypeError: Cannot read properties of undefined (reading 'length')\n    at App.mx:22\n"+refused, false)
	s.edit("App.mx", "{order.none.length}", "", "function Row", "if (total) throw new Error('early')\nfunction Row")
	after(last, "Uncaught Error: early", false)
	s.want("click #add", `["After","21","1 of 1","B0","A1","[]","[Ada]","[xyz]"]`)

	s.edit("App.mx", "if (total) throw new Error('early')\n", "", "setCount] = morphState(0)", "setCount] = morphState('none')")
	s.outcome("note: App.mx::App::count starts again: its type has changed", reloaded)
	s.shows("After|none|1 of 1|B0|A1|[]|[Ada]|[xyz]")

	// An edit that changes the tree, and no code, mounts the app again without the wait for a compiler.
	// Every tenth changes the code too.
	resident := func() (pages int) {
		_, err := fmt.Sscan(read(t, s.host()+"/statm"), new(int), &pages)
		must(t, err)
		return pages
	}
	text := read(t, s.folder+"/App.mx")
	var halfway int
	for i := range 100 {
		s.save("App.mx", strings.NewReplacer("</h1>", "</h1>"+strings.Repeat("<hr/>", 1+i%2), "count + 10", fmt.Sprint("count + ", i/10)).Replace(text))
		if s.outcome(reloaded, "log: effect"); i == 50 {
			halfway = resident()
		}
	}
	s.want("click #ping", "log: ping\n"+`["After","none","2 of 1","B0","A1","[]","[Ada]","[xyz]"]`)
	s.want("wait 1000", "log: tick\n"+`["After","none","2 of 1","B0","A1","[]","[Ada]","[xyz]"]`)
	libraries := map[string]bool{}
	for line := range strings.Lines(read(t, s.host()+"/maps")) {
		if _, name, found := strings.Cut(line, "/logic."); found {
			libraries[name] = true
		}
	}
	files, _ := filepath.Glob(s.temporary + "/morphc*/*")
	if grown := (resident() - halfway) * os.Getpagesize(); len(libraries) != 1 || len(files) != 2 || grown > 8<<20 {
		t.Errorf("it has grown by %d bytes, has loaded %v, and keeps %v", grown, libraries, files)
	}
	must(t, s.stdin.Close())
	s.ends(0)
}

const typedApp = `import { morphState } from 'morph'
interface Item { id: number }
class Account { cents = 1; show() { return 'old ' + this.cents } }
class Secret { #n = 1 }
function Echo({ given }) {
  const [first, setFirst] = morphState(given)
  return <p>{first ?? 'nothing'}</p>
}
export default function App() {
  const [graph, setGraph] = morphState<any>(null)
  const [alias, setAlias] = morphState<any>(null)
  const [items, setItems] = morphState<Item[]>([])
  const [maybe, setMaybe] = morphState<string | null>(null)
  const [form, setForm] = morphState({ a: '' })
  const [action, setAction] = morphState({})
  const [secret, setSecret] = morphState(new Secret())
  function fill() {
    const all = { text: 'é'.repeat(20) + 'x'.repeat(20), account: new Account(), map: new Map([['k', [1]]]), set: new Set([2]),
      bytes: new Uint8Array([3]), error: new TypeError('bad'), frozen: Object.freeze([4]) }
    all.self = all
    all.account.cents = 5
    setGraph(all); setAlias(all.map); setItems([{ id: 1 }]); setMaybe('kept'); setForm({ a: 'typed' }); setAction({ run() {} })
  }
  return <>
    <button onClick={fill}>fill</button>
    <button onClick={() => console.log('none')}>probe</button>
    <button onClick={() => { setMaybe('thrown'); throw new Error('in a handler') }}>throw</button>
    <Echo given={maybe} />
    <p>{items.length} {maybe} {form.a}.</p>
  </>
}
`

func TestStateIsMadeAgainInTheNewCode(t *testing.T) {
	t.Parallel()
	s := startSession(t, "", "App.mx", typedApp)
	s.outcome("morphc: started")
	s.do(`click "fill"`)
	s.edit("App.mx", "'old '", "'new '", "'none'", `graph.text.padEnd(41, '!').slice(19, 21), graph.account.show(), graph.account instanceof Account,
		graph.map.get('k').at(-1), graph.set.has(2), graph.bytes[0], graph.error instanceof TypeError, graph.error.message,
		Object.isFrozen(graph.frozen), graph.self === graph, alias === graph.map`)
	s.outcome("App::action starts again: a function cannot", "App::secret starts again: an object with #private members", reloaded)
	s.want(`click "probe"`, "log: éx new 5 true 1 true 3 true bad true true true\n"+`["fill","probe","throw","nothing","1 kept typed."]`)

	s.edit("App.mx", "id: number", "id: string", "{ a: '' }", "{ a: '', b: 0 }", "<string | null>(null)", "<string|null>('other')")
	s.outcome("App::items starts again: its type", "App::form starts again: its type", reloaded)
	s.shows("fill|probe|throw|nothing|0 kept .")

	_, err := fmt.Fprintln(s.stdin, `click "throw"`)
	must(t, err)
	s.until("^Uncaught Error: in a handler$")
	s.until("^note: the app has stopped")
	s.want(`click "fill"`, `["fill","probe","throw","nothing","0 kept ."]`)
	s.edit("App.mx", "fill", "fill")
	s.outcome(reloaded)
	s.shows("fill|probe|throw|nothing|0 thrown .")

	s.edit("App.mx", "<Echo given", "{[1, ...items].map(i => <Row key={i === 1} i={i} />)}<Echo given", "function Echo",
		"function Row({ i }) { const [n, setN] = morphState(0); return <p id='row' onClick={() => setN(8)}>{i === 1 ? n : i.no.such}</p> }\nfunction Echo")
	s.outcome(reloaded)
	s.do("click #row")
	_, err = fmt.Fprintln(s.stdin, `click "fill"`) // the second row throws in the middle of a flush
	must(t, err)
	s.until("^note: the app has stopped")
	s.edit("App.mx", "i.no.such", "i.id")
	s.outcome(reloaded)
	s.shows("fill|probe|throw|8|1|nothing|1 kept typed.")

	must(t, syscall.Kill(-s.cmd.Process.Pid, syscall.SIGINT)) // as Ctrl-C does
	s.ends(130)
}

func TestEveryWayOfSavingIsNoticed(t *testing.T) {
	t.Parallel()
	const entry = "import './a.css'\nimport { word } from './deep/er/word'\nexport default () => <p id='p'>{word}</p>\n"
	s := startSession(t, "", "App.mx", entry, "a.css", "p { color: red }")
	s.outcome("error[mx-import-missing]", "morphc: waiting")
	s.save("deep/er/word.ts", "export const word = null.x")
	s.until("^Uncaught TypeError")
	s.outcome("morphc: waiting")
	s.save("deep/er/word.ts", "export const word = 'here'")
	s.outcome(reloaded)
	s.shows("here")

	sheet := s.folder + "/a.css"
	for i := range 20 {
		must(t, os.WriteFile(sheet, fmt.Appendf(nil, "p { color: rgb(%d, 0, 0) }", i), 0o666))
	}
	for began := time.Now(); s.do("style #p color") != "rgb(19, 0, 0)"; time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			t.Fatal("the last save of a burst never arrived")
		}
	}
	must(t, os.Rename(s.folder+"/deep", s.folder+"/../deep"))
	must(t, os.Remove(sheet))
	s.until("mx-css-file-missing")
	s.until(refused)
	s.want("style #p color", "rgb(19, 0, 0)")
	must(t, os.Rename(s.folder+"/../deep", s.folder+"/deep"))
	s.save("../elsewhere/b.css", "p { color: blue }")
	must(t, os.Symlink("../elsewhere/b.css", sheet))
	s.until(reloaded)
	s.want("style #p color", "rgb(0, 0, 255)")
	s.edit("../elsewhere/b.css", "blue", "lime")
	s.until(reloaded)
	s.want("style #p color", "rgb(0, 255, 0)")

	must(t, s.cmd.Process.Kill())
	for range s.lines { // the app ends too, and closes its output
	}
}

const nativeApp = `import { morphEffect, morphEvent, morphShared, morphState } from 'morph'
import { next, start, stop } from './count.cpp'
export const [beat, setBeat] = morphShared('none')
export const late = morphEvent()
throw new Error('early')
export default function App() {
  const [n, setN] = morphState(0)
  late.on(() => setN(-1))
  morphEffect(() => { start(); return stop }, [])
  return <><button id="next" onClick={() => setN(next())}>{n}</button><p>{beat}</p></>
}
`

const nativeCode = `#include <csignal>
#include <thread>
#include <unistd.h>
#include "step.h"
static int count;
static std::thread worker;
int next() { return count += kStep; }
void start() { worker = std::thread([] { app::app::setBeat("step " + std::to_string(kStep)); }); }
void stop() { worker.join(); }
// The first library leaves a thread behind, which acts once that has been replaced.
[[maybe_unused]] static const bool lingers = kStep == 1 && (std::thread([] {
  while (access("go", F_OK) != 0) usleep(10000);
  app::app::setBeat("late");
  app::app::notify_late();
  puts("lingered"), fflush(stdout);
}).detach(), true);
`

func TestCppIsReloadedOnlyWhenItChanges(t *testing.T) {
	t.Parallel()
	s := startSession(t, "", "App.mx", nativeApp, "count.cpp", nativeCode, "morph.config.json", `{"native": {"include_dirs": ["include"]}}`,
		"include/keep", "", "Old.mx", "export default () => <p/>")
	s.outcome("count.cpp:4:10: fatal error", "morphc: waiting")
	s.save("include/step.h", "#error not yet")
	s.outcome("step.h:1:2: error", "morphc: waiting")
	// The headers that are kept for an editor are out of date, and are the first that step.h finds.
	if got := morphc.Command("", "compile", "--emit=api", "-o", s.folder+"/include/morph_api.h", s.folder+"/Old.mx"); got.Status != 0 {
		t.Fatal(got.Stderr)
	}
	s.save("include/step.h", "#include \"morph_api.h\"\nconstexpr int kStep = 1;")
	s.outcome("Uncaught Error: early", "morphc: waiting")
	s.edit("App.mx", "throw new Error('early')", "")
	s.outcome(reloaded)
	s.do(`await "step 1"`, "click #next")

	s.edit("App.mx", "import { next", "\nimport { next", "{n}", "{n * 100}")
	s.outcome(reloaded)
	s.want("click #next", `["200","step 1"]`)

	// The old cleanup must stop the old thread: the new library has none to join.
	s.edit("include/step.h", "1", "5")
	if got := s.outcome(reloaded); strings.Contains(got, "Uncaught") {
		t.Error(got)
	}
	s.want(`await "step 5"`, `["200","step 5"]`)
	s.save("go", "")
	s.until("^lingered$")
	s.shows("200|step 5")
	s.want("click #next", `["500","step 5"]`)

	s.edit("count.cpp", "int next() {", "int absent();\nint next() { absent();")
	s.outcome("no C++ file or library defines absent()", refused)
	s.want("click #next", `["1000","step 5"]`)

	s.edit("count.cpp", "{ absent();", "{ std::raise(SIGKILL);")
	s.outcome(reloaded)
	_, err := fmt.Fprintln(s.stdin, "click #next")
	must(t, err)
	s.outcome("the app was killed by signal 9")
	s.edit("App.mx", "{n * 100}", "{n + 7}")
	s.outcome("morphc: started")
	s.want(`await "step 5"`, `["7","step 5"]`)
}

func TestCountersGoOnAndAStuckAppIsStartedAgain(t *testing.T) {
	t.Parallel()
	s := startSession(t, "", "App.mx", `import { morphState } from 'morph'
export const windowConfig = { width: 200 }
let lastId = 0, sum = 0, size = 0
for (const n of [1, 2]) sum += n, size++
function Echo({ given }) {
  const [first, setFirst] = morphState(given)
  return <p>{first}</p>
}
export default function App() {
  const [ids, setIds] = morphState([])
  return <body id="all" onClick={() => { setIds([...ids, ++lastId]); sum += 10 }}>
    <Echo given={1} />{ids.map(id => <p key={id}>{id}</p>)}<p>{sum} {size}</p>
  </body>
}`)
	s.outcome("morphc: started")
	s.do("click #all")
	s.edit("App.mx", "[1, 2]", "[1]", "given={1}", "given='one'", "200", "300")
	s.outcome("Echo::first starts again: its type", reloaded)
	s.want("click #all", `["one","1","2","1 1"]`)
	s.want("box #all", "0 0 300 600")

	// To morphc this is an endless loop, and it takes no processor time.
	pid, err := strconv.Atoi(filepath.Base(s.host()))
	must(t, err)
	must(t, syscall.Kill(pid, syscall.SIGSTOP))
	s.edit("App.mx", "{first}", "{first}!")
	s.outcome("the app has not answered")
	s.edit("App.mx", "!", "?")
	s.until("^morphc: started")
	s.shows("one?|1 1")
}

func TestTheWindowStaysOpenAcrossEdits(t *testing.T) {
	t.Parallel()
	xdotool, screen := testtool.Find(t, "xdotool"), t.TempDir()
	display := testtool.StartDisplay(t, screen, "200x100")
	s := startSession(t, display, "a.css", "body { background: red }", "App.mx", `import { morphState } from 'morph'
import './a.css'
export const windowConfig = { title: 'One', width: 200, height: 100 }
export default function App() {
  const [n, setN] = morphState(0)
  return <body onClick={() => { setN(n + 1); console.log('count', n); if (n > 1) process.exit(0) }} />
}`)
	tool := func(command string) string {
		t.Helper()
		cmd := exec.CommandContext(t.Context(), xdotool, strings.Fields(command)...)
		cmd.Env = append(os.Environ(), display)
		out, err := cmd.Output()
		must(t, err)
		return string(out)
	}
	turns := func(want [3]uint8) {
		t.Helper()
		for began := time.Now(); ; time.Sleep(10 * time.Millisecond) {
			if r, g, b := testtool.OnScreen(t, screen, 10, 10); [3]uint8{r, g, b} == want {
				return
			} else if time.Since(began) > time.Minute {
				t.Fatalf("the screen is %d %d %d, not %v", r, g, b, want)
			}
		}
	}
	s.outcome("morphc: started")
	window := tool("search --sync --onlyvisible --name One")
	turns([3]uint8{255, 0, 0})
	tool("mousemove 50 50 click 1")
	s.until("^count 1$")
	s.edit("a.css", "red", "blue")
	s.outcome(reloaded)
	turns([3]uint8{0, 0, 255})
	s.edit("App.mx", "One", "Two", "'count'", "'now'")
	s.outcome(reloaded)
	if again := tool("search --sync --onlyvisible --name Two"); again != window {
		t.Errorf("the window %s has become %s", window, again)
	}
	tool("click 1")
	s.until("^now 2$")
	s.ends(0)
}

func TestOnlyAnAppCanBeReloaded(t *testing.T) {
	t.Parallel()
	folder := folderOf(t, "a.ts", "console.log(1)")
	for name, want := range map[string]string{"a.ts": "2 morphc: a program in the language tsx cannot be reloaded", "none.mx": "1 morphc: cannot read"} {
		if got := morphc.Command("", "dev", filepath.Join(folder, name)); !strings.HasPrefix(fmt.Sprint(got.Status, " ", got.Stderr), want) {
			t.Errorf("%s: %+v", name, got)
		}
	}
}
