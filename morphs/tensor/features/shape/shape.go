// Package shape is the root of Reshape and Cast. The other features of its manifest are plain runtime calls.
package shape

import "github.com/morphc/morphc/morphs/tensor/internal/lower"

// Root passes on any number of sizes, and records the type of the result's elements.
type Root struct{ lower.Direct }
