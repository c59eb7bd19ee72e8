package kit

import "github.com/morphc/morphc/nir"

// Target is a block that may be reached from inside cleanups that began after it was made.
type Target struct {
	Block *nir.Block
	depth int // how many cleanups are around it
}

// NewTarget returns a target for jumps such as break and continue.
func (f *Func) NewTarget(name string) *Target { return &Target{f.NewBlock(name), len(f.cleanups)} }

// Goto jumps to t, after running the cleanups between here and there.
func (f *Func) Goto(t *Target) {
	if len(f.cleanups) == t.depth {
		f.Jump(t.Block)
		return
	}
	c := f.cleanups[len(f.cleanups)-1]
	way, known := c.ways[t]
	if !known {
		way = c.addWay(func() { f.Goto(t) })
		c.ways[t] = way
	}
	f.enter(c, way)
}

// cleanup is one finally. Its code is added once, however many ways lead
// through it, so nested ones do not multiply; a variable says where to go on.
type cleanup struct {
	entry  *nir.Block
	way    nir.Var
	ways   map[*Target]int
	resume []func() // by way
}

func (c *cleanup) addWay(resume func()) int {
	c.resume = append(c.resume, resume)
	return len(c.resume) - 1
}

func (f *Func) enter(c *cleanup, way int) {
	f.Set(c.way, f.Int(nir.I32, int64(way)))
	f.Jump(c.entry)
}

// Try adds body, and handler for when body unwinds. If the handler does not
// unwind again, both go on after the two. It is not added if body cannot unwind.
func (f *Func) Try(body, handler func()) {
	outer, caught, done := f.Handler, f.NewBlock("catch"), f.NewBlock("endtry")
	f.Handler = caught
	body()
	f.Handler = outer
	if len(caught.Preds()) > 0 {
		f.JumpIfOpen(done)
		f.SetBlock(caught)
		handler()
	}
	f.FallTo(done)
}

// Finally adds body, and final on every way out of it: its end, Goto, Ret and unwinding.
//
// As final may throw and catch errors of its own, suspend is called when body
// unwinds, to save what is being thrown in a [Func.Variable]. The function that
// it returns is called after final, to throw that again.
func (f *Func) Finally(body, final func(), suspend func() (resume func())) {
	c := &cleanup{entry: f.NewBlock("finally"), way: f.Declare("way", nir.I32), ways: map[*Target]int{}}
	done := f.NewTarget("endfinally")
	f.cleanups = append(f.cleanups, c)
	f.Try(body, func() { f.enter(c, c.addWay(suspend())) })
	f.Goto(done)
	f.cleanups = f.cleanups[:len(f.cleanups)-1]

	f.SetBlock(c.entry)
	final()
	blocks := make([]*nir.Block, len(c.resume))
	for way := range blocks {
		blocks[way] = f.NewBlock("resume")
	}
	choice := f.Switch(f.Get(c.way), blocks[0])
	for way, resume := range c.resume {
		if way > 0 {
			choice.AddCase(int64(way), blocks[way])
		}
		f.SetBlock(blocks[way])
		resume()
		if !f.Finished() {
			f.Unreachable()
		}
	}
	f.SetBlock(done.Block)
}
