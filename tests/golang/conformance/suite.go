package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"go/build"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A test is one program of GOROOT/test. It passes if it exits with 0 and prints its .out file, or nothing if it has none.
type test struct {
	name string // its path in that folder
	path string
	// standalone says that it imports nothing but unsafe.
	standalone bool
}

// findTests returns, in order of name, the tests that start with a plain "// run" and apply to linux/amd64.
func findTests() (tests []test, err error) {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	root := filepath.Join(strings.TrimSpace(string(goroot)), "test")
	platform := build.Context{GOOS: "linux", GOARCH: "amd64", Compiler: "gc", CgoEnabled: true, ReleaseTags: build.Default.ReleaseTags}
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || filepath.Ext(name) != ".go" {
			return err
		}
		t := test{name: name, path: filepath.Join(root, name), standalone: true}
		text, err := os.ReadFile(t.path)
		if first, _, _ := bytes.Cut(text, []byte("\n")); err != nil || string(bytes.TrimSpace(first)) != "// run" {
			return err
		}
		if applies, err := platform.MatchFile(filepath.Split(t.path)); !applies {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
		for _, spec := range file.Imports {
			t.standalone = t.standalone && spec.Path.Value == `"unsafe"`
		}
		tests = append(tests, t)
		return err
	})
	return tests, err
}

// runner builds and runs tests.
type runner struct {
	morphc  string
	flags   []string
	timeout time.Duration // for the build, and again for the run
}

// run returns nil if the test passes on a back end.
func (r runner) run(ctx context.Context, t test, backend string) error {
	folder, err := os.MkdirTemp("", "morphc-conformance")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	program := filepath.Join(folder, "program")
	args := append([]string{"build", "--backend=" + backend, "-o", program, t.path}, r.flags...)
	if output, err := r.command(ctx, folder, r.morphc, args...); err != nil {
		return fmt.Errorf("build: %w: %s", err, output)
	}
	output, err := r.command(ctx, folder, program)
	if err != nil {
		return fmt.Errorf("run: %w: %s", err, output)
	}
	want, err := os.ReadFile(strings.TrimSuffix(t.path, ".go") + ".out")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if !bytes.Equal(output, want) {
		return fmt.Errorf("wrong output: %s", output)
	}
	return nil
}

func (r runner) command(ctx context.Context, folder, name string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, r.timeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) } // so that morphc stops its children
	cmd.Dir, cmd.WaitDelay = folder, time.Second
	output, err := cmd.CombinedOutput()
	if ctx.Err() != nil {
		err = ctx.Err()
	}
	return output, err
}

// buildMorphc builds the compiler of this repository into a folder.
func buildMorphc(folder string) (string, error) {
	path, err := filepath.Abs(filepath.Join(folder, "morphc"))
	if err != nil {
		return "", err
	}
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, "github.com/morphc/morphc/cmd/morphc").CombinedOutput(); err != nil {
		return "", fmt.Errorf("cannot build morphc: %w\n%s", err, output)
	}
	return path, nil
}
