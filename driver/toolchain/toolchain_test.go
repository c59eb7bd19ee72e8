package toolchain_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/morphc/morphc/driver/toolchain"
	"github.com/morphc/morphc/internal/testtool"
)

// machine is an environment with a cache of its own, and a C++ compiler that logs its runs.
type machine struct {
	*testing.T
	folder string
	env    map[string]string
}

func newMachine(t *testing.T, cxx string) *machine {
	m := &machine{T: t, folder: filepath.Join(t.TempDir(), "a b,$c")}
	m.env = map[string]string{"PATH": os.Getenv("PATH"), "MORPHC_CACHE": m.path("cache")}
	if cxx != "" {
		m.env["MORPHC_CXX"] = m.script("cxx", fmt.Sprintf(`echo "$@" >> '%s'; exec %s "$@"`, m.path("log"), testtool.Find(t, cxx)))
	}
	return m
}

func (m *machine) path(name string) string { return filepath.Join(m.folder, name) }

func (m *machine) write(name, text string) string {
	if err := errors.Join(os.MkdirAll(filepath.Dir(m.path(name)), 0o777), os.WriteFile(m.path(name), []byte(text), 0o777)); err != nil {
		m.Fatal(err)
	}
	return m.path(name)
}

func (m *machine) script(name, body string) string { return m.write(name, "#!/bin/sh\n"+body+"\n") }

func (m *machine) read(name string) string {
	text, _ := os.ReadFile(m.path(name))
	return string(text)
}

func (m *machine) tools() *toolchain.Toolchain {
	return toolchain.New(func(name string) string { return m.env[name] })
}

func (m *machine) job(code string, bundles ...*toolchain.Bundle) toolchain.Job {
	return toolchain.Job{Language: toolchain.CPP, Code: []byte(code), Output: m.path("out"), Bundles: bundles}
}

// status builds and runs a job.
func (m *machine) status(job toolchain.Job) int {
	m.Helper()
	if err := m.tools().Build(m.Context(), job); err != nil {
		m.Fatal(err)
	}
	cmd := exec.CommandContext(m.Context(), job.Output)
	if err := cmd.Run(); cmd.ProcessState == nil {
		m.Fatal(err)
	}
	return cmd.ProcessState.ExitCode()
}

const callAnswer = `extern "C" int answer(); int main() { return answer(); }`

// answering returns a bundle whose answer is in the header of a bundle that it requires.
func answering(n int) *toolchain.Bundle {
	base := &toolchain.Bundle{Name: "base", Sources: []string{"src/base.cpp"}, IncludeDirs: []string{"include"}, FS: fstest.MapFS{
		"include/base/n.h": {Data: fmt.Appendf(nil, "const int n = %d; int zero();", n)},
		"src/base.cpp":     {Data: []byte("#include \"own.h\"\nint zero() { return ZERO; }")},
		"src/own.h":        {Data: []byte("#define ZERO 0")},
	}}
	return &toolchain.Bundle{Name: "answer", Sources: []string{"answer.cpp"}, Requires: []*toolchain.Bundle{base}, FS: fstest.MapFS{
		"answer.cpp": {Data: []byte("#include <base/n.h>\nextern \"C\" int answer() { return n + zero(); }")},
	}}
}

func TestCacheFollowsHeadersAndFlags(t *testing.T) {
	m := newMachine(t, "g++")
	for _, step := range []struct {
		answer   int
		flags    string
		compiled int
	}{{3, "", 1}, {3, "", 1}, {4, "", 2}, {4, "-DOTHER", 3}, {3, "", 3}} {
		m.env["MORPHC_CXXFLAGS"] = step.flags
		status := m.status(m.job(callAnswer, answering(step.answer)))
		if compiled := strings.Count(m.read("log"), "answer.cpp"); status != step.answer || compiled != step.compiled {
			t.Errorf("%+v: status %d after %d compilations", step, status, compiled)
		}
	}
	if n := strings.Count(m.read("log"), "--version"); n != 1 {
		t.Errorf("the version was asked %d times", n)
	}
}

