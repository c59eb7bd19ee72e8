package interp

import (
	"encoding/binary"
	"math"
)

// runFast runs code from pc on the registers r. It stops at an instr that needs
// [Machine.step], or when the fuel runs out, and returns where it got to.
//
// It calls nothing that is not inlined, which keeps its state in machine
// registers. So it handles only accesses and divisions that plainly succeed.
func (m *Machine) runFast(code []instr, r []uint64, pc uint32) uint32 {
	for {
		in := &code[pc]
		var result uint64
		switch in.op {
		default:
			return pc

		case opMoveJump:
			r[in.c] = r[in.a]
			fallthrough
		case opJump:
			goto taken
		case opTable:
			pc += 1 + uint32(min(r[in.a]-in.imm, uint64(in.b)))
			m.fuel -= int64(in.cost)
			continue
		case opIf:
			if r[in.a] != 0 {
				goto taken
			}
			goto notTaken
		case opIfEq:
			if r[in.a] == r[in.b] {
				goto taken
			}
			goto notTaken
		case opIfULt:
			if r[in.a] < r[in.b] {
				goto taken
			}
			goto notTaken
		case opIfULe:
			if r[in.a] <= r[in.b] {
				goto taken
			}
			goto notTaken
		case opIfSLt:
			if in.signed(r[in.a]) < in.signed(r[in.b]) {
				goto taken
			}
			goto notTaken
		case opIfSLe:
			if in.signed(r[in.a]) <= in.signed(r[in.b]) {
				goto taken
			}
			goto notTaken

		case opMove:
			result = r[in.a]
		case opAdd:
			result = (r[in.a] + r[in.b]) & in.imm
		case opSub:
			result = (r[in.a] - r[in.b]) & in.imm
		case opMul:
			result = r[in.a] * r[in.b] & in.imm
		case opAnd:
			result = r[in.a] & r[in.b]
		case opOr:
			result = r[in.a] | r[in.b]
		case opXor:
			result = r[in.a] ^ r[in.b]
		case opShl:
			result = r[in.a] << in.count(r[in.b]) & in.imm
		case opLShr:
			result = r[in.a] >> in.count(r[in.b])
		case opAShr:
			result = uint64(in.signed(r[in.a])>>in.count(r[in.b])) & in.imm
		case opSDiv, opSRem:
			x, y := in.signed(r[in.a]), in.signed(r[in.b])
			if y == 0 || y == -1 {
				return pc
			}
			if result = uint64(x/y) & in.imm; in.op == opSRem {
				result = uint64(x%y) & in.imm
			}
		case opUDiv, opURem:
			x, y := r[in.a], r[in.b]
			if y == 0 {
				return pc
			}
			if result = x / y; in.op == opURem {
				result = x % y
			}
		case opMask:
			result = r[in.a] & in.imm
		case opSExt:
			result = uint64(in.signed(r[in.a])) & in.imm
		case opEq:
			result = bit(r[in.a] == r[in.b])
		case opNe:
			result = bit(r[in.a] != r[in.b])
		case opULt:
			result = bit(r[in.a] < r[in.b])
		case opULe:
			result = bit(r[in.a] <= r[in.b])
		case opSLt:
			result = bit(in.signed(r[in.a]) < in.signed(r[in.b]))
		case opSLe:
			result = bit(in.signed(r[in.a]) <= in.signed(r[in.b]))
		case opSelect:
			chosen := in.c
			if r[in.a] != 0 {
				chosen = in.b
			}
			result = r[chosen]

		case opFAdd:
			result = math.Float64bits(f64(r[in.a]) + f64(r[in.b]))
		case opFSub:
			result = math.Float64bits(f64(r[in.a]) - f64(r[in.b]))
		case opFMul:
			result = math.Float64bits(f64(r[in.a]) * f64(r[in.b]))
		case opFDiv:
			result = math.Float64bits(f64(r[in.a]) / f64(r[in.b]))
		case opFSqrt:
			result = math.Float64bits(math.Sqrt(f64(r[in.a])))
		case opFLt:
			result = bit(f64(r[in.a]) < f64(r[in.b]))
		case opFLe:
			result = bit(f64(r[in.a]) <= f64(r[in.b]))
		case opFAdd32:
			result = uint64(math.Float32bits(f32(r[in.a]) + f32(r[in.b])))
		case opFSub32:
			result = uint64(math.Float32bits(f32(r[in.a]) - f32(r[in.b])))
		case opFMul32:
			result = uint64(math.Float32bits(f32(r[in.a]) * f32(r[in.b])))
		case opFDiv32:
			result = uint64(math.Float32bits(f32(r[in.a]) / f32(r[in.b])))
		case opSIToFP:
			result = math.Float64bits(float64(in.signed(r[in.a])))

		case opLoad8:
			_, data := m.from(r[in.a] + in.imm)
			if len(data) < 1 {
				return pc
			}
			result = uint64(data[0])
			goto loaded
		case opLoad32:
			_, data := m.from(r[in.a] + in.imm)
			if len(data) < 4 {
				return pc
			}
			result = uint64(binary.LittleEndian.Uint32(data))
			goto loaded
		case opLoad64:
			_, data := m.from(r[in.a] + in.imm)
			if len(data) < 8 {
				return pc
			}
			result = binary.LittleEndian.Uint64(data)
			goto loaded
		case opStore8:
			o, data := m.from(r[in.a] + in.imm)
			if len(data) < 1 || !o.writable {
				return pc
			}
			data[0] = byte(r[in.b])
			pc++
			continue
		case opStore32:
			o, data := m.from(r[in.a] + in.imm)
			if len(data) < 4 || !o.writable {
				return pc
			}
			binary.LittleEndian.PutUint32(data, uint32(r[in.b]))
			pc++
			continue
		case opStore64, opStorePtr:
			o, data := m.from(r[in.a] + in.imm)
			if len(data) < 8 || !o.writable || in.op == opStorePtr && o.noScan {
				return pc
			}
			binary.LittleEndian.PutUint64(data, r[in.b])
			pc++
			continue
		}
		r[in.to] = result
		pc++
		continue

	loaded:
		if result>>(in.b&63)>>1 != 0 {
			return pc
		}
		r[in.to] = result
		pc++
		continue
	taken:
		pc = in.to
		if m.fuel -= int64(in.cost); m.fuel < 0 {
			return pc
		}
		continue
	notTaken:
		pc = in.c
		if m.fuel -= int64(in.cost); m.fuel < 0 {
			return pc
		}
	}
}

// from returns the bytes from address to the end of its object; none if it is in no object.
func (m *memory) from(address uint64) (*object, []byte) {
	if n := objectNumber(address); n < uint64(len(m.objects)) {
		o := &m.objects[n]
		if offset := address - o.base; offset < uint64(len(o.data)) {
			return o, o.data[offset:]
		}
	}
	return nil, nil
}

func (in *instr) signed(bits uint64) int64 { return int64(bits<<(in.unused&63)) >> (in.unused & 63) }

func (in *instr) count(n uint64) uint64 { return n & uint64(63-in.unused) & 63 }

func f64(bits uint64) float64 { return math.Float64frombits(bits) }

func f32(bits uint64) float32 { return math.Float32frombits(uint32(bits)) }

func bit(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}
