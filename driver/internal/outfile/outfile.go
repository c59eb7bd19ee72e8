// Package outfile replaces files only by whole results. Each is first made
// elsewhere, as a draft, and then renamed.
//
// A link is followed. A device or pipe, such as /dev/stdout, is written to instead.
package outfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// DraftPrefix starts the name of a folder that holds drafts. A killed process may leave one.
const DraftPrefix = ".morphc-draft-"

// Write gives the file at path this content, or leaves it as it was.
func Write(path string, data []byte) error {
	return Together(func(files *Set) error { return files.Write(path, data) })
}

// Stream is Write for content that is made bit by bit.
func Stream(path string, produce func(io.Writer) error) error {
	return Make(path, func(draft string) error {
		file, err := os.Create(draft)
		if err == nil {
			err = produce(file)
			err = cmp.Or(err, file.Close())
		}
		return cannotWrite(path, err)
	})
}

// Make has produce write the draft of path, which takes its place only if that succeeds.
func Make(path string, produce func(draft string) error) error {
	return Together(func(files *Set) error {
		draft, err := files.Draft(path)
		if err != nil {
			return err
		}
		return produce(draft)
	})
}

// Together has produce draft some files, and replaces none of them unless all could be made.
func Together(produce func(*Set) error) error {
	files := &Set{folders: map[string]string{}, drafted: map[string]bool{}}
	defer files.discard()
	if err := produce(files); err != nil {
		return err
	}
	return files.deliver()
}

// Set is the drafts of one result.
type Set struct {
	folders        map[string]string // where the drafts are, by the folder that they are bound for
	drafted        map[string]bool
	files, devices []draft
}

type draft struct {
	name     string // as the user gave it
	from, to string
}

// Write adds a file with this content.
func (s *Set) Write(path string, data []byte) error {
	draft, err := s.Draft(path)
	if err != nil {
		return err
	}
	return cannotWrite(path, os.WriteFile(draft, data, 0o666))
}

// Draft adds a file, and returns the absolute path at which the caller must make it.
func (s *Set) Draft(path string) (string, error) {
	d, list := draft{name: path, to: path}, &s.files
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		d.to = resolved
	}
	parent := filepath.Dir(d.to) // a rename cannot cross file systems
	switch info, err := os.Stat(path); {
	case err != nil || info.Mode().IsRegular():
	case info.IsDir():
		return "", cannotWrite(path, errors.New("it is a folder"))
	default:
		d.to, list, parent = path, &s.devices, os.TempDir()
	}
	folder, err := s.folderIn(parent)
	if err != nil {
		return "", cannotWrite(path, err)
	}
	d.from = filepath.Join(folder, filepath.Base(d.to))
	if s.drafted[d.from] {
		return "", cannotWrite(path, errors.New("another output is the same file"))
	}
	*list, s.drafted[d.from] = append(*list, d), true
	return d.from, nil
}

func (s *Set) folderIn(parent string) (folder string, err error) {
	if parent, err = filepath.Abs(parent); err == nil && s.folders[parent] == "" {
		s.folders[parent], err = os.MkdirTemp(parent, DraftPrefix)
	}
	return s.folders[parent], err
}

// deliver starts with the devices, as writing to one fails more readily than a rename does.
func (s *Set) deliver() error {
	for _, d := range s.devices {
		if err := pour(d.from, d.to); err != nil {
			return cannotWrite(d.name, err)
		}
	}
	for _, d := range s.files {
		if err := os.Rename(d.from, d.to); err != nil {
			return cannotWrite(d.name, err)
		}
	}
	return nil
}

func (s *Set) discard() {
	for _, folder := range s.folders {
		os.RemoveAll(folder)
	}
}

func pour(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o666)
}

// cannotWrite names the file that the user asked for, not the draft. It is nil if err is.
func cannotWrite(path string, err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	} else if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
