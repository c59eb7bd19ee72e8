package kit

import "github.com/morphc/morphc/nir"

// Closure is the layout of one function's closures. A closure is the address of
// its code, a tag that the language chooses, and what it captured. The code
// takes the closure itself as its first argument.
type Closure struct {
	code   *nir.Func
	tag    int64
	shape  *Shape
	class  nir.AliasClass
	shared *nir.Global // the only closure, if there are no captures
}

var closureHead = []*Shape{Scalar(nir.Ptr), Scalar(nir.I64)}

func closureClass(m *nir.Module) nir.AliasClass { return m.Class("closure") }

// NewClosure lays out the closures of code.
func NewClosure(code *nir.Func, tag int64, captures ...*Shape) *Closure {
	m := code.Module()
	c := &Closure{code: code, tag: tag, shape: Tuple(append(closureHead[:2:2], captures...)...), class: closureClass(m)}
	if len(captures) == 0 {
		c.shared = m.NewGlobal(code.Name()+".closure", c.shape.Size, c.shape.Align)
		c.shared.ReadOnly = true
		var data Data
		data.SetAddress(0, code)
		data.SetInt(c.shape.Offset(1), wordSize, tag)
		data.Fill(m, c.shared)
	}
	return c
}

// Make returns a closure that holds captures.
func (c *Closure) Make(f *Func, captures ...Value) *nir.Value {
	if c.shared != nil {
		return f.Addr(c.shared)
	}
	closure := f.OnHeap("closure", c.shape, c.class)
	for i, v := range append([]Value{{f.Addr(c.code)}, {f.I64(c.tag)}}, captures...) {
		f.Write(closure.Field(i), v)
	}
	return closure.Mem.Base
}

// Capture returns capture i of the closure that f, its code, was called with.
func (c *Closure) Capture(f *Func, i int) Value {
	return f.Read(At(c.shape, f.Args[0][0], c.class).Field(len(closureHead) + i))
}

// CodeOf returns the address of the code of any closure.
func (f *Func) CodeOf(closure *nir.Value) *nir.Value {
	return f.Load(nir.Ptr, nir.Mem{Base: closure, Class: closureClass(f.Module())})
}

// TagOf returns the tag of any closure.
func (f *Func) TagOf(closure *nir.Value) *nir.Value {
	return f.Load(nir.I64, nir.Mem{Base: closure, Offset: nir.Ptr.Size(), Class: closureClass(f.Module())})
}
