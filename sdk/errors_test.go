package sdk_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/source"
)

// breakage is one edit of the fixture, and part of the error that it must cause.
type breakage struct {
	name, file, old, replacement, want string
}

// wantError checks that the load fails with a message that has want, placed in file.
// It returns all the errors.
func wantError(t *testing.T, f *fixture, file, want string) []source.Diagnostic {
	t.Helper()
	registry, err := f.load()
	diags, ok := errors.AsType[*source.Diagnostics](err)
	if !ok || registry != nil {
		t.Fatalf("Load = %v, %v; want only diagnostics", registry, err)
	}
	for line := range strings.Lines(err.Error()) {
		if strings.HasPrefix(line, file) && strings.Contains(line, want) {
			return diags.List
		}
	}
	t.Fatalf("no error in %s has %q; got:\n%v", file, want, err)
	return nil
}

func runBreakages(t *testing.T, cases []breakage) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			f := newFixture(t)
			f.replace(c.file, c.old, c.replacement)
			wantError(t, f, c.file+":", c.want)
		})
	}
}

func TestMalformedManifests(t *testing.T) {
	runBreakages(t, []breakage{
		{"bad TOML", geoManifest, `abi = 1`, `abi = = 1`, ":3:7: error[manifest-syntax]: bad TOML"},
		{"bad TOML in a fragment", askManifest, `"Ask"`, `"Ask`, ":2:"},
		{"repeated key", geoManifest, `abi = 1`, "abi = 1\nabi = 1", ":4:1: error[manifest-syntax]"},
		{"bad TOML in pipelines", pipelinesFile, `[pipeline.quick]`, `[pipeline.quick`, "bad TOML"},
		{"unknown table", geoManifest, "", "[optimiser.x]\na = 1", "[optimiser]: unknown table"},
		{"unknown nested table", geoManifest, "", "[runtime.bundles.x]\na = 1", "[runtime.bundles]: unknown table"},
		{"package table in a fragment", askManifest, "", "[package]\nabi = 1", "[package]: unknown table"},
		{"unknown key", geoManifest, `owner =`, `ownr =`, ":5:1: error[manifest-key]: [package] ownr: unknown key"},
		{"unknown key of a family", askManifest, `symbol = "Ask"`, "symbol = \"Ask\"\npure = true", "[geo.ask] pure: unknown key"},
		{"unknown key of a link", askManifest, `method = "Min"`, `method = "Min", x = 1`, "[geo.ask.chain.min] x: unknown key"},
		{"unknown key of an entry", pipelinesFile, `max = 3`, `max = 3, min = 1`, "[pipeline.full.passes] min: unknown key"},
		{"missing package", geoManifest, `[package]`, `[pack]`, "package: is required"},
		{"missing key", geoManifest, "phase = \"optimizer\"\n", "", "[optimizer.fold] phase: is required"},
		{"missing result", askManifest, "returns = \"z\"\n", "", "[geo.ask] returns: is required"},
		{"missing key of a route", askManifest, "required_runtime_families = [\"geo\"]\n", "", "required_runtime_families: is required"},
		{"missing key of a form", blockManifest, "body = \"handlers\"\n", "", "[forms.survey] body: is required"},
		{"missing default", pipelinesFile, `default = "full"`, "", "default: is required"},
		{"missing max", pipelinesFile, `, max = 3`, "", "max: is required"},
		{"string for an integer", geoManifest, `abi = 1`, `abi = "1"`, "[package] abi: must be an integer"},
		{"string for a list", geoManifest, `libs = ["m"]`, `libs = "m"`, "[runtime.bundle.geo] libs: must be a list"},
		{"number in a list", geoManifest, `libs = ["m"]`, `libs = [1]`, "libs: must be a string"},
		{"string for a bool", geoManifest, `error = true`, `error = "yes"`, "error: must be true or false"},
		{"number for a description", geoManifest, `"Plane geometry"`, `5`, "description: must be a string"},
		{"list of tables", geoManifest, `[type.point]`, `[[type.point]]`, "[type] point: must be a table"},
		{"unsupported abi", geoManifest, `abi = 1`, `abi = 2`, "[package] abi: unsupported abi 2"},
		{"include matches nothing", geoManifest, `blocks/*/`, `block/*/`, `[include] files: "block/*/block.toml" matches no file`},
		{"malformed glob", geoManifest, `blocks/*/`, `blocks/[/`, "syntax error in pattern"},
		{"bundle source matches nothing", geoManifest, `runtime/*.cpp`, `runtime/c.cpp`, `sources: "runtime/c.cpp" matches no file`},
		{"bundle source outside", geoManifest, `runtime/*.cpp`, `../base/runtime/main.cpp`, "[runtime.bundle.geo] sources"},
		{"no such include folder", geoManifest, `["runtime"]`, `["include"]`, `include_dirs: the package has no folder "include"`},
		{"no such library folder", geoManifest, `dir = "library"`, `dir = "lib"`, `[library.toy] dir: the package has no folder`},
		{"upper-case domain", geoManifest, `domain = "geo"`, `domain = "Geo"`, "is not a lower-case name"},
		{"reserved domain", geoManifest, `domain = "geo"`, `domain = "type"`, "cannot be a domain"},
		{"unknown effects", pointManifest, `"pure"`, `"none"`, `effects: "none" is not one of: io, writes, reads, pure`},
		{"unknown head", blockManifest, `"optional_args"`, `"optional"`, `head: "optional" is not one of`},
		{"native symbol is not a name", geoManifest, `"geo_copy"`, `"geo copy()"`, "is not a name"},
		{"zero max", pipelinesFile, `max = 3`, `max = 0`, "max: must be 1 or more"},
	})
}

