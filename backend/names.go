package backend

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/morphc/morphc/nir"
)

// PrivatePrefix starts the linker's name for a symbol that only the module
// sees, so that no compiler takes it for a function of the C library.
const PrivatePrefix = "nir."

// NoFile is what a debugger shows as the file of code that has no position.
const NoFile = "<generated>"

// CWords are the keywords of C and C++, and the names that their compilers predefine.
const CWords = `
	alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class
	co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype
	default defined delete do double dynamic_cast else enum explicit export extern false float for friend goto if
	import inline int long module mutable namespace new noexcept not not_eq nullptr operator or or_eq private
	protected public register reinterpret_cast requires return short signed sizeof static static_assert static_cast
	struct switch template this thread_local throw true try typedef typeid typename typeof union unsigned using
	virtual void volatile wchar_t while xor xor_eq
	restrict linux unix i386 vector pixel main std`

// maxIdentifier bounds names that are only for readers; LLVM cuts long ones short.
const maxIdentifier = 96

var linkerName = regexp.MustCompile(`^[A-Za-z_][\w.$]*$`)

// IsShared reports whether the linker knows s by its own name.
func (u *Unit) IsShared(s nir.Symbol) bool {
	if f, ok := s.(*nir.Func); ok {
		return f.Linkage != nir.Internal && f != u.Main
	}
	return s.(*nir.Global).Linkage != nir.Internal
}

func (u *Unit) checkSharedNames() error {
	check := func(s nir.Symbol, pos nir.Pos) error {
		switch name := s.Name(); {
		case !u.IsShared(s):
		case !linkerName.MatchString(name):
			return errorAt(u.Module, pos, "%q cannot be the name of a C symbol", name)
		case name == EntrySymbol || strings.HasPrefix(name, PrivatePrefix) || strings.HasPrefix(name, "llvm."):
			return errorAt(u.Module, pos, "the symbol %q is reserved for the compiler", name)
		}
		return nil
	}
	for _, f := range u.Module.Funcs() {
		if err := check(f, f.Pos); err != nil {
			return err
		}
	}
	for _, g := range u.Module.Globals() {
		if err := check(g, nir.Pos{}); err != nil {
			return err
		}
	}
	return nil
}

// SourcePath splits the name that a debugger shows for f at its dots, into
// the scopes around it and its own name. Dots inside brackets do not count.
func SourcePath(f *nir.Func) (scopes []string, name string) {
	name = cmp.Or(f.SourceName, f.Name())
	start, depth := 0, 0
	for i := range len(name) - 1 {
		switch c := name[i]; {
		case c == '<' || c == '(' || c == '[':
			depth++
		case c == '>' || c == ')' || c == ']':
			depth--
		case c == '.' && depth == 0 && i > start && !isDigit(name[i+1]):
			scopes, start = append(scopes, name[start:i]), i+1
		}
	}
	return scopes, name[start:]
}

// Identifier returns the letters and digits of name, with one underscore
// between runs of them. It starts with a letter, or is empty.
func Identifier(name string) string {
	id, gap := make([]byte, 0, len(name)), false
	for i := 0; i < len(name) && len(id) < maxIdentifier; i++ {
		c := name[i]
		if !isDigit(c) && (c|0x20 < 'a' || c|0x20 > 'z') {
			gap = len(id) > 0
			continue
		}
		if gap {
			id = append(id, '_')
		} else if len(id) == 0 && isDigit(c) {
			id = append(id, 'n')
		}
		id, gap = append(id, c), false
	}
	return string(id)
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// Scope hands out names that differ from each other and from those of Outer.
// The zero Scope is empty.
type Scope struct {
	Outer *Scope

	last map[string]int // for each name in use, the last suffix tried with it
}

// Has reports whether name is in use.
func (s *Scope) Has(name string) bool {
	return s != nil && (s.last[name] > 0 || s.Outer.Has(name))
}

// Take returns want, with a number added if it is in use, and marks the result as in use.
func (s *Scope) Take(want string) string {
	if s.last == nil {
		s.last = map[string]int{}
	}
	name := want
	for s.Has(name) {
		s.last[want] = max(s.last[want], 1) + 1
		name = want + "_" + strconv.Itoa(s.last[want])
	}
	s.last[name] = 1
	return name
}
