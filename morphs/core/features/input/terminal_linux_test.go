package input_test

import (
	"os/exec"
	"testing"

	"github.com/morphc/morphc/internal/testterm"
)

func TestInputOnATerminal(t *testing.T) {
	onEveryBackEnd(t, func(t *testing.T, command func() *exec.Cmd) {
		term := testterm.Start(t, command())
		term.ExpectNext("ready\n")
		// say types a line, and expects its echo and then the reply.
		say := func(line, reply string) {
			t.Helper()
			term.Type(line + testterm.Enter)
			term.ExpectNext(line + "\n" + reply)
		}

		// A bad line earns one more attempt, and only one.
		say("bounded", "? ")
		say("x", "? ")
		say("5", "[5]\n")
		say("bounded", "? ")
		say("", "? ")
		say("12", "[9]\n")
		say("default", "? ")
		say("12", "? ")
		say("x", "[-4]\n")

		// An empty line asks for the default, and the end of input is not for ever.
		say("default", "? ")
		say("", "[-4]\n")
		say("default", "? ")
		term.Type(testterm.CtrlD)
		term.ExpectNext("[-4]\n")

		// After each of these the next line is echoed again.
		say("quick", "? [-1]\n")
		say("now", "? []\n")
		say("secret", "? ")
		term.Type("hunter3" + testterm.Backspace + "2" + testterm.Enter)
		term.ExpectNext("\n[hunter2]\n")

		say("secret", "? ")
		term.Type("hun" + testterm.CtrlC)
		if term.Wait().Success() {
			t.Error("Ctrl-C did not interrupt the program")
		}
	})
}
