package lang

import (
	"errors"
	"fmt"
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// Use adds a package's feature to b, as its manifest declares it, and returns
// its result, or nil if it has none. generics are its type arguments, and args
// start with the receiver. So Morph's `Geo.Snap<int>(n, step)` is
//
//	env.Use(b, "geo.snap", []nir.Type{nir.I64}, n, step)
//
// Numbers, bools and handles can cross; a handle is a ptr, and must not be null.
// A use that does not fit the manifest is a misuse of b, which Finish reports.
func (e *Env) Use(b *nir.Builder, family string, generics []nir.Type, args ...*nir.Value) *nir.Value {
	u := &use{builder: b, catalog: e.Catalog, feature: e.Catalog.Feature(e.Routes.Family(family)), args: args}
	results, err := u.lower(generics)
	if err != nil {
		b.Failf("%s: %v", family, err)
	}
	if len(results) == 0 {
		return nil
	}
	return results[0]
}

// scalars pairs the types of manifests with those of NIR.
var scalars = map[nir.Type]*types.Type{
	nir.Bool: types.Bool, nir.I8: types.Byte, nir.I32: types.Int32, nir.I64: types.Int, nir.F32: types.Float, nir.F64: types.Double,
}

// use is the lowering context of a language that has only NIR's values.
type use struct {
	builder *nir.Builder
	catalog *trail.Catalog
	feature *trail.Feature
	args    []*nir.Value
	view    trail.View
	types   types.Table
}

func (u *use) lower(generics []nir.Type) ([]*nir.Value, error) {
	if u.feature == nil {
		return nil, errors.New("no loaded package has this family")
	}
	u.view.Family = u.feature.ID
	if err := u.bindGenerics(generics); err != nil {
		return nil, err
	}
	if err := u.bindArgs(); err != nil {
		return nil, err
	}
	if u.view.Result = u.typeOf(u.feature.Returns); u.view.Result == nil {
		return nil, errors.New("its result is not a number, a bool or a handle")
	}
	if u.feature.Root == nil {
		return u.Emit(u.feature.ID, nil, u.Leaves(u.view.Result), u.args...), nil
	}
	fact, err := u.feature.Root.Begin(u, u.view)
	if err != nil {
		return nil, err
	}
	return u.feature.Root.Lower(u, fact)
}

func (u *use) bindGenerics(generics []nir.Type) error {
	if want := len(u.feature.Generics); len(generics) != want {
		return fmt.Errorf("it has %d type arguments but needs %d", len(generics), want)
	}
	for i, generic := range u.feature.Generics {
		t := scalars[generics[i]]
		if t == nil || !generic.Allows(t) {
			return fmt.Errorf("its type argument %s cannot be %v", generic.Name, generics[i])
		}
		u.view.TypeArgs = append(u.view.TypeArgs, t)
	}
	return nil
}

func (u *use) bindArgs() error {
	params := u.feature.Params
	if u.feature.Receiver != nil {
		params = append([]trail.Param{{Name: "receiver", Accepts: []trail.Pattern{*u.feature.Receiver}}}, params...)
	}
	if repeated, times := len(params)-1, len(u.args)-len(params)+1; u.feature.Variadic && times >= 0 {
		if u.feature.Operator == trail.IndexSet {
			repeated--
		}
		params = slices.Concat(params[:repeated], slices.Repeat(params[repeated:repeated+1], times), params[repeated+1:])
	}
	if len(u.args) != len(params) {
		return fmt.Errorf("it has %d arguments but needs %d", len(u.args), len(params))
	}
	for i, param := range params {
		t := u.accepted(param, u.args[i])
		if t == nil {
			return fmt.Errorf("argument %d does not fit its parameter %s", i+1, param.Name)
		}
		u.view.Args = append(u.view.Args, trail.Arg{Type: t, Index: i})
	}
	return nil
}

// accepted returns the type as which param takes arg, or nil.
func (u *use) accepted(param trail.Param, arg *nir.Value) *types.Type {
	if arg == nil {
		return nil
	}
	for _, p := range param.Accepts {
		t := u.typeOf(p)
		if scalar := scalars[arg.Type()]; p.IsClass() && scalar != nil && p.Matches(scalar) {
			t = scalar
		}
		if t != nil && slices.Equal(u.Leaves(t), []nir.Type{arg.Type()}) {
			return t
		}
	}
	return nil
}

// typeOf returns the type that p stands for, or nil if it cannot cross.
func (u *use) typeOf(p trail.Pattern) *types.Type {
	switch {
	case p.Kind == trail.Exact && (p.Type.IsNumeric() || p.Type == types.Bool || p.Type == types.Void):
		return p.Type
	case p.Kind == trail.Parameter:
		return u.view.TypeArgs[p.Generic]
	case p.Kind != trail.Declared || p.Decl.Kind != types.KindHandle:
		return nil
	}
	var args []*types.Type
	for _, arg := range p.Args {
		args = append(args, u.typeOf(arg))
	}
	return u.instance(p.Decl, args...)
}

func (u *use) instance(decl *trail.TypeDecl, args ...*types.Type) *types.Type {
	t, _ := u.types.Instance(decl, args...)
	t.Kind, t.Name, t.Decl = decl.Kind, decl.Name, decl
	return t
}

func (u *use) Builder() *nir.Builder            { return u.builder }
func (u *use) Value(arg trail.Arg) []*nir.Value { return u.args[arg.Index : arg.Index+1 : arg.Index+1] }
func (u *use) Pass(arg trail.Arg) *nir.Value    { return u.args[arg.Index] }

func (u *use) Builtin(t *types.Type) (*route.Symbol, error) { return u.feature.Builtin(t) }

func (u *use) Constant(arg trail.Arg) (any, bool) {
	switch v := u.args[arg.Index]; {
	case !v.IsConst() || v.Type().IsPointer():
		return nil, false
	case v.Type() == nir.Bool:
		return v.Bits() != 0, true
	case v.Type().IsFloat():
		return v.Float(), true
	case arg.Type == types.Byte:
		return int64(v.Bits()), true
	default:
		return v.Type().Signed(v.Bits()), true
	}
}

// Convert converts nothing: NIR has no implicit conversions.
func (u *use) Convert(arg trail.Arg, want *types.Type) (trail.Arg, bool) {
	if arg.Type != want {
		u.builder.Failf("%s: argument %d is %s but must be %s", u.feature.Family, arg.Index+1, arg.Type, want)
	}
	return arg, arg.Type == want
}

func (u *use) Type(decl *trail.TypeDecl) *types.Type { return u.instance(decl) }

func (u *use) Leaves(t *types.Type) []nir.Type {
	for leaf, scalar := range scalars {
		if t == scalar {
			return []nir.Type{leaf}
		}
	}
	switch {
	case t == types.Void:
		return nil
	case t.Kind != types.KindHandle:
		u.builder.Failf("%s: it needs a %s, which only a language that has one can supply", u.feature.Family, t)
	}
	return []nir.Type{nir.Ptr}
}

func (u *use) Temp(t *types.Type) *nir.Value { return u.builder.Slot(u.Leaves(t)[0].Size()) }

func (u *use) Load(t *types.Type, address *nir.Value) []*nir.Value {
	return []*nir.Value{u.builder.Load(u.Leaves(t)[0], nir.Mem{Base: address})}
}

func (u *use) Text(s string) []*nir.Value {
	text := u.builder.Module().NewGlobal("text", int64(len(s)), 1)
	text.Init, text.ReadOnly = []byte(s), true
	return []*nir.Value{u.builder.Addr(text), u.builder.Int(nir.I64, int64(len(s)))}
}

func (u *use) NewArray(t *types.Type, _ *nir.Value) *nir.Value { return u.builder.Zero(u.Leaves(t)[0]) }

func (u *use) Emit(family route.FamilyID, attrs nir.Record, results []nir.Type, operands ...*nir.Value) []*nir.Value {
	operation := u.catalog.Feature(family).Operation(u.builder.Module(), attrs, "")
	return u.builder.Domain(operation, results, operands...).Results()
}
