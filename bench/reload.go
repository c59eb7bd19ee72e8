//go:build linux

package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// debounce is how long `morphc dev` holds a save that follows another. One that comes by itself is built at once.
const debounce = 100 * time.Millisecond

// edit is a change of an example that shows on the screen. It is made and undone in turn.
type edit struct {
	name, file, before, after string
	share                     float64 // of the time of a build, at most
}

var editsOf = map[string][]edit{
	"todo": {
		{"a colour in the sheet", "style.css", "background: #f1f5f9", "background: #fde68a", 0.1},
		{"a class in a component", "App.mx", "<h1>", `<h1 className="text-sky-500">`, 0.1},
		{"an expression", "App.mx", "!t.done).length", "!t.done).length + 1", 0.5},
	},
	"dashboard": {
		{"a colour in the sheet", "style.css", "#171a3a", "#3a171a", 0.1},
		{"a class in a component", "App.mx", "m-0 text-xl", "m-0 text-3xl", 0.1},
		{"an expression", "App.mx", "a + b, 0", "a + 2 * b, 0", 0.5},
	},
}

// reloading times a save from before the file is opened until the X server's pixels have changed.
func (b *bench) reloading() error {
	screen := filepath.Join(b.folder, "Xvfb_screen0")
	display, stop, err := startDisplay("-screen", "0", "1040x660x24", "-fbdir", b.folder, "-nocursor")
	if err != nil {
		return err
	}
	defer stop()
	pixels, err := mapFile(screen)
	if err != nil {
		return err
	}
	var targets []target
	for _, name := range []string{"todo", "dashboard"} {
		met, err := b.reloadingOf(name, display, pixels)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		targets = append(targets, met...)
		fmt.Println()
	}
	b.judge(targets...)
	return syscall.Munmap(pixels)
}

func mapFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_SHARED)
}

func (b *bench) reloadingOf(name, display string, pixels []byte) (targets []target, err error) {
	folder := filepath.Join(b.folder, "edited-"+name)
	if err := os.CopyFS(folder, os.DirFS("examples/components/"+name)); err != nil {
		return nil, err
	}
	build := command{args: []string{b.morphc, "build", "-o", filepath.Join(folder, "app"), filepath.Join(folder, "App.mx")}}
	if _, err := build.run(); err != nil { // to warm the cache
		return nil, err
	}
	dev := exec.Command(b.morphc, "dev", filepath.Join(folder, "App.mx"))
	dev.Env = append(os.Environ(), display)
	said, _ := dev.StderrPipe()
	if err := dev.Start(); err != nil {
		return nil, err
	}
	defer terminate(dev)
	session := devSession{folder, bufio.NewReader(said), pixels}
	if err := session.expect("started"); err != nil {
		return nil, err
	}
	edits := editsOf[name]
	var builds samples
	times := make([][]float64, len(edits))
	for range b.runs {
		built, err := build.run()
		if builds = append(builds, built); err != nil {
			return nil, err
		}
		for i, e := range edits {
			made, err1 := session.save(e.file, e.before, e.after)
			undone, err2 := session.save(e.file, e.after, e.before)
			if err := errors.Join(err1, err2); err != nil {
				return nil, fmt.Errorf("%s: %w", e.name, err)
			}
			times[i] = append(times[i], made, undone)
		}
	}
	t := b.table(fmt.Sprintf("%-22s", name), "time", "of a build", "with 100 ms of debounce")
	t.row("a warm build", milliseconds(builds.wall()))
	for i, e := range edits {
		took := median(times[i])
		t.row(e.name, milliseconds(took), ratio(took/builds.wall()), ratio((took+debounce.Seconds())/builds.wall()))
		targets = append(targets, atMost(name+": "+e.name+", against a build", took/builds.wall(), e.share))
	}
	return targets, nil
}

type devSession struct {
	folder string
	said   *bufio.Reader
	pixels []byte
}

func (s devSession) expect(verb string) error {
	line, err := s.said.ReadString('\n')
	if err == nil && !strings.HasPrefix(line, "morphc: "+verb) {
		err = fmt.Errorf("morphc dev said: %s", line)
	}
	return err
}

// save returns the seconds until an edit is on the screen. It looks only once morphc has said
// that it is, so as to take no processor time from it.
func (s devSession) save(name, old, fresh string) (float64, error) {
	time.Sleep(3 * debounce)
	path := filepath.Join(s.folder, name)
	text, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	before, began := bytes.Clone(s.pixels), time.Now()
	if err := os.WriteFile(path, bytes.Replace(text, []byte(old), []byte(fresh), 1), 0o666); err != nil {
		return 0, err
	}
	if err := s.expect("reloaded"); err != nil {
		return 0, err
	}
	for bytes.Equal(before, s.pixels) {
		if time.Sleep(time.Millisecond / 4); time.Since(began) > time.Minute {
			return 0, errors.New("the screen has not changed")
		}
	}
	return time.Since(began).Seconds(), nil
}
