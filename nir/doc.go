// Package nir is morphc's typed SSA intermediate representation.
//
// A [Module] holds globals and functions. A [Func] is a list of blocks, a
// [Block] takes parameters in place of phis and ends in a terminator, and an
// [Instr] uses and defines values. Constants and addresses are values, not
// instructions. Make code with a [Builder] and check it with [Verify].
//
// Arithmetic is fully defined: integers wrap, shift counts are taken modulo
// the width, floats follow IEEE 754 without fusing, and dividing an integer by
// zero traps. The interpreter in nir/interp is the definition of record.
//
// Values, instructions and blocks have small ids, unique in their function, so
// that side tables can be slices. Functions share no mutable state: different
// goroutines may change different functions at once, provided that none adds
// to or removes from the module.
package nir