func TestOnlyASmallBundleIsCompiledForSize(t *testing.T) {
	const source = "#ifdef __OPTIMIZE_SIZE__\n#define N 1\n#else\n#define N 2\n#endif\nextern \"C\" int answer() { return N; }"
	for _, cxx := range []string{"g++", "clang++-19"} {
		m := newMachine(t, cxx)
		for small, want := range map[bool]int{true: 1, false: 2} {
			bundle := &toolchain.Bundle{Name: "answer", Small: small, Sources: []string{"a.cpp"}, FS: fstest.MapFS{"a.cpp": {Data: []byte(source)}}}
			if got := m.status(m.job(callAnswer, bundle)); got != want {
				t.Errorf("%s, small %v: status %d", cxx, small, got)
			}
		}
	}
}

func TestConcurrentBuildsCompileOnce(t *testing.T) {
	m := newMachine(t, "g++")
	var builds sync.WaitGroup
	for i := range 4 {
		builds.Go(func() {
			job := m.job(callAnswer, answering(5))
			job.Output += fmt.Sprint(i)
			if err := m.tools().Build(t.Context(), job); err != nil {
				t.Error(err)
			}
		})
	}
	builds.Wait()
	if n := strings.Count(m.read("log"), "answer.cpp"); n != 1 {
		t.Errorf("compiled %d times", n)
	}
}

func TestInterruptedBuildLeavesNothingHalfMade(t *testing.T) {
	m := newMachine(t, "")
	m.env["MORPHC_CXX"] = m.script("cxx", fmt.Sprintf(`
		if [ "$1" = --version ] || [ -e '%[1]s' ]; then exec %[2]s "$@"; fi
		for output; do :; done
		echo half > "$output"; echo yes > '%[1]s'; exec sleep 60`, m.path("started"), testtool.Find(t, "g++")))
	m.write("out", "old")
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for m.read("started") == "" && ctx.Err() == nil {
			time.Sleep(5 * time.Millisecond)
		}
		cancel()
	}()
	if err := m.tools().Build(ctx, m.job(callAnswer, answering(6))); !errors.Is(err, context.Canceled) || m.read("out") != "old" {
		t.Errorf("got %v and the output %q", err, m.read("out"))
	}
	if status := m.status(m.job(callAnswer, answering(6))); status != 6 {
		t.Errorf("status %d", status)
	}
}

func TestCacheDropsOnlyItsOwnOldFiles(t *testing.T) {
	m := newMachine(t, "g++")
	old, stale := time.Now().AddDate(0, -2, 0), "cache/"+strings.Repeat("0", 32)+".o"
	for _, name := range []string{stale, "cache/notes.txt"} {
		if err := os.Chtimes(m.write(name, "text"), old, old); err != nil {
			t.Fatal(err)
		}
	}
	m.status(m.job(callAnswer, answering(0)))
	if m.read(stale) != "" || m.read("cache/notes.txt") == "" {
		t.Errorf("the stale object is %q and the user's file %q", m.read(stale), m.read("cache/notes.txt"))
	}
}

func TestBuildsWithoutACache(t *testing.T) {
	m := newMachine(t, "g++")
	m.write("cache", "a file")
	if status := m.status(m.job(callAnswer, answering(7))); status != 7 {
		t.Errorf("status %d", status)
	}
}

