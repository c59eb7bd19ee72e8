package morph

import (
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
)

// runtimeTypes is what the running program must know of its types.
type runtimeTypes struct {
	ids         map[*types.Type]int64
	descriptors map[*types.Type]*descriptor
	selectors   selectors

	// instances has, for a class or interface, the classes that inherit it and are constructed.
	instances map[*types.Type]*typeSet
	// constructed has every class, array and dictionary that is.
	constructed typeSet
	// held has the types that dynamic values hold, and heldClasses the classes of anyObject.
	held, heldClasses typeSet
	heldStatically    map[*types.Type]bool // the classes and interfaces that heldClasses follows

	closureTypes typeSet
	closureCalls map[*types.Type]*indirectCalls
}

type typeSet = growingSet[*types.Type]

func newRuntimeTypes() runtimeTypes {
	return runtimeTypes{
		ids: map[*types.Type]int64{}, descriptors: map[*types.Type]*descriptor{},
		heldStatically: map[*types.Type]bool{}, instances: map[*types.Type]*typeSet{}, closureCalls: map[*types.Type]*indirectCalls{},
	}
}

// anyObject is the held type of every object in a dynamic value; the object knows its own class.
var anyObject = &types.Type{Kind: types.KindInterface, Name: "object"}

// The low bits of a type id are a member of the library's enum Held.
const (
	heldInteger = 1 + iota
	heldFloat
	heldDouble
	heldString
	heldMember
	heldOther

	heldKindBits = 3
)

// typeID returns the number by which the running program knows t. It is never 0.
func (p *program) typeID(t *types.Type) int64 {
	id, ok := p.ids[t]
	if !ok {
		id = int64(len(p.ids))<<heldKindBits | heldKind(t)
		p.ids[t] = id
	}
	return id
}

func heldKind(t *types.Type) int64 {
	switch t.Kind {
	case types.KindByte, types.KindInt32, types.KindInt:
		return heldInteger
	case types.KindFloat:
		return heldFloat
	case types.KindDouble:
		return heldDouble
	case types.KindString:
		return heldString
	case types.KindEnum:
		return heldMember
	}
	return heldOther
}

func (f *function) isType(id *nir.Value, t *types.Type) *nir.Value {
	return f.Binary(nir.OpEq, id, f.I64(f.p.typeID(t)))
}

func (p *program) instancesOf(t *types.Type) *typeSet {
	if t == anyObject {
		return &p.heldClasses
	}
	if p.instances[t] == nil {
		p.instances[t] = &typeSet{}
	}
	return p.instances[t]
}

// noteConstructed adds a class to the instances of all that it inherits.
func (p *program) noteConstructed(class *types.Type) {
	p.constructed.add(class)
	for ancestors := []*types.Type{class}; len(ancestors) > 0; ancestors = ancestors[1:] {
		ancestor := ancestors[0]
		if instances := p.instancesOf(ancestor); !instances.has[class] {
			instances.add(class)
			ancestors = append(ancestors, ancestor.Interfaces...)
			if ancestor.Base != nil {
				ancestors = append(ancestors, ancestor.Base)
			}
		}
	}
}

// typeSwitch is a function that does something else for each type of a set.
// Its first parameter is a type id.
type typeSwitch struct {
	key  helperKey
	over *typeSet
	sig  kit.Signature // without the type id
	// arm adds the code for one type, and returns its result. args are without the type id.
	arm func(f *function, t *types.Type, args []kit.Value) kit.Value
	// otherwise is for any other id. If it is nil, there is no other.
	otherwise func(f *function, args []kit.Value) kit.Value
}

func (f *function) switchOnType(s typeSwitch, id *nir.Value, args ...kit.Value) kit.Value {
	r, isNew := f.helper(s.key, kit.Signature{Params: append([]*kit.Shape{shapeInt}, s.sig.Params...), Result: s.sig.Result})
	if isNew {
		defineOpen(f.p, r, s.over, func(f *function, members []*types.Type) {
			other := f.NewBlock("other")
			cases := f.Switch(f.Args[0][0], other)
			for _, t := range members {
				f.SetBlock(f.NewBlock("case"))
				cases.AddCase(f.p.typeID(t), f.Block())
				f.Ret(s.arm(f, t, f.Args[1:]))
			}
			f.SetBlock(other)
			if s.otherwise == nil {
				f.Unreachable()
			} else {
				f.Ret(s.otherwise(f, f.Args[1:]))
			}
		})
	}
	return f.invoke(r, append([]kit.Value{{id}}, args...)...)
}

// isInstance returns whether an object, which is not null, inherits t.
func (f *function) isInstance(object *nir.Value, t *types.Type) *nir.Value {
	return f.switchOnType(typeSwitch{
		key: helperKey{"inherits", t}, over: f.p.instancesOf(t), sig: kit.Signature{Result: shapeBool},
		arm:       func(f *function, _ *types.Type, _ []kit.Value) kit.Value { return kit.Value{f.Bool(true)} },
		otherwise: func(f *function, _ []kit.Value) kit.Value { return kit.Value{f.Bool(false)} },
	}, f.classID(object))[0]
}
