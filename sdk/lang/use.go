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
// its result, or nil if it has none. generics are its type arguments, less any
// that have defaults, and args start with the receiver.
// So Morph's `Geo.Snap<int>(n, step)` is
//
//	env.Use(b, "geo.snap", []nir.Type{nir.I64}, n, step)
//
// Numbers, bools and handles can cross; a handle is a ptr, and must not be null.
// An argument may also be a string, which takes two values: see [Text].
// A use that does not fit the manifest is a misuse of b, which Finish reports.
func (e *Env) Use(b *nir.Builder, family string, generics []nir.Type, args ...*nir.Value) *nir.Value {
	switch t, leaves := e.use(b, family, generics, args); {
	case t == types.String:
		b.Failf("%s: its result is a string, which UseText returns", family)
	case len(leaves) > 0:
		return leaves[0]
	}
	return nil
}

// UseText is [Env.Use] for a feature whose result is a string, which it returns as [Text] does.
func (e *Env) UseText(b *nir.Builder, family string, generics []nir.Type, args ...*nir.Value) []*nir.Value {
	t, leaves := e.use(b, family, generics, args)
	if t == types.String {
		return leaves
	}
	if t != nil {
		b.Failf("%s: its result is not a string, so Use returns it", family)
	}
	return Text(b, "")
}

// use returns the type of the result, which is nil after a misuse, and its leaves.
func (e *Env) use(b *nir.Builder, family string, generics []nir.Type, args []*nir.Value) (*types.Type, []*nir.Value) {
	u := &use{builder: b, catalog: e.Catalog, feature: e.Catalog.Feature(e.Routes.Family(family))}
	leaves, err := u.lower(generics, args)
	if err != nil {
		b.Failf("%s: %v", family, err)
		return nil, nil
	}
	return u.view.Result, leaves
}

// Text returns a constant string as features take one: the address of its bytes, and their number.
func Text(b *nir.Builder, s string) []*nir.Value {
	text := b.Module().NewGlobal("text", int64(len(s)), 1)
	text.Init, text.ReadOnly = []byte(s), true
	return []*nir.Value{b.Addr(text), b.Int(nir.I64, int64(len(s)))}
}

// wordSize is the room that a value's leaf gets in memory.
const wordSize = 8

// scalars pairs the types of manifests with those of NIR.
var scalars = map[nir.Type]*types.Type{
	nir.Bool: types.Bool, nir.I8: types.Byte, nir.I32: types.Int32, nir.I64: types.Int, nir.F32: types.Float, nir.F64: types.Double,
}

// use is the lowering context of a language that has only NIR's values.
type use struct {
	builder *nir.Builder
	catalog *trail.Catalog
	feature *trail.Feature
	args    [][]*nir.Value // the leaves of each argument
	view    trail.View
	types   types.Table
}

func (u *use) lower(generics []nir.Type, values []*nir.Value) ([]*nir.Value, error) {
	if u.feature == nil {
		return nil, errors.New("no loaded package has this family")
	}
	u.view.Family = u.feature.ID
	if err := u.bindGenerics(generics); err != nil {
		return nil, err
	}
	if err := u.bindArgs(values); err != nil {
		return nil, err
	}
	if u.view.Result = u.typeOf(u.feature.Returns); u.view.Result == nil {
		return nil, errors.New("its result is not a number, a bool, a string or a handle")
	}
	if u.feature.Root == nil {
		return u.feature.LowerCall(u, u.view.Args, u.view.Result), nil
	}
	fact, err := u.feature.Root.Begin(u, u.view)
	if err != nil {
		return nil, err
	}
	return u.feature.Root.Lower(u, fact)
}

func (u *use) bindGenerics(generics []nir.Type) error {
	declared := u.feature.Generics
	lacksDefault := func(g trail.Generic) bool { return g.Default == nil || u.typeOf(*g.Default) == nil }
	if len(generics) > len(declared) || slices.ContainsFunc(declared[len(generics):], lacksDefault) {
		return fmt.Errorf("it has %d type arguments but needs %d", len(generics), len(declared))
	}
	for i, given := range generics {
		t := scalars[given]
		if t == nil || !declared[i].Allows(t) {
			return fmt.Errorf("its type argument %s cannot be %v", declared[i].Name, given)
		}
		u.view.TypeArgs = append(u.view.TypeArgs, t)
	}
	for _, omitted := range declared[len(generics):] {
		u.view.TypeArgs = append(u.view.TypeArgs, u.typeOf(*omitted.Default))
	}
	return nil
}

