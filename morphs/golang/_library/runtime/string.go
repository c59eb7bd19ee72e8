package runtime

import "unsafe"

const (
	replacementRune = '\uFFFD'
	maxRune         = '\U0010FFFF'
)

func stringsEqual(a, b string) bool {
	return len(a) == len(b) && (stringData(a) == stringData(b) || memcmp(stringData(a), stringData(b), uintptr(len(a))) == 0)
}

// stringOrder is negative, zero or positive as a is less than, equal to or greater than b.
func stringOrder(a, b string) int {
	if order := memcmp(stringData(a), stringData(b), uintptr(min(len(a), len(b)))); order != 0 {
		return int(order)
	}
	return len(a) - len(b)
}

//go:linkname compareStrings internal/bytealg.CompareString
func compareStrings(a, b string) int { return max(-1, min(1, stringOrder(a, b))) }

//go:linkname compareBytes internal/bytealg.Compare
func compareBytes(a, b []byte) int {
	return compareStrings(stringAt(sliceData(a), len(a)), stringAt(sliceData(b), len(b)))
}

//go:linkname indexByteInString internal/bytealg.IndexByteString
func indexByteInString(s string, c byte) int {
	found := memchr(stringData(s), int32(c), uintptr(len(s)))
	if found == nil {
		return -1
	}
	return int(uintptr(found) - uintptr(stringData(s)))
}

//go:linkname indexByte internal/bytealg.IndexByte
func indexByte(b []byte, c byte) int { return indexByteInString(stringAt(sliceData(b), len(b)), c) }

func bytesToString(b []byte) string {
	if len(b) == 0 {
		return ""
	}
	data := allocateNoScan(uintptr(len(b)))
	memmove(data, sliceData(b), uintptr(len(b)))
	return stringAt(data, len(b))
}

func stringToBytes(s string) []byte {
	b := makeBytes(len(s))
	copy(b, s)
	return b
}

func stringToRunes(s string) []rune {
	n := 0
	for range s {
		n++
	}
	const size = unsafe.Sizeof(rune(0))
	runes := make([]rune, 0, roundToSizeClass(uintptr(n)*size, false)/size)
	for _, r := range s {
		runes = append(runes, r)
	}
	return runes
}

func runesToString(runes []rune) string {
	b := make([]byte, 0, len(runes))
	for _, r := range runes {
		b = appendRune(b, r)
	}
	return stringAt(sliceData(b), len(b))
}

func runeToString(r int64) string {
	if r != int64(rune(r)) {
		r = replacementRune
	}
	b := appendRune(make([]byte, 0, 4), rune(r))
	return stringAt(sliceData(b), len(b))
}

func isSurrogate(r rune) bool { return r >= 0xD800 && r <= 0xDFFF }

func appendRune(b []byte, r rune) []byte {
	if r < 0 || r > maxRune || isSurrogate(r) {
		r = replacementRune
	}
	tail := func(shift uint) byte { return 0x80 | byte(r>>shift)&0x3F }
	switch {
	case r < 0x80:
		return append(b, byte(r))
	case r < 0x800:
		return append(b, 0xC0|byte(r>>6), tail(0))
	case r < 0x10000:
		return append(b, 0xE0|byte(r>>12), tail(6), tail(0))
	}
	return append(b, 0xF0|byte(r>>18), tail(12), tail(6), tail(0))
}

// decodeRune returns the rune at s[at], which is not ASCII, and where the next one starts.
//
//go:noinline
func decodeRune(s string, at int) (rune, int) {
	var r, least rune
	var size int
	switch lead := rune(s[at]); {
	case lead&0xE0 == 0xC0:
		r, least, size = lead&0x1F, 0x80, 2
	case lead&0xF0 == 0xE0:
		r, least, size = lead&0x0F, 0x800, 3
	case lead&0xF8 == 0xF0:
		r, least, size = lead&0x07, 0x10000, 4
	default:
		return replacementRune, at + 1
	}
	for i := at + 1; i < at+size; i++ {
		if i >= len(s) || s[i]&0xC0 != 0x80 {
			return replacementRune, at + 1
		}
		r = r<<6 | rune(s[i]&0x3F)
	}
	if r < least || r > maxRune || isSurrogate(r) {
		return replacementRune, at + 1
	}
	return r, at + size
}
