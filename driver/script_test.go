package driver_test

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/route"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"morphc":  func() { os.Exit(driver.Main(os.Args[1:], driver.Config{Packages: morphs.Standard()})) },
		"customc": func() { os.Exit(driver.Main(os.Args[1:], customConfig())) },
	})
}

// customConfig is a third party's compiler. It has the pipelines.toml of the
// working folder, and the packages in its folders "extra" and "buggy".
func customConfig() driver.Config {
	cfg := driver.Config{Packages: morphs.Standard()}
	cfg.Pipelines, _ = os.ReadFile("pipelines.toml")
	for dir, components := range map[string]map[string]any{
		"extra": nil,
		"buggy": {
			"buggy.pass":    passes.ForEachFunc("buggy.pass", func(*passes.Context, *nir.Func) passes.Change { panic("out of ideas") }),
			"buggy.emitter": buggyEmitter{},
		},
	} {
		if _, err := os.Stat(dir); err == nil {
			cfg.Packages = append(cfg.Packages, sdk.Package{Dir: dir, FS: os.DirFS(dir), Components: components})
		}
	}
	return cfg
}

type buggyEmitter struct{}

func (buggyEmitter) Emit(route.API, route.OperationView) error { panic("out of ink") }

func TestScripts(t *testing.T) {
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = t.TempDir()
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Values[testKey{}] = env.T()
			env.Setenv("MORPHC_CACHE", cmp.Or(os.Getenv("MORPHC_CACHE"), filepath.Join(cache, "morphc")))
			return os.CopyFS(env.WorkDir, os.DirFS("testdata/files"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": cmdStatus, "needs": cmdNeeds, "tidy": cmdTidy,
		},
	})
}

type testKey struct{}

// cmdStatus is "status N COMMAND...": the command must end with that status.
func cmdStatus(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d, want %s", status, args[0])
	}
}

// cmdNeeds is "needs TOOL...": the rest of the script needs one of the tools.
func cmdNeeds(ts *testscript.TestScript, _ bool, args []string) {
	testtool.Find(ts.Value(testKey{}).(testing.TB), args...)
}

// cmdTidy is "tidy": no temporary file has been left behind.
func cmdTidy(ts *testscript.TestScript, _ bool, _ []string) {
	for _, pattern := range []string{filepath.Join(ts.Getenv("TMPDIR"), "*"), ts.MkAbs(".morphc*")} {
		left, err := filepath.Glob(pattern)
		if ts.Check(err); len(left) > 0 {
			ts.Fatalf("left behind: %v", left)
		}
	}
}
