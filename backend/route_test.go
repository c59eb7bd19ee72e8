package backend_test

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/nir/text"
	"github.com/morphc/morphc/sdk/route"
)

const (
	baseExtension route.ExtensionID = iota + 1
	numericExtension
	importExtension
)

const (
	geoFamily route.RuntimeFamilyID = iota + 1
	otherFamily
)

const (
	check route.SymbolID = iota + 1
	create
	foreign
)

// table routes the family geo.test, for one host.
type table struct{ route *route.Route }

var symbols = []*route.Symbol{
	{ID: check, Name: "geo.check", Family: geoFamily, Native: "geo_check", Effects: nir.AllEffects,
		Sig: nir.Signature{Params: []nir.Type{nir.Ptr, nir.I8}, Results: []nir.Type{nir.I8}}},
	{ID: create, Name: "geo.create", Family: geoFamily, Native: "geo_create", Effects: nir.Reads,
		Sig: nir.Signature{Params: []nir.Type{nir.Ptr}, Results: []nir.Type{nir.Ptr}}},
	{ID: foreign, Name: "other.foreign", Family: otherFamily, Native: "other_foreign"},
}

func findSymbol(match func(*route.Symbol) bool) *route.Symbol {
	if i := slices.IndexFunc(symbols, match); i >= 0 {
		return symbols[i]
	}
	return nil
}

func (table) Family(name string) route.FamilyID {
	return route.FamilyID(slices.Index([]string{"geo.test"}, name) + 1)
}
func (table) Host(string) route.HostID                          { return 1 }
func (table) HostName(route.HostID) string                      { return "host.test" }
func (t table) Route(route.FamilyID, route.HostID) *route.Route { return t.route }
func (table) ExtensionName(id route.ExtensionID) string {
	return []string{"", "test.base.v1", "test.numeric.v1", "test.runtime_import.v1"}[id]
}

func (table) Symbol(id route.SymbolID) *route.Symbol {
	return findSymbol(func(s *route.Symbol) bool { return s.ID == id })
}

func (table) SymbolNamed(name string) *route.Symbol {
	return findSymbol(func(s *route.Symbol) bool { return s.Name == name })
}

func (table) NativeSymbol(native string) *route.Symbol {
	return findSymbol(func(s *route.Symbol) bool { return s.Native == native })
}

type emitter func(route.API, route.OperationView) error

func (e emitter) Emit(api route.API, op route.OperationView) error { return e(api, op) }

func routeOf(e emitter, extensions ...route.ExtensionID) table {
	if extensions == nil {
		extensions = []route.ExtensionID{numericExtension, importExtension}
	}
	return table{&route.Route{Extensions: extensions, RuntimeFamilies: []route.RuntimeFamilyID{geoFamily}, Emitter: e}}
}

func mustRoute(t *testing.T, m *nir.Module, routes table) *nir.Module {
	t.Helper()
	before := text.String(m)
	routed, err := backend.Route(m, routes, 1)
	if err != nil {
		t.Fatal(err)
	}
	if err := nir.Verify(routed); err != nil {
		t.Fatalf("%v\n%s", err, text.Brief(routed))
	}
	if text.String(m) != before {
		t.Error("Route changed its input")
	}
	return routed
}

const guarded = `
type !geo.shape
func @f(%shape: !geo.shape, %flag: bool) -> i64 {
entry:
	%ok = op geo.test(%shape, %flag) -> bool attrs {symbol: "geo.check"} to done unwind failed(7)
done:
	%n = zext %ok to i64
	ret %n
failed(%code: i64):
	ret %code
}`

