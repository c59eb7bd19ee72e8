package graphics

import (
	"bufio"
	"encoding/binary"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/morphc/morphc/internal/testtool"
)

// startDisplay starts an X server whose screen is a file in folder, and returns its DISPLAY setting.
func startDisplay(t *testing.T, folder string) string {
	server := command(t, folder, nil, testtool.Find(t, "Xvfb"),
		"-displayfd", "1", "-screen", "0", "320x240x24", "-fbdir", folder, "-nolisten", "tcp", "-noreset")
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // the test's context has ended it
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("Xvfb did not start: %v", err)
	}
	return "DISPLAY=:" + strings.TrimSpace(number)
}

// onScreen reads a pixel of the server's screen, which is in the format XWD.
func onScreen(t *testing.T, folder string, x, y int) color.NRGBA {
	screen := read(t, filepath.Join(folder, "Xvfb_screen0"))
	field := func(i int) int { return int(binary.BigEndian.Uint32(screen[4*i:])) }
	const headerSize, bytesPerLine, colorCount, colorSize = 0, 12, 19, 12
	bgr := screen[field(headerSize)+field(colorCount)*colorSize+y*field(bytesPerLine)+4*x:]
	return color.NRGBA{bgr[2], bgr[1], bgr[0], 255}
}

func TestARealWindowShowsItsFramesAndIsResized(t *testing.T) {
	t.Parallel()
	folder, xdotool, program := t.TempDir(), testtool.Find(t, "xdotool"), build(t, testdata("window"), llvm)
	env := []string{startDisplay(t, folder)}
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
