package standin

import (
	"cmp"
	"encoding/binary"
	"math"

	"github.com/morphc/morphc/morphs/core/standin"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
)

// world is what geo keeps for one run of a program.
type world struct {
	paths map[uint64][]point // by handle
	scale float64
}

// call is one call of a stand-in. It keeps the first error, so that the stand-ins need not check each access.
type call struct {
	*world
	machine *interp.Machine
	args    []uint64
	result  uint64
	err     error
}

func with(body func(*call)) interp.HostFunc {
	return func(m *interp.Machine, args []uint64) (uint64, error) {
		state := m.State((*world)(nil), func() any { return &world{paths: map[uint64][]point{}, scale: 1} })
		c := &call{world: state.(*world), machine: m, args: args}
		body(c)
		return c.result, c.err
	}
}

func (c *call) note(err error)       { c.err = cmp.Or(c.err, err) }
func (c *call) raise(message string) { c.note(standin.Raise(c.machine, "GeoError", message)) }

func (c *call) bytes(address, size uint64) []byte {
	data, err := c.machine.Bytes(address, int64(size))
	c.note(err)
	return data
}

func (c *call) word(address uint64) uint64 {
	var word [8]byte
	copy(word[:], c.bytes(address, 8))
	return binary.LittleEndian.Uint64(word[:])
}

// cString reads the text that the pointer at address points to.
func (c *call) cString(address uint64) string {
	text, err := c.machine.CString(c.word(address))
	c.note(err)
	return string(text)
}

func (c *call) float(i int) float64 { return math.Float64frombits(c.args[i]) }
func (c *call) path(i int) []point  { return c.paths[c.args[i]] }
func (c *call) string(i int) string { return string(c.bytes(c.word(c.args[i]), c.word(c.args[i]+8))) }

func (c *call) point(i int) point {
	return point{math.Float64frombits(c.word(c.args[i])), math.Float64frombits(c.word(c.args[i] + 8))}
}

func (c *call) allocate(size int) uint64 {
	address, err := c.machine.Alloc(int64(size), nir.NoScan)
	c.note(err)
	return address
}

// returnPair writes a result of two words through the leading pointer.
func (c *call) returnPair(first, second uint64) {
	pair := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, first), second)
	copy(c.bytes(c.args[0], 16), pair)
}

func (c *call) returnFloat(x float64) { c.result = math.Float64bits(x) }
func (c *call) returnPoint(p point)   { c.returnPair(math.Float64bits(p.x), math.Float64bits(p.y)) }

func (c *call) returnString(text string) {
	address := c.allocate(len(text))
	copy(c.bytes(address, uint64(len(text))), text)
	c.returnPair(address, uint64(len(text)))
}

func (c *call) returnPath(points []point) {
	c.result = c.allocate(1)
	c.paths[c.result] = points
}