func TestEachThrowingCallTakesTheUnwindEdge(t *testing.T) {
	twice := routeOf(func(api route.API, op route.OperationView) error {
		symbol, _ := api.Symbol(op.Attrs.Get("symbol"))
		shape, _ := api.MaterializeOperand(0)
		first, _ := api.CallRuntime(symbol, api.MaterializeAllOperands()...)
		flipped, _ := api.Compute(nir.OpXor, nir.I8, first[0], api.Constant(nir.I8, 1))
		second, _ := api.CallRuntime(symbol, shape, flipped)
		return api.BindIfNamed(second...)
	})
	m := mustRoute(t, parse(t, guarded), twice)
	if got := backend.RuntimeFamilies(m, twice); !slices.Equal(got, []route.RuntimeFamilyID{geoFamily}) {
		t.Errorf("runtime families: got %v", got)
	}
	for failing, want := range []uint64{1, 7, 7} { // which call throws, and the result
		var calls int
		var site uint64
		machine, err := interp.New(m, interp.Config{Host: map[string]interp.HostFunc{
			backend.SetSiteSymbol: func(_ *interp.Machine, args []uint64) (uint64, error) {
				site = args[0]
				return 0, nil
			},
			"geo_check": func(_ *interp.Machine, args []uint64) (uint64, error) {
				if site != 1<<32|5 {
					t.Errorf("the site is %#x, want line 5 of file 1", site)
				}
				if calls, site = calls+1, 0; calls == failing {
					return 0, interp.ErrUnwind
				}
				return args[1] * 2, nil
			},
		}})
		if err != nil {
			t.Fatal(err)
		}
		if got, err := machine.Call(t.Context(), m.Func("f"), 0, 0); err != nil || got[0] != want {
			t.Errorf("when call %d throws: got %v, %v, want %d", failing, got, err, want)
		}
	}
}

func TestRuntimeCallRoute(t *testing.T) {
	routes := routeOf(nil)
	routes.route.Emitter, routes.route.RuntimeCall = nil, check
	got := text.Brief(mustRoute(t, parse(t, guarded), routes))
	if strings.Count(got, "call @geo_check(") != 1 || strings.Contains(got, "op geo.test") {
		t.Errorf("want one call in place of the operation:\n%s", got)
	}
}

func TestUnusedImportLinksNoFamily(t *testing.T) {
	m := parse(t, "import func @other_foreign()\nimport func @geo_create(ptr) -> ptr\nglobal @g size 8 align 8 relocs [0: @geo_create]")
	if got := backend.RuntimeFamilies(m, table{}); !slices.Equal(got, []route.RuntimeFamilyID{geoFamily}) {
		t.Errorf("got %v", got)
	}
}

