package components

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Each folder has an app, a script, and what it must print. That of calculator, counter, shop and
// todo came from Chromium and React.
func TestAppsPrintWhatTheyShould(t *testing.T) {
	t.Parallel()
	entries, _ := filepath.Glob("testdata/apps/*/App.mx")
	if len(entries) < 4 {
		t.Fatal("the apps are missing")
	}
	for _, entry := range entries {
		folder := filepath.Dir(entry)
		for _, w := range []way{optimized, sanitized} {
			t.Run(filepath.Base(folder)+"/"+w.name, func(t *testing.T) {
				t.Parallel()
				got := output(t, build(t, entry, w), read(t, folder+"/script.txt"))
				if diff := cmp.Diff(strings.Split(read(t, folder+"/expected.txt"), "\n"), strings.Split(got, "\n")); diff != "" {
					t.Error(diff)
				}
			})
		}
	}
}
