//go:build !unix

package console

import (
	"errors"
	"os"
)

func newFileSource(file *os.File) source { return &streamSource{stream: file} }

// HideEcho does nothing to input that is not a terminal. Hiding what is typed needs Unix.
func (r *Reader) HideEcho() (restore func(), err error) {
	if r.IsTerminal() {
		return nil, errors.New("secret input is not supported on this system")
	}
	return func() {}, nil
}

func untilSignal(undo func()) (end func()) { return undo }
