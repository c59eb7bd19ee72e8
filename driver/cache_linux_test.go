package driver_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/morphc/morphc/internal/testtool"
)

// coldProject returns a function that gives the command for one more build, with an empty cache that they all share.
func coldProject(t *testing.T) (build func(output string) *exec.Cmd, check func(output string)) {
	testtool.Find(t, "clang-19", "clang")
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "a.mx"), `Init method() { Print(1.5); }`)
	build = func(output string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), "morphc", "build", "-o", output, "a.mx")
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "MORPHC_CACHE="+filepath.Join(dir, "cache"), "TMPDIR="+dir)
		return cmd
	}
	check = func(output string) {
		if said, err := build(output).CombinedOutput(); err != nil || len(said) > 0 {
			t.Errorf("building %s: %v\n%s", output, err, said)
		} else if got, err := exec.Command(filepath.Join(dir, output)).Output(); string(got) != "1.5\n" {
			t.Errorf("%s printed %q, %v", output, got, err)
		}
	}
	return build, check
}

func TestEightBuildsAtOnceShareAnEmptyCache(t *testing.T) {
	_, check := coldProject(t)
	var builds sync.WaitGroup
	for i := range 8 {
		builds.Go(func() { check("out" + strconv.Itoa(i)) })
	}
	builds.Wait()
}

// Each build lives a little longer than the last, so the kills fall all over the work.
func TestKilledBuildsLeaveTheCacheUsable(t *testing.T) {
	build, check := coldProject(t)
	for life := 5 * time.Millisecond; ; life += life / 2 {
		cmd, said := build("out"), new(strings.Builder)
		cmd.Stderr = said
		require(t, cmd.Start())
		kill := time.AfterFunc(life, func() { _ = cmd.Process.Kill() })
		err := cmd.Wait()
		if kill.Stop(); err == nil {
			break
		}
		if fmt.Sprint(err) != "signal: killed" {
			t.Fatalf("after a kill, a build ended with %v\n%s", err, said)
		}
	}
	check("out")
}
