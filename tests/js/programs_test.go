package js

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

var each = flag.Bool("each", false, "also build each test program by itself, with full optimization, on both hosts")

func testPrograms(t *testing.T) []string {
	t.Helper()
	paths, err := filepath.Glob("testdata/programs/*")
	if err != nil || len(paths) < 60 {
		t.Fatalf("found %d programs: %v", len(paths), err)
	}
	return paths
}

// TestPrograms makes the programs the modules of one, so that the library is compiled once for each way.
func TestPrograms(t *testing.T) {
	t.Parallel()
	const mark = "=== "
	files := []string{"main.ts", ""}
	for i, path := range testPrograms(t) {
		name := filepath.Base(path)
		files[1] += fmt.Sprintf("import \"./title%d\";\nimport \"./%s\";\n", i, name)
		files = append(files, name, readFile(t, path), fmt.Sprintf("title%d.ts", i), fmt.Sprintf("console.log(%q);", mark+name))
	}
	main := folderOf(t, files...)
	want := inNode(t, main, false)
	if want.Status != 0 {
		t.Fatalf("Node fails:\n%s", want.Stderr)
	}
	for _, w := range []way{llvmOptimized, cppQuick} {
		t.Run(w.name, func(t *testing.T) {
			t.Parallel()
			got := run(t, w.build(t, main))
			wantParts, gotParts := strings.Split(want.Stdout, mark), strings.Split(got.Stdout, mark)
			for i := range min(len(wantParts), len(gotParts)) {
				wantSame(t, outcome{Stdout: wantParts[i]}, outcome{Stdout: gotParts[i]})
			}
			wantSame(t, outcome{fmt.Sprint(len(wantParts)), want.Stderr, 0}, outcome{fmt.Sprint(len(gotParts)), got.Stderr, got.Status})
		})
	}
}

// Alone, a program has more proved of it, and less of the library: other code than in TestPrograms.
func TestEachProgram(t *testing.T) {
	if !*each {
		t.Skip("run with -each")
	}
	for _, path := range testPrograms(t) {
		for _, w := range []way{llvmOptimized, cppOptimized, llvmPlain} {
			t.Run(filepath.Base(path)+"/"+w.name, func(t *testing.T) {
				t.Parallel()
				wantSame(t, inNode(t, path, true), run(t, w.build(t, path)))
			})
		}
	}
}
