package golang_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/morphs"
)

var thorough = flag.Bool("thorough", false, "build every program at -O2 on both hosts")

// build is one way to build a program.
type build struct{ host, flags string }

var bothHosts = []build{{"llvm", "-O2"}, {"cpp", "-O2"}}

// each runs a subtest for each build, with the program at path built that way. Under -thorough the builds are bothHosts.
func each(t *testing.T, path string, builds []build, test func(t *testing.T, program string)) {
	t.Parallel()
	testtool.Find(t, "clang-19", "clang")
	if *thorough {
		builds = bothHosts
	}
	for _, b := range builds {
		t.Run(b.host, func(t *testing.T) {
			t.Parallel()
			var stderr bytes.Buffer
			program := filepath.Join(t.TempDir(), "program")
			args := append([]string{"build", "--verify-each", "--backend=" + b.host, "-o", program, path}, strings.Fields(b.flags)...)
			if driver.Main(args, driver.Config{Packages: morphs.Standard(), Stderr: &stderr}) != 0 {
				t.Fatal(&stderr)
			}
			test(t, program)
		})
	}
}

// ending is what a program printed, and its exit status.
type ending struct {
	Stdout, Stderr string
	Status         int
}

func run(t *testing.T, program string, args ...string) ending {
	t.Helper()
	var stdout, stderr strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr, cmd.Env = &stdout, &stderr, append(os.Environ(), "GREETING=hello")
	if _, exited := errors.AsType[*exec.ExitError](cmd.Run()); !exited && cmd.ProcessState == nil {
		t.Fatalf("cannot run %s", cmd)
	}
	return ending{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

func output(t *testing.T, program string, args ...string) string {
	t.Helper()
	got := run(t, program, args...)
	if got.Status != 0 {
		t.Fatalf("%s %s: %+v", program, args, got)
	}
	return got.Stdout
}

func builtByGc(t *testing.T, path string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "gc")
	output(t, "go", "build", "-buildvcs=false", "-o", program, path)
	return program
}

func wantEqual[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestTheLanguageBehavesAsUnderGc(t *testing.T) {
	want := ending{Stdout: output(t, builtByGc(t, "./testdata/language"))}
	each(t, "testdata/language", []build{{"llvm", "-O0 --pipeline=aggressive"}}, func(t *testing.T, program string) {
		wantEqual(t, "output", want, run(t, program))
	})
}

func TestTheLibraryBehavesAsUnderGcAndFormatsAsGofmt(t *testing.T) {
	goroot := strings.TrimSpace(output(t, "go", "env", "GOROOT"))
	var sources []string
	for _, pattern := range []string{"*.go", "*/*.go", "*/*/*.go"} {
		sources = append(sources, must(filepath.Glob(filepath.Join(goroot, "src/net/http", pattern)))...)
	}
	if !*thorough {
		sources = sources[:5]
	}
	// The files are formatted already, so take their indentation away.
	for i, name := range sources {
		sources[i] = filepath.Join(t.TempDir(), filepath.Base(name))
		must(0, os.WriteFile(sources[i], bytes.ReplaceAll(must(os.ReadFile(name)), []byte("\n\t"), []byte("\n")), 0o600))
	}
	formatted, want := output(t, filepath.Join(goroot, "bin/gofmt"), sources...), output(t, builtByGc(t, "./testdata/library"))
	each(t, "testdata/library", []build{{"llvm", "-O0"}}, func(t *testing.T, program string) {
		wantEqual(t, "output", want, output(t, program))
		wantEqual(t, "net/http", formatted, output(t, program, sources...))
	})
}

func TestProgramsEndAsUnderGc(t *testing.T) {
	// Only gc has a trace of the stack, and it numbers goroutines differently.
	brief := func(e ending) ending {
		e.Stderr, _, _ = strings.Cut(e.Stderr, "\ngoroutine ")
		if _, overflow, ok := strings.Cut(e.Stderr, "fatal error: stack overflow"); ok {
			e.Stderr = "stack overflow" + overflow[:1]
		}
		return e
	}
	gc, want := builtByGc(t, "./testdata/endings"), map[string]ending{}
	for how := range strings.FieldsSeq("exit error named float nested again goroutine deadlock goexit unlock overflow") {
		want[how] = brief(run(t, gc, how))
	}
	each(t, "testdata/endings", []build{{"cpp", "-O0"}}, func(t *testing.T, program string) {
		for how := range want {
			wantEqual(t, how, want[how], brief(run(t, program, how)))
		}
	})
}

// batch makes a module with one program that runs the one of sources that its argument numbers.
// That shares the cost of building fmt. The sources join the main package, or else each has a package of its own.
func batch(t *testing.T, sources []string, inMain bool) (folder string) {
	folder = t.TempDir()
	write := func(name, text string) {
		name = filepath.Join(folder, name)
		must(0, errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)))
	}
	var imports, cases string
	for i, source := range sources {
		name, entry := fmt.Sprint("p", i), fmt.Sprint("Main", i)
		text := strings.Replace(string(must(os.ReadFile(source))), "func main()", "func "+entry+"()", 1)
		if inMain {
			write(name+".go", text)
		} else {
			write(name+"/main.go", strings.Replace(text, "package main", "package "+name, 1))
			imports, entry = imports+fmt.Sprintf("import \"batch/%s\"\n", name), name+"."+entry
		}
		cases += fmt.Sprintf("case \"%d\": %s()\n", i, entry)
	}
	write("go.mod", "module batch\ngo 1.26\n")
	write("main.go", "package main\nimport \"os\"\n"+imports+"func main() { switch os.Args[1] {\n"+cases+"} }\n")
	return folder
}

func testBatch(t *testing.T, pattern string, inMain bool, builds []build, expected func(source string) string) {
	sources := must(filepath.Glob(pattern))
	if len(sources) == 0 {
		t.Fatalf("nothing matches %s", pattern)
	}
	each(t, batch(t, sources, inMain), builds, func(t *testing.T, program string) {
		for i, source := range sources {
			wantEqual(t, source, string(must(os.ReadFile(expected(source)))), output(t, program, fmt.Sprint(i)))
		}
	})
}

func TestCases(t *testing.T) {
	testBatch(t, "testdata/cases/*.go", true, bothHosts, func(source string) string {
		return strings.TrimSuffix(source, ".go") + ".out"
	})
}

func TestBenchmarkPrograms(t *testing.T) {
	testBatch(t, "../../bench/testdata/suite/*/main.go", false, bothHosts[:1], func(source string) string {
		return filepath.Join(filepath.Dir(source), "expected.txt")
	})
}
