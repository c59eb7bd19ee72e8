package trail

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/types"
)

// RootLowering is the only place where a trail becomes NIR. It returns the
// trail's value, flattened as [LoweringContext.Leaves] says.
type RootLowering interface {
	Lower(LoweringContext, Fact) ([]*nir.Value, error)
}

// LoweringContext is what a component may use while it lowers a fact.
// It shows no syntax and no host: the NIR is the same for every back end.
type LoweringContext interface {
	// Builder adds plain NIR. It is set to the trail's position and handler.
	Builder() *nir.Builder
	// Leaves returns the types that a value of type t is flattened to. A string
	// is an address and a length, an enum is an i32, and a struct is its fields.
	Leaves(t *types.Type) []nir.Type
	// Value returns an argument, flattened. All have been evaluated, once each and in source order.
	Value(Arg) []*nir.Value
	// Pass returns an argument as a runtime symbol takes it: itself if it is a
	// number, bool, enum or reference, or else the address of a copy.
	Pass(Arg) *nir.Value
	// Temp returns the address of room for a t, such as a result that the runtime fills in.
	Temp(t *types.Type) *nir.Value
	// Load reads a t from memory, flattened.
	Load(t *types.Type, address *nir.Value) []*nir.Value
	// Text returns a constant string, flattened.
	Text(s string) []*nir.Value
	// NewArray returns an array of type t with that many zero elements, for the runtime to fill in.
	NewArray(t *types.Type, length *nir.Value) *nir.Value
	// Builtin returns the runtime symbol that the feature's builtin family has for t.
	Builtin(t *types.Type) (*route.Symbol, error)
	// Emit adds an instruction of a family, with the family's effects and the current execution hint.
	Emit(family route.FamilyID, attrs nir.Record, results []nir.Type, operands ...*nir.Value) []*nir.Value
}

// PassesDirectly reports whether a runtime symbol takes and gives a t itself, and not the address of a copy.
func PassesDirectly(t *types.Type) bool {
	return t.IsNumeric() || t == types.Bool || t.Kind == types.KindEnum || t.IsReference() || t == types.Null
}

// LowerCall lowers a feature that has no root to one instruction, and returns its result, flattened.
// The operands are the receiver and the arguments, after the address for a result that needs one.
func (f *Feature) LowerCall(c LoweringContext, args []Arg, result *types.Type) []*nir.Value {
	var operands []*nir.Value
	for _, arg := range args {
		operands = append(operands, c.Pass(arg))
	}
	if result == types.Void || PassesDirectly(result) {
		return c.Emit(f.ID, nil, c.Leaves(result), operands...)
	}
	room := c.Temp(result)
	c.Emit(f.ID, nil, nil, append([]*nir.Value{room}, operands...)...)
	return c.Load(result, room)
}
