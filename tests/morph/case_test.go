package morph

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// testCase is a program and what it must do; see the package comment.
type testCase struct {
	name, path    string
	stdin, stdout string
	stderr        string // part of the first line of standard error
	status        int
	rejected      bool
	callsC        bool
}

var (
	directive = regexp.MustCompile(`// (=>|fails:|stops:|status:) ?(.*)`)
	externC   = regexp.MustCompile(`(?m)^extern\b`)
)

func loadCase(t *testing.T, path string) testCase {
	t.Helper()
	path, err := filepath.Abs(path)
	if err != nil {
		t.Fatal(err)
	}
	beside := func(extension string) string {
		text, err := os.ReadFile(strings.TrimSuffix(path, ".mx") + extension)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			t.Fatal(err)
		}
		return string(text)
	}
	c := testCase{name: filepath.Base(path), path: path, stdin: beside(".in"), callsC: externC.MatchString(beside(".mx"))}
	for i, line := range strings.Split(beside(".mx"), "\n") {
		if m := directive.FindStringSubmatch(line); m != nil {
			c.apply(m[1], m[2], i+1)
		}
	}
	c.stdout = cmp.Or(beside(".out"), c.stdout)
	if phase, line, ok := strings.Cut(strings.TrimSpace(beside(".err")), "\n"); ok {
		c.status, c.rejected, c.stderr = 1, phase == "compile", c.name+":"+line+":"
	}
	if c.stdout == "" && c.status == 0 {
		t.Fatalf("%s expects nothing", path)
	}
	return c
}

func (c *testCase) apply(directive, text string, line int) {
	switch directive {
	case "=>":
		c.stdout += text + "\n"
	case "fails:":
		c.status, c.stderr = 1, fmt.Sprintf("%s:%d: error: %s\n", c.name, line, text)
	case "stops:":
		c.status, c.stderr = 1, "error: "+text
	case "status:":
		c.status, _ = strconv.Atoi(text)
	}
}

func loadCases(t *testing.T, pattern string) []testCase {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no programs match %s (%v)", pattern, err)
	}
	var cases []testCase
	for _, path := range paths {
		cases = append(cases, loadCase(t, path))
	}
	return cases
}

var docProgram = regexp.MustCompile("(?s)```morph\n(.*?)```")

// loadDocCases returns each block of Morph in a page. A block with no Init is a method's body.
func loadDocCases(t *testing.T, page string) []testCase {
	t.Helper()
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for _, at := range docProgram.FindAllSubmatchIndex(text, -1) {
		program := string(text[at[2]:at[3]])
		if !strings.Contains(program, "Init method") {
			program = "Init method() {\n" + program + "}\n"
		}
		name := fmt.Sprintf("line%d.mx", 1+strings.Count(string(text[:at[0]]), "\n"))
		if err := os.WriteFile(filepath.Join(dir, name), []byte(program), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return loadCases(t, filepath.Join(dir, "*.mx"))
}
