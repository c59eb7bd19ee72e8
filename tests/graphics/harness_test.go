package graphics

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/driver/toolchain"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
)

const (
	root     = "../.."
	fontPath = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
)

// way is one way to build a program.
type way struct {
	host  string
	level driver.Level
}

var (
	llvm = way{"llvm", driver.O2}
	ways = []way{llvm, {"cpp", driver.O0}}
)

// newCompiler returns one that treats C++ warnings as errors. MORPHC_CXXFLAGS may add sanitizers.
func newCompiler(t *testing.T) *driver.Compiler {
	t.Helper()
	getenv := func(name string) string {
		if name == "MORPHC_CXXFLAGS" {
			return "-Wall -Wextra -Werror " + os.Getenv(name)
		}
		return os.Getenv(name)
	}
	compiler, err := driver.New(driver.Config{Packages: morphs.Standard(), Getenv: getenv})
	if err != nil {
		t.Fatal(err)
	}
	return compiler
}

func compile(t *testing.T, in driver.Input, level driver.Level) *nir.Module {
	t.Helper()
	m, err := newCompiler(t).Compile(t.Context(), in, driver.Options{Level: level, PassOptions: passes.Options{VerifyEach: true}})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func fromText(text string) driver.Input { return driver.Input{Path: "main.mx", Text: []byte(text)} }

func testdata(name string) driver.Input {
	return driver.Input{Path: filepath.Join("testdata", name+".mx")}
}

// build returns an executable. Every shader that goes into one is validated.
func build(t *testing.T, in driver.Input, w way) string {
	t.Helper()
	m, executable := compile(t, in, w.level), filepath.Join(t.TempDir(), "program")
	validateShaders(t, m)
	err := newCompiler(t).Build(t.Context(), m, w.host, executable, driver.Options{Level: w.level})
	if missing, ok := errors.AsType[*toolchain.MissingError](err); ok {
		testtool.Missing(t, missing.Error())
	} else if err != nil {
		t.Fatal(err)
	}
	return executable
}

// validateShaders has the reference compiler compile and link the two stages of each shader.
func validateShaders(t *testing.T, m *nir.Module) {
	t.Helper()
	for _, artifact := range m.Artifacts {
		folder, descriptor := t.TempDir(), artifact.Value.(nir.Record)
		vertex, fragment := descriptor.Get("vertex").(nir.String), descriptor.Get("fragment").(nir.String)
		cmd := exec.Command(testtool.Find(t, "glslangValidator"), "-l",
			write(t, folder, "shader.vert", []byte(vertex)), write(t, folder, "shader.frag", []byte(fragment)))
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("%s is not valid GLSL: %s\n%.4000s\n%.4000s", artifact.Name, out, vertex, fragment)
		}
	}
}

func write(t *testing.T, folder, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func readFont(t *testing.T) []byte {
	t.Helper()
	data, err := os.ReadFile(fontPath)
	if err != nil {
		testtool.Missing(t, "fonts-dejavu-core")
	}
	return data
}

// command prepares a program that sees no display and none of the user's graphics settings.
func command(t *testing.T, dir string, env []string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute) // only ends a hang
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	inherited := slices.DeleteFunc(os.Environ(), regexp.MustCompile(`^(DISPLAY|WAYLAND_DISPLAY|SDL_\w+|MORPH_GRAPHICS_\w+)=`).MatchString)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, append(inherited, env...), time.Second
	return cmd
}

// output runs a program that must succeed and write nothing to standard error.
func output(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		t.Fatalf("%v\n%s%s", err, out, &stderr)
	}
	return string(out)
}

// wantPrinted compares a program's output with its comments.
func wantPrinted(t *testing.T, path, printed string) {
	t.Helper()
	got := strings.Split(printed, "\n")
	for number, line := range strings.Split(string(read(t, path)), "\n") {
		for _, want := range strings.Split(line, "// => ")[1:] {
			if want = strings.TrimSpace(want); len(got) == 1 {
				t.Fatalf("%s:%d: the output ends before %q", path, number+1, want)
			} else if got[0] != want && !samePixel(got[0], want) {
				t.Errorf("%s:%d: got %q, want %q", path, number+1, got[0], want)
			}
			got = got[1:]
		}
	}
	if rest := strings.Join(got, "\n"); rest != "" {
		t.Errorf("%s also printed:\n%s", path, rest)
	}
}

func samePixel(a, b string) bool {
	parse := func(text string) (c color.NRGBA, ok bool) {
		_, err := fmt.Sscanf(text, "pixel %d %d %d %d", &c.R, &c.G, &c.B, &c.A)
		return c, err == nil
	}
	x, okX := parse(a)
	y, okY := parse(b)
	return okX && okY && near(x, y)
}

func near(a, b color.NRGBA) bool {
	within := func(x, y uint8) bool { return max(x, y)-min(x, y) <= 2 }
	return within(a.R, b.R) && within(a.G, b.G) && within(a.B, b.B) && within(a.A, b.A)
}

// pixel is the opaque colour that a place should have.
type pixel struct {
	x, y    int
	r, g, b uint8
}

func wantPixels(t *testing.T, path string, size image.Point, pixels ...pixel) {
	t.Helper()
	picture, err := png.Decode(strings.NewReader(string(read(t, path))))
	rgba, ok := picture.(*image.NRGBA)
	if err != nil || !ok || rgba.Rect.Size() != size {
		t.Fatalf("%s is not an 8-bit RGBA picture of %v: %T, %v", path, size, picture, err)
	}
	for _, p := range pixels {
		if got, want := rgba.NRGBAAt(p.x, p.y), (color.NRGBA{p.r, p.g, p.b, 255}); !near(got, want) {
			t.Errorf("pixel (%d, %d) is %v, want %v", p.x, p.y, got, want)
		}
	}
}
