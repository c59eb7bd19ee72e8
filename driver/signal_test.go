//go:build unix

package driver_test

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/morphc/morphc/internal/testtool"
)

// forever says on stderr that it has started, and never ends.
const forever = `
import func @morph_print_write(i32, ptr, i64, i8)
const global @text size 5 align 1 data "ready"
export func @main() {
entry:
	call @morph_print_write(2, @text, 5, 1)
	jump again
again:
	jump again
}`

// stop starts morphc in dir, and sends it alone a signal once ready has given a
// line. Everything that morphc starts inherits stderr, so that ends only when they all have.
func stop(t *testing.T, dir string, sig syscall.Signal, ready func(stderr io.Reader) io.Reader, args ...string) {
	t.Helper()
	// Were the test started with the signal ignored, morphc would inherit that.
	_, restore := signal.NotifyContext(t.Context(), sig)
	defer restore()
	temporary := t.TempDir()
	writeFile(t, filepath.Join(dir, "forever.nir"), forever)
	cmd := exec.CommandContext(t.Context(), "morphc", append(args, "forever.nir")...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "TMPDIR="+temporary)
	stderr, err := cmd.StderrPipe()
	require(t, err)
	require(t, cmd.Start())
	if line, err := bufio.NewReader(ready(stderr)).ReadString('\n'); line != "ready\n" {
		t.Fatalf("read %q, %v", line, err)
	}
	require(t, cmd.Process.Signal(sig))
	if rest, _ := io.ReadAll(stderr); len(rest) > 0 {
		t.Errorf("stderr has %q", rest)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 128+int(sig) {
		t.Errorf("morphc ended with %v, want status %d", err, 128+int(sig))
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func require(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	require(t, os.WriteFile(path, []byte(text), 0o700))
}

func TestASignalStopsTheProgramToo(t *testing.T) {
	for backend, sig := range map[string]syscall.Signal{"interp": syscall.SIGINT, "llvm": syscall.SIGINT, "cpp": syscall.SIGTERM} {
		t.Run(backend, func(t *testing.T) {
			if backend != "interp" {
				testtool.Find(t, "clang-19", "clang")
			}
			stop(t, t.TempDir(), sig, func(stderr io.Reader) io.Reader { return stderr }, "run", "--backend", backend)
		})
	}
}

func TestASignalDuringABuildLeavesTheOutputAsItWas(t *testing.T) {
	clang := testtool.Find(t, "clang-19", "clang")
	dir := t.TempDir()
	// A child of this clang holds a pipe open for as long as it pretends to compile.
	slow, pipe, output := filepath.Join(dir, "clang"), filepath.Join(dir, "pipe"), filepath.Join(dir, "out")
	require(t, syscall.Mkfifo(pipe, 0o600))
	writeFile(t, slow, `#!/bin/sh
		case "$*" in *.ll*) exec >"$PIPE"; sleep 600 & echo ready; wait;; esac
		exec "$REAL" "$@"`)
	t.Setenv("MORPHC_CLANG", slow)
	t.Setenv("REAL", clang)
	t.Setenv("PIPE", pipe)
	writeFile(t, output, "earlier")

	var tool *os.File
	stop(t, dir, syscall.SIGINT, func(io.Reader) io.Reader {
		var err error
		tool, err = os.Open(pipe)
		require(t, err)
		return tool
	}, "build", "-o", "out")
	defer tool.Close()
	_, err := io.ReadAll(tool) // ends when the tool has
	require(t, err)
	if got, _ := os.ReadFile(output); string(got) != "earlier" {
		t.Errorf("the output is now %q", got)
	}
	if files, _ := os.ReadDir(dir); len(files) != 4 {
		t.Errorf("the folder has %v", files)
	}
}
