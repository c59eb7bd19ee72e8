// Package reuse keeps side tables from making garbage.
package reuse

import "slices"

// Zeroed returns n zero elements, in the memory of old if that is large enough.
func Zeroed[S ~[]E, E any](old S, n int) S {
	if cap(old) >= n {
		clear(old[:n])
	}
	return Sized(old, n)
}

// Sized is Zeroed for a caller that writes each element before it reads it.
// Clearing pointers is slow while the collector runs.
func Sized[S ~[]E, E any](old S, n int) S {
	if cap(old) < n {
		return make(S, n, max(n, cap(old)+cap(old)/4))
	}
	return old[:n]
}

// Append is append, but doubles even a long slice. Growing by a quarter, as
// append does, leaves four times the final size behind.
func Append[S ~[]E, E any](s S, x E) S {
	if len(s) == cap(s) {
		s = slices.Grow(s, max(len(s), 4))
	}
	return append(s, x)
}
