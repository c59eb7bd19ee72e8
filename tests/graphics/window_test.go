package graphics

import (
	"bufio"
	"image"
	"image/color"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/morphc/morphc/internal/testtool"
)

func onScreen(t *testing.T, folder string, x, y int) color.NRGBA {
	r, g, b := testtool.OnScreen(t, folder, x, y)
	return color.NRGBA{r, g, b, 255}
}

func TestARealWindowShowsItsFramesAndIsResized(t *testing.T) {
	t.Parallel()
	folder, xdotool, program := t.TempDir(), testtool.Find(t, "xdotool"), build(t, testdata("window"), llvm)
	env := []string{testtool.StartDisplay(t, folder, "320x240")}
	cmd := command(t, folder, append(env, "MORPH_GRAPHICS_CAPTURE=last.png"), program)
	out, _ := cmd.StdoutPipe()
	cmd.Stderr = cmd.Stdout
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(out)
	await := func(want string) {
		t.Helper()
		if !lines.Scan() || lines.Text() != want {
			t.Fatalf("the program printed %q, want %q", lines.Text(), want)
		}
	}
	act := func(args ...string) string {
		return output(t, command(t, folder, env, append([]string{xdotool, "search", "--name", "^morph test$"}, args...)...))
	}

	await("resized 120x90")
	if geometry := act("getwindowgeometry"); !strings.Contains(geometry, "120x90") {
		t.Errorf("Resize left the window at:\n%s", geometry)
	}
	act("windowmove", "%1", "0", "0", "windowsize", "%1", "200", "160")
	await("resized 200x160")
	red, blue := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, 255}
	for deadline := time.Now().Add(time.Minute); onScreen(t, folder, 190, 10) != red || onScreen(t, folder, 190, 150) != blue; {
		if time.Sleep(20 * time.Millisecond); time.Now().After(deadline) {
			t.Fatal("the screen does not show red above blue")
		}
	}
	write(t, folder, "stop", nil)
	await("closed")
	if err := cmd.Wait(); err != nil {
		t.Fatal(err)
	}
	wantPixels(t, filepath.Join(folder, "last.png"), image.Pt(200, 160), pixel{190, 10, 255, 0, 0}, pixel{190, 150, 0, 0, 255})

	// One window after another, with resources that outlive each, gives what it gives off-screen.
	write(t, folder, "corners.png", encodePNG(t, corners()))
	draws := testdata("draws")
	wantPrinted(t, draws.Path, output(t, command(t, folder, append(env, "MORPH_GRAPHICS_MODE=window"), build(t, draws, llvm))))
}
