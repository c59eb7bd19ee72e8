package kit

import "github.com/morphc/morphc/nir"

// Place is somewhere a value can be read and written: memory, or variables of the builder.
type Place struct {
	Shape *Shape
	Mem   nir.Mem // Base is nil for variables
	vars  []nir.Var
}

// At returns the place at an address. Leaves without an alias class of their own get class.
func At(s *Shape, address *nir.Value, class nir.AliasClass) Place {
	return Place{Shape: s, Mem: nir.Mem{Base: address, Class: class}}
}

// Field returns the place of field i of a struct.
func (p Place) Field(i int) Place {
	f := p.Shape.fields[i]
	if p.Mem.Base == nil {
		from, to := f.leafRange()
		return Place{Shape: f.Shape, vars: p.vars[from:to]}
	}
	return Place{Shape: f.Shape, Mem: nir.Mem{Base: p.Mem.Base, Offset: p.Mem.Offset + f.offset, Class: classOr(f.Class, p.Mem.Class)}}
}

func (p Place) leafMem(l leaf) nir.Mem {
	return nir.Mem{Base: p.Mem.Base, Offset: p.Mem.Offset + l.offset, Class: classOr(l.class, p.Mem.Class)}
}

// Variable returns a new place that has no address. It holds zero until it is first written.
// One of a large shape can be used only where its declaration dominates.
func (f *Func) Variable(name string, s *Shape) Place {
	if s.large {
		return f.OnStack(name, s, nir.AnyClass)
	}
	p := Place{Shape: s, vars: make([]nir.Var, len(s.leaves))}
	for i, l := range s.leaves {
		p.vars[i] = f.Declare(name, l.typ)
	}
	return p
}

// room returns zeroed memory for a value that does not outlive the function.
func (f *Func) room(s *Shape) *nir.Value {
	if f.MaxSlot != 0 && s.Size > f.MaxSlot {
		return f.Alloc(f.I64(s.Size), s.AllocFlags())
	}
	return f.Slot(s.Size)
}

// OnStack returns a new, zeroed place that lasts as long as the function's frame.
func (f *Func) OnStack(name string, s *Shape, class nir.AliasClass) Place {
	address := f.room(s)
	address.Name = name
	return At(s, address, class)
}

// OnHeap returns a new, zeroed place that lasts as long as its address does.
func (f *Func) OnHeap(name string, s *Shape, class nir.AliasClass) Place {
	size := f.I64(max(s.Size, 1)) // even an empty place has an address of its own
	address := f.Alloc(size, s.AllocFlags()|nir.FixedOffsets)
	address.Name = name
	return At(s, address, class)
}

// Address returns where a place in memory starts.
func (f *Func) Address(p Place) *nir.Value {
	if p.Mem.Offset == 0 {
		return p.Mem.Base
	}
	return f.PtrAdd(p.Mem.Base, f.I64(p.Mem.Offset))
}

// Scale returns the size in bytes of count values of s.
func (f *Func) Scale(s *Shape, count *nir.Value) *nir.Value {
	if s.Size == 1 {
		return count
	}
	return f.Binary(nir.OpMul, count, f.I64(s.Size))
}

// Element returns the place of an element of the array at data. It checks nothing.
func (f *Func) Element(s *Shape, data, index *nir.Value, class nir.AliasClass) Place {
	if index.IsConst() {
		return Place{Shape: s, Mem: nir.Mem{Base: data, Offset: index.Int() * s.Size, Class: class}}
	}
	return At(s, f.PtrAdd(data, f.Scale(s, index)), class)
}

// Read returns what p holds now.
func (f *Func) Read(p Place) Value {
	if p.Shape.large {
		snapshot := f.room(p.Shape)
		f.MemCopy(snapshot, f.Address(p), f.I64(p.Shape.Size))
		return Value{snapshot}
	}
	v := make(Value, len(p.Shape.leaves))
	for i, l := range p.Shape.leaves {
		if p.Mem.Base == nil {
			v[i] = f.Get(p.vars[i])
		} else {
			v[i] = f.Load(l.typ, p.leafMem(l))
		}
	}
	return v
}

// Write stores v in p.
func (f *Func) Write(p Place, v Value) {
	if p.Shape.large {
		f.MemCopy(f.Address(p), v[0], f.I64(p.Shape.Size))
		return
	}
	for i, l := range p.Shape.leaves {
		if p.Mem.Base == nil {
			f.Set(p.vars[i], v[i])
		} else {
			f.Store(p.leafMem(l), v[i])
		}
	}
}

// ZeroOf returns the value of s that has no bit set.
func (f *Func) ZeroOf(s *Shape) Value {
	if s.large {
		return Value{f.room(s)}
	}
	v := make(Value, len(s.leaves))
	for i, l := range s.leaves {
		v[i] = f.Zero(l.typ)
	}
	return v
}

// FieldOf returns field i of v, a struct of shape s.
func (f *Func) FieldOf(s *Shape, v Value, i int) Value {
	if !s.large {
		from, to := s.fields[i].leafRange()
		return v[from:to:to]
	}
	part := At(s, v[0], nir.AnyClass).Field(i)
	if part.Shape.large {
		return Value{f.Address(part)} // as unchanging as the whole
	}
	return f.Read(part)
}

// Make returns the struct of shape s with those fields.
func (f *Func) Make(s *Shape, fields ...Value) Value {
	if s.large {
		whole := f.OnStack("", s, nir.AnyClass)
		for i, v := range fields {
			f.Write(whole.Field(i), v)
		}
		return Value{whole.Mem.Base}
	}
	var whole Value
	for _, v := range fields {
		whole = append(whole, v...)
	}
	return whole
}