func TestMalformedTypesAndSurfaces(t *testing.T) {
	runBreakages(t, []breakage{
		{"field without a type", geoManifest, `"x: double"`, `"x"`, `"x" is not a field`},
		{"struct holds itself", geoManifest, `"x: double"`, `"x: Point"`, "the struct Point contains itself"},
		{"struct with a copy", geoManifest, `name = "Point"`, "name = \"Point\"\ncopy = \"geo.copy\"", "copy: is only for a handle"},
		{"error with fields", geoManifest, `error = true`, "error = true\nfields = [\"a: int\"]", "fields: is not for an error type"},
		{"unbalanced type", askManifest, `Grid<z>>`, `Grid<z>`, "is not a type"},
		{"missing type argument", pointManifest, `["Grid<int>"]`, `["Grid"]`, "Grid takes 1 type arguments, not 0"},
		{"huge type", askManifest, `Grid<z>>`, strings.Repeat("Array<", 1e4) + "z" + strings.Repeat(">", 1e4+1), "at most 32"},
		{"no accepted type", askManifest, `["string"]`, `[]`, "param_second: must list at least one type"},
		{"void parameter", askManifest, `["string"]`, `["void"]`, "only a result can be void"},
		{"class as a result", askManifest, `returns = "z"`, `returns = "numeric"`, "is a class of types"},
		{"Self from a root", askManifest, `returns = "z"`, `returns = "Self"`, "only a chain link can return Self"},
		{"default not allowed", askManifest, `default_z = "int"`, `default_z = "string"`, `generic_z does not allow "string"`},
		{"two surfaces", askManifest, `symbol = "Ask"`, "symbol = \"Ask\"\nmethod = \"M\"", "method: a family has one surface"},
		{"method without receiver", pointManifest, "receiver = \"Point\"\n", "", "receiver: is required"},
		{"property with parameters", pointManifest, `method =`, `property =`, "a property has no parameters"},
		{"operator arity", pointManifest, `operator.neg`, `operator.add`, "operator.add takes exactly 2 parameters"},
		{"variadic runtime call", pointManifest, `method =`, "variadic = true\nmethod =", "variadic: needs a root component"},
		{"runtime call with a root", pointManifest, `method =`, "source = \"a.go\"\nmethod =", "source: needs a root component"},
		{"route without a family", pointManifest, "", "[geo.lost.route.hostllvm]\nroute_id = \"x\"", "belongs to no family"},
	})
}

