package morph

import (
	"errors"
	"fmt"
	"slices"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// packageContext is what a package's component sees of lowering.
type packageContext struct {
	f       *function
	feature *trail.Feature // nil in a form
	args    []kit.Value
	form    *facts.Form // nil in a trail
}

var _ trail.FormLoweringContext = (*packageContext)(nil)

func (f *function) trail(e *facts.Trail) kit.Value {
	c := &packageContext{f: f, feature: e.Feature, args: f.operands(e, e.Args...)}
	handles := make([]trail.Arg, len(e.Args))
	for i, arg := range e.Args {
		handles[i] = trail.Arg{Type: arg.Type(), Index: i}
		if refusesNull(e.Feature, i) && arg.Type().IsReference() && !checksNull(arg.Type()) {
			f.checkNotNull(arg, c.args[i][0])
		}
	}
	if e.Feature.Root == nil {
		return e.Feature.LowerCall(c, handles, e.Type())
	}
	value, err := e.Feature.Root.Lower(c, e.Fact)
	if want := c.Leaves(e.Type()); err == nil && (slices.Contains(value, nil) || !slices.Equal(nir.TypesOf(value), want)) {
		err = fmt.Errorf("%s did not give the values %v that %s needs", e.Feature.Component, want, e.Type())
	}
	if err != nil {
		f.report(e.Feature.Prefix, err)
		return f.ZeroOf(f.shape(e.Type()))
	}
	return value
}

// refusesNull reports whether argument i of a feature must not be null. A root
// may give null a meaning in other places; native code without one would crash on it.
func refusesNull(feature *trail.Feature, i int) bool {
	return feature.Root == nil || feature.Receiver != nil && i == 0
}

func checksNull(t *types.Type) bool {
	decl, ofPackage := t.Decl.(*trail.TypeDecl)
	return ofPackage && decl.ChecksNull
}

func (f *function) form(s *facts.Form) {
	c := &packageContext{f: f, args: make([]kit.Value, len(s.Args)), form: s}
	for i, arg := range s.Args {
		if arg != nil {
			c.args[i] = f.expr(arg)
		}
	}
	f.moveTo(s.Pos())
	if err := s.Form.Component.Lower(c, s.Fact); err != nil {
		f.report(s.Form.Prefix, err)
	}
}

func (f *function) report(prefix string, err error) {
	for _, e := range trail.Errors(err, source.Span{Start: f.at, End: f.at}) {
		f.p.diags.Errorf(prefix+"-lowering", e.Span, "%s", e.Message).Hint = e.Hint
	}
}

func (c *packageContext) Builder() *nir.Builder            { return c.f.Builder }
func (c *packageContext) Leaves(t *types.Type) []nir.Type  { return c.f.shape(t).Types() }
func (c *packageContext) Value(arg trail.Arg) []*nir.Value { return c.args[arg.Index] }
func (c *packageContext) Text(s string) []*nir.Value       { return c.f.literal(s) }
func (c *packageContext) Temp(t *types.Type) *nir.Value    { return c.f.Slot(c.f.shape(t).Size) }

func (c *packageContext) Load(t *types.Type, address *nir.Value) []*nir.Value {
	return c.f.Read(kit.At(c.f.shape(t), address, nir.AnyClass))
}

func (c *packageContext) NewArray(t *types.Type, length *nir.Value) *nir.Value {
	return c.f.newArray(t, length)[0]
}

func (c *packageContext) Pass(arg trail.Arg) *nir.Value {
	if trail.PassesDirectly(arg.Type) {
		return c.args[arg.Index][0]
	}
	address := c.Temp(arg.Type)
	c.f.Write(kit.At(c.f.shape(arg.Type), address, nir.AnyClass), c.args[arg.Index])
	return address
}

func (c *packageContext) Builtin(t *types.Type) (*route.Symbol, error) {
	if c.feature == nil {
		return nil, errors.New("a form has no builtin family")
	}
	return c.feature.Builtin(t)
}

func (c *packageContext) Emit(id route.FamilyID, attrs nir.Record, results []nir.Type, operands ...*nir.Value) []*nir.Value {
	f, feature := c.f, c.f.p.Catalog.Feature(id)
	if feature == nil {
		panic("a component emitted a family that it did not get from its resolver")
	}
	if feature.Effects.Has(nir.Unwinds) {
		f.p.raises.add(true)
	}
	return f.Domain(feature.Operation(f.p.module, attrs, f.hint), results, operands...).Results()
}

func (c *packageContext) LowerBody(body trail.Body, hint string, leave func()) {
	f := c.f
	at, outer := f.at, f.hint
	lower := func() {
		if hint != "" {
			f.hint = hint
		}
		f.stmt(c.form.Bodies[body.Index])
		f.moveTo(at)
		f.hint = outer
	}
	if leave == nil {
		lower()
	} else {
		f.finally(lower, leave)
	}
}

func (c *packageContext) LowerHandler(body trail.Body, locals ...[]*nir.Value) {
	for i, v := range c.form.Locals[c.form.Bodies[body.Index]] {
		c.f.declare(v, locals[i])
	}
	c.LowerBody(body, "", nil)
}

func (c *packageContext) Finally(body, leave func()) { c.f.finally(body, leave) }
