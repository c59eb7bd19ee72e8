package api

import (
	"fmt"
	"slices"
	"strings"
)

// reserved has the keywords of C++20, and the macros of the standard headers that look like names.
// A header defends itself against any other macro; see [header.guarded].
var reserved = strings.Fields(`alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t
	class compl concept const consteval constexpr constinit const_cast continue co_await co_return co_yield decltype default defined
	delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable namespace
	new noexcept not not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires return short signed
	sizeof static static_assert static_cast struct switch template this thread_local throw true try typedef typeid typename typeof
	union unsigned using virtual void volatile wchar_t while xor xor_eq
	assert errno offsetof setjmp stderr stdin stdout linux unix EOF NULL NAN INFINITY`)

// spelled makes an identifier of a name of the app's. Whatever is not an ASCII letter, digit or _
// becomes _u and its code point.
func spelled(name string) string {
	var out strings.Builder
	if strings.HasPrefix(name, "__") || len(name) > 1 && name[0] == '_' && isCapital(rune(name[1])) {
		out.WriteByte('u') // such names are the compiler's
	}
	for _, r := range name {
		if isCapital(r&^0x20) || r == '_' || '0' <= r && r <= '9' {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "_u%04x", r)
		}
	}
	if slices.Contains(reserved, name) {
		out.WriteByte('_')
	}
	return out.String()
}

func isCapital(r rune) bool { return 'A' <= r && r <= 'Z' }

// alone is the overload of what can share its name with nothing.
const alone = ""

// scope has, for each name in a namespace, the overloads that have taken it.
type scope map[string][]string

// take returns an identifier with as many _ after it as make it free for an overload.
func (s scope) take(identifier, overload string) string {
	clashes := func(other string) bool { return other == alone || overload == alone || other == overload }
	for slices.ContainsFunc(s[identifier], clashes) {
		identifier += "_"
	}
	s[identifier] = append(s[identifier], overload)
	return identifier
}

// literal spells text as a C++ string. An octal escape, unlike a hexadecimal one, has a known end.
func literal(text string) string {
	var out strings.Builder
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || strings.IndexByte(`"\?`, c) >= 0 {
			fmt.Fprintf(&out, `\%03o`, c)
		} else {
			out.WriteByte(c)
		}
	}
	return `"` + out.String() + `"`
}
