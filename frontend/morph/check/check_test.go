package check_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/morphc/morphc/frontend/morph/check"
	"github.com/morphc/morphc/frontend/morph/facts"
	lowering "github.com/morphc/morphc/lowering/morph"
	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/sdktest"
	"github.com/morphc/morphc/source"
)

var (
	loadOnce sync.Once
	registry *sdk.Registry
)

// standard returns a new configuration with the real library, catalog and evaluator.
func standard(tb testing.TB) check.Config {
	loadOnce.Do(func() { registry = sdktest.Load(tb, morphs.Standard()...) })
	env := registry.Env("morph", source.NewFileSet())
	evaluator := &lowering.Lowerer{Files: env.Files, Catalog: env.Catalog, Routes: env.Routes, Host: env.Host}
	return check.Config{Files: env.Files, Catalog: env.Catalog, Library: env.Library, Evaluator: evaluator}
}

// checkText checks a program in a folder that does not exist, so it has no modules of its own.
func checkText(tb testing.TB, cfg check.Config, text string) (*facts.Program, *source.Diagnostics) {
	tb.Helper()
	file, err := cfg.Files.Add(filepath.Join("nowhere", "main.mx"), []byte(text))
	if err != nil {
		tb.Skip(err)
	}
	diags := source.NewDiagnostics(cfg.Files)
	return check.Check(cfg, file, diags), diags
}

func accept(tb testing.TB, text string) *facts.Program {
	tb.Helper()
	program, diags := checkText(tb, standard(tb), text)
	if program == nil {
		tb.Fatalf("%.2000v", diags)
	}
	return program
}

// TestFiles checks each program in testdata. An archive holds main.mx and its modules.
func TestFiles(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.*")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			if filepath.Ext(path) == ".txtar" {
				path = filepath.Join(extract(t, path), "main.mx")
			}
			cfg := standard(t)
			file, err := cfg.Files.Load(path)
			if err != nil {
				t.Fatal(err)
			}
			diags := source.NewDiagnostics(cfg.Files)
			if program := check.Check(cfg, file, diags); (program == nil) != diags.HasErrors() {
				t.Errorf("program: %v, errors: %v", program != nil, diags.HasErrors())
			}
			matchMarkers(t, diags)
		})
	}
}

func extract(t *testing.T, path string) string {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := txtar.Write(archive, dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

var marker = regexp.MustCompile(`^ (error|warning): (.*?) *$`)

// matchMarkers requires a diagnostic for each `// error: text` and `// warning: text`,
// on that line and with that text in its message or hint, and no others.
func matchMarkers(t *testing.T, diags *source.Diagnostics) {
	t.Helper()
	left := slices.Clone(diags.List)
	for _, file := range diags.Files.Files() {
		for line := 1; line <= file.LineCount(); line++ {
			for _, comment := range strings.Split(string(file.Line(line)), "//")[1:] {
				want := marker.FindStringSubmatch(comment)
				if want == nil {
					continue
				}
				i := slices.IndexFunc(left, func(d source.Diagnostic) bool {
					return file.Contains(d.Span.Start) && file.Position(d.Span.Start).Line == line &&
						d.Severity.String() == want[1] && d.Code != "" && strings.Contains(d.Message+"\n"+d.Hint, want[2])
				})
				if i < 0 {
					t.Errorf("%s:%d: no %s with %q", file.Name(), line, want[1], want[2])
				} else {
					left = slices.Delete(left, i, i+1)
				}
			}
		}
	}
	for _, d := range left {
		t.Errorf("%s: unexpected %s: %s (%s)", diags.Files.Position(d.Span.Start), d.Severity, d.Message, d.Hint)
	}
}

func TestInit(t *testing.T) {
	for _, text := range []string{
		"// error: no Init method\n\nMain method() { }",
		"Init is 1; // error: must be a method",
		"Init method(n as int) { } // error: no parameters",
		"Init method<T>() { } // error: cannot be generic",
		"Init async method() { } // error: async",
		`Init method() as string { return ""; } // error: cannot return string`,
		"Init method() as int { return 0; }",
		"Init { }",
	} {
		_, diags := checkText(t, standard(t), text)
		matchMarkers(t, diags)
	}
}

func TestEncodingDoesNotMoveColumns(t *testing.T) {
	_, diags := checkText(t, standard(t), "\xEF\xBB\xBFInit {\r\n\tPrint(\"é世\" + missing);\r\n}\r\n")
	if got := diags.Error(); !strings.HasSuffix(got, "main.mx:2:15: error[unknown-name]: unknown name 'missing'") {
		t.Errorf("got %s", got)
	}
}

func TestErrorsComeInOrderOfPosition(t *testing.T) {
	_, diags := checkText(t, standard(t), "Init { a(); }\nBox class { x is b; }\ng is c;\n")
	var lines []int
	for _, d := range diags.List {
		lines = append(lines, diags.Files.Position(d.Span.Start).Line)
	}
	if !slices.Equal(lines, []int{1, 2, 3}) {
		t.Errorf("got\n%v", diags)
	}
}

func readPrograms(tb testing.TB) (texts []string) {
	paths, _ := filepath.Glob("testdata/*.mx")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	return texts
}

func TestWholeLibraryIsValid(t *testing.T) {
	if methods, diags := check.WholeLibrary(standard(t)); methods < 100 || diags.Len() > 0 {
		t.Errorf("in %d methods:\n%v", methods, diags)
	}
}
