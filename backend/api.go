package backend

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/route"
)

// The abilities of a host. An extension's id is HOST.ABILITY.VERSION.
const (
	base          = "base"
	numeric       = "numeric"
	runtimeImport = "runtime_import"
)

// emission is the [route.API] during one call of an emitter. It serves every
// host, because it answers by inserting plain NIR in front of the operation.
type emission struct {
	*router
	route   *route.Route
	in      *nir.Instr
	builder *nir.Builder

	results  []*nir.Value // nil until bound
	throwing []*nir.Instr // the calls that take over the operation's unwind edge
	err      error        // the first misuse, which fails the emission even if the emitter drops it
}

// handle keeps a value from being used for another operation, where it may not exist.
type handle struct {
	value *nir.Value
	owner *emission
}

func (h handle) Type() nir.Type { return h.value.Type() }

func (e *emission) fail(format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	if e.err == nil {
		e.err = err
	}
	return err
}

// need checks that the route requires an extension with the ability. All of them build on base.
func (e *emission) need(ability, call string) error {
	for _, id := range e.route.Extensions {
		if ability == base || strings.Contains(e.table.ExtensionName(id), "."+ability+".") {
			return nil
		}
	}
	return e.fail("%s needs the host's %s extension in the route's required_extensions", call, ability)
}

func (e *emission) wrap(values []*nir.Value) []route.Value {
	handles := make([]route.Value, len(values))
	for i, v := range values {
		handles[i] = handle{v, e}
	}
	return handles
}

func (e *emission) unwrap(what string, handles []route.Value) ([]*nir.Value, error) {
	values := make([]*nir.Value, len(handles))
	for i, v := range handles {
		h, ok := v.(handle)
		if !ok || h.owner != e {
			return nil, e.fail("%s: value %d is not one that the host gave for this operation", what, i+1)
		}
		values[i] = h.value
	}
	return values, nil
}

// fit gives handles the wanted types. Across the C boundary a bool is an i8 and an opaque value a ptr.
func (e *emission) fit(what string, handles []route.Value, want []nir.Type) ([]*nir.Value, error) {
	values, err := e.unwrap(what, handles)
	if err != nil {
		return nil, err
	}
	if len(values) != len(want) {
		return nil, e.fail("%s takes %d values but got %d", what, len(want), len(values))
	}
	for i, v := range values {
		switch from, to := v.Type(), want[i]; {
		case from == to:
		case from == nir.Bool && to == nir.I8:
			values[i] = e.builder.Convert(nir.OpZExt, v, to)
		case from == nir.I8 && to == nir.Bool:
			values[i] = e.builder.Binary(nir.OpNe, v, e.builder.Zero(from))
		case from.IsPointer() && to.IsPointer() && min(from, to) == nir.Ptr:
			values[i] = e.builder.Convert(nir.OpBitcast, v, to)
		default:
			return nil, e.fail("%s: value %d is %s but must be %s", what, i+1, e.module.TypeName(from), e.module.TypeName(to))
		}
	}
	return values, nil
}

func (e *emission) MaterializeOperand(i int) (route.Value, error) {
	if err := e.need(base, "MaterializeOperand"); err != nil {
		return nil, err
	}
	if i < 0 || i >= e.in.NumArgs() {
		return nil, e.fail("there is no operand %d: the operation has %d", i, e.in.NumArgs())
	}
	return handle{e.in.Arg(i), e}, nil
}

func (e *emission) MaterializeAllOperands() []route.Value {
	_ = e.need(base, "MaterializeAllOperands") // kept in e.err
	return e.wrap(e.in.Args())
}

func (e *emission) Constant(t nir.Type, bits uint64) route.Value {
	_ = e.need(base, "Constant") // kept in e.err
	if t == nir.Void || t.IsPointer() && bits != 0 {
		_ = e.fail("there is no %s constant with the bits %#x", e.module.TypeName(t), bits)
	}
	return handle{e.builder.Const(t, bits), e}
}

func (e *emission) HasBindableResult() bool { return e.in.NumResults() > 0 }

func (e *emission) BindIfNamed(results ...route.Value) (err error) {
	if err := e.need(base, "BindIfNamed"); err != nil || !e.HasBindableResult() {
		return err
	}
	if e.results != nil {
		return e.fail("the results are bound twice")
	}
	e.results, err = e.fit("BindIfNamed", results, nir.TypesOf(e.in.Results()))
	return err
}

func (e *emission) Compute(op nir.Op, result nir.Type, operands ...route.Value) (route.Value, error) {
	if err := e.need(numeric, "Compute"); err != nil {
		return nil, err
	}
	args, err := e.unwrap("Compute", operands)
	if err != nil {
		return nil, err
	}
	if !computes(op, result, nir.TypesOf(args)) {
		return nil, e.fail("`%s` does not compute %s from %v", op, result, nir.TypesOf(args))
	}
	return handle{e.builder.Insert(e.builder.NewInstr(op, e.in.Pos, []nir.Type{result}, args...)).Result(), e}, nil
}

