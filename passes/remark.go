package passes

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/morphc/morphc/nir"
)

// Remark tells the author of a program what a pass did, or why it did not.
type Remark struct {
	Pass      string
	Func      string
	File      string // "" if the position is unknown
	Line, Col int
	Missed    bool
	Message   string
}

// String formats r like a diagnostic: "FILE:LINE:COL: remark[PASS]: MESSAGE".
func (r Remark) String() string {
	where, kind := "@"+r.Func, "remark"
	if r.File != "" {
		where = fmt.Sprintf("%s:%d:%d", r.File, r.Line, r.Col)
	}
	if r.Missed {
		kind = "missed"
	}
	return fmt.Sprintf("%s: %s[%s]: %s", where, kind, r.Pass, r.Message)
}

// WantsRemarks reports whether remarks are kept, for a pass that would have to work to make one.
func (c *Context) WantsRemarks() bool { return c.options.Remarks }

// Remark notes something that the pass did at pos in f.
func (c *Context) Remark(f *nir.Func, pos nir.Pos, format string, args ...any) {
	c.remark(f, pos, false, format, args)
}

// Missed notes why the pass left something at pos in f alone. It is withdrawn
// if the pass runs on f again, or if f is removed.
func (c *Context) Missed(f *nir.Func, pos nir.Pos, format string, args ...any) {
	c.remark(f, pos, true, format, args)
}

func (c *Context) remark(f *nir.Func, pos nir.Pos, missed bool, format string, args []any) {
	if c.WantsRemarks() {
		c.remarks = append(c.remarks, Remark{
			Pass: c.pass, Func: f.Name(), File: c.module.FileName(pos.File), Line: int(pos.Line), Col: int(pos.Col),
			Missed: missed, Message: fmt.Sprintf(format, args...),
		})
	}
}

// remarkLog keeps all that was done, but only the last word on what was missed.
type remarkLog struct {
	sync.Mutex
	done   []Remark
	missed map[remarkSource][]Remark
}

type remarkSource struct {
	pass string
	fn   *nir.Func // nil for a module pass
}

// keepRemarks logs the remarks of the run of a pass that has just ended.
func (c *Context) keepRemarks() {
	if !c.WantsRemarks() {
		return
	}
	c.log.Lock()
	defer c.log.Unlock()
	var missed []Remark
	for _, r := range c.remarks {
		if r.Missed {
			missed = append(missed, r)
		} else {
			c.log.done = append(c.log.done, r)
		}
	}
	if c.log.missed == nil {
		c.log.missed = map[remarkSource][]Remark{}
	}
	c.log.missed[remarkSource{c.pass, c.fn}], c.remarks = missed, nil
}

// sorted returns the remarks that still stand, in source order and each once.
func (l *remarkLog) sorted(m *nir.Module) []Remark {
	all := l.done
	for _, missed := range l.missed {
		for _, r := range missed {
			if m.Func(r.Func) != nil {
				all = append(all, r)
			}
		}
	}
	slices.SortFunc(all, func(a, b Remark) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col),
			cmp.Compare(a.String(), b.String()), cmp.Compare(a.Func, b.Func))
	})
	return slices.CompactFunc(all, func(a, b Remark) bool { return a.String() == b.String() })
}
