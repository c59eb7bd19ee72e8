// Package markup_test checks the markup hosts against real Marko, React, Solid, Astro and Chromium.
package markup_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/morphc/morphc/backend/web"
	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/source"
)

var compiler = sync.OnceValues(func() (*driver.Compiler, error) { return driver.New(driver.Config{Packages: morphs.Standard()}) })

// files is the text of each file by its path.
type files map[string]string

// inputs has the values to render each template with, by its path without the extension.
type inputs map[string][]any

// result is one rendering: see tree.js.
type result struct{ Tree, Shape, Error string }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// load reads the files with an extension in a folder and below it.
func load(t *testing.T, folder, extension string) files {
	t.Helper()
	found := files{}
	err := fs.WalkDir(os.DirFS(folder), ".", func(path string, _ fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(path) == extension {
			found[path] = string(must(os.ReadFile(filepath.Join(folder, path))))
		}
		return err
	})
	if err != nil || len(found) == 0 {
		t.Fatalf("no %s files in %s: %v", extension, folder, err)
	}
	return found
}

// project writes files to a new folder, from which Node finds the frameworks.
func project(t *testing.T, content files) string {
	t.Helper()
	modules := must(filepath.Abs("node_modules"))
	if _, err := os.Stat(modules); err != nil {
		testtool.Missing(t, "tests/markup/node_modules (make tools installs it)")
	}
	root := t.TempDir()
	folder := filepath.Join(root, "src")
	err := errors.Join(os.Symlink(modules, filepath.Join(root, "node_modules")), os.Mkdir(folder, 0o777))
	for name, text := range content {
		path := filepath.Join(folder, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666))
	}
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

// node runs Node and returns what it prints.
func node(t *testing.T, stdin []byte, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testtool.Find(t, "node"), args...)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = bytes.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("node %v: %v\n%s", args, err, &stderr)
	}
	return out
}

// compile returns the code and maps of the templates, and the message for each that the host refuses.
func compile(t *testing.T, host *web.Host, templates files) (outputs files, refused map[string]string) {
	t.Helper()
	outputs, refused = files{}, map[string]string{}
	for name, text := range templates {
		program, err := must(compiler()).Check(t.Context(), driver.Input{Path: name, Text: []byte(text), Lang: "markup"})
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		written, err := program.EmitFiles(host.Name, host.OutputName(name))
		if diags, ok := errors.AsType[*source.Diagnostics](err); ok && diags.List[0].Code == "host-refuses" {
			refused[strings.TrimSuffix(name, ".mx")] = diags.List[0].Message
		} else if err != nil {
			t.Fatal(err)
		}
		for _, file := range written {
			outputs[filepath.ToSlash(file.Path)] = string(file.Data)
		}
	}
	return outputs, refused
}

// render runs render.js on files. Solid keeps the message of a caught error only in development.
func render(t *testing.T, host string, content files, data inputs) (results map[string][]result) {
	t.Helper()
	args := []string{"render.js", host, project(t, content)}
	if host == "solid" {
		args = append([]string{"--conditions=development"}, args...)
	}
	out := node(t, must(json.Marshal(data)), args...)
	if err := json.Unmarshal(out[max(bytes.LastIndexByte(out, '\n'), 0):], &results); err != nil || len(results) != len(data) {
		t.Fatalf("render.js printed %s: %v", out, err)
	}
	return results
}

func renderWithMarko(t *testing.T, templates files, data inputs) map[string][]result {
	t.Helper()
	renamed := files{}
	for name, text := range templates {
		renamed[strings.TrimSuffix(name, ".mx")+".marko"] = strings.ReplaceAll(text, `.mx"`, `.marko"`)
	}
	return render(t, "marko", renamed, data)
}

// forEachHost runs a parallel test for each host.
func forEachHost(t *testing.T, test func(*testing.T, *web.Host)) {
	for _, host := range web.Hosts() {
		t.Run(host.Name, func(t *testing.T) {
			t.Parallel()
			test(t, host)
		})
	}
}
