// Package imports_test keeps the dependencies between the parts of the compiler going one way.
package imports_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/morphc/morphc/"

var root = os.DirFS("../..")

// within reports whether a path is one of the folders, or below one.
func within(name string, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(name+"/", folder+"/") })
}

// sources returns the text of each Go file that is no test.
func sources(t *testing.T) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && name != "." && (entry.Name() == "testdata" || strings.ContainsAny(entry.Name()[:1], "._")):
			return fs.SkipDir
		case path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go"):
			files[name], err = fs.ReadFile(root, name)
		}
		return err
	})
	if err != nil || files["cmd/morphc/main.go"] == nil {
		t.Fatalf("the repository was not found: %v", err)
	}
	return files
}

// importGraph maps each folder to the folders of this module that it imports.
func importGraph(t *testing.T) map[string][]string {
	graph := map[string][]string{}
	for name, text := range sources(t) {
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if imported == "C" {
				t.Errorf("%s uses cgo", name)
			}
			// The view IR is to its hosts what nir is to the native ones, so any folder may import it.
			if folder, ours := strings.CutPrefix(imported, module); ours && folder != "lowering/view" {
				graph[path.Dir(name)] = append(graph[path.Dir(name)], folder)
			}
		}
	}
	return graph
}

// chainTo returns a chain of imports from start into one of the folders, or "".
func chainTo(graph map[string][]string, start string, folders []string) string {
	chains := map[string]string{start: start}
	for work := []string{start}; len(work) > 0; work = work[1:] {
		for _, next := range graph[work[0]] {
			if chains[next] != "" {
				continue
			}
			if chains[next] = chains[work[0]] + " -> " + next; within(next, folders...) {
				return chains[next]
			}
			work = append(work, next)
		}
	}
	return ""
}

func TestImportsGoOneWay(t *testing.T) {
	graph := importGraph(t)
	if chainTo(graph, "cmd/morphc", []string{"nir"}) == "" {
		t.Fatal("the graph has no chain from the command to nir")
	}
	for _, rule := range []struct{ from, never string }{
		{"source", "nir passes backend sdk frontend lowering driver morphs"},
		{"nir", "passes backend sdk frontend lowering driver morphs"},
		{"passes", "backend sdk frontend lowering driver morphs"},
		{"backend", "passes frontend lowering driver morphs"},
		{"sdk", "frontend lowering driver morphs"},
		{"sdk/types sdk/trail sdk/route sdk/lang", "passes backend sdk/internal"},
		{"frontend", "lowering passes backend driver morphs"},
		{"lowering", "backend driver morphs"},
		{"lowering/kit", "frontend"},
		{"lowering/view", "nir sdk frontend lowering"},
		{"driver", "frontend lowering morphs backend/llvm backend/cpp"},
		{"internal", "morphs"},
		{"morphs", "driver cmd examples"},
	} {
		for folder := range graph {
			if !within(folder, strings.Fields(rule.from)...) {
				continue
			}
			if chain := chainTo(graph, folder, strings.Fields(rule.never)); chain != "" {
				t.Errorf("forbidden import: %s", chain)
			}
		}
	}
}

func TestTheCoreNamesNoFeature(t *testing.T) {
	// The driver's own type Input is a program's first file, so there only strings count.
	inCode := regexp.MustCompile(`\b(Input|Tensor|TimeoutMs|Material|Vector4|OnFrame)\b|core\.input`)
	inStrings := regexp.MustCompile(`"(Input|Tensor|TimeoutMs)\b|core\.input`)
	for name, text := range sources(t) {
		feature := inCode
		if within(name, "driver") {
			feature = inStrings
		}
		if within(name, "lowering/view", "frontend/markup", "lowering/markup", "backend/web") {
			continue // Input is the type of a template's argument there
		}
		if within(name, "source", "nir", "passes", "backend", "sdk", "frontend", "lowering", "driver") {
			if word := feature.Find(text); word != nil {
				t.Errorf("%s names %s", name, word)
			}
		}
	}
}
