package lang

import (
	"context"

	"github.com/morphc/morphc/nir"
)

// Reloadable is a program that `morphc dev` can put in the place of an earlier one, as that runs.
//
// The driver starts a host, whose descriptor 3 is a Unix socket. For each version it sends a list of
// byte strings: LogicID, the path of the logic's shared library, that of the native code's or "",
// and then Data. The number of strings, and the size of each, come before them as 32 bits, lowest
// first. The logic's path is new every time, and the native code's only when it has changed.
//
// The host answers with one byte once the version is on the screen: 0 if it has been taken, and 1 if
// the one before goes on. It ends when the socket is closed.
type Reloadable interface {
	Program
	Version() (*Version, error)
}

// Version is a program in the parts that are reloaded separately.
type Version struct {
	// LogicID is equal for two versions with the same logic, which is then not made again.
	LogicID string
	Logic   func(context.Context) (*nir.Module, error)

	// Native is compiled again when NativeID changes, or a file that its sources include.
	NativeID string
	Native   Native

	// Data is what changes without any code being compiled.
	Data [][]byte

	// Host makes the program that loads this version's logic, and that of every later one.
	// The libraries can use all of its symbols.
	Host func(logic *nir.Module) (*nir.Module, error)
}
