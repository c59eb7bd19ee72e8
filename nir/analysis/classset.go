package analysis

import "github.com/morphc/morphc/nir"

// ClassSet is a set of alias classes. It has a fixed size, so with very many
// classes it may claim one that was not added.
type ClassSet [4]uint64

// Bit 0 stands for AnyClass.
func classBit(c nir.AliasClass) (word int, mask uint64) {
	if c != nir.AnyClass {
		c = (c-1)%255 + 1
	}
	return int(c / 64), 1 << (c % 64)
}

// Add puts c in the set.
func (s *ClassSet) Add(c nir.AliasClass) {
	word, mask := classBit(c)
	s[word] |= mask
}

// Merge puts the classes of other in the set.
func (s *ClassSet) Merge(other *ClassSet) {
	for i := range s {
		s[i] |= other[i]
	}
}

// Empty reports whether nothing was added.
func (s *ClassSet) Empty() bool { return s[0]|s[1]|s[2]|s[3] == 0 }

// MayAlias reports whether an access of class c can overlap one of a class in the set.
func (s *ClassSet) MayAlias(c nir.AliasClass) bool {
	if c == nir.AnyClass {
		return !s.Empty()
	}
	word, mask := classBit(c)
	return s[0]&1 != 0 || s[word]&mask != 0
}
