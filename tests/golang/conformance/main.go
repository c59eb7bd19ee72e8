// Command conformance runs the plain "// run" tests of GOROOT/test, in place, through morphc:
// all of them on the llvm back end, and those that import nothing on cpp too.
//
//	go run ./tests/golang/conformance [flags] [PATTERN...]
//
// A pattern is a regular expression for the names of tests, such as ^chan/. Results go to a journal,
// and a later run with the same compiler skips what that has. The exit status is 1 if a test
// fails that failures.txt does not list, or one that it lists passes.
package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

var (
	backends   = flag.String("backends", "llvm,cpp", "the back ends to run on")
	flags      = flag.String("flags", "-O2", "flags for morphc build")
	standalone = flag.Bool("standalone", false, "only the tests that import nothing")
	failed     = flag.Bool("failed", false, "keep the passes of earlier compilers, and run the rest again")
	workers    = flag.Int("j", runtime.NumCPU(), "how many tests to run at once")
	timeout    = flag.Duration("timeout", 3*time.Minute, "the limit for one build, and for one run")
	prebuilt   = flag.String("morphc", "", "the compiler to test (default: build this repository's)")
	folder     = flag.String("folder", "bin/conformance", "where the compiler and the journal go")
)

// maxFailureText is how much of a failure's output the journal keeps.
const maxFailureText = 400

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if err := conform(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "conformance:", err)
		os.Exit(1)
	}
}

// planned is a job with its test.
type planned struct {
	job
	test test
}

func conform(ctx context.Context) error {
	plan, err := makePlan()
	if err != nil {
		return err
	}
	morphc, err := findMorphc()
	if err != nil {
		return err
	}
	binary, err := os.ReadFile(morphc)
	if err != nil {
		return err
	}
	compiler := fmt.Sprintf("%.8x", sha256.Sum256(binary))
	results, err := openJournal(filepath.Join(*folder, "journal.jsonl"))
	if err != nil {
		return err
	}
	todo := slices.DeleteFunc(slices.Clone(plan), func(p planned) bool {
		earlier, ran := results.results[p.job]
		return *failed && ran && earlier.Failure == "" || !*failed && earlier.Compiler == compiler
	})
	fmt.Printf("%d of %d builds to do\n", len(todo), len(plan))
	if err := runAll(ctx, runner{morphc, strings.Fields(*flags), *timeout}, compiler, todo, results); err != nil {
		return err
	}
	return report(plan, results)
}

func findMorphc() (string, error) {
	if err := os.MkdirAll(*folder, 0o777); err != nil {
		return "", err
	}
	if *prebuilt != "" {
		return filepath.Abs(*prebuilt)
	}
	return buildMorphc(*folder)
}

func makePlan() (plan []planned, err error) {
	pattern, err := regexp.Compile(strings.Join(flag.Args(), "|"))
	if err != nil {
		return nil, err
	}
	tests, err := findTests()
	for backend := range strings.SplitSeq(*backends, ",") {
		for _, t := range tests {
			if pattern.MatchString(t.name) && (t.standalone || backend == "llvm" && !*standalone) {
				plan = append(plan, planned{job{t.name, backend, *flags}, t})
			}
		}
	}
	if err == nil && plan == nil {
		err = errors.New("no test matches")
	}
	return plan, err
}

func runAll(ctx context.Context, r runner, compiler string, todo []planned, results *journal) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var group sync.WaitGroup
	known, slots := knownFailures(), make(chan struct{}, max(*workers, 1))
	for _, p := range todo {
		if slots <- struct{}{}; ctx.Err() != nil {
			break
		}
		group.Go(func() {
			defer func() { <-slots }()
			outcome, err := result{job: p.job, Compiler: compiler}, r.run(ctx, p.test, p.Backend)
			if ctx.Err() != nil {
				return
			}
			if err != nil {
				outcome.Failure = fmt.Sprintf("%.*s", maxFailureText, err)
			}
			if err != nil && known[p.Test] == "" {
				fmt.Printf("FAIL %s on %s: %q\n", p.Test, p.Backend, outcome.Failure)
			}
			if err := results.add(outcome); err != nil {
				cancel(err)
			}
		})
	}
	group.Wait()
	return context.Cause(ctx)
}

func report(plan []planned, results *journal) error {
	type tally struct{ passed, all int }
	var rows []string
	tallies, known, surprises := map[string]*tally{}, knownFailures(), 0
	count := func(row string, passed bool) {
		if tallies[row] == nil {
			rows, tallies[row] = append(rows, row), new(tally)
		}
		if tallies[row].all++; passed {
			tallies[row].passed++
		}
	}
	for _, p := range plan {
		passed := results.results[p.job].Failure == ""
		if p.Backend == "llvm" {
			count("llvm, all", passed)
		}
		if p.test.standalone {
			count(p.Backend+", importing nothing", passed)
		}
		if listed := known[p.Test] != ""; listed == passed {
			surprises++
			fmt.Printf("%s on %s: passed: %t, in failures.txt: %t\n", p.Test, p.Backend, passed, listed)
		}
	}
	for _, row := range rows {
		fmt.Printf("%-24s %4d of %4d pass\n", row, tallies[row].passed, tallies[row].all)
	}
	if surprises > 0 {
		return fmt.Errorf("%d results disagree with failures.txt", surprises)
	}
	return nil
}
