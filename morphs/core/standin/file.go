package standin

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
)

// The statuses of a file operation.
const (
	fileOK = iota
	fileNotFound
	filePermission
	fileIsFolder
	fileNoSpace
	fileOther
)

func fileStatus(err error) uint64 {
	switch {
	case err == nil:
		return fileOK
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return fileNotFound
	case errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return filePermission
	case errors.Is(err, syscall.EISDIR):
		return fileIsFolder
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT):
		return fileNoSpace
	}
	return fileOther
}

// pathOf reads the first two arguments. A path with a NUL in it becomes "", which names no file.
func pathOf(m *interp.Machine, args []uint64) (string, error) {
	path, err := view(m, args[0], args[1])
	if bytes.IndexByte(path, 0) >= 0 {
		return "", nil
	}
	return string(path), err
}

func fileRead(m *interp.Machine, args []uint64) (uint64, error) {
	path, err := pathOf(m, args)
	if err != nil {
		return 0, err
	}
	file, err := os.Open(path)
	if err != nil {
		return fileStatus(err), nil
	}
	defer file.Close()

	// A file may have no end. While it is read, its text is in memory twice.
	limit := cmp.Or(m.Config().MaxMemory, interp.DefaultMaxMemory) / 2
	text, err := io.ReadAll(io.LimitReader(file, limit))
	if err != nil {
		return fileStatus(err), nil
	}
	if int64(len(text)) == limit {
		return 0, &interp.Trap{Kind: nir.OutOfMemory}
	}
	return fileOK, putString(m, args[2], text)
}

func fileWrite(m *interp.Machine, args []uint64) (uint64, error) {
	path, pathErr := pathOf(m, args)
	text, textErr := view(m, args[2], args[3])
	flushErr := processOf(m).flush() // the path may be /dev/stdout
	if err := cmp.Or(pathErr, textErr, flushErr); err != nil {
		return 0, err
	}
	mode := os.O_TRUNC
	if args[4] != 0 {
		mode = os.O_APPEND
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o666)
	if err != nil {
		return fileStatus(err), nil
	}
	_, err = file.Write(text)
	return fileStatus(cmp.Or(err, file.Close())), nil
}

func fileExists(m *interp.Machine, args []uint64) (uint64, error) {
	path, err := pathOf(m, args)
	if err != nil {
		return 0, err
	}
	_, err = os.Stat(path)
	return bit(err == nil), nil
}

func fileDelete(m *interp.Machine, args []uint64) (uint64, error) {
	path, err := pathOf(m, args)
	if err != nil {
		return 0, err
	}
	return fileStatus(syscall.Unlink(path)), nil // os.Remove would also take an empty folder
}
