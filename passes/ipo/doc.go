// Package ipo holds the passes that work across calls: they inline, make
// indirect calls direct, infer effects, trim signatures and remove what the
// program cannot reach.
package ipo

import "github.com/morphc/morphc/nir"

// title names f in a remark as its author knows it.
func title(f *nir.Func) string {
	if f.SourceName != "" {
		return f.SourceName
	}
	return f.Name()
}
