package backend

import (
	"fmt"

	"github.com/morphc/morphc/nir"
)

// Error says why part of a module cannot reach a host.
type Error struct {
	File      string // "" if the position is unknown
	Line, Col int
	Message   string
}

func (e *Error) Error() string {
	if e.File == "" {
		return e.Message
	}
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Col, e.Message)
}

func errorAt(m *nir.Module, pos nir.Pos, format string, args ...any) *Error {
	return &Error{m.FileName(pos.File), int(pos.Line), int(pos.Col), fmt.Sprintf(format, args...)}
}
