//go:build linux

package components

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/morphc/morphc/internal/testtool"
)

// session is a running `morphc dev`, in a folder whose name has a space.
type session struct {
	*testing.T
	folder, temporary string
	cmd               *exec.Cmd
	stdin             io.WriteCloser
	lines             chan string // of both outputs, in order
}

// startSession runs App.mx of some files. With no display, the test types its script.
func startSession(t *testing.T, display string, files ...string) *session {
	t.Helper()
	testtool.Find(t, "clang-19", "clang")
	for i := 0; i < len(files); i += 2 {
		files[i] = "my app/" + files[i]
	}
	s := &session{T: t, folder: filepath.Join(folderOf(t, files...), "my app"), temporary: folderOf(t, "a b/keep", "") + "/a b", lines: make(chan string, 1000)}
	s.cmd = exec.CommandContext(t.Context(), os.Args[0], "dev", "App.mx")
	if display == "" {
		s.cmd.Args = append(s.cmd.Args, "--", "--headless", "-")
	}
	s.cmd.Env = append(os.Environ(), asMorphc+"=1", "TMPDIR="+s.temporary, "MORPHC_CXXFLAGS="+environment(t, quick)("MORPHC_CXXFLAGS"), display)
	s.cmd.Dir, s.cmd.SysProcAttr = s.folder, &syscall.SysProcAttr{Setpgid: true}
	s.cmd.Cancel = func() error { return s.cmd.Process.Signal(syscall.SIGTERM) }
	out, in, err := os.Pipe()
	must(t, err)
	s.cmd.Stdout, s.cmd.Stderr = in, in
	s.stdin, err = s.cmd.StdinPipe()
	must(t, err)
	must(t, s.cmd.Start())
	must(t, in.Close())
	t.Cleanup(func() { _, _ = s.cmd.Wait(), out.Close() }) // the test's context has ended it
	go func() {
		for lines := bufio.NewScanner(out); lines.Scan(); {
			s.lines <- lines.Text()
		}
		close(s.lines)
	}()
	return s
}

// until returns the output up to a line that matches a pattern, and that line.
func (s *session) until(pattern string) string {
	s.Helper()
	var text strings.Builder
	for wanted := regexp.MustCompile(pattern); ; {
		select {
		case line, open := <-s.lines:
			if text.WriteString(line + "\n"); !open {
				s.Fatalf("it ended before %s:\n%s", pattern, &text)
			} else if wanted.MatchString(line) {
				return text.String()
			}
		case <-time.After(10 * time.Minute): // the first build may have to compile the runtime
			s.Fatalf("no %s after:\n%s", pattern, &text)
		}
	}
}

// outcome waits until morphc has dealt with a save, and checks what was printed meanwhile.
func (s *session) outcome(want ...string) string {
	s.Helper()
	got := s.until(`^morphc: (started|reloaded|not reloaded|waiting|the app)`)
	for _, part := range want {
		if !strings.Contains(got, part) {
			s.Fatalf("no %q in:\n%s", part, got)
		}
	}
	return got
}

const (
	reloaded = "morphc: reloaded"
	refused  = "morphc: not reloaded"
)

// save writes a file as most editors do, by a rename.
func (s *session) save(name, text string) {
	s.Helper()
	path := filepath.Join(s.folder, name)
	must(s.T, os.MkdirAll(filepath.Dir(path), 0o777))
	must(s.T, os.WriteFile(path+".tmp", []byte(text), 0o666))
	must(s.T, os.Rename(path+".tmp", path))
}

// edit saves a file with some texts replaced, each of which must be in it.
func (s *session) edit(name string, oldAndNew ...string) {
	s.Helper()
	text := read(s.T, filepath.Join(s.folder, name))
	for pair := range slices.Chunk(oldAndNew, 2) {
		if !strings.Contains(text, pair[0]) {
			s.Fatalf("%s has no %q", name, pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	s.save(name, text)
}

// do performs actions, and returns what the last one prints, up to its texts, box or style.
func (s *session) do(actions ...string) (printed string) {
	s.Helper()
	for _, action := range actions {
		_, err := fmt.Fprintln(s.stdin, action)
		must(s.T, err)
		s.until("^> " + regexp.QuoteMeta(action) + "$")
		printed = s.until(`^(\[|\d|rgb)`)
	}
	return strings.TrimSpace(printed)
}

func (s *session) want(action, want string) {
	s.Helper()
	if got := s.do(action); got != want {
		s.Fatalf("%s\n got %s\nwant %s", action, got, want)
	}
}

// shows checks the visible texts, which are given with | between them.
func (s *session) shows(texts string) {
	s.Helper()
	s.want("wait 0", `["`+strings.ReplaceAll(texts, "|", `","`)+`"]`)
}

// ends checks the status, and that no process and no file is left.
func (s *session) ends(status int) {
	s.Helper()
	for range s.lines { // until every process has closed its output
	}
	_ = s.cmd.Wait()
	left, err := filepath.Glob(s.temporary + "/morphc*")
	if got := s.cmd.ProcessState.ExitCode(); got != status || len(left) > 0 || err != nil {
		s.Errorf("the status is %d, and %v is left", got, left)
	}
}

// host returns the folder in /proc of the app's process.
func (s *session) host() string {
	s.Helper()
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", s.cmd.Process.Pid))
	var children []string
	for _, list := range lists {
		children = append(children, strings.Fields(read(s.T, list))...)
	}
	if len(children) != 1 {
		s.Fatalf("morphc has the children %v", children)
	}
	return "/proc/" + children[0]
}