func TestFailuresNameTheCauseAndKeepTheOutput(t *testing.T) {
	needing := func(source string, libs, packages []string) *toolchain.Bundle {
		return &toolchain.Bundle{Name: "geo", FS: fstest.MapFS{"geo.cpp": {Data: []byte(source)}}, Sources: []string{"geo.cpp"},
			Libs: libs, PkgConfig: packages, DebianPackages: []string{"libgeo-dev"}}
	}
	const empty, advice = "int main() {}", ", which was not found; install it with: sudo apt-get install libgeo-dev"
	testtool.Find(t, "pkg-config")
	for _, cxx := range []string{"g++", "clang++-19"} {
		m := newMachine(t, cxx)
		m.write("out", "old")
		withLib, elsewhere, withCPU := m.job(empty), m.job(empty), m.job(empty)
		withLib.Libs, elsewhere.Output, withCPU.CPU = []string{"absent"}, m.path("nowhere/out"), "absent"
		for want, job := range map[string]toolchain.Job{
			"runtime bundle geo needs the header absent/geo.h" + advice:       m.job(empty, needing("#include <absent/geo.h>", nil, nil)),
			"runtime bundle geo needs the library absent" + advice:            m.job(empty, needing("", []string{"absent"}, []string{"absent"})),
			"runtime bundle geo needs the pkg-config package absent" + advice: m.job(empty, needing("", nil, []string{"absent"})),
			"no linked library defines answer;":                               m.job(callAnswer),
			"cannot find the library absent;":                                 withLib,
			"out: no such file or directory":                                  elsewhere,
			`knows no processor "absent"`:                                     withCPU,
			"nonsense":                                                        m.job("nonsense"),
		} {
			err := m.tools().Build(t.Context(), job)
			if err == nil || !strings.Contains(err.Error(), want) || errors.As(err, new(*toolchain.MissingError)) != strings.HasSuffix(want, advice) {
				t.Errorf("%s: got %T %[2]v, want %q", cxx, err, want)
			}
		}
		if left, _ := filepath.Glob(m.path(".morphc*")); m.read("out") != "old" || left != nil {
			t.Errorf("the output is %q, and %v is left", m.read("out"), left)
		}
	}
}

func TestLibrariesAndPkgConfig(t *testing.T) {
	m := newMachine(t, "clang++-19")
	library := m.job(`extern "C" int answer() { return 8; }`)
	library.Output = m.path("answer.o")
	if err := m.tools().Object(t.Context(), library); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.CommandContext(t.Context(), m.env["MORPHC_CXX"], "-shared", library.Output, "-o", m.path("libanswer.so")).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	m.env["MORPHC_PKG_CONFIG"] = m.script("pkg-config", `case $1 in --cflags) echo -DMORE=2;; --libs) echo -lanswer;; esac`)
	job := m.job("int sum(); int main() { return sum(); }", &toolchain.Bundle{Name: "sum", Sources: []string{"sum.cpp"}, PkgConfig: []string{"answer"},
		FS: fstest.MapFS{"sum.cpp": {Data: []byte(`extern "C" int answer(); int sum() { return answer() + MORE; }`)}}})
	job.LibDirs = []string{m.folder}
	if status := m.status(job); status != 10 {
		t.Errorf("status %d", status)
	}
}

func TestCPPLibraryIsSharedOnlyBesideOtherLibraries(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("reads ELF files")
	}
	for _, cxx := range []string{"g++", "clang++-19"} {
		m := newMachine(t, cxx)
		job := m.job("int main() { try { throw 7; } catch (int n) { return n; } }")
		for _, job.Libs = range [][]string{nil, {"m"}} {
			status := m.status(job)
			if shared := strings.Contains(m.read("out"), "libstdc++.so"); status != 7 || shared != (job.Libs != nil) {
				t.Errorf("%s with %v: status %d, and shared is %v", cxx, job.Libs, status, shared)
			}
		}
	}
}