// computes reports whether op only computes, and works on these types.
func computes(op nir.Op, result nir.Type, args []nir.Type) bool {
	are := func(want ...nir.Type) bool { return slices.Equal(args, want) }
	switch op.Form() {
	case nir.FormUnary:
		return op.Accepts(result) && are(result)
	case nir.FormBinary:
		return op.Accepts(result) && are(result, result)
	case nir.FormCompare:
		return result == nir.Bool && len(args) == 2 && op.Accepts(args[0]) && are(args[0], args[0])
	case nir.FormConvert:
		return len(args) == 1 && op.Converts(args[0], result)
	case nir.FormSelect:
		return are(nir.Bool, result, result)
	case nir.FormPtrAdd:
		return result == nir.Ptr && are(nir.Ptr, nir.I64)
	}
	return false
}

func (e *emission) CallRuntime(id route.SymbolID, args ...route.Value) ([]route.Value, error) {
	if err := e.need(runtimeImport, "CallRuntime"); err != nil {
		return nil, err
	}
	symbol := e.table.Symbol(id)
	switch {
	case symbol == nil:
		return nil, e.fail("CallRuntime got an id that stands for no runtime symbol")
	case !slices.Contains(e.route.RuntimeFamilies, symbol.Family):
		return nil, e.fail("the family of %s is not in the route's required_runtime_families", symbol.Name)
	case symbol.Effects.Has(nir.Unwinds) && !e.in.Effects().Has(nir.Unwinds):
		return nil, e.fail("%s may throw, but the family is not declared with may_throw", symbol.Name)
	}
	values, err := e.fit(symbol.Name, args, symbol.Sig.Params)
	if err != nil {
		return nil, err
	}
	call, err := e.call(symbol, values)
	if err != nil {
		return nil, e.fail("%w", err)
	}
	return e.wrap(call.Results()), nil
}

// call tells the runtime first where an error would come from.
func (e *emission) call(symbol *route.Symbol, args []*nir.Value) (*nir.Instr, error) {
	callee, err := e.declare(symbol.Native, symbol.Sig, symbol.Effects)
	if err != nil {
		return nil, err
	}
	if !symbol.Effects.Has(nir.Unwinds) {
		return e.builder.Call(callee, args...), nil
	}
	setSite, err := e.declare(SetSiteSymbol, nir.Signature{Params: []nir.Type{nir.I64}}, nir.Writes)
	if err != nil {
		return nil, err
	}
	e.builder.Call(setSite, e.builder.Int(nir.I64, e.in.Pos.Site()))
	call := e.builder.Call(callee, args...)
	e.throwing = append(e.throwing, call)
	return call, nil
}

func (e *emission) Pack(handles ...route.Value) (route.Value, error) {
	if err := e.need(runtimeImport, "Pack"); err != nil {
		return nil, err
	}
	values, err := e.unwrap("Pack", handles)
	if err != nil {
		return nil, err
	}
	const wordSize = 8
	words := e.builder.Slot(int64(max(len(values), 1)) * wordSize)
	for i, v := range values {
		e.builder.Store(nir.Mem{Base: words, Offset: int64(i) * wordSize}, v)
	}
	return handle{words, e}, nil
}

func (e *emission) Symbol(attr nir.Datum) (route.SymbolID, error) {
	if err := e.need(runtimeImport, "Symbol"); err != nil {
		return 0, err
	}
	name, ok := attr.(nir.String)
	if !ok {
		return 0, e.fail("the attribute that should name a runtime symbol is missing or not a string")
	}
	symbol := e.table.SymbolNamed(string(name))
	if symbol == nil {
		return 0, e.fail("there is no runtime symbol %q", name)
	}
	return symbol.ID, nil
}

func (e *emission) NamedArtifactDescriptor(domain, name string) (route.Value, error) {
	if err := e.need(runtimeImport, "NamedArtifactDescriptor"); err != nil {
		return nil, err
	}
	artifact := e.module.Artifact(domain, name)
	if name == "" || artifact == nil {
		return nil, e.fail("domain %s has no artifact named %q", domain, name)
	}
	if e.descriptors[artifact] == nil {
		e.descriptors[artifact] = describe(e.module, artifact)
	}
	return handle{e.builder.Addr(e.descriptors[artifact]), e}, nil
}

// finish puts what was emitted in the operation's place.
func (e *emission) finish() error {
	if e.HasBindableResult() && e.results == nil {
		return errors.New("the emitter left the result unbound")
	}
	if e.in.HasUnwindEdge() {
		handler := e.in.Edge(1)
		for _, call := range e.throwing {
			call.AddEdge(call.Block().SplitBefore(call.Next()))
			call.AddEdge(handler.To(), handler.Args()...)
		}
	}
	for i, v := range e.results {
		if v.Def() != nil && v.Name == "" {
			v.Name = e.in.Results()[i].Name
		}
	}
	e.in.ReplaceWith(e.results...)
	return nil
}
