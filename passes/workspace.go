package passes

import "github.com/morphc/morphc/nir"

// maxWorkspaceValues is the size of function beyond which tables are too large to keep.
const maxWorkspaceValues = 1 << 15

// Workspace returns a T in which a pass keeps its tables for f, so that it need
// not allocate them for each function. The T is either new, or as the last call
// with this context left it.
func Workspace[T any](c *Context, f *nir.Func) *T {
	if f.NumValues() > maxWorkspaceValues {
		return new(T)
	}
	for _, space := range c.workspaces {
		if found, ok := space.(*T); ok {
			return found
		}
	}
	made := new(T)
	c.workspaces = append(c.workspaces, made)
	return made
}