func TestDuplicates(t *testing.T) {
	const negate = "\noperator = \"operator.neg\"\nparam_other = [\"Grid<int>\"]\nreturns = \"Blob\"\nruntime_call = \"geo.copy\""
	runBreakages(t, []breakage{
		{"component_id", geoManifest, "", "[optimizer.again]\ncomponent_id = \"geo.fold\"", `duplicate component_id "geo.fold", first declared at geo/morph.toml:25:16`},
		{"family", pointManifest, "", "[geo.ask]\neffects = \"pure\"", `[geo.ask]: duplicate family "geo.ask"`},
		{"component", pointManifest, "", "component = \"geo.ask\"", `duplicate component "geo.ask"`},
		{"type", geoManifest, `"GeoError"`, `"Blob"`, `[type.failure] name: duplicate type "Blob", first declared at base/morph.toml`},
		{"built-in type", geoManifest, `"GeoError"`, `"Array"`, `duplicate type "Array"`},
		{"field", geoManifest, `"y: double"`, `"x: int"`, `duplicate field "x"`},
		{"provider", baseManifest, `provider.base.host_text`, `provider.base.host_llvm`, `[export.host_text] id: duplicate provider`},
		{"route id", baseManifest, `"host.text"`, `"host.llvm"`, `duplicate route id "host.llvm"`},
		{"host name", baseManifest, `"base.text"`, `"base.llvm"`, `duplicate host name "llvm"`},
		{"keyword", geoManifest, `["survey"]`, `["survey", "survey"]`, `token_requests: duplicate keyword "survey"`},
		{"form", blockManifest, "", "[forms.other]\nkeyword = \"survey\"", `duplicate form for the keyword "survey"`},
		{"chain method", askManifest, `"Max"`, `"Min"`, `[geo.ask.chain.max] method: duplicate chain method "Min"`},
		{"route", askManifest, "", "[geo.ask.route.again]\nprovider_id = \"provider.base.host_llvm\"", `duplicate route "host.llvm"`},
		{"native symbol", geoManifest, `"geo_copy"`, `"base_exit"`, `native_symbol: duplicate native symbol "base_exit"`},
		{"runtime family", geoManifest, "", "[runtime.family.print]", `duplicate runtime family "print"`},
		{"surface", pointManifest, "", "[geo.again]" + negate, `duplicate surface "operator.neg(Grid<int>)"`},
	})
	t.Run("domain", func(t *testing.T) {
		f := newFixture(t)
		f.add("twin", "[package]\ndomain = \"geo\"\nabi = 1")
		wantError(t, f, "twin/morph.toml:2:", `[package] domain: duplicate domain "geo"`)
	})
	t.Run("an overload is no duplicate", func(t *testing.T) {
		f := newFixture(t)
		f.replace(pointManifest, "", "[geo.again]"+strings.Replace(negate, "<int>", "<float>", 1))
		f.mustLoad()
	})
}

