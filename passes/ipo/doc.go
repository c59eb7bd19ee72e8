// Package ipo holds the passes that work across calls: they inline, make
// indirect calls direct, infer effects, trim signatures and remove what the
// program cannot reach.
package ipo
