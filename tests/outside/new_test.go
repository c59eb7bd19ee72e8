package outside_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/morphc/morphc/driver/drivertest"
	"github.com/morphc/morphc/morphs"
)

var morphc = drivertest.New(morphs.Standard()...)

func TestANewMorphPassesItsOwnTest(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my morphs", "audio")
	got := morphc.Command("", "new", "morph", dir)
	if got.Status != 0 {
		t.Fatalf("%+v", got)
	}
	// Built with -trimpath, morphc does not know its checkout.
	if strings.Contains(got.Stdout, "go mod tidy") {
		run(t, dir, "go", "mod", "edit", "-replace=github.com/morphc/morphc="+checkout(t))
		run(t, dir, "go", "mod", "tidy")
	}
	if unformatted := run(t, dir, "gofmt", "-l", "."); unformatted != "" {
		t.Errorf("gofmt would change %s", unformatted)
	}
	if out := run(t, dir, "go", "test", "./..."); !strings.HasPrefix(out, "ok") {
		t.Error(out)
	}
	if again := morphc.Command("", "new", "morph", dir); again.Status != 1 || !strings.Contains(again.Stderr, "already exists") {
		t.Errorf("a second time: %+v", again)
	}
}

func TestANewMorphJoinsTheModuleAroundIt(t *testing.T) {
	dir := t.TempDir()
	run(t, dir, "go", "mod", "init", "example.com/studio")
	morphc.Command("", "new", "morph", filepath.Join(dir, "morphs", "audio"))
	if main := read(t, dir, "morphs/audio/cmd/audioc/main.go"); !strings.Contains(main, `"example.com/studio/morphs/audio"`) {
		t.Error(main)
	}
}

func TestANameThatCannotWorkIsRefused(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"my-morph", "Audio", "func", "main", "core", "runtime", "print", "math"} {
		if got := morphc.Command("", "new", "morph", filepath.Join(dir, name)); got.Status != 2 || !strings.Contains(got.Stderr, name) {
			t.Errorf("%s: %+v", name, got)
		}
	}
	if written, _ := filepath.Glob(filepath.Join(dir, "*")); written != nil {
		t.Errorf("wrote %v", written)
	}
}
