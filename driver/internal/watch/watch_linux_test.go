package watch

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func watching(t *testing.T, name string) (*Watcher, string) {
	t.Helper()
	w, err := New()
	must(t, err)
	t.Cleanup(w.Close)
	path := filepath.Join(t.TempDir(), name)
	for _, want := range []bool{true, false} {
		if grew, err := w.Add(path); grew != want || err != nil {
			t.Fatalf("Add gives %t, %v", grew, err)
		}
	}
	return w, path
}

func TestWhatIsNotAWholeSaveWaitsForQuiet(t *testing.T) {
	for name, change := range map[string]func(path string) error{
		"emptied": func(path string) error { return os.WriteFile(path, nil, 0o666) },
		"still open": func(path string) error {
			file, err := os.Create(path)
			t.Cleanup(func() { _ = file.Close() })
			if err == nil {
				_, err = file.WriteString("half")
			}
			return err
		},
	} {
		w, path := watching(t, "a")
		began := time.Now()
		must(t, change(path))
		if must(t, w.Wait(t.Context())); time.Since(began) < Quiet {
			t.Errorf("a file that is %s was read after %v", name, time.Since(began))
		}
	}
}

func TestOnlyTheLaterSavesOfABurstWait(t *testing.T) {
	w, path := watching(t, "a")
	must(t, os.WriteFile(path, []byte("text"), 0o666))
	key, start := entry{1, "a"}, time.Now().Add(time.Hour)
	for i, c := range []struct {
		after time.Duration
		burst bool
	}{{0, false}, {Quiet / 2, true}, {Quiet, true}, {3 * Quiet, false}} {
		w.changed = false
		if w.note(event{key, finished, start.Add(c.after)}); !w.changed || w.burst != c.burst || len(w.unfinished) > 0 {
			t.Errorf("after save %d the watcher is %+v", i, w)
		}
	}
}

func TestAFolderThatDoesNotExistYetIsAwaited(t *testing.T) {
	w, path := watching(t, "new/a")
	must(t, os.WriteFile(filepath.Join(filepath.Dir(path), "..", "other"), []byte("text"), 0o666))
	ctx, cancel := context.WithTimeout(t.Context(), 2*Quiet)
	defer cancel()
	if w.Wait(ctx) == nil {
		t.Error("another file counted")
	}
	must(t, os.Mkdir(filepath.Dir(path), 0o777))
	must(t, w.Wait(t.Context()))
	if grew, err := w.Add(path); !grew || err != nil {
		t.Errorf("Add gives %t, %v", grew, err)
	}
}
