package standin

import (
	"bytes"
	"fmt"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
)

func exit(_ *interp.Machine, args []uint64) (uint64, error) {
	return 0, &interp.Exit{Status: int(uint8(args[0]))}
}

func argCount(m *interp.Machine, _ []uint64) (uint64, error) {
	return uint64(len(m.Config().Args)), nil
}

func arg(m *interp.Machine, args []uint64) (uint64, error) {
	all := m.Config().Args
	if args[0] >= uint64(len(all)) {
		return 0, &interp.Fault{Message: fmt.Sprintf("the program has no argument %d", int64(args[0]))}
	}
	return newText(m, all[args[0]]+"\x00")
}

func cLength(m *interp.Machine, args []uint64) (uint64, error) {
	text, err := m.CString(args[0])
	return uint64(len(text)), err
}

func compareBytes(m *interp.Machine, args []uint64) (uint64, error) {
	a, b, err := viewBoth(m, args[0], args[2], args[1], args[2])
	return nir.I32.Wrap(uint64(bytes.Compare(a, b))), err
}

func findBytes(m *interp.Machine, args []uint64) (uint64, error) {
	text, needle, err := viewBoth(m, args[0], args[1], args[2], args[3])
	return uint64(bytes.Index(text, needle)), err
}

func viewBoth(m *interp.Machine, first, firstSize, second, secondSize uint64) (a, b []byte, err error) {
	if a, err = view(m, first, firstSize); err == nil {
		b, err = view(m, second, secondSize)
	}
	return a, b, err
}

// The layout of the thread's error state.
const (
	siteOffset     = 0
	classOffset    = 8
	messageOffset  = 24
	errorStateSize = 96
)

func threadState(m *interp.Machine, _ []uint64) (uint64, error) {
	p := processOf(m)
	if p.errorState == 0 {
		address, err := m.Alloc(errorStateSize, 0)
		if err != nil {
			return 0, err
		}
		m.Pin(address)
		p.errorState = address
	}
	return p.errorState, nil
}

func setSite(m *interp.Machine, args []uint64) (uint64, error) {
	state, err := threadState(m, nil)
	if err != nil {
		return 0, err
	}
	return 0, putWords(m, state+siteOffset, args[0])
}

// Raise is morph::raise for the stand-ins of any package: a stand-in returns
// its result to throw an error of the named class, such as "ArgumentError".
func Raise(m *interp.Machine, class, message string) error {
	state, err := threadState(m, nil)
	if err != nil {
		return err
	}
	if err := putString(m, state+classOffset, class); err != nil {
		return err
	}
	if err := putString(m, state+messageOffset, message); err != nil {
		return err
	}
	return interp.ErrUnwind
}
