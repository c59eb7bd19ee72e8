package sdk_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

func check[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmp.Comparer(func(a, b *trail.TypeDecl) bool { return a == b })); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func feature(r *sdk.Registry, family string) *trail.Feature {
	return r.Catalog().Features[r.Routes().Family(family)-1]
}

func TestPackagesLoadAfterTheirDependenciesThenByName(t *testing.T) {
	f := newFixture(t)
	f.add("zed", "[package]\ndomain = \"zed\"\nabi = 1")
	f.add("atlas", "[package]\ndomain = \"atlas\"\nabi = 1\ndependencies = [\"geo\"]")
	f.add("art", "[package]\ndomain = \"art\"\nabi = 1")
	f.add("off", "[package]\ndomain = \"off\"\nabi = 1\nenabled = false\n[type.x]\nname = \"Point\"")
	var domains []string
	for _, contents := range f.mustLoad().Packages() {
		domains = append(domains, contents.Domain)
	}
	check(t, "order", domains, []string{"art", "base", "geo", "atlas", "zed"})
}

func TestFeatureKeepsTheOrderOfItsKeys(t *testing.T) {
	for name, encode := range map[string]func(string) string{
		"plain":        func(s string) string { return s },
		"BOM and CRLF": func(s string) string { return "\uFEFF" + strings.ReplaceAll(s, "\n", "\r\n") },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			for _, file := range []string{geoManifest, askManifest, pipelinesFile} {
				f.write(file, encode(f.text(file)))
			}
			r := f.mustLoad()
			ask, z := feature(r, "geo.ask"), trail.Pattern{Kind: trail.Parameter}
			grid := trail.Pattern{Kind: trail.Declared, Decl: r.Catalog().Types[2], Args: []trail.Pattern{z}}
			check(t, "generics", ask.Generics, []trail.Generic{
				{Name: "z", Allowed: []trail.Pattern{{Kind: trail.AnyNumeric}, {Kind: trail.AnyEnum}}, Default: &trail.Pattern{Type: types.Int}},
				{Name: "a", Allowed: []trail.Pattern{{Kind: trail.AnyType}}},
			})
			check(t, "parameters", ask.Params, []trail.Param{
				{Name: "second", Accepts: []trail.Pattern{{Type: types.String}}},
				{Name: "first", Accepts: []trail.Pattern{{Kind: trail.ArrayOf, Args: []trail.Pattern{grid}}, {Kind: trail.Parameter, Generic: 1}}},
			})
			check(t, "result", ask.Returns, z)
			check(t, "links", []string{ask.Links[0].Method, ask.Links[1].Component}, []string{"Min", "geo.ask.chain.max"})
			check(t, "builtins", []trail.Pattern{ask.Builtins[0].For, ask.Builtins[1].For}, []trail.Pattern{{Type: types.Int}, {Kind: trail.AnyEnum}})
			check(t, "prefix", ask.Prefix, "GEO")
		})
	}
}

func TestTypesAndForms(t *testing.T) {
	r := newFixture(t).mustLoad()
	catalog := r.Catalog()
	point, grid, failure := catalog.Types[1], catalog.Types[2], catalog.Types[3]
	check(t, "kinds", []types.Kind{point.Kind, grid.Kind, failure.Kind}, []types.Kind{types.KindStruct, types.KindHandle, types.KindClass})
	check(t, "field", point.Fields[1], trail.FieldDecl{Name: "y", Type: trail.Pattern{Type: types.Double}})
	check(t, "hooks", []string{grid.Copy.Native, grid.ToString.Native}, []string{"geo_copy", "geo_text"})
	check(t, "keywords", catalog.Keywords, []string{"survey"})
	check(t, "form", *catalog.Forms[0], trail.Form{
		Name: "survey", Keyword: "survey", Prefix: "GEO", Component: fakeForm{},
		Position: trail.Declaration, Head: trail.OptionalArgsHead, Body: trail.HandlersBody,
	})
	if _, err := fs.Stat(r.Env("toy", nil).Library[0], "geo.toy"); err != nil {
		t.Errorf("library: %v", err)
	}
	if n, _ := r.StandIns()["geo_text"](nil, nil); n != 7 {
		t.Errorf("the stand-in returned %d, want 7", n)
	}
}