func TestDependenciesAndDomains(t *testing.T) {
	runBreakages(t, []breakage{
		{"missing", geoManifest, `["base"]`, `["base", "maps"]`, `[package] dependencies: the dependency "maps" is missing`},
		{"cycle", baseManifest, `abi = 1`, "abi = 1\ndependencies = [\"geo\"]", "dependency cycle: base -> geo -> base"},
		{"on itself", geoManifest, `["base"]`, `["base", "geo"]`, "dependency cycle: geo -> geo"},
		{"cycle of runtime families", geoManifest, `["print"]`, `["geo"]`, "cycle of runtime families"},
		{"foreign component_id", geoManifest, `component_id = "geo.fold"`, `component_id = "base.fold"`, `component_id: "base.fold" is outside the package's domain`},
		{"foreign family", pointManifest, `[geo.fused]`, `[base.fused]`, `[base.fused]: "base.fused" is outside`},
		{"foreign builtin family", askManifest, `"geo.read_value"`, `"base.read_value"`, `builtin_family: "base.read_value" is outside`},
		{"foreign provider", baseManifest, `provider.base.host_text`, `provider.geo.host_text`, "is outside the package's domain"},
		{"domain_id", geoManifest, `domain_id = "geo"`, `domain_id = "base"`, `domain_id: is "base", but the package's domain is "geo"`},
		{"provider of a stranger", geoManifest, `["base"]`, `[]`, `provider "provider.base.host_llvm" belongs to package "base", which is not a dependency`},
		{"runtime family of a stranger", geoManifest, `["base"]`, `[]`, `requires: runtime family "print" belongs to package "base"`},
		{"type of a dependent", baseManifest, `name = "Blob"`, "name = \"Blob\"\nfields = [\"p: Point\"]", `type "Point" belongs to package "geo"`},
		{"symbol of a dependent", baseManifest, `name = "Blob"`, "name = \"Blob\"\ncopy = \"geo.copy\"", `runtime symbol "geo.copy" belongs to package "geo"`},
	})
	t.Run("disabled", func(t *testing.T) {
		f := newFixture(t)
		f.replace(baseManifest, "abi = 1", "abi = 1\nenabled = false")
		if diags := wantError(t, f, geoManifest, `the dependency "base" is disabled`); len(diags) != 1 {
			t.Errorf("errors follow from the first:\n%v", diags)
		}
	})
}

func TestMissingAndIncompatibleComponents(t *testing.T) {
	runBreakages(t, []breakage{
		{"no such class", askManifest, `"geo.ask.root"`, `"geo.ask.rot"`, `[geo.ask] component_class: no value is registered as "geo.ask.rot"`},
		{"no such stand-in", geoManifest, `"geo.standin"`, `"geo.gone"`, `interp_class: no value is registered as "geo.gone"`},
		{"no such pass", pipelinesFile, `["geo.fold"`, `["geo.fld"`, `:11:11: error[manifest-missing]: [pipeline.quick] passes: no package declares the pass "geo.fld"; did you mean "geo.fold"?`},
		{"no such pass of a loaded domain", pipelinesFile, `if_domain = "absent"`, `if_domain = "base"`, `no package declares the pass "absent.pass"`},
		{"no such pipeline", pipelinesFile, `{ pipeline = "quick" }`, `{ pipeline = "slow" }`, `no pipeline is named "slow"`},
		{"no such default", pipelinesFile, `"full"`, `"fill"`, `default: no pipeline is named "fill"`},
		{"pipeline includes itself", pipelinesFile, `["geo.fold"`, `[{ pipeline = "full" }`, "includes itself: full -> quick -> full"},
		{"unnamed value", geoManifest, `, interp_class = "geo.standin"`, "", `[package]: a value is registered as "geo.standin", but no`},
		{"not a pass", geoManifest, `component_class = "geo.fold"`, `component_class = "geo.survey"`, "does not implement passes.OptimizationPass"},
		{"not a root", askManifest, `"geo.ask.root"`, `"geo.ask.link"`, "does not implement trail.Root"},
		{"not a link", askManifest, `"geo.ask.link"`, `"geo.ask.root"`, "does not implement trail.ChainSemantic"},
		{"not a REPL behaviour", askManifest, `"geo.ask.repl"`, `"geo.ask.root"`, "does not implement trail.ReplBehavior"},
		{"not an emitter", askManifest, `"geo.ask.emit"`, `"geo.ask.root"`, "does not implement route.Emitter"},
		{"not a form", blockManifest, `"geo.survey"`, `"geo.fold"`, "does not implement trail.FormComponent"},
		{"not a host", baseManifest, `"base.text"`, `"base.tidy"`, "does not implement sdk.Host"},
		{"not a language", baseManifest, `"base.toy"`, `"base.tidy"`, "does not implement lang.Language"},
		{"not a stand-in", geoManifest, `"geo.standin"`, `"geo.fold"`, "is not a function"},
		{"pass of another name", baseManifest, `component_id = "base.tidy"`, `component_id = "base.neat"`, `the Name of the registered pass is "base.tidy"`},
		{"language of another name", baseManifest, `[language.toy]`, `[language.other]`, `calls itself "toy"`},
		{"no capability", geoManifest, `["core.rewrite", "domain.geo"]`, `[]`, "capabilities: must list at least one"},
		{"foreign capability", geoManifest, `"domain.geo"`, `"geo.fold"`, `"geo.fold" is not in core.*, domain.* or target.*`},
		{"bare capability", geoManifest, `"domain.geo"`, `"target"`, `"target" is not in`},
	})
	for _, c := range []breakage{
		{"phase", geoManifest, `phase = "optimizer"`, `phase = "backend"`, `its phase is "backend"`},
		{"artifacts", geoManifest, `nir -> nir`, `nir -> text`, `its artifacts are "nir -> text"`},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newFixture(t)
			f.replace(c.file, c.old, c.replacement)
			wantError(t, f, pipelinesFile, `"geo.fold" cannot run in a pipeline: `+c.want)
		})
	}
	t.Run("Bind needs a pointer", func(t *testing.T) {
		f := newFixture(t)
		f.geo["geo.ask.root"] = *f.root
		wantError(t, f, askManifest, "only a pointer to sdk_test.fakeRoot has the method Bind")
	})
}