// readDatum decodes a descriptor as C code would.
func readDatum(t *testing.T, m *interp.Machine, at uint64) string {
	must := func(data []byte, err error) []byte {
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	var d struct{ Kind, Count, Value, Name uint64 }
	if _, err := binary.Decode(must(m.Bytes(at, 32)), binary.LittleEndian, &d); err != nil {
		t.Fatal(err)
	}
	var value any
	switch d.Kind {
	case 0:
		value = int64(d.Value)
	case 1:
		value = math.Float64frombits(d.Value)
	case 2:
		value = fmt.Sprintf("%q", must(m.Bytes(d.Value, int64(d.Count)+1)))
	case 3, 4:
		var items []string
		for i := range d.Count {
			items = append(items, readDatum(t, m, d.Value+32*i))
		}
		value = fmt.Sprint(d.Kind, items)
	case 5:
		value, _ = m.CallAddress(d.Value)
	}
	if d.Name == 0 {
		return fmt.Sprint(value)
	}
	return fmt.Sprintf("%s=%v", must(m.CString(d.Name)), value)
}

func TestDescriptor(t *testing.T) {
	m := mustRoute(t, parse(t, `
artifact geo "mesh" {text: "a\x00b", sizes: [-1, 2.5, [], {x: 3}], kernel: @kernel}
func @kernel() -> i64 {
entry:
	ret 42
}
func @f() -> (ptr, ptr) {
entry:
	%a = op geo.test() -> ptr
	%b = op geo.test() -> ptr
	ret %a, %b
}`), routeOf(func(api route.API, _ route.OperationView) error {
		descriptor, _ := api.NamedArtifactDescriptor("geo", "mesh")
		return api.BindIfNamed(descriptor)
	}))
	machine, err := interp.New(m, interp.Config{})
	if err != nil {
		t.Fatal(err)
	}
	both, err := machine.Call(t.Context(), m.Func("f"))
	if err != nil || both[0] != both[1] {
		t.Fatalf("want one descriptor twice, got %v, %v", both, err)
	}
	want := `mesh=4 [text="a\x00b\x00" sizes=3 [-1 2.5 3 [] 4 [x=3]] kernel=[42]]`
	if got := readDatum(t, machine, both[0]); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestRouteErrors(t *testing.T) {
	// Most of these emitters drop the error, which must fail the emission all the same.
	doing := func(misuse func(route.API), extensions ...route.ExtensionID) table {
		return routeOf(func(api route.API, _ route.OperationView) error {
			misuse(api)
			return nil
		}, extensions...)
	}
	calling := func(symbol route.SymbolID, extensions ...route.ExtensionID) table {
		return doing(func(api route.API) { _, _ = api.CallRuntime(symbol, api.MaterializeAllOperands()...) }, extensions...)
	}
	var stale route.Value
	mustRoute(t, parse(t, guarded), doing(func(api route.API) {
		stale = api.Constant(nir.Bool, 1)
		_ = api.BindIfNamed(stale)
	}))
	for want, c := range map[string]struct {
		routes table
		before string
	}{
		"has no route for this host":                {},
		"left the result unbound":                   {routes: doing(func(route.API) {})},
		"its own words":                             {routes: routeOf(func(route.API, route.OperationView) error { return errors.New("its own words") })},
		"needs the host's runtime_import extension": {routes: calling(check, baseExtension, numericExtension)},
		"needs the host's base extension":           {routes: calling(check, []route.ExtensionID{}...)},
		"needs the host's numeric extension":        {routes: doing(func(api route.API) { _, _ = api.Compute(nir.OpAdd, nir.I8) }, importExtension)},
		"not in the route's required_runtime":       {routes: calling(foreign)},
		"stands for no runtime symbol":              {routes: calling(0)},
		"geo.create takes 1 values but got 2":       {routes: calling(create)},
		"not declared with may_throw":               {routes: calling(check), before: "family geo.test effects(reads)"},
		"a different @geo_check":                    {routes: calling(check), before: "import func @geo_check()"},
		"there is no operand 2":                     {routes: doing(func(api route.API) { _, _ = api.MaterializeOperand(2) })},
		"there is no ptr constant":                  {routes: doing(func(api route.API) { api.Constant(nir.Ptr, 8) })},
		"value 1 is f32 but must be bool":           {routes: doing(func(api route.API) { _ = api.BindIfNamed(api.Constant(nir.F32, 0)) })},
		"not one that the host gave":                {routes: doing(func(api route.API) { _ = api.BindIfNamed(stale) })},
		"`load` does not compute":                   {routes: doing(func(api route.API) { _, _ = api.Compute(nir.OpLoad, nir.I8, api.Constant(nir.Ptr, 0)) })},
		"`add` does not compute":                    {routes: doing(func(api route.API) { _, _ = api.Compute(nir.OpAdd, nir.I8, api.MaterializeAllOperands()...) })},
		`no artifact named ""`:                      {routes: doing(func(api route.API) { _, _ = api.NamedArtifactDescriptor("geo", "") })},
		`no runtime symbol "geo.lost"`:              {routes: doing(func(api route.API) { _, _ = api.Symbol(nir.String("geo.lost")) })},
		"missing or not a string":                   {routes: doing(func(api route.API) { _, _ = api.Symbol(nil) })},
	} {
		_, err := backend.Route(parse(t, c.before+guarded), c.routes, 1)
		if err == nil || !strings.HasPrefix(err.Error(), "test.nir:5:2: family geo.test on host.test: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with the place, family, host and %q", err, want)
		}
	}
}
