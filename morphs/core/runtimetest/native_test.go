package runtimetest

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/morphc/morphc/internal/testtool"
)

// buildProbe compiles the scenarios in testdata and every family, as one translation unit to save time.
func buildProbe(tb testing.TB, compiler string, flags ...string) string {
	tb.Helper()
	var unit strings.Builder
	for _, pattern := range []string{"../runtime/base/*.cpp", "../runtime/threads/*.cpp", "../runtime/print.cpp", "../runtime/time.cpp"} {
		for _, path := range glob(tb, pattern) {
			fmt.Fprintf(&unit, "#include %q\n", path)
		}
	}
	probe := filepath.Join(tb.TempDir(), "probe")
	flags = append(flags, "-o", probe, "-xc++", "-")
	flags = append(flags, glob(tb, "testdata/*.cpp")...)
	compile(tb, compiler, unit.String(), append(flags, "-lgc")...)
	return probe
}

func glob(tb testing.TB, pattern string) []string {
	tb.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		tb.Fatalf("nothing matches %s: %v", pattern, err)
	}
	return paths
}

func compile(tb testing.TB, compiler, stdin string, flags ...string) {
	tb.Helper()
	strict := []string{"-std=c++17", "-Wall", "-Wextra", "-Werror", "-pthread", "-I.", "-I../runtime/include"}
	cmd := exec.Command(compiler, append(strict, flags...)...)
	cmd.Stdin = strings.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	if bytes.Contains(out, []byte("gc/gc.h")) {
		testtool.Missing(tb, "libgc-dev")
	}
	if err != nil {
		tb.Fatalf("%s: %v\n%s", compiler, err, out)
	}
}

type outcome struct {
	stdout, stderr string
	status         int
}

// shell runs a script in which $0 is the probe.
func shell(tb testing.TB, probe, script string) (outcome, *os.ProcessState) {
	tb.Helper()
	ctx, cancel := context.WithTimeout(tb.Context(), 2*time.Minute)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, "sh", "-c", script, probe)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil || ctx.Err() != nil {
		tb.Fatalf("%s: %v", script, err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}, cmd.ProcessState
}

func expect(t *testing.T, probe, script string, want outcome) {
	t.Helper()
	if got, _ := shell(t, probe, script); got != want {
		t.Errorf("%s:\n got %+.400v\nwant %+.400v", script, got, want)
	}
}

func checkScenarios(t *testing.T, probe string) {
	overflow, exhausted := outcome{"before\n", "error: stack overflow\n", 1}, outcome{"before\n", "error: out of memory\n", 1}
	for scenario, want := range map[string]outcome{
		"trap":               {"before\n", "a.mx:7: error: division by zero\n", 1},
		"trap_without_place": {"", "error: aborted\n", 1},
		"uncaught":           {"", "error: uncaught error\n", 1},
		"uncaught_raised":    {"before\n", "error: uncaught error: invalid argument\n", 1},
		"exit_from_task":     {"before\n", "", 3},
		"mixed_with_c":       {stdout: "a\nb\nc\n"},

		"deep":                {},
		"overflow":            overflow,
		"overflow_allocating": overflow,
		"overflow_in_task":    overflow,

		"live_objects_survive":            {},
		"live_objects_survive_on_threads": {},
		"records_are_exact":               {},
		"rows_share_blocks":               {},
		"native_bytes_bring_collections":  {},
		"handles_are_finalized_once":      {},
		"absurd_size":                     exhausted,
		"negative_size":                   exhausted,

		"many_tasks":                     {},
		"tasks_wait_for_each_other":      {},
		"tasks_start_tasks":              {},
		"a_task_has_its_own_error_state": {},
		"loops_cover_their_range_once":   {},
		"loops_nest":                     {},
		"chunks_below_a_failure_run":     {},
		"lines_are_indivisible":          {stdout: strings.Repeat("one whole line\n", 20000)},
	} {
		t.Run(scenario, func(t *testing.T) { expect(t, probe, `exec "$0" `+scenario, want) })
	}
	expect(t, probe, `GC_MAXIMUM_HEAP_SIZE=64M exec "$0" endless_growth`, exhausted)
}

func TestRuntime(t *testing.T) {
	t.Parallel()
	probe := buildProbe(t, testtool.Find(t, "clang++-19", "clang++"), "-O2")
	checkScenarios(t, probe)

	t.Run("limited address space", func(t *testing.T) {
		const limited = `ulimit -v 200000; ulimit -s 256; exec "$0" `
		expect(t, probe, limited+"endless_growth", outcome{"before\n", "error: out of memory\n", 1})
		expect(t, probe, limited+"overflow", outcome{"before\n", "error: stack overflow\n", 1})
		expect(t, probe, limited+"many_tasks", outcome{})
		expect(t, probe, limited+"deep", outcome{})
	})
	t.Run("failing output", func(t *testing.T) {
		full := outcome{"", "error: cannot write to standard output: No space left on device\n", 1}
		expect(t, probe, `"$0" mixed_with_c >/dev/full`, full)
		expect(t, probe, `"$0" endless_output >/dev/full`, full)
		expect(t, probe, `"$0" endless_output | head -n 1`, outcome{stdout: "y\n"})
		expect(t, probe, `"$0" endless_output_ignoring_sigpipe | head -n 1`, outcome{stdout: "y\n"})
	})
	t.Run("a wild fault is no stack overflow", func(t *testing.T) {
		got, state := shell(t, probe, `ulimit -c 0; exec "$0" wild_fault`)
		if got.stdout != "before\n" || got.stderr != "" || state.Sys().(syscall.WaitStatus).Signal() != syscall.SIGSEGV {
			t.Errorf("got %+v, %v", got, state)
		}
	})
}

func TestRuntimeUnderSanitizers(t *testing.T) {
	t.Parallel()
	checkScenarios(t, buildProbe(t, testtool.Find(t, "g++"), "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"))
}

func TestEverySourceCompilesAloneWithoutWarnings(t *testing.T) {
	t.Parallel()
	sources := append(glob(t, "../runtime/*.cpp"), glob(t, "../runtime/*/*.cpp")...)
	for _, compiler := range []string{testtool.Find(t, "g++"), testtool.Find(t, "clang++-19", "clang++")} {
		compile(t, compiler, "", append([]string{"-fsyntax-only"}, sources...)...)
	}
}

// BenchmarkRuntime reports each scenario's time and peak memory, on every processor and on one.
func BenchmarkRuntime(b *testing.B) {
	probe := buildProbe(b, testtool.Find(b, "clang++-19", "clang++"), "-O2")
	measure := func(name, script string) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				got, state := shell(b, probe, script)
				if got != (outcome{}) {
					b.Fatalf("%+v", got)
				}
				b.ReportMetric(float64(state.SysUsage().(*syscall.Rusage).Maxrss)/1024, "peak-MiB")
			}
		})
	}
	for _, scenario := range []string{"nothing", "ten_gigabytes_of_garbage", "binary_trees", "many_tasks"} {
		measure(scenario, `exec "$0" `+scenario)
	}
	for _, scenario := range []string{"even_loop", "uneven_loop", "many_small_loops"} {
		measure(scenario, `exec "$0" `+scenario)
		measure(scenario+"_one_processor", `exec taskset -c 0 "$0" `+scenario)
	}
}