func TestRouteErrors(t *testing.T) {
	const component = "source = \"backend/routes/host.llvm/emit.go\"\ncomponent_class = \"geo.ask.emit\""
	runBreakages(t, []breakage{
		{"provider not imported", askManifest, `base.host_llvm`, `base.host_text`, `[geo.ask.route.hostllvm] provider_id: the package neither exports nor imports`},
		{"import of nothing", geoManifest, `base.host_llvm`, `base.host_wasm`, `[import.hostllvm] id: unknown provider`},
		{"route_id", askManifest, `"host.llvm"`, `"host.text"`, `route_id: is "host.text", but that of provider.base.host_llvm is "host.llvm"`},
		{"artifact_kind", askManifest, `"host.llvm_value"`, `"value"`, `artifact_kind: is "value", but`},
		{"extension", askManifest, `runtime_import.v1`, `runtime_import.v2`, `lacks the extension "llvm.runtime_import.v2"`},
		{"runtime family", askManifest, `["geo"]`, `["gpu"]`, `required_runtime_families: unknown runtime family "gpu"`},
		{"key", askManifest, `route.hostllvm`, `route.llvm`, `must be named "hostllvm"`},
		{"call and component", askManifest, "", `runtime_call = "geo.read"`, "either a runtime_call or a component"},
		{"call outside its families", askManifest, component, `runtime_call = "runtime.exit"`, "must have the family of the runtime_call"},
		{"call without the extension", askManifest, "runtime_import.v1\"]", "base.v1\"]\nruntime_call = \"geo.read\"", "must have the host's runtime_import extension"},
	})
}

