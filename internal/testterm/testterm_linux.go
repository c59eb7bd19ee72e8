// Package testterm runs a command on a pseudo-terminal, for tests that play the person at it.
package testterm

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// Keys that tests press.
const (
	Enter, CtrlC, CtrlD, Backspace = "\r", "\x03", "\x04", "\x7f"
	Up, Left, Home, End            = "\x1b[A", "\x1b[D", "\x1b[1~", "\x1b[4~"
)

// patience only turns a hang into a failure; no test depends on it.
const patience = time.Minute

// Terminal is the controlling terminal, and the three streams, of one command.
type Terminal struct {
	t                *testing.T
	cmd              *exec.Cmd
	keyboard, device *os.File
	unseen           string // output that no Expect has passed yet, without CRs
}

// Start starts cmd on a new terminal. The end of the test ends the command.
func Start(t *testing.T, cmd *exec.Cmd) *Terminal {
	t.Helper()
	term := &Terminal{t: t, cmd: cmd}
	fd, err := unix.Open("/dev/ptmx", unix.O_RDWR|unix.O_NOCTTY|unix.O_CLOEXEC|unix.O_NONBLOCK, 0)
	term.check(err)
	term.keyboard = os.NewFile(uintptr(fd), "keyboard")
	term.check(unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	term.check(unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 40, Col: 120}))
	number, err := unix.IoctlGetInt(fd, unix.TIOCGPTN)
	term.check(err)
	term.device, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	term.check(err)

	cmd.Stdin, cmd.Stdout, cmd.Stderr = term.device, term.device, term.device
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	term.check(cmd.Start())
	t.Cleanup(func() {
		if cmd.ProcessState == nil {
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
		}
		_ = term.device.Close()
		_ = term.keyboard.Close()
	})
	return term
}

func (term *Terminal) check(err error) {
	term.t.Helper()
	if err != nil {
		term.t.Fatal(err)
	}
}

// Type presses keys.
func (term *Terminal) Type(keys string) {
	term.t.Helper()
	_, err := term.keyboard.WriteString(keys)
	term.check(err)
}

// Expect waits for text to be shown, and returns what was shown before it since the last call.
func (term *Terminal) Expect(text string) string {
	term.t.Helper()
	term.check(term.keyboard.SetReadDeadline(time.Now().Add(patience)))
	for {
		if before, after, found := strings.Cut(term.unseen, text); found {
			term.unseen = after
			return before
		}
		var buffer [4096]byte
		n, err := term.keyboard.Read(buffer[:])
		if err != nil {
			term.t.Fatalf("waiting for %q after %q: %v", text, term.unseen, err)
		}
		term.unseen += strings.ReplaceAll(string(buffer[:n]), "\r", "")
	}
}

// ExpectNext waits for text, and requires that nothing else was shown first.
func (term *Terminal) ExpectNext(text string) {
	term.t.Helper()
	if before := term.Expect(text); before != "" {
		term.t.Fatalf("%q was shown before %q", before, text)
	}
}

// Wait waits for the command to end, and requires it to leave the terminal as a shell expects it.
func (term *Terminal) Wait() *os.ProcessState {
	term.t.Helper()
	hang := time.AfterFunc(patience, func() { _ = term.cmd.Process.Kill() })
	if err := term.cmd.Wait(); !hang.Stop() {
		term.t.Fatalf("the command did not end: %v", err)
	}
	settings, err := unix.IoctlGetTermios(int(term.device.Fd()), unix.TCGETS)
	term.check(err)
	if usual := uint32(unix.ECHO | unix.ICANON | unix.ISIG); settings.Lflag&usual != usual {
		term.t.Errorf("the terminal was left with the local modes %#o", settings.Lflag)
	}
	return term.cmd.ProcessState
}
