package geo_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/morphc/morphc/driver/drivertest"
	"github.com/morphc/morphc/examples/geo"
	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/sdk/sdktest"
)

func TestPackage(t *testing.T) { sdktest.CheckPackage(t, geo.Package(), ".", morphs.Standard()...) }

var geoc = drivertest.New(append(morphs.Standard(), geo.Package())...)

func inInit(statements string) string { return "Init method() {\n" + statements + "\n}\n" }

func TestTourIsTheSameOnEveryBackEnd(t *testing.T) {
	output, err := os.ReadFile("testdata/tour.out")
	if err != nil {
		t.Fatal(err)
	}
	geoc.WantOnEveryBackend(t, "testdata/tour.mx", drivertest.Result{
		Stdout: string(output), Stderr: "testdata/tour.mx:46: error: the path has no point -1\n", Status: 1,
	})
}

func TestFoldComputesOnlyConstants(t *testing.T) {
	program := inInit("side is 3.0; Print(Geo.Hypot(side, 4) + Geo.Hypot(Geo.Scale(), 4));")
	for pipeline, want := range map[string]int{"aggressive": 2, "geo": 1} {
		got := geoc.Command(program, "compile", "--lang=morph", "--emit=nir", "--pipeline", pipeline, "-")
		if n := strings.Count(got.Stdout, "op geo.hypot"); n != want {
			t.Errorf("the pipeline %s leaves %d of geo.hypot, want %d\n%s", pipeline, n, want, got.Stderr)
		}
	}
}

func TestOnlyWhatIsPureAndCannotThrowIsDeleted(t *testing.T) {
	got := geoc.Command(inInit("Geo.Hypot(Geo.Scale(), 1); Geo.Snap(1, 1);"), "compile", "--lang=morph", "--emit=nir", "-")
	if strings.Contains(got.Stdout, "op geo.hypot") || !strings.Contains(got.Stdout, "op geo.snap") {
		t.Errorf("want geo.snap without geo.hypot, got:\n%s%s", got.Stdout, got.Stderr)
	}
}

func TestMistakesAreReportedInPlace(t *testing.T) {
	for _, c := range []struct{ program, place, message string }{
		{inInit(`Geo.Hypot(1);`), "2:", "Geo.Hypot"},
		{inInit(`Geo.Hypot(1, "two");`), "2:", "string"},
		{inInit(`Geo.Hipot(1, 2);`), "2:5", "Hypot"},
		{inInit(`Geo.Snap<string>("a", "b");`), "2:", "string"},
		{inInit(`Print(Point(1, 2) * Point(1, 2));`), "2:", "Point"},
		{inInit(`Path.Of().Count is 3;`), "2:", "error"},
		{inInit(`Geo.Legend(System.Args()[0]);`), "2:12", "the name of a legend must be a constant"},
		{inInit(`Geo.Legend("Rivers");`), "2:", "Rivers"},
		{inInit(`zoom(1, 2) { }`), "2:1", "zoom takes one factor"},
		{inInit(`zoom("far") { }`), "2:6", "string"},
		{inInit(`zoom(2) { Print(nothing); }`), "2:17", "nothing"},
		{inInit(`zoom is 3;`), "2:", "error"},
		{"Roads is legend(\"road\");\n" + inInit(""), "1:17", `write it like red: "road"`},
	} {
		got := geoc.Command(c.program, "compile", "--lang=morph", "-")
		if got.Status != 1 || !strings.HasPrefix(got.Stderr, "<stdin>:"+c.place) || !strings.Contains(got.Stderr, c.message) {
			t.Errorf("%s\nwant status 1 and %q at %s, got %+v", c.program, c.message, c.place, got)
		}
	}
}

func TestFeaturesWorkInTheREPL(t *testing.T) {
	got := geoc.Command("walk is Path.Of(Point(3, 4));\nwalk[0].Length\nwalk\n", "repl")
	if diff := cmp.Diff(drivertest.Result{Stdout: "5.0\npath (3, 4)\n"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