func TestUnknownNamesAndSignatures(t *testing.T) {
	runBreakages(t, []breakage{
		{"type", askManifest, `Grid<z>`, `Gird<z>`, `[geo.ask] param_first: unknown type "Gird"`},
		{"type of a field", geoManifest, `x: double`, `x: real`, `unknown type "real"`},
		{"type of a builtin", askManifest, `{ int =`, `{ itn =`, `[geo.ask.builtins] itn: unknown type`},
		{"generic", askManifest, `returns = "z"`, `returns = "t"`, `returns: unknown type "t"`},
		{"default of no generic", askManifest, `default_z`, `default_t`, `unknown generic "t"`},
		{"operator", pointManifest, `operator.neg`, `operator.mod`, `unknown operator "operator.mod"`},
		{"runtime symbol", pointManifest, `"geo.label"`, `"geo.lable"`, `runtime_call: unknown runtime symbol "geo.lable"`},
		{"runtime symbol of a builtin", askManifest, `"geo.read"`, `"io.read"`, `unknown runtime symbol "io.read"`},
		{"family of a bundle", geoManifest, `family = "geo"`, `family = "map"`, `unknown runtime family "map"`},
		{"language of a library", geoManifest, `library.toy`, `library.ada`, `unknown language "ada"`},
		{"keyword", blockManifest, `keyword = "survey"`, `keyword = "walk"`, `"walk" is not among the token_requests`},
		{"malformed signature", geoManifest, `"ptr (ptr)"`, `"ptr ptr"`, `"ptr ptr" is not a signature`},
		{"type outside signatures", geoManifest, `"ptr (ptr)"`, `"ptr (i16)"`, "is not a signature"},
		{"void parameter", geoManifest, `"ptr (ptr)"`, `"ptr (void)"`, "is not a signature"},
		{"parameter does not fit", pointManifest, `["int"]`, `["float"]`, `is "void (ptr, ptr, i8, i64)", but "void (ptr, ptr, i8, float)" is needed`},
		{"result does not fit", pointManifest, `"string"`, `"int"`, `but "i64 (ptr, i8, i64)" is needed`},
		{"types of several widths", pointManifest, `["int"]`, `["int", "double"]`, "no one llvm_signature fits all the types of the parameter digits"},
		{"handle or copy", pointManifest, `["Grid<int>"]`, `["Grid<int>", "string"]`, "no one llvm_signature fits"},
		{"copy does not fit", geoManifest, `copy = "geo.copy"`, `copy = "geo.text"`, `but "ptr (ptr)" is needed`},
		{"to_string does not fit", geoManifest, `to_string = "geo.text"`, `to_string = "geo.copy"`, `but "void (ptr, ptr)" is needed`},
	})
	for want, bind := range map[string]func(*sdk.Resolver) error{
		`binding "geo.ask.root" failed: no luck`: func(*sdk.Resolver) error { return errors.New("no luck") },
		`unknown family "geo.gone"`:              func(r *sdk.Resolver) error { r.Family("geo.gone"); return nil },
		`unknown runtime symbol "geo.gone"`:      func(r *sdk.Resolver) error { _ = r.Symbol("geo.gone").ID; return nil },
	} {
		f := newFixture(t)
		f.root.bind = bind
		wantError(t, f, askManifest, "[geo.ask] component_class: "+want)
	}
}

func TestSourceLayout(t *testing.T) {
	runBreakages(t, []breakage{
		{"root in a shared folder", askManifest, `features/ask/ask.go`, `lowering/ask.go`, `[geo.ask] source: "lowering/ask.go" must be directly in the folder features/ask/`},
		{"root in another feature", askManifest, `features/ask/ask.go`, `features/point/ask.go`, "must be directly in the folder features/ask/"},
		{"root in a subfolder", askManifest, `features/ask/ask.go`, `features/ask/root/ask.go`, "must be directly in"},
		{"root outside features", geoManifest, "", "[geo.x]\nsource = \"x.go\"\ncomponent_class = \"geo.ask.root\"", "must be declared in features/<feature>/"},
		{"link", askManifest, `ask/chain/min.go`, `ask/min.go`, "must be directly in the folder features/ask/chain/"},
		{"REPL behaviour", askManifest, `ask/repl/`, `ask/chain/`, "must be directly in the folder features/ask/repl/"},
		{"outside the package", geoManifest, `host/fold.go`, `../fold.go`, "is not the path of a Go file inside"},
	})
}

