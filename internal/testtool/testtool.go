// Package testtool finds the outside programs that tests run.
package testtool

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Find returns the path of the first of names that is installed.
// If none is, the test ends as [Missing] says.
func Find(tb testing.TB, names ...string) string {
	tb.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(tb, strings.Join(names, " or "))
	return ""
}

// Missing ends a test that cannot run without the named tool or library.
// It is a skip, but `make test` sets MORPHC_REQUIRE_TOOLS and makes it a failure.
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("MORPHC_REQUIRE_TOOLS") != "" {
		tb.Fatalf("missing: %s", what)
	}
	tb.Skipf("missing: %s", what)
}
