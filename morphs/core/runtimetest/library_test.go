package runtimetest

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/morphs"
)

func TestMain(m *testing.M) {
	commands := map[string]func(){}
	commands["morphc"] = func() { os.Exit(driver.Main(os.Args[1:], driver.Config{Packages: morphs.Standard()})) }
	testscript.Main(m, commands)
}

func TestStandInsMatchNativeCode(t *testing.T) {
	t.Parallel()
	testtool.Find(t, "g++")
	cache := t.TempDir()
	for _, backend := range []string{"interp", "cpp"} {
		t.Run(backend, func(t *testing.T) {
			testscript.Run(t, testscript.Params{Dir: "testdata", Setup: func(env *testscript.Env) error {
				env.Setenv("BACKEND", backend)
				env.Setenv("MORPHC_CACHE", cache)
				return nil
			}})
		})
	}
}
