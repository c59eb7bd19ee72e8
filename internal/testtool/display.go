package testtool

import (
	"bufio"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// StartDisplay starts an X server for as long as the test, and returns its DISPLAY setting.
// Its screen, of a size such as "320x240", is a file in folder.
func StartDisplay(tb testing.TB, folder, size string) string {
	tb.Helper()
	server := exec.CommandContext(tb.Context(), Find(tb, "Xvfb"),
		"-displayfd", "1", "-screen", "0", size+"x24", "-fbdir", folder, "-nolisten", "tcp", "-noreset")
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = server.Wait() }) // the test's context has ended it
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		tb.Fatalf("Xvfb did not start: %v", err)
	}
	return "DISPLAY=:" + strings.TrimSpace(number)
}

// OnScreen reads a pixel of that screen, which is in the format XWD.
func OnScreen(tb testing.TB, folder string, x, y int) (r, g, b uint8) {
	tb.Helper()
	screen, err := os.ReadFile(filepath.Join(folder, "Xvfb_screen0"))
	if err != nil {
		tb.Fatal(err)
	}
	field := func(i int) int { return int(binary.BigEndian.Uint32(screen[4*i:])) }
	const headerSize, bytesPerLine, colorCount, colorSize = 0, 12, 19, 12
	bgr := screen[field(headerSize)+field(colorCount)*colorSize+y*field(bytesPerLine)+4*x:]
	return bgr[2], bgr[1], bgr[0]
}
