package golang_test

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/morphs"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"morphc": func() { os.Exit(driver.Main(os.Args[1:], driver.Config{Packages: morphs.Standard()})) },
	})
}

func TestScripts(t *testing.T) {
	testtool.Find(t, "clang-19", "clang")
	goCache := strings.TrimSpace(output(t, "go", "env", "GOCACHE"))
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("MORPHC_CACHE", cmp.Or(os.Getenv("MORPHC_CACHE"), filepath.Join(must(os.UserCacheDir()), "morphc")))
			env.Setenv("GOCACHE", goCache)
			env.Setenv("GOPATH", filepath.Join(env.WorkDir, ".gopath"))
			env.Setenv("GOPROXY", "off")
			return nil
		},
	})
}
