package graphics

import (
	"bytes"
	"image"
	"image/color"
	"path/filepath"
	"strings"
	"testing"

	"github.com/morphc/morphc/driver"
)

// corners is a 2 by 2 picture: red and green above, blue and half-clear white below.
func corners() *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	for i, c := range []color.NRGBA{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 128}} {
		picture.SetNRGBA(i%2, i/2, c)
	}
	return picture
}

func TestPrograms(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"values", "canvas", "draws", "shaders", "scene", "errors"} {
		for _, w := range ways {
			t.Run(name+"/"+w.host, func(t *testing.T) {
				t.Parallel()
				folder := t.TempDir()
				write(t, folder, "corners.png", encodePNG(t, corners()))
				write(t, folder, "font.ttf", readFont(t))
				in := testdata(name)
				wantPrinted(t, in.Path, output(t, command(t, folder, []string{"MORPH_GRAPHICS_FRAMES=100"}, build(t, in, w))))
			})
		}
	}
}

// The pixels follow from each example's text. All have a background of (0.06, 0.07, 0.12) but the cube.
var examples = map[string][]pixel{
	"triangle": {
		{20, 20, 15, 18, 31},
		{300, 100, 15, 18, 31}, // beside the tip: it points up
		// The corners are at (175, 450), (625, 450) and (400, 50); a colour is the root of the weights.
		{400, 316, 147, 148, 147},
		{220, 430, 238, 70, 56},
		{400, 90, 57, 58, 242},
	},
	"cube": {
		{2, 2, 10, 13, 23}, // the backdrop's outer colour
		// The middle of a face has the tile's gold, (255, 196, 70), times 0.3 + 0.8 cos.
		{400, 118, 212, 163, 58}, // the top: cos is 2/3
		{483, 305, 227, 175, 62}, // the front, turned by 0.6
		{283, 282, 97, 75, 27},   // the left
	},
	"field": {
		{20, 20, 15, 18, 31},
		// The middles of the tops of the columns at (0, 0), (7, 9) and (10, 14).
		{400, 133, 255, 230, 115},
		{410, 290, 255, 125, 123},
		{402, 453, 22, 58, 140},
	},
	"orbits": {
		{560, 250, 255, 204, 77},  // the sun, at (1.6, 0)
		{701, 131, 64, 166, 255},  // the planet: 1.85 from it, at 0.7
		{677, 97, 230, 230, 242},  // the moon: 0.42 from that, at 0.7 + 1.5
		{492, 343, 255, 196, 70},  // the middle of the sprite: 1.15 from the sun, at -2.2
		{560, 170, 32, 27, 32},    // the outermost glow, 7% of (1, 0.6, 0.2)
		{155, 200, 255, 255, 255}, // the stem of the "b"
	},
}

func TestExamplesLookTheSameOnBothHosts(t *testing.T) {
	t.Parallel()
	readFont(t)
	paths, _ := filepath.Glob(root + "/examples/graphics/*.mx")
	if len(paths) != len(examples) {
		t.Errorf("there are %d examples, and pixels for %d", len(paths), len(examples))
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".mx")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var pictures [][]byte
			for _, w := range ways {
				capture := filepath.Join(t.TempDir(), "frame.png")
				env := []string{"MORPH_GRAPHICS_MODE=offscreen", "MORPH_GRAPHICS_CAPTURE=" + capture}
				output(t, command(t, root, env, build(t, driver.Input{Path: path}, w)))
				wantPixels(t, capture, image.Pt(800, 500), examples[name]...)
				pictures = append(pictures, read(t, capture))
			}
			if !bytes.Equal(pictures[0], pictures[1]) {
				t.Error("the hosts' pictures differ")
			}
		})
	}
}

func TestManualsProgramsRun(t *testing.T) {
	t.Parallel()
	blocks := strings.Split(string(read(t, root+"/docs/graphics.md")), "```morph\n")[1:]
	if len(blocks) == 0 {
		t.Fatal("the manual has no programs")
	}
	for _, block := range blocks {
		program, _, _ := strings.Cut(block, "```")
		folder := t.TempDir()
		printed := output(t, command(t, folder, nil, build(t, fromText(program), llvm)))
		wantPrinted(t, write(t, folder, "manual.mx", []byte(program)), printed)
	}
}

func TestSettings(t *testing.T) {
	t.Parallel()
	program := build(t, fromText(`Init method() {
    try {
        view is Window.Create(8, 4, "settings");
        canvas(view) { OnFrame { cmd.Clear(Color(view.Frame * 0.2, 0, 1, 1)); } }
        view.SavePng("saved.png");
        Print(view.Frame);
    } catch (GraphicsError e) { Print(e); }
}`), llvm)
	for setting, want := range map[string]string{
		"MORPH_GRAPHICS_MODE=":                  "1",
		"MORPH_GRAPHICS_MODE=auto":              "1",
		"MORPH_GRAPHICS_MODE=window":            "graphics: no display",
		"MORPH_GRAPHICS_MODE=Off":               "graphics: MORPH_GRAPHICS_MODE is 'Off', not window, offscreen or auto",
		"MORPH_GRAPHICS_FRAMES=0":               "0",
		"MORPH_GRAPHICS_FRAMES=2x":              "graphics: MORPH_GRAPHICS_FRAMES is '2x', not a number of frames",
		"MORPH_GRAPHICS_FRAMES=-1":              "graphics: MORPH_GRAPHICS_FRAMES is '-1', not a number of frames",
		"MORPH_GRAPHICS_CAPTURE=no/a.png":       "graphics: cannot write 'no/a.png'",
		"__EGL_VENDOR_LIBRARY_DIRS=no/drivers/": "graphics: no OpenGL 3.3 context",
	} {
		if got := output(t, command(t, t.TempDir(), []string{setting}, program)); got != want+"\n" {
			t.Errorf("with %s: got %q, want %q", setting, got, want)
		}
	}
	folder := t.TempDir()
	output(t, command(t, folder, []string{"MORPH_GRAPHICS_FRAMES=3", "MORPH_GRAPHICS_CAPTURE=last.png"}, program))
	for _, name := range []string{"last.png", "saved.png"} {
		wantPixels(t, filepath.Join(folder, name), image.Pt(8, 4), pixel{7, 3, 102, 0, 255})
	}
}
