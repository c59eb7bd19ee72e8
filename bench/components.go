//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

func (b *bench) components() error {
	var targets []target
	for _, part := range []func() ([]target, error){b.againstChromium, b.longList, b.mountChurn, b.idleWindow} {
		met, err := part()
		if err != nil {
			return err
		}
		targets = append(targets, met...)
		fmt.Println()
	}
	b.judge(targets...)
	return nil
}

func (b *bench) buildApp(name string) (string, error) {
	app := filepath.Join(b.folder, name)
	_, err := command{args: []string{b.morphc, "build", "-o", app, "bench/components/" + name + ".mx"}}.run()
	return app, err
}

// scripted returns a headless run of an app, whose script is one line.
func (b *bench) scripted(app, line string, args ...string) (command, error) {
	script, err := os.CreateTemp(b.folder, "script")
	if err != nil {
		return command{}, err
	}
	_, err = script.WriteString(line)
	return command{args: append([]string{app, "--headless", script.Name()}, args...)}, errors.Join(err, script.Close())
}

// againstChromium times each side from its start until it has written its first frame as a PNG and
// ended. Of Chromium's processes only the largest counts, which favours it.
func (b *bench) againstChromium() ([]target, error) {
	app, err := b.buildApp("heading")
	if err != nil {
		return nil, err
	}
	if _, err := (command{args: []string{"strip", app}}).run(); err != nil {
		return nil, err
	}
	info, statErr := os.Stat(app)
	page, pathErr := filepath.Abs("bench/components/heading.html")
	ours, err := b.scripted(app, "screenshot "+filepath.Join(b.folder, "ours.png"))
	if err := errors.Join(err, statErr, pathErr); err != nil {
		return nil, err
	}
	ours.want = fmt.Sprintf("> start\n[\"Hello, window\"]\n> screenshot %s/ours.png\n", b.folder)
	runs, err := interleave(b.runs, ours, command{args: []string{
		"chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--window-size=800,600",
		"--user-data-dir=" + filepath.Join(b.folder, "profile"), "--screenshot=" + filepath.Join(b.folder, "theirs.png"), "file://" + page,
	}})
	if err != nil {
		return nil, err
	}
	t := b.table("one heading", "first frame", "peak memory")
	for i, name := range []string{"morphc", "Chromium"} {
		t.row(name, milliseconds(runs[i].wall()), megabytes(runs[i].peak()))
	}
	return []target{
		atMost("stripped size in KB", float64(info.Size())/1000, 200),
		atLeast("first frame, times sooner", runs[1].wall()/runs[0].wall(), 10),
		atMost("peak memory against Chromium's", runs[0].peak()/runs[1].peak(), 0.2),
	}, nil
}

// longList takes differences of CPU time between whole runs. A change is the app's own map over its
// array, and then reconciling, style, layout and painting.
func (b *bench) longList() ([]target, error) {
	const changes = 500
	app, err := b.buildApp("rows")
	empty, err1 := b.scripted(app, "wait 0", "0")
	shown, err2 := b.scripted(app, "wait 0", "10000")
	changed, err3 := b.scripted(app, fmt.Sprint("wait ", changes), "10000")
	if err := errors.Join(err, err1, err2, err3); err != nil {
		return nil, err
	}
	runs, err := interleave(b.runs, empty, shown, changed)
	if err != nil {
		return nil, err
	}
	if want := fmt.Sprintf(`"Article 5","%d"`, changes); !strings.Contains(runs[2][0].output, want) {
		return nil, fmt.Errorf("the list does not show %s", want)
	}
	first, change := runs[1].cpu()-runs[0].cpu(), (runs[2].cpu()-runs[1].cpu())/changes
	t := b.table("10,000 rows", "CPU time", "peak memory")
	t.row("first render", milliseconds(first), megabytes(runs[1].peak()))
	t.row("changing one", microseconds(change), megabytes(runs[2].peak()))
	return []target{atLeast("first render against one change", first/change, 50)}, nil
}

// mountChurn compares two runs, of which the shorter has had many collections already.
func (b *bench) mountChurn() ([]target, error) {
	app, err := b.buildApp("mounts")
	short, err1 := b.scripted(app, "wait 10000")
	long, err2 := b.scripted(app, "wait 30000")
	if err := errors.Join(err, err1, err2); err != nil {
		return nil, err
	}
	runs, err := interleave(min(b.runs, 3), short, long)
	if err != nil {
		return nil, err
	}
	t := b.table("mounts and unmounts", "peak memory")
	t.row("5,000", megabytes(runs[0].peak()))
	t.row("15,000", megabytes(runs[1].peak()))
	return []target{atMost("peak after 10,000 more mounts, as a ratio", runs[1].peak()/runs[0].peak(), 1.02)}, nil
}

// idleWindow asks the scheduler how long the app runs while its window is open and left alone.
func (b *bench) idleWindow() ([]target, error) {
	const watched = 3 * time.Second
	display, stop, err := startDisplay()
	if err != nil {
		return nil, err
	}
	defer stop()
	app := exec.Command(filepath.Join(b.folder, "heading"))
	app.Env = append(os.Environ(), display)
	if err := app.Start(); err != nil {
		return nil, err
	}
	defer terminate(app)
	if _, err := (command{args: []string{"timeout", "60", "xdotool", "search", "--sync", "--onlyvisible", "--name", "^App$"}, env: []string{display}}).run(); err != nil {
		return nil, err
	}
	var nanoseconds [2]float64
	for i := range nanoseconds {
		time.Sleep(watched)
		text, err := os.ReadFile(fmt.Sprintf("/proc/%d/schedstat", app.Process.Pid))
		if err == nil {
			_, err = fmt.Sscan(string(text), &nanoseconds[i])
		}
		if err != nil {
			return nil, err
		}
	}
	used := (nanoseconds[1] - nanoseconds[0]) / 1e9
	b.table("an idle window", "CPU time").row(watched.String(), microseconds(used))
	return []target{atMost("CPU milliseconds of an idle window", used*1000, 0)}, nil
}

// startDisplay starts an X server, and returns its DISPLAY setting.
func startDisplay(options ...string) (display string, stop func(), err error) {
	server := exec.Command("Xvfb", append([]string{"-displayfd", "1", "-nolisten", "tcp", "-noreset"}, options...)...)
	out, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		return "", nil, err
	}
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		terminate(server)
		return "", nil, err
	}
	return "DISPLAY=:" + strings.TrimSpace(number), func() { terminate(server) }, nil
}

func terminate(cmd *exec.Cmd) {
	_ = cmd.Process.Signal(syscall.SIGTERM) // it may have ended; in a background job SIGINT is ignored
	_ = cmd.Wait()
}
