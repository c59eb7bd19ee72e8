package driver_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/sdk"
)

func TestTheFirstPackageOfTheManualWorks(t *testing.T) {
	testtool.Find(t, "clang-19", "clang")
	manual, err := os.ReadFile("../docs/packages.md")
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, block := range regexp.MustCompile("(?s)```\\w+\n(?:#|//) geo/(\\S+)\n(.*?)```").FindAllSubmatch(manual, -1) {
		files[string(block[1])] = &fstest.MapFile{Data: block[2]}
	}
	for backend, want := range map[string]string{
		"llvm":   "5.0\n",
		"cpp":    "5.0\n",
		"interp": "<stdin>:1:27: error[backend]: the interpreter has no implementation of the imported symbol @geo_hypot",
	} {
		var output strings.Builder
		driver.Main([]string{"run", "--lang=morph", "--backend", backend, "-"}, driver.Config{
			Packages: append(morphs.Standard(), sdk.Package{Dir: "geo", FS: files}),
			Stdin:    strings.NewReader("Init method() { Print(Geo.Hypot(3, 4)); }"),
			Stdout:   &output, Stderr: &output,
		})
		if !strings.HasPrefix(output.String(), want) {
			t.Errorf("%s printed %q, want %q", backend, &output, want)
		}
	}
}
