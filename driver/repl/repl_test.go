package repl_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/driver/repl"
	"github.com/morphc/morphc/morphs"
)

func morphc() {
	os.Exit(driver.Main(os.Args[1:], driver.Config{Packages: morphs.Standard()}))
}

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"morphc": morphc}) }

func TestFromAPipe(t *testing.T) { testscript.Run(t, testscript.Params{Dir: "testdata"}) }

func TestHistoryFile(t *testing.T) {
	for _, c := range []struct{ state, home, want string }{
		{"/state", "/home", "/state/morphc/morph_history"},
		{"relative", "/home", "/home/.local/state/morphc/morph_history"},
		{"", "", ""},
	} {
		env := map[string]string{"XDG_STATE_HOME": c.state, "HOME": c.home}
		if got := repl.HistoryFile(func(name string) string { return env[name] }, "morph"); got != filepath.FromSlash(c.want) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
