package interp

import (
	"io"

	"github.com/morphc/morphc/nir"
)

// HostFunc implements an imported function. Arguments and the result are
// canonical bits, and args is good only during the call. It returns
// [ErrUnwind] to throw; any other error ends the run.
type HostFunc func(m *Machine, args []uint64) (uint64, error)

// DomainFunc implements a package's instruction, as [HostFunc] does a function.
type DomainFunc func(m *Machine, in *nir.Instr, args []uint64) ([]uint64, error)

// Config is the world that a program runs in. The zero Config has no imports,
// empty input, discarded output and default limits.
type Config struct {
	Host   map[string]HostFunc // by the name of the imported function
	Funcs  map[string]any      // more imports, as ordinary Go functions; see [Adapt]
	Domain DomainFunc          // if nil, a module with package instructions is refused

	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Args           []string // without the program's name

	// MaxSteps bounds the instructions of each outermost call; 0 is no limit.
	// Making, copying or filling memory also costs a step for each 256 bytes.
	MaxSteps int64
	// MaxMemory bounds the bytes of live objects; 0 is [DefaultMaxMemory].
	MaxMemory int64
	// MaxStack bounds the bytes of frames and slots; 0 is [DefaultMaxStack].
	MaxStack int64

	// CheckPromises makes a [Fault] of an access that breaks its alias class
	// and of a function that exceeds its declared effects. It is slow.
	CheckPromises bool
}

// The limits of a zero [Config].
const (
	DefaultMaxMemory = 4 << 30
	DefaultMaxStack  = 256 << 20
)
