package driver_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/morphc/morphc/internal/testterm"
	"github.com/morphc/morphc/internal/testtool"
)

func TestALongBuildShowsProgressAndThenClearsIt(t *testing.T) {
	dir := t.TempDir()
	// This clang waits for a line on a pipe before it compiles the program.
	slow, pipe := filepath.Join(dir, "clang"), filepath.Join(dir, "pipe")
	require(t, syscall.Mkfifo(pipe, 0o600))
	writeFile(t, slow, `#!/bin/sh
		case "$*" in *.ll*) read line <"$PIPE";; esac
		exec "$REAL" "$@"`)
	writeFile(t, filepath.Join(dir, "a.mx"), `Init method() { Print("hello"); }`)
	cmd := exec.CommandContext(t.Context(), "morphc", "run", "--backend=llvm", "a.mx")
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "TERM=xterm", "MORPHC_CLANG="+slow, "PIPE="+pipe, "REAL="+testtool.Find(t, "clang-19", "clang"))

	terminal := testterm.Start(t, cmd)
	terminal.Expect("morphc: generating code (")
	writeFile(t, pipe, "\n")
	terminal.Expect("\x1b[Khello")
	if state := terminal.Wait(); !state.Success() {
		t.Error(state)
	}
}
