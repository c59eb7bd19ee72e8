// Package reduction is the root of the reductions that give one element.
// Those along an axis are plain runtime calls, since one symbol serves every type.
package reduction

import "github.com/morphc/morphc/morphs/tensor/internal/lower"

// Root records the type of the elements, by which the emitter picks a symbol.
type Root struct{ lower.Direct }
