package standin

import (
	"encoding/binary"
	"math"
	"strconv"

	"github.com/morphc/morphc/nir/interp"
)

func showInt(m *interp.Machine, args []uint64) (uint64, error) {
	return 0, processOf(m).print(strconv.AppendInt(nil, int64(args[0]), 10), false)
}

func showDouble(m *interp.Machine, args []uint64) (uint64, error) {
	return 0, processOf(m).print([]byte(shortest(math.Float64frombits(args[0]), 64)), false)
}

func showString(m *interp.Machine, args []uint64) (uint64, error) {
	words, err := m.Bytes(args[0], 16)
	if err != nil {
		return 0, err
	}
	text, err := view(m, binary.LittleEndian.Uint64(words), binary.LittleEndian.Uint64(words[8:]))
	if err != nil {
		return 0, err
	}
	return 0, processOf(m).print(text, false)
}

func showFail(m *interp.Machine, args []uint64) (uint64, error) {
	if _, err := printWrite(m, []uint64{standardError, args[0], args[1], 0}); err != nil {
		return 0, err
	}
	if _, err := printWrite(m, []uint64{standardError, args[2], args[3], 1}); err != nil {
		return 0, err
	}
	return 0, &interp.Exit{Status: 1}
}
