package outside_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/morphc/morphc/internal/testtool"
)

var install = flag.Bool("install", false, "run the tests that build morphc afresh")

// installed has goInstall put morphc in a new GOBIN, from a clone that is then deleted, and tries that copy elsewhere.
func installed(t *testing.T, goInstall func(clone, gobin string)) {
	if !*install {
		t.Skip("`make test-install` runs it")
	}
	testtool.Find(t, "clang-19", "clang")
	clone, bin, elsewhere := filepath.Join(t.TempDir(), "morphc"), t.TempDir(), t.TempDir()
	run(t, "", "git", "clone", "-q", checkout(t), clone)
	run(t, clone, "git", "checkout", "-qB", "trial")
	goInstall(clone, "GOBIN="+bin)
	for _, err := range []error{
		os.Rename(filepath.Join(clone, "examples", "nbody.mx"), filepath.Join(elsewhere, "nbody.mx")),
		os.RemoveAll(clone),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	want := read(t, checkout(t), "examples", "nbody.out")
	for _, backend := range []string{"llvm", "cpp", "interp"} {
		got := run(t, elsewhere, "MORPHC_CACHE="+filepath.Join(bin, "cache"), filepath.Join(bin, "morphc"), "run", "--backend", backend, "nbody.mx")
		if got != want {
			t.Errorf("%s printed %q, want %q", backend, got, want)
		}
	}
}

func TestInstallFromACheckout(t *testing.T) {
	installed(t, func(clone, gobin string) { run(t, clone, gobin, "go", "install", "./cmd/morphc") })
}

// git is told that the module's address is the clone, and the dependencies come from the module cache.
func TestInstallFromAGitURL(t *testing.T) {
	installed(t, func(clone, gobin string) {
		downloads := filepath.Join(strings.TrimSpace(run(t, "", "go", "env", "GOMODCACHE")), "cache", "download")
		run(t, t.TempDir(), gobin,
			"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=url.file://"+clone+".insteadOf", "GIT_CONFIG_VALUE_0=https://github.com/morphc/morphc",
			"GIT_ALLOW_PROTOCOL=file", "GONOPROXY=github.com/morphc/morphc", "GOSUMDB=off", "GOPROXY=file://"+downloads,
			"GOMODCACHE="+t.TempDir(), "GOFLAGS=-modcacherw",
			"go", "install", "github.com/morphc/morphc/cmd/morphc@trial")
	})
}
