package components

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/morphs"
)

// The app converts each kind of value, has names that C++ cannot, and floods its stores from four threads.
func TestCppAndTypeScriptCallEachOther(t *testing.T) {
	t.Parallel()
	const folder = "testdata/interop/"
	for _, w := range []way{optimized, sanitized} {
		t.Run(w.name, func(t *testing.T) {
			t.Parallel()
			got := play(t, build(t, folder+"App.mx", w), read(t, folder+"script.txt"))
			if diff := cmp.Diff(strings.Split(read(t, folder+"expected.txt"), "\n"), strings.Split(got.Stdout, "\n")); diff != "" {
				t.Error(diff)
			}
			if got.Status != 1 || !strings.HasPrefix(got.Stderr, "Uncaught Error: two mounted instances of Lamp have the mid LAMP\n") {
				t.Errorf("it ended with %d and %s", got.Status, got.Stderr)
			}
		})
	}
}

func TestAWorkerThreadDrivesTheProgressBar(t *testing.T) {
	t.Parallel()
	const folder = root + "/examples/components/progress/"
	const want = `> start
["5000011 is prime","0%","Count"]
> click "Count"
["5000011 is prime","some%","Cancel"]
> click "Cancel"
["5000011 is prime","0%","Count"]
> box #bar
24 24 0 16
> click "Count"
["5000011 is prime","some%","Cancel"]
> await "348513 primes, up to 4999999"
["348513 primes, up to 4999999","100%","Count"]
> box #bar
24 24 372 16
> screenshot progress.png
`
	for _, w := range []way{quick, sanitized} {
		t.Run(w.name, func(t *testing.T) {
			t.Parallel()
			got := output(t, build(t, folder+"App.mx", w), read(t, folder+"tour.txt"))
			if diff := cmp.Diff(want, regexp.MustCompile(`\d+(%","Cancel)`).ReplaceAllString(got, "some$1")); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestMidsAndImportsOfCppAreChecked(t *testing.T) {
	t.Parallel()
	const dial = "const D = ({ n }) => <b/>, E = () => <i/>"
	for _, c := range []struct{ top, view, want string }{
		{dial, "<p><D mid='a'/><D mid='b'/><E mid='a'/></p>", ""},
		{dial, "<p><D mid='a1'/><D mid={'a' + 1}/><D mid=''/><D mid='é'/></p>", "6:11 mx-mid-value, 6:25 mx-mid-value, 6:42 mx-mid-value, 6:53 mx-mid-value"},
		{dial, "<p><D mid='up'/><D mid='UP'/></p>", "6:24 mx-mid-duplicate"},
		{dial, "<p>{[1].map(x => <b key={x}><D mid='a'/></b>)}</p>", "6:32 mx-mid-list"},
		{dial + ", F = [D][0]", "<p mid='a'><F mid='a'/></p>", "6:4 mx-prop, 6:15 mx-mid-component"},
		{"import { f } from './b.cpp'", "<p/>", "2:19 mx-import-missing"},
		{"import f from './a.cpp'; import * as all from './a.cpp'", "<p/>", "2:15 mx-import-type, 2:47 mx-import-type"},
		{"import { f$ } from './a.cpp'", "<p/>", "2:10 mx-import-missing"},
	} {
		if got := check(t, "App.mx", app(c.top, "", c.view), "a.cpp", ""); got != c.want {
			t.Errorf("%s | %s\n got %s\nwant %s", c.top, c.view, got, c.want)
		}
	}
	for config, want := range map[string]string{`{"native": {"libs": []}}`: "1:13", `{"native": {"cflags": "-g"}}`: "1:26"} {
		if got := check(t, "App.mx", app("", "", "<p/>"), "morph.config.json", config); got != "morph.config.json:"+want+" mx-config" {
			t.Errorf("%s gives %s", config, got)
		}
	}
}

func TestFaultsInCppAreShownWhereTheUserWroteThem(t *testing.T) {
	t.Parallel()
	testtool.Find(t, "clang-19", "clang")
	const name = `my "code".cpp`
	folder := folderOf(t, "App.mx", app("import { pointer,\n absent } from './"+name+"'", "", "<p/>"), name,
		"\ufeff// One\r\nint pointer(int* p) { return *p; }\r\nint broken() { return nothing; }\r\nint main() {}")
	args := []string{"build", "-O0", "-o", filepath.Join(folder, "app"), filepath.Join(folder, "App.mx")}
	got := morphc.Command("", args...)
	for _, want := range []string{name + ":3:23: error: ", "App.mx:2:", "pointer cannot be imported", "App.mx:3:", "absent", name + ":4:5: "} {
		if got.Status != 1 || !strings.Contains(got.Stderr, want) || strings.Contains(got.Stderr, "source0") {
			t.Errorf("status %d, and no %q in:\n%s", got.Status, want, got.Stderr)
		}
	}
	var first struct {
		File         string
		Line, Column int
	}
	must(t, json.Unmarshal([]byte(morphc.Command("", append(args, "--diagnostics=json")...).Stderr), &first))
	if filepath.Base(first.File) != name || first.Line != 3 || first.Column != 23 {
		t.Errorf("as JSON, the fault is at %+v", first)
	}
}

func TestAFunctionThatTwoFilesDefineIsNamed(t *testing.T) {
	t.Parallel()
	testtool.Find(t, "clang-19", "clang")
	compiler, err := driver.New(driver.Config{Packages: morphs.Standard(), Getenv: environment(t, quick)})
	must(t, err)
	folder := folderOf(t, "App.mx", app("import './a.cpp'; import './b.cpp'", "", "<p/>"), "a.cpp", "void f() {}", "b.cpp", "void f() {}")
	m, err := compiler.Compile(t.Context(), driver.Input{Path: folder + "/App.mx"}, driver.Options{Level: quick.level})
	must(t, err)
	err = compiler.Build(t.Context(), m, quick.host, folder+"/app", driver.Options{Level: quick.level})
	if !strings.HasPrefix(fmt.Sprint(err), "more than one C++ file defines f();") {
		t.Error(err)
	}
}

func TestTheHeadersCanBeWrittenForAnEditor(t *testing.T) {
	t.Parallel()
	folder := folderOf(t, "Main.mx", app("export const [s, setS] = morphShared(['a'])", "const [n, setN] = morphState<boolean>(!0)", "<p/>"), "sdk/keep", "")
	if got := morphc.Command("", "compile", "--emit=api", "-o", folder+"/sdk/morph_api.h", folder+"/Main.mx"); got.Status != 0 {
		t.Fatal(got.Stderr)
	}
	all := read(t, folder+"/sdk/morph_api.h") + read(t, folder+"/sdk/_morph_state.h") + read(t, folder+"/sdk/morph_native.h") + read(t, folder+"/sdk/morph_value.h")
	for _, want := range []string{"::std::vector<::std::string> s()", "void setN(const bool& ", " __st_n{};", "namespace app = ::app::main;"} {
		if !strings.Contains(all, want) {
			t.Errorf("the headers lack %q", want)
		}
	}
}