func TestAMissingStaticCPPLibraryIsNamed(t *testing.T) {
	if runtime.GOOS == "darwin" {
		t.Skip("the C++ library is always shared here")
	}
	for _, complaint := range []string{"ld: cannot find -lstdc++: No such file or directory", "ld.lld: error: unable to find library -lstdc++"} {
		m := newMachine(t, "")
		m.env["MORPHC_CXX"] = m.script("cxx", fmt.Sprintf(`case "$*" in *-static-libstdc++*) echo '%s' >&2; exit 1;; esac; exec %s "$@"`, complaint, testtool.Find(t, "g++")))
		err := m.tools().Build(t.Context(), m.job("int main() {}"))
		if !errors.As(err, new(*toolchain.MissingError)) || !strings.Contains(err.Error(), "libstdc++.a") {
			t.Errorf("after %q: got %T %[2]v", complaint, err)
		}
	}
}

func TestDiscovery(t *testing.T) {
	const advice = "; install it with: sudo apt-get install clang-19"
	for _, c := range []struct {
		versions     map[string]string // by program
		chosen, want string
	}{
		{nil, "", "no clang of version 15 or later was found on PATH" + advice},
		{map[string]string{"clang": "14.0.6"}, "", "clang is version 14.0.6, but clang 15 or later is needed" + advice},
		{map[string]string{"clang": "18.1.0"}, "", "clang 18.1.0"},
		{map[string]string{"clang": "20.1.0", "clang-15": "15.0.7", "clang-19": "19.1.7"}, "", "clang-19 19.1.7"},
		{map[string]string{"clang-15": "15.0.7", "clang-19": "19.1.7"}, "clang-15", "clang-15 15.0.7"},
		{map[string]string{"clang-19": "19.1.7"}, "mine", "MORPHC_CLANG names mine, which was not found"},
	} {
		m := newMachine(t, "")
		m.env["PATH"], m.env["MORPHC_CLANG"] = m.path("bin"), c.chosen
		m.script("bin/g++", "echo 'g++ (Debian 12.2.0-14) 12.2.0'")
		for name, version := range c.versions {
			m.script("bin/"+name, "echo Debian clang version "+version)
		}
		found := m.tools().Doctor(t.Context(), nil)[0]
		got := found.Path + " " + found.Version
		if err := m.tools().Check(t.Context(), toolchain.LLVM, false); err != nil {
			got = err.Error()
		}
		if !strings.HasSuffix(got, c.want) || (found.Problem == "") != (found.Path != "") {
			t.Errorf("%v: got %q and %+v, want %q", c.versions, got, found, c.want)
		}
		if err := m.tools().Check(t.Context(), toolchain.CPP, false); err != nil {
			t.Error(err)
		}
	}
}

func TestDoctorTriesEachLibraryAndCompilesNoBundle(t *testing.T) {
	present, noLibrary, noHeader := answering(1), answering(2), answering(3)
	present.Libs = []string{"m"}
	noLibrary.Libs, noLibrary.DebianPackages = []string{"absent"}, []string{"libabsent-dev"}
	noHeader.Sources, noHeader.DebianPackages = []string{"answer.cpp", "more.cpp"}, []string{"libheader-dev"}
	noHeader.FS.(fstest.MapFS)["more.cpp"] = &fstest.MapFile{Data: []byte("#include <absent/header.h>")}
	for _, cxx := range []string{"g++", "clang++-19"} {
		m := newMachine(t, cxx)
		findings := m.tools().Doctor(t.Context(), []*toolchain.Bundle{present, noLibrary, noHeader})
		for name, problem := range map[string]string{"libm": "", "libabsent-dev": "the library absent", "libheader-dev": "the header absent/header.h"} {
			if !slices.ContainsFunc(findings, func(f toolchain.Finding) bool {
				if problem == "" {
					return f.Name == name && f.Problem == ""
				}
				return f.Name == name && strings.Contains(f.Problem, problem) && f.Install == "sudo apt-get install "+name
			}) {
				t.Errorf("%s: want %s with the problem %q in %+v", cxx, name, problem, findings)
			}
		}
		for entry := range strings.Lines(m.read("log")) {
			if strings.Contains(entry, "answer.cpp") && !strings.Contains(entry, " -M ") {
				t.Errorf("%s compiled a bundle: %s", cxx, entry)
			}
		}
	}
}
