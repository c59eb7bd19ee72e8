package morph

import (
	"encoding/binary"
	"slices"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
)

// descriptor is the read-only global that each object of a class points to: the
// class's type id, then its method table. Slot n of the table is word n.
type descriptor struct {
	global *nir.Global
	slots  []*nir.Func
}

const wordSize = 8

// construct makes an object or struct, runs its field initialisers, and then ctor if there is one.
func (f *function) construct(t *types.Type, ctor *facts.Func, args []kit.Value) kit.Value {
	var steps []*facts.Func
	for class := t; class != nil; class = class.Base {
		if init := f.p.world.Class(class).FieldInit; init != nil {
			steps = append(steps, init)
		}
	}
	run := func(this *nir.Value) {
		for _, init := range slices.Backward(steps) {
			f.call(init, kit.Value{this})
		}
		if ctor != nil {
			f.call(ctor, append([]kit.Value{{this}}, args...)...)
		}
	}
	switch {
	case t.Kind != types.KindStruct:
		object := f.newObject(t)
		run(object)
		return kit.Value{object}
	case len(steps) == 0 && ctor == nil:
		return f.ZeroOf(f.shape(t))
	}
	value := f.OnStack("", f.shape(t), nir.AnyClass)
	run(f.Address(value))
	return f.Read(value)
}

// newObject returns an object whose fields are all zero.
func (f *function) newObject(class *types.Type) *nir.Value {
	d := f.p.descriptors[class]
	if d == nil {
		d = &descriptor{global: f.p.module.NewGlobal("morph.class<"+class.String()+">", wordSize, wordSize)}
		d.global.Init, d.global.ReadOnly = binary.LittleEndian.AppendUint64(nil, uint64(f.p.typeID(class))), true
		f.p.descriptors[class] = d
		f.p.noteConstructed(class)
	}
	object := f.OnHeap("", f.objectShape(class), nir.AnyClass)
	f.Write(object.Field(0), kit.Value{f.Addr(d.global)})
	return f.Address(object)
}

// describe reads a word of the descriptor of an object that is not null.
func (f *function) describe(t nir.Type, object *nir.Value) *nir.Value {
	descriptor := f.Load(nir.Ptr, nir.Mem{Base: object, Class: f.p.headerClass()})
	return f.Load(t, nir.Mem{Base: descriptor, Class: f.p.module.Class("descriptor")})
}

func (f *function) classID(object *nir.Value) *nir.Value { return f.describe(nir.I64, object) }

// indirectCalls is the calls that share one set of targets.
type indirectCalls struct {
	calls   []*nir.Instr
	targets growingSet[*nir.Func]
}

func (c *indirectCalls) link() {
	for _, call := range c.calls {
		call.SetTargets(slices.Clip(c.targets.members))
	}
}

// selector is a virtual or interface method that is called somewhere.
type selector struct {
	indirectCalls
	loads   []*nir.Instr // of its slot, whose offset is settled last
	classes []*descriptor
	bodies  []*nir.Func // for each of classes
}

type selectors struct {
	list     []*selector
	byMethod map[*facts.Func]*selector
}

// dispatch calls the method that the class of args[0], which is not null, has for method.
func (f *function) dispatch(method *facts.Func, args []kit.Value) kit.Value {
	s := f.selector(method)
	code := f.describe(nir.Ptr, args[0][0])
	code.Name = method.Name
	result, call := f.InvokeAt(code, f.resultShape(method), args...)
	s.loads, s.calls = append(s.loads, code.Def()), append(s.calls, call)
	return result
}

func (f *function) selector(method *facts.Func) *selector {
	all := &f.p.selectors
	if s := all.byMethod[method]; s != nil {
		return s
	}
	if all.byMethod == nil {
		all.byMethod = map[*facts.Func]*selector{}
	}
	s := &selector{}
	all.list, all.byMethod[method] = append(all.list, s), s
	declarer := f.p.declarer(f.at)
	f.p.instancesOf(method.Owner).each(func(class *types.Type) {
		body := declarer.byValue(f.p.world.Dispatch(class, method)).fn
		s.classes, s.bodies = append(s.classes, f.p.descriptors[class]), append(s.bodies, body)
		s.targets.add(body)
	})
	return s
}

// linkMethodTables gives each selector the first slot that is free in all the
// classes that have it. So an interface call costs what a virtual call does.
func (p *program) linkMethodTables() {
	for _, d := range p.descriptors {
		d.slots, d.global.Relocs = nil, nil
	}
	for _, s := range p.selectors.list {
		slot := 1
		taken := func(d *descriptor) bool { return slot < len(d.slots) && d.slots[slot] != nil }
		for slices.ContainsFunc(s.classes, taken) {
			slot++
		}
		for i, d := range s.classes {
			d.slots = append(d.slots, make([]*nir.Func, max(0, slot+1-len(d.slots)))...)
			d.slots[slot] = s.bodies[i]
		}
		for _, load := range s.loads {
			load.Imm = int64(slot) * wordSize
		}
		s.link()
	}
	for _, d := range p.descriptors {
		d.global.Size = int64(max(1, len(d.slots))) * wordSize
		for slot, body := range d.slots {
			if body != nil {
				d.global.Relocs = append(d.global.Relocs, nir.Reloc{Offset: int64(slot) * wordSize, Target: body})
			}
		}
	}
}
