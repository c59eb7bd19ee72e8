package repl

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// historyLimit is how many lines are kept from one run to the next.
const historyLimit = 1000

// HistoryFile returns the usual place for a language's history, in the user's
// state folder; "" if the environment names none.
func HistoryFile(getenv func(string) string, language string) string {
	state := getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(state) {
		state = filepath.Join(getenv("HOME"), ".local", "state")
	}
	if !filepath.IsAbs(state) {
		return ""
	}
	return filepath.Join(state, "morphc", language+"_history")
}

// history is the lines that have been typed, oldest first. Each is appended to
// the file at once, so REPLs that run side by side lose none of each other's.
// The file is a convenience: the REPL works without it, and reports no failure of it.
type history struct {
	path  string
	lines []string
}

func loadHistory(path string) *history {
	saved, _ := os.ReadFile(path)
	h := &history{path: path, lines: strings.FieldsFunc(string(saved), func(r rune) bool { return r == '\n' })}
	if excess := len(h.lines) - historyLimit; excess > 0 {
		h.lines = slices.Delete(h.lines, 0, excess)
		h.save(os.O_TRUNC, h.lines...)
	}
	return h
}

func (h *history) Len() int { return len(h.lines) }

func (h *history) At(age int) string { return h.lines[len(h.lines)-1-age] }

func (h *history) Add(line string) {
	if strings.TrimSpace(line) == "" || h.Len() > 0 && h.At(0) == line {
		return
	}
	h.lines = append(h.lines, line)
	h.save(os.O_APPEND, line)
}

func (h *history) save(mode int, lines ...string) {
	if h.path == "" || os.MkdirAll(filepath.Dir(h.path), 0o700) != nil {
		return
	}
	if file, err := os.OpenFile(h.path, os.O_WRONLY|os.O_CREATE|mode, 0o600); err == nil {
		_, _ = file.WriteString(strings.Join(lines, "\n") + "\n")
		_ = file.Close()
	}
}
