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

// treeStore recycles dominator trees, which most changes make stale.
type treeStore struct {
	stale *nir.DomTree // the pass at work may still be looking at it
	spare *nir.DomTree
}

func (c *Context) computeDom(f *nir.Func) *nir.DomTree {
	tree := c.trees.spare
	if c.trees.spare = nil; tree == nil {
		tree = new(nir.DomTree)
	}
	tree.Compute(f)
	return tree
}

// forget drops the analyses that do not survive a change.
func (c *Context) forget(state *funcState, change Change) {
	if tree, ok := state.facts.find(domTree); ok && change > domTree.Survives {
		c.trees.stale = tree.(*nir.DomTree)
	}
	state.facts.drop(change)
}

// recycle is for when no pass is at work.
func (s *treeStore) recycle() {
	if s.stale != nil {
		s.spare, s.stale = s.stale, nil
	}
}
