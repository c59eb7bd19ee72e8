package components

import (
	"bufio"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/morphc/morphc/internal/testtool"
)

// The to-do case, with one line added that logs its list.
func TestARealWindowTakesClicksAndKeys(t *testing.T) {
	t.Parallel()
	xdotool := testtool.Find(t, "xdotool")
	const marker = "  function add() {"
	source := strings.NewReplacer("{ morphState }", "{ morphState, morphEffect }",
		marker, "morphEffect(() => console.log(JSON.stringify(chores.map(c => c.title + (c.done ? '!' : '')))))\n"+marker,
	).Replace(read(t, "testdata/apps/todo/App.mx"))
	program := build(t, folderOf(t, "App.mx", source, "style.css", read(t, "testdata/apps/todo/style.css"))+"/App.mx", quick)

	screen := t.TempDir()
	env := append(os.Environ(), testtool.StartDisplay(t, screen, "480x400"), "LC_ALL=C.UTF-8")
	app := exec.CommandContext(t.Context(), program)
	app.Env, app.Stderr = env, os.Stderr
	out, _ := app.StdoutPipe()
	must(t, app.Start())
	t.Cleanup(func() { _ = app.Wait() }) // the test's context has ended it
	lines := bufio.NewScanner(out)
	step := func(want string, commands ...string) {
		t.Helper()
		for _, command := range commands {
			tool := exec.CommandContext(t.Context(), xdotool, strings.Fields(command)...)
			if tool.Env = env; tool.Run() != nil {
				t.Fatalf("xdotool %s failed", command)
			}
		}
		if !lines.Scan() || lines.Text() != want {
			t.Fatalf("after %q the app printed %q, want %q", commands, lines.Text(), want)
		}
	}
	step(`[]`, "search --sync --onlyvisible --name Chores windowfocus --sync")
	step(`["Sweep"]`, "mousemove 100 24 click 1", "type Sweepp", "key BackSpace Return")
	step(`["Sweep","dust, mop"]`, "type mop", "key ctrl+a ctrl+x d u s t comma space ctrl+v Tab space")
	step(`["Sweep!","dust, mop"]`, "mousemove 60 70 click 1")
	step(`["dust, mop","Sweep!"]`, "mousemove 430 24 click 1")
	if r, g, b := testtool.OnScreen(t, screen, 8, 20); r != 0x99 || g != 0x99 || b != 0x99 {
		t.Errorf("the input's border on the screen is %d %d %d", r, g, b)
	}
}
