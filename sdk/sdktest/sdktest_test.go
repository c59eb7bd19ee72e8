package sdktest_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/sdktest"
)

// recorder keeps the failures of a check instead of failing the test.
type recorder struct {
	testing.TB
	failures []string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func TestCheckPackageNeedsEverySource(t *testing.T) {
	pkg := sdk.Package{
		Dir: "geo",
		FS: fstest.MapFS{"morph.toml": {Data: []byte(`package = { domain = "geo", abi = 1 }
			[optimizer.fold]
			source = "fold.go"
			component_id = "geo.fold"
			domain_id = "geo"
			phase = "optimizer"
			artifacts = "nir -> nir"
			capabilities = ["domain.geo"]
			component_class = "geo.fold"`)}},
		Components: map[string]any{"geo.fold": passes.ForEachFunc("geo.fold", nil)},
	}
	dir, r := t.TempDir(), &recorder{TB: t}
	sdktest.CheckPackage(r, pkg, dir)
	if len(r.failures) != 1 || !strings.HasPrefix(r.failures[0], `geo/morph.toml:3:13: the source "fold.go" is not a file`) {
		t.Errorf("failures = %q", r.failures)
	}
	if err := os.WriteFile(filepath.Join(dir, "fold.go"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	sdktest.CheckPackage(t, pkg, dir)
}
