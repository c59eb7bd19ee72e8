package main

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/morphc/morphc/internal/testtool"
)

// sample has a test for each part of the language. Most import nothing, which makes them quick to build.
const sample = `
	chan/select3.go closure2.go cmp.go deferprint.go fixedbugs/bug246.go fixedbugs/issue72844.go interface/receiver.go
	ken/cplx5.go method.go print.go range3.go rename.go typeparam/nested.go`

func TestSample(t *testing.T) {
	testtool.Find(t, "clang-19", "clang")
	tests, err := findTests()
	if err != nil {
		t.Fatal(err)
	}
	morphc, err := buildMorphc(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	find := func(name string) test {
		i := slices.IndexFunc(tests, func(t test) bool { return t.name == name })
		if i < 0 {
			t.Fatalf("GOROOT/test has no plain run test %s", name)
		}
		return tests[i]
	}
	for name, cause := range knownFailures() {
		if find(name); cause == "" {
			t.Errorf("failures.txt gives no cause for %s", name)
		}
	}
	for name := range strings.FieldsSeq(sample) {
		sampled := find(name)
		for _, backend := range []string{"llvm", "cpp"} {
			if backend == "llvm" || sampled.standalone {
				t.Run(backend+"/"+name, func(t *testing.T) {
					t.Parallel()
					if err := (runner{morphc, []string{"-O2", "--verify-each"}, 5 * time.Minute}).run(t.Context(), sampled, backend); err != nil {
						t.Error(err)
					}
				})
			}
		}
	}
}
