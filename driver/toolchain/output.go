package toolchain

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// draftPrefix starts the name of the folder in which a file is made before it takes its place.
const draftPrefix = ".morphc-draft-"

// WriteFile gives the file at path this content, or leaves it as it was.
func WriteFile(path string, data []byte) error {
	return replace(path, func(draft string) error { return os.WriteFile(draft, data, 0o666) })
}

// replace has produce write a file elsewhere, and moves it to path only if that succeeds.
// A link at path is followed. A device or pipe, such as /dev/stdout, is written to instead.
func replace(path string, produce func(draft string) error) error {
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return fmt.Errorf("cannot write %s: it is a folder", path)
	case err == nil && !info.Mode().IsRegular():
		return withDraft(path, os.TempDir(), produce, func(draft string) error { return pour(draft, path) })
	}
	final := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		final = resolved
	}
	return withDraft(path, filepath.Dir(final), produce, func(draft string) error { return os.Rename(draft, final) })
}

// withDraft makes the draft of path in a new folder within parent.
func withDraft(path, parent string, produce, deliver func(draft string) error) error {
	parent, err := filepath.Abs(parent)
	if err != nil {
		return cannotWrite(path, err)
	}
	folder, err := os.MkdirTemp(parent, draftPrefix)
	if err != nil {
		return cannotWrite(path, err)
	}
	defer os.RemoveAll(folder)
	draft := filepath.Join(folder, filepath.Base(path))
	if err := produce(draft); err != nil {
		return err
	}
	if err := deliver(draft); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

func pour(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o666)
}

// cannotWrite names the file that the user asked for, not the draft.
func cannotWrite(path string, err error) error {
	if cause := new(fs.PathError); errors.As(err, &cause) {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
