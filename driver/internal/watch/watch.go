// Package watch says when files have been saved.
//
// It watches folders, not files, so it follows a file that is replaced by a rename, that is deleted
// and restored, or that does not exist yet.
package watch

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// Quiet is how long files must be left alone before a burst of changes counts as over.
const Quiet = 100 * time.Millisecond

// event is what the system says of a name in a watched folder.
type event struct {
	entry
	stage stage
	at    time.Time
}

type entry struct {
	folder int    // as the system numbers it
	name   string // "" for the folder itself, or for events that were lost
}

// stage is how far an event leaves a save.
type stage int

const (
	unfinished stage = iota // it is being written, or is gone
	finished                // it has been closed, or renamed into place
	touched                 // only its attributes have changed
)

// Watcher watches a set of paths that only grows. It is for one goroutine.
type Watcher struct {
	system *notifier
	paths  map[entry]string

	changed    bool           // since Wait last returned
	unfinished map[entry]bool // of those changes
	burst      bool           // they came too soon after others
	last       time.Time
}

// New returns a watcher of nothing.
func New() (*Watcher, error) {
	system, err := newNotifier()
	return &Watcher{system: system, paths: map[entry]string{}, unfinished: map[entry]bool{}}, err
}

// Close ends the watching.
func (w *Watcher) Close() { w.system.close() }

// Add watches paths, and what those that are links lead to. It reports whether any was not watched
// before, and so may have changed unnoticed.
func (w *Watcher) Add(paths ...string) (grew bool, err error) {
	before := len(w.paths)
	for _, path := range paths {
		path, err := filepath.Abs(path)
		if err == nil {
			err = w.add(path)
		}
		if target, linkErr := filepath.EvalSymlinks(path); err == nil && linkErr == nil && target != path {
			err = w.add(target)
		}
		if err != nil {
			return false, err
		}
	}
	return len(w.paths) > before, nil
}

// add watches the nearest folder that exists, for the name that leads from there to path.
func (w *Watcher) add(path string) error {
	folder, err := w.system.watch(filepath.Dir(path))
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR), errors.Is(err, fs.ErrPermission):
		if parent := filepath.Dir(path); parent != path {
			return w.add(parent)
		}
	case err == nil:
		w.paths[entry{folder, filepath.Base(path)}] = path
	}
	return err
}

func (w *Watcher) note(e event) {
	path, watched := w.paths[e.entry]
	if !watched && e.name != "" {
		return
	}
	if !w.changed {
		w.changed, w.burst = true, e.at.Sub(w.last) < Quiet
	}
	w.last = e.at
	switch e.stage {
	case unfinished:
		w.unfinished[e.entry] = true
	case finished:
		// Some editors empty a file and close it, before they write it.
		if info, err := os.Stat(path); err != nil || info.Size() == 0 {
			w.unfinished[e.entry] = true
		} else {
			delete(w.unfinished, e.entry)
		}
	case touched:
	}
}

// Changed reports whether anything has changed since Wait last returned.
func (w *Watcher) Changed() bool {
	for {
		select {
		case e := <-w.system.events:
			w.note(e)
		default:
			return w.changed
		}
	}
}

// Wait returns when files have changed and are worth reading. That is at once for a whole save that
// comes by itself. After anything else, it is when they have been left alone for [Quiet].
func (w *Watcher) Wait(ctx context.Context) error {
	for !w.Changed() || (w.burst || len(w.unfinished) > 0) && time.Since(w.last) < Quiet {
		if err := w.listen(ctx, w.changed); err != nil {
			return err
		}
	}
	w.changed = false
	clear(w.unfinished)
	return nil
}

// Settled waits until [Quiet] has passed since the last change. It returns false, and at once, if there is another.
func (w *Watcher) Settled(ctx context.Context) bool {
	for !w.Changed() && time.Since(w.last) < Quiet {
		if w.listen(ctx, true) != nil {
			return false
		}
	}
	return !w.changed
}

// listen waits for one event or, with untilQuiet, no longer than that.
func (w *Watcher) listen(ctx context.Context, untilQuiet bool) error {
	var timeout <-chan time.Time
	if untilQuiet {
		timeout = time.After(Quiet - time.Since(w.last))
	}
	select {
	case e := <-w.system.events:
		w.note(e)
	case <-timeout:
	case <-ctx.Done():
	}
	return ctx.Err()
}