// bindArgs shares the values out among the parameters.
func (u *use) bindArgs(values []*nir.Value) error {
	params := u.feature.Operands()
	if u.feature.Variadic {
		repeated := len(params) - 1
		if u.feature.Operator == trail.IndexSet {
			repeated--
		}
		times := max(0, 1+(len(values)-u.width(params...))/u.width(params[repeated]))
		params = slices.Concat(params[:repeated], slices.Repeat(params[repeated:repeated+1], times), params[repeated+1:])
	}
	if want := u.width(params...); len(values) != want {
		return fmt.Errorf("it has %d arguments but needs %d", len(values), want)
	}
	for i, param := range params {
		n := u.width(param)
		t := u.accepted(param, values[:n])
		if t == nil {
			return fmt.Errorf("argument %d does not fit its parameter %s", i+1, param.Name)
		}
		u.view.Args = append(u.view.Args, trail.Arg{Type: t, Index: i})
		u.args, values = append(u.args, values[:n:n]), values[n:]
	}
	return nil
}

// width returns how many values the parameters take: two for one that prefers a string, and else one.
func (u *use) width(params ...trail.Param) int {
	n := len(params)
	for _, param := range params {
		if u.typeOf(param.Accepts[0]) == types.String {
			n++
		}
	}
	return n
}

// accepted returns the type as which param takes the leaves, or nil.
func (u *use) accepted(param trail.Param, leaves []*nir.Value) *types.Type {
	if slices.Contains(leaves, nil) {
		return nil
	}
	for _, p := range param.Accepts {
		t := u.typeOf(p)
		if scalar := scalars[leaves[0].Type()]; p.IsClass() && scalar != nil && p.Matches(scalar) {
			t = scalar
		}
		if t != nil && slices.Equal(u.Leaves(t), nir.TypesOf(leaves)) {
			return t
		}
	}
	return nil
}

// typeOf returns the type that p stands for, or nil if it cannot cross.
func (u *use) typeOf(p trail.Pattern) *types.Type {
	switch {
	case p.Kind == trail.Exact && (p.Type.IsNumeric() || p.Type == types.Bool || p.Type == types.String || p.Type == types.Void):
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
func (u *use) Value(arg trail.Arg) []*nir.Value { return u.args[arg.Index] }
func (u *use) Text(s string) []*nir.Value       { return Text(u.builder, s) }

func (u *use) Pass(arg trail.Arg) *nir.Value {
	if trail.PassesDirectly(arg.Type) {
		return u.args[arg.Index][0]
	}
	address := u.Temp(arg.Type)
	for i, leaf := range u.args[arg.Index] {
		u.builder.Store(nir.Mem{Base: address, Offset: int64(i) * wordSize}, leaf)
	}
	return address
}

func (u *use) Builtin(t *types.Type) (*route.Symbol, error) { return u.feature.Builtin(t) }

func (u *use) Constant(arg trail.Arg) (any, bool) {
	switch v := u.args[arg.Index][0]; {
	case arg.Type == types.String:
		return constantText(v, u.args[arg.Index][1])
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

// constantText is the inverse of [Text].
func constantText(address, length *nir.Value) (any, bool) {
	text, _ := address.Symbol().(*nir.Global)
	if text == nil || !text.ReadOnly || len(text.Relocs) > 0 || !length.IsInt(int64(len(text.Init))) {
		return nil, false
	}
	return string(text.Init), true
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
	case t == types.String:
		return []nir.Type{nir.Ptr, nir.I64}
	case t.Kind != types.KindHandle:
		u.builder.Failf("%s: it needs a %s, which only a language that has one can supply", u.feature.Family, t)
	}
	return []nir.Type{nir.Ptr}
}

func (u *use) Temp(t *types.Type) *nir.Value {
	return u.builder.Slot(int64(len(u.Leaves(t))) * wordSize)
}

func (u *use) Load(t *types.Type, address *nir.Value) (leaves []*nir.Value) {
	for i, leaf := range u.Leaves(t) {
		leaves = append(leaves, u.builder.Load(leaf, nir.Mem{Base: address, Offset: int64(i) * wordSize}))
	}
	return leaves
}

func (u *use) NewArray(t *types.Type, _ *nir.Value) *nir.Value { return u.builder.Zero(u.Leaves(t)[0]) }

func (u *use) Emit(family route.FamilyID, attrs nir.Record, results []nir.Type, operands ...*nir.Value) []*nir.Value {
	operation := u.catalog.Feature(family).Operation(u.builder.Module(), attrs, "")
	return u.builder.Domain(operation, results, operands...).Results()
}
