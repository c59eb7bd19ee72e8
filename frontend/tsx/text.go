package tsx

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/grafana/sobek/unistring"
)

// Units returns the UTF-16 units of a string of the tree. Those are in WTF-8:
// UTF-8 in which a lone surrogate has the three bytes that its number calls for.
func Units(text string) []uint16 {
	var units []uint16
	for len(text) > 0 {
		c, size := utf8.DecodeRuneInString(text)
		if c == utf8.RuneError && size == 1 && len(text) >= 3 && text[0] == 0xED {
			units, text = append(units, 0xD000|uint16(text[1]&0x3F)<<6|uint16(text[2]&0x3F)), text[3:]
			continue
		}
		units, text = utf16.AppendRune(units, c), text[size:]
	}
	return units
}

func wtf8(s unistring.String) string {
	units := s.AsUtf16()
	if units == nil {
		return string(s)
	}
	var text []byte
	for i := 1; i < len(units); i++ { // the first is a byte order mark
		c := rune(units[i])
		if i+1 < len(units) && utf16.DecodeRune(c, rune(units[i+1])) != utf8.RuneError {
			i++
			c = utf16.DecodeRune(c, rune(units[i]))
		}
		if utf16.IsSurrogate(c) {
			text = append(text, 0xED, 0x80|byte(c>>6)&0x3F, 0x80|byte(c)&0x3F)
		} else {
			text = utf8.AppendRune(text, c)
		}
	}
	return string(text)
}
