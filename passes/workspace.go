package passes

import (
	"slices"

	"github.com/morphc/morphc/nir"
)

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

// treeStore recycles dominator trees, which most changes make stale.
type treeStore struct {
	stale []*nir.DomTree // the pass at work may still be looking at them
	spare []*nir.DomTree
}

// maxStaleTrees is about the most that one pass goes through on one function.
const maxStaleTrees = 6

func (c *Context) computeDom(f *nir.Func) *nir.DomTree {
	last := len(c.trees.spare) - 1
	if last < 0 {
		return nir.NewDomTree(f)
	}
	tree := c.trees.spare[last]
	c.trees.spare = slices.Delete(c.trees.spare, last, last+1)
	tree.Compute(f)
	return tree
}

// forget drops the analyses that do not survive a change.
func (c *Context) forget(state *funcState, change Change) {
	if tree, ok := state.facts.find(domTree); ok && change > domTree.Survives {
		if kept := len(c.trees.stale) + len(c.trees.spare); kept == 0 || kept < maxStaleTrees && state.numValues <= maxWorkspaceValues {
			c.trees.stale = append(c.trees.stale, tree.(*nir.DomTree))
		}
	}
	state.facts.drop(change)
}

// recycle is for when no pass is at work.
func (s *treeStore) recycle() {
	s.spare = append(s.spare, s.stale...)
	s.stale = slices.Delete(s.stale, 0, len(s.stale))
}
