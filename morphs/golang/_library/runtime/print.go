package runtime

import (
	"internal/abi"
	"internal/strconv"
	"unsafe"
)

// The built-in print and println call these, and flushPrint last, so that a line is one write.

var (
	printBuffer [512]byte
	printLength int
)

//go:noinline
func printString(s string) {
	for {
		n := copy(printBuffer[printLength:], s)
		if printLength += n; n == len(s) {
			return
		}
		s = s[n:]
		flushPrint()
	}
}

//go:noinline
func flushPrint() {
	const stderr = 2
	write(stderr, unsafe.Pointer(&printBuffer), int32(printLength))
	printLength = 0
}

//go:noinline
func printBool(b bool) { printString(boolText(b)) }

//go:noinline
func printInt(n int64) { printString(intText(n)) }

//go:noinline
func printUint(n uint64) { printString(digits(n, 10)) }

//go:noinline
func printPointer(p unsafe.Pointer) { printString(addressText(p)) }

func printFloat(x float64, bits int)      { printString(strconv.FormatFloat(x, 'g', -1, bits)) }
func printComplex(z complex128, bits int) { printString(strconv.FormatComplex(z, 'g', -1, bits)) }
func printSlice(s slice)                  { print("[", s.len, "/", s.cap, "]", s.data) }
func printInterface(v eface)              { print("(", v.typ, ",", v.data, ")") }

func boolText(b bool) string {
	if b {
		return "true"
	}
	return "false"
}

func intText(n int64) string {
	if n < 0 {
		return "-" + digits(uint64(-n), 10)
	}
	return digits(uint64(n), 10)
}

func addressText(p unsafe.Pointer) string { return "0x" + digits(uint64(uintptr(p)), 16) }

//go:noinline
func digits(n, base uint64) string {
	text := new([20]byte)
	for i := len(text) - 1; ; i-- {
		text[i] = "0123456789abcdef"[n%base]
		if n /= base; n == 0 {
			return stringAt(unsafe.Pointer(&text[i]), len(text)-i)
		}
	}
}

func inexactText(kind abi.Kind, p unsafe.Pointer) string {
	switch kind {
	case abi.Float32:
		return strconv.FormatFloat(float64(*(*float32)(p)), 'g', -1, 32)
	case abi.Float64:
		return strconv.FormatFloat(*(*float64)(p), 'g', -1, 64)
	case abi.Complex64:
		return strconv.FormatComplex(complex128(*(*complex64)(p)), 'g', -1, 64)
	}
	return strconv.FormatComplex(*(*complex128)(p), 'g', -1, 128)
}