func TestEffects(t *testing.T) {
	r := newFixture(t).mustLoad()
	check(t, "a builtin that throws", feature(r, "geo.ask").Effects, nir.AllEffects)
	check(t, "as declared, and a handle may be new", feature(r, "geo.point.negate").Effects, nir.Reads|nir.Allocates)
	check(t, "no surface", feature(r, "geo.fused").Effects, nir.Pure)
	check(t, "a pure call on copies", feature(r, "geo.point.label").Effects, nir.Reads|nir.Writes)
	check(t, "its symbol", r.Routes().SymbolNamed("geo.label").Effects, nir.Reads|nir.Writes)
	check(t, "the default", r.Routes().SymbolNamed("geo.copy").Effects, nir.AllEffects&^nir.Unwinds)
}

func TestRuntimeCallIsRoutedToEachHostThatCanCallTheRuntime(t *testing.T) {
	table := newFixture(t).mustLoad().Routes()
	label, symbol := table.Family("geo.point.label"), table.NativeSymbol("geo_label")
	derived := table.Route(label, table.Host("host.llvm"))
	check(t, "symbol", table.Symbol(derived.RuntimeCall), symbol)
	check(t, "families", derived.RuntimeFamilies, []route.RuntimeFamilyID{symbol.Family})
	check(t, "extension", table.ExtensionName(derived.Extensions[0]), "llvm.runtime_import.v1")
	check(t, "a host without runtime import", table.Route(label, table.Host("host.text")), nil)
	check(t, "unknown ids", []any{table.Family("x"), table.HostName(0), table.Symbol(99)}, []any{route.FamilyID(0), "", (*route.Symbol)(nil)})
}

func TestOnlyTheBundlesOfUsedFamiliesAreLinked(t *testing.T) {
	r := newFixture(t).mustLoad()
	names := func(bundles []*sdk.Bundle) (list []string) {
		for _, bundle := range bundles {
			list = append(list, bundle.Name)
		}
		return list
	}
	check(t, "no family", names(r.Bundles(nil)), []string{"base.runtime"})
	geo := r.Bundles([]route.RuntimeFamilyID{r.Routes().SymbolNamed("geo.copy").Family})
	check(t, "geo", names(geo), []string{"base.runtime", "base.print", "geo.geo"})
	check(t, "requires", names(geo[2].Requires), []string{"base.runtime", "base.print"})
	check(t, "sources", geo[2].Sources, []string{"runtime/a.cpp", "runtime/b.cpp"})
}

func TestBindIsCalledOnceWithEveryIDInterned(t *testing.T) {
	f := newFixture(t)
	f.geo["geo.twin"] = f.root
	f.replace(askManifest, "", "[geo.twin]\nsource = \"features/ask/ask.go\"\ncomponent_class = \"geo.twin\"")
	var got []any
	f.root.bind = func(r *sdk.Resolver) error {
		got = append(got, r.Family("geo.fused"), r.Symbol("runtime.exit"), r.Type("Blob"), r.Host("host.text"), len(r.Builtins("geo.read_value")))
		return nil
	}
	r := f.mustLoad()
	check(t, "ids", got, []any{r.Routes().Family("geo.fused"), r.Routes().NativeSymbol("base_exit"), r.Catalog().Types[0], r.Hosts()[1].HostID, 2})
}

func spell(pipeline passes.Pipeline) string {
	var steps []string
	for _, step := range pipeline {
		if step.Pass != nil {
			steps = append(steps, step.Pass.Name())
		} else {
			steps = append(steps, fmt.Sprintf("%d*(%s)", step.Max, spell(step.Repeat)))
		}
	}
	return strings.Join(steps, " ")
}

func TestPipelines(t *testing.T) {
	named := func(p *sdk.Pipelines, name string) string {
		pipeline, err := p.Named(name)
		if err != nil {
			return err.Error()
		}
		return spell(pipeline)
	}
	standard := newFixture(t).mustLoad().Pipelines()
	const full = "geo.fold base.tidy 3*(base.tidy geo.fold)"
	check(t, "default", named(standard, ""), full)
	check(t, "unknown", named(standard, "x"), `no pipeline is named "x" (there are: full, quick)`)

	own, err := standard.With(sdk.File{Name: "own.toml", Text: []byte(`default = "mine"
		pipeline.mine.passes = [{ pipeline = "quick" }, { pipeline = "full" }]
		pipeline.quick.passes = ["base.tidy"]`)})
	if err != nil {
		t.Fatal(err)
	}
	check(t, "a later file uses and replaces pipelines", named(own, ""), "base.tidy "+full)
	check(t, "the earlier ones stay", named(standard, "quick"), "geo.fold base.tidy")

	listed, err := standard.Of("base.tidy", "base.tidy")
	check(t, "a list", []any{spell(listed), err}, []any{"base.tidy base.tidy", nil})
}