func TestAllErrorsComeTogetherWithoutEchoes(t *testing.T) {
	f := newFixture(t)
	f.replace(baseManifest, `["core.rewrite"]`, `[]`)
	f.replace(geoManifest, "domain_id = \"geo\"\n", "")
	f.replace(askManifest, `returns = "z"`, `returns = 3`)
	f.replace(pointManifest, `["int"]`, `["itn"]`)
	f.replace(pipelinesFile, `"full"`, `"fill"`)
	if diags := wantError(t, f, pipelinesFile, "fill"); len(diags) != 5 {
		t.Errorf("five mistakes gave %d errors:\n%v", len(diags), diags)
	}
}

func TestUnreadableManifestGivesOneError(t *testing.T) {
	for _, file := range []string{baseManifest, geoManifest, askManifest} {
		f := newFixture(t)
		f.replace(file, "", "[")
		if diags := wantError(t, f, file, "bad TOML"); len(diags) != 1 {
			t.Errorf("errors follow from the first:\n%v", diags)
		}
	}
	f := newFixture(t)
	delete(f.files, geoManifest)
	wantError(t, f, "error", "cannot read geo/morph.toml")
	if _, err := sdk.Load([]sdk.Package{{Dir: "empty"}}); err == nil || !strings.Contains(err.Error(), "has no FS") {
		t.Errorf("a package without files: %v", err)
	}
}

func TestManifestsAreLimited(t *testing.T) {
	f := newFixture(t)
	f.replace(askManifest, "", strings.Repeat("# padding\n", 30_000))
	wantError(t, f, "error", askManifest+": it is larger than the limit of 256 KiB")
}

func TestUnknownNamesGetASuggestion(t *testing.T) {
	for _, c := range []breakage{
		{"key", geoManifest, `owner =`, `ownr =`, "owner"},
		{"class", askManifest, `"geo.ask.root"`, `"geo.ask.rot"`, "geo.ask.root"},
		{"type", askManifest, `Grid<z>`, `Gird<z>`, "Grid"},
		{"pipeline", pipelinesFile, `"quick" }`, `"quik" }`, "quick"},
	} {
		f := newFixture(t)
		f.replace(c.file, c.old, c.replacement)
		hint := fmt.Sprintf("did you mean %q?", c.want)
		if diags := wantError(t, f, c.file, ""); !slices.ContainsFunc(diags, func(d source.Diagnostic) bool { return d.Hint == hint }) {
			t.Errorf("%s: no error has the hint %s: %v", c.name, hint, diags)
		}
	}
}

func TestPipelinesAreLimited(t *testing.T) {
	chain := func(entries string) *fixture {
		f := newFixture(t)
		for i := 100; i > 0; i-- {
			f.replace(pipelinesFile, "", fmt.Sprintf("[pipeline.p%d]\npasses = ["+entries+"]", i, i-1))
		}
		f.replace(pipelinesFile, "", "[pipeline.p0]\npasses = [\"base.tidy\"]")
		return f
	}
	wantError(t, chain(`"base.tidy", { pipeline = "p%[2]d" }, { pipeline = "p%[2]d" }`), pipelinesFile, "more than 10000 steps")
	wantError(t, chain(`{ pipeline = "p%d" }`), pipelinesFile, "nested more than 64 deep")
}

// FuzzLoad puts any text in place of each manifest: the load may fail, but only with diagnostics.
func FuzzLoad(f *testing.F) {
	files := []string{baseManifest, geoManifest, askManifest, pointManifest, blockManifest, pipelinesFile}
	for i, file := range files {
		f.Add(uint8(i), newFixture(f).text(file))
	}
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		fixture := newFixture(t)
		fixture.write(files[int(which)%len(files)], text)
		registry, err := fixture.load()
		if diags, ok := errors.AsType[*source.Diagnostics](err); (registry == nil) != (ok && diags.HasErrors()) {
			t.Errorf("Load = %v, %v", registry, err)
		}
	})
}
