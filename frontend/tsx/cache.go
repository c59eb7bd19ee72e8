package tsx

import (
	"bytes"
	"sync"

	"github.com/morphc/morphc/source"
)

// Cache keeps the syntax of each file from one [Load] to the next, so that only what has been
// edited is parsed again. The zero value is empty. Loads that share one must not overlap.
type Cache struct {
	byName sync.Map
}

// parse is the function of that name, through the cache if there is one.
func (c *Cache) parse(f *source.File) (*erased, []source.Diagnostic) {
	if c == nil {
		return parse(f)
	}
	if found, ok := c.byName.Load(f.Name()); ok && bytes.Equal(found.(*erased).file.Text(), f.Text()) {
		again := *found.(*erased) // reading never changes the syntax
		again.file = f
		return &again, nil
	}
	e, problems := parse(f)
	if e != nil {
		c.byName.Store(f.Name(), e)
	}
	return e, problems
}
