package components

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/sdk"
)

// The checks in testdata/units become one more source of the runtime, whose other objects are
// those that the rest of these tests use.
func TestPartsOfTheRuntime(t *testing.T) {
	t.Parallel()
	checks := read(t, "testdata/units/check.h")
	names, _ := filepath.Glob("testdata/units/*.cpp")
	for _, name := range names {
		checks += read(t, name)
	}
	packages := morphs.Standard()
	ui := &packages[slices.IndexFunc(packages, func(p sdk.Package) bool { return p.Dir == "morphs/ui" })]
	files := fstest.MapFS{"runtime/checks.cpp": {Data: []byte(checks)}}
	must(t, fs.WalkDir(ui.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = &fstest.MapFile{}
			files[name].Data, err = fs.ReadFile(ui.FS, name)
		}
		return err
	}))
	ui.FS = files

	getenv := environment(t, sanitized)
	config := driver.Config{Packages: packages, Getenv: func(name string) string {
		return getenv(name) + map[string]string{"MORPHC_LDFLAGS": " -Wl,--wrap=morph_ui_app_run"}[name]
	}}
	got := output(t, buildWith(t, config, "testdata/units/App.mx", sanitized), "")
	if !regexp.MustCompile(`\n\d{3,} checks\n$`).MatchString(got) {
		t.Errorf("the checks did not run:\n%s", got)
	}
}
