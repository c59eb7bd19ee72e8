package backend

import (
	"slices"

	"github.com/morphc/morphc/nir"
)

// Unit is a module on its way through a host.
type Unit struct {
	Module  *nir.Module
	Options Options
	Target  Target
	// Main is where the program starts, or nil in a library. The host defines
	// [EntrySymbol] to call it.
	Main *nir.Func

	err *Error
}

func newUnit(m *nir.Module, options Options) (*Unit, error) {
	target, err := ParseTarget(options.Target)
	if err != nil {
		return nil, err
	}
	u := &Unit{Module: m, Options: options, Target: target}
	if f := m.Func("main"); f != nil && f.Linkage == nir.Exported {
		if len(f.Sig.Params) > 0 || len(f.Sig.Results) > 0 && f.Sig.Results[0] != nir.I32 {
			return nil, errorAt(m, f.Pos, "@main must take nothing, and return nothing or an i32")
		}
		u.Main = f
	}
	return u, u.checkSharedNames()
}

// Refuse fails the emission with an error that names in.
func (u *Unit) Refuse(in *nir.Instr) {
	switch {
	case u.err != nil:
	case in.Op() == nir.OpDomain:
		u.err = errorAt(u.Module, in.Pos, "family %s was not routed to a host", in.Operation().Family.Name)
	default:
		u.err = errorAt(u.Module, in.Pos, "this host cannot express `%s`", in.Op())
	}
}

// Promises is what a native compiler may assume of a call.
type Promises struct {
	NoUnwind bool
	Returns  bool // it comes back, by returning
	ReadOnly bool // besides, it changes nothing, so equal calls may be merged
	ReadNone bool // besides, it reads no memory
}

// PromisesOf returns what f's declared effects prove. Of a function with a
// body it says little, as the native compiler can see the rest.
func PromisesOf(f *nir.Func) Promises {
	p := Promises{NoUnwind: !f.Effects.Has(nir.Unwinds)}
	if f.Linkage != nir.Imported || f.Is(nir.NoReturn) {
		return p
	}
	p.Returns = !f.Effects.Has(nir.Observable &^ nir.Writes)
	// A manifest cannot say that a returned handle is new, so only numbers count.
	givesNumber := len(f.Sig.Results) == 1 && !f.Sig.Results[0].IsPointer()
	p.ReadOnly = givesNumber && !f.Effects.Has(^nir.Reads)
	p.ReadNone = p.ReadOnly && f.Effects == nir.Pure && !slices.ContainsFunc(f.Sig.Params, nir.Type.IsPointer)
	return p
}
