package source

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"slices"
	"sort"
	"sync"
)

// MaxFileSize is the size in bytes of the largest source file.
const MaxFileSize = 64 << 20

// Reasons for refusing a file, for use with [errors.Is].
var (
	ErrTooLarge = errors.New("it is larger than the limit of 64 MiB for a source file")
	ErrFolder   = errors.New("it is a folder, not a source file")
	ErrUTF16    = errors.New("it is encoded as UTF-16; save it as UTF-8")
	ErrLoneCR   = errors.New("its lines end in CR alone; save it with LF or CRLF")
	ErrSetFull  = errors.New("the source files of one program are limited to 4 GiB in all")
)

// FileSet gives each byte of its files a distinct [Pos]. It is safe for
// concurrent use, and a nil *FileSet reads as an empty one.
type FileSet struct {
	mu    sync.RWMutex
	files []*File // in order of position
	last  Pos     // the end of the last file

	consulted []string
}

// NewFileSet returns an empty set.
func NewFileSet() *FileSet { return &FileSet{} }

// Add adds a file and keeps text, which the caller must not change afterwards.
// A leading UTF-8 byte order mark is dropped.
func (s *FileSet) Add(name string, text []byte) (*File, error) {
	switch {
	case len(text) > MaxFileSize:
		return nil, refuse(name, ErrTooLarge)
	case bytes.HasPrefix(text, []byte{0xFF, 0xFE}), bytes.HasPrefix(text, []byte{0xFE, 0xFF}):
		return nil, refuse(name, ErrUTF16)
	case bytes.IndexByte(text, '\n') < 0 && bytes.Count(text, []byte{'\r'}) > 1:
		return nil, refuse(name, ErrLoneCR) // its first line comment would hide all the rest
	}
	text = bytes.TrimPrefix(text, []byte{0xEF, 0xBB, 0xBF})

	s.mu.Lock()
	defer s.mu.Unlock()
	if uint64(s.last)+uint64(len(text))+1 >= math.MaxUint32 {
		return nil, refuse(name, ErrSetFull)
	}
	f := &File{name: name, text: text, base: s.last + 1}
	s.last = f.Pos(len(text))
	s.files = append(s.files, f)
	return f, nil
}

// Load reads the file at path and adds it under that name.
func (s *FileSet) Load(path string) (*File, error) {
	s.Consult(path)
	text, err := readLimited(path)
	if err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return nil, refuse(path, err)
	}
	return s.Add(path, text)
}

// Consult notes that the program depends on what is at a path, or on there being nothing. Load does so itself.
func (s *FileSet) Consult(path string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.consulted = append(s.consulted, path)
}

// Consulted returns those paths, of which some may repeat.
func (s *FileSet) Consulted() []string {
	if s == nil {
		return nil
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.Clone(s.consulted)
}

// readLimited reads at most one byte more than MaxFileSize, so that a pipe or
// a device that never ends is refused too.
func readLimited(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, ErrFolder
	case info.Size() > MaxFileSize:
		return nil, ErrTooLarge
	}
	text := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = text.ReadFrom(io.LimitReader(f, MaxFileSize+1))
	return text.Bytes(), err
}

func refuse(name string, reason error) error {
	return fmt.Errorf("cannot read %s: %w", name, reason)
}

// Files returns the files in the order they were added.
func (s *FileSet) Files() []*File {
	if s == nil {
		return nil
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.Clone(s.files)
}

// File returns the file that holds p, or nil if there is none.
func (s *FileSet) File(p Pos) *File {
	if s == nil {
		return nil
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	if p == NoPos || p > s.last {
		return nil
	}
	next := sort.Search(len(s.files), func(i int) bool { return s.files[i].base > p })
	return s.files[next-1]
}

// Position returns the file, line and column of p, or the zero Position if p is
// in no file.
func (s *FileSet) Position(p Pos) Position {
	if f := s.File(p); f != nil {
		return f.Position(p)
	}
	return Position{}
}
