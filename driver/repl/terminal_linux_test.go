package repl_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/morphc/morphc/internal/testterm"
)

type person struct{ *testterm.Terminal }

func start(t *testing.T, state string) person {
	cmd := exec.Command("morphc", "repl")
	cmd.Env = append(os.Environ(), "XDG_STATE_HOME="+state, "NO_COLOR=1")
	p := person{testterm.Start(t, cmd)}
	p.Expect(">>> ")
	return p
}

// enter types a line, and expects its echo and then the reply.
func (p person) enter(line, reply string) {
	p.Type(line + testterm.Enter)
	p.ExpectNext(line + "\n" + reply)
}

func TestEditingAndHistory(t *testing.T) {
	state := t.TempDir()
	p := start(t, state)
	p.enter("Twice method(n as int) as int {", "... ")
	p.enter("return 2 * n; }", ">>> ")
	p.enter(`Write("open line");`, "open line\n>>> ")
	p.Type("Twice(29)" + testterm.Left + testterm.Backspace + "1" + testterm.Enter)
	p.Expect("\n42\n>>> ")
	p.Type(testterm.Up + testterm.Home + "(" + testterm.End + " + 1)" + testterm.Enter)
	p.Expect("\n43\n>>> ")
	p.enter(`Write("a"); throw 1;`, "a\n<entry 5>:1: error: 1\n>>> ")
	p.enter("6 * 9", "54\n>>> ")
	p.Type(testterm.CtrlD)
	if !p.Wait().Success() {
		t.Error("Ctrl-D is a failure")
	}

	p = start(t, state)
	p.Type(testterm.Up + testterm.Enter)
	p.Expect("\n54\n>>> ")
	p.enter("Exit(7)", "")
	if status := p.Wait().ExitCode(); status != 7 {
		t.Errorf("the status is %d", status)
	}
}

func TestCtrlCKeepsTheSession(t *testing.T) {
	p := start(t, t.TempDir())
	p.enter("kept is 5;", ">>> ")
	p.enter("if (true) {", "... ")
	p.Type("kept is 6;" + testterm.CtrlC)
	p.Expect("^C\n>>> ")
	for _, stuck := range []string{
		`Print("?"); while (true) {}`,
		`Print("?"); Time.Sleep(1000000);`,
		`Print("?"); IO.ReadLine()`,
		`kept is Input<int>("?\n> ");`,
		`Input("?\n").Secret()`,
		`Print("?"); try { thread { while (true) {} } } catch () { kept is 6; }`,
	} {
		p.enter(stuck, "?\n")
		p.Type(testterm.CtrlC)
		p.Expect("interrupted\n>>> ")
		p.enter("kept", "5\n>>> ")
	}
	p.enter(":quit", "")
	if !p.Wait().Success() {
		t.Error(":quit is a failure")
	}
}

func TestAnswersAreEditedButNotRemembered(t *testing.T) {
	p := start(t, t.TempDir())
	p.enter(`Input<int>("n? ").Max(99)`, "n? ")
	p.enter("100", "n? ")
	p.Type("2" + testterm.Left + "4" + testterm.Enter)
	p.Expect("\n42\n>>> ")
	p.Type(testterm.Up + testterm.Enter)
	p.Expect(".Max(99)\nn? ")
	p.enter("1", "1\n>>> ")

	p.enter(`(Input("word? ").Secret()).Length`, "word? ")
	p.Type("hidden" + testterm.Enter)
	p.ExpectNext("\n")
	if shown := p.Expect("6\n>>> "); strings.TrimSpace(shown) != "" {
		t.Errorf("%q was shown", shown)
	}
}

func TestPastedLinesAreEntriesAndAnswers(t *testing.T) {
	p := start(t, t.TempDir())
	p.Type("a is IO.ReadLine();\rone\rb\tis Input(\"\");\rtwo\ra + \"+\" + b\r")
	p.Expect("\none+two\n>>> ")
}

func TestAPastedElseJoinsItsIf(t *testing.T) {
	p := start(t, t.TempDir())
	p.Type("if (1 < 2) { Print(6 * 7); }\relse { Print(0); }\r")
	p.Expect("... else { Print(0); }\n42\n>>> ")
}
