package sdk

import (
	"cmp"
	"slices"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/sdk/internal/manifest"
	"github.com/morphc/morphc/sdk/route"
)

// runtimeFamily is a named set of native symbols.
type runtimeFamily struct {
	id       route.RuntimeFamilyID
	name     string
	table    *manifest.Table
	requires []*runtimeFamily
	bundles  []*Bundle
}

func (l *loader) declareRuntime(u *unit) {
	for _, at := range u.tables("runtime", "family") {
		family := &runtimeFamily{id: nextID[route.RuntimeFamilyID](l.runtimeList), name: at.Key(), table: at.Table()}
		family.table.Optional("requires")
		if l.runtimeFamilies.declare(u, at, family.name, family) {
			l.runtimeList = append(l.runtimeList, family)
			u.RuntimeFamilies = append(u.RuntimeFamilies, family.name)
		}
		for _, symbol := range family.table.Optional("symbol").Table().All() {
			l.declareSymbol(u, family, symbol)
		}
	}
}

func (l *loader) declareSymbol(u *unit, family *runtimeFamily, at *manifest.Value) {
	t := at.Table()
	native := t.Required("native_symbol")
	symbol := &route.Symbol{
		ID:      nextID[route.SymbolID](l.table.symbolList),
		Name:    family.name + "." + at.Key(),
		Family:  family.id,
		Native:  identifier(native),
		Sig:     parseSignature(t.Required("llvm_signature")),
		Effects: effectsOf(t),
	}
	if slices.Contains(symbol.Sig.Results, nir.Ptr) {
		symbol.Effects |= nir.Allocates // equal calls may give different objects
	}
	l.table.symbolList = append(l.table.symbolList, symbol)
	l.table.symbols.declare(u, at, symbol.Name, symbol)
	l.table.natives.declare(u, native, symbol.Native, symbol)
	if class := t.Optional("interp_class"); class.Present() {
		l.standIns[symbol.Native] = standIn(u, class, symbol.Sig)
	}
}

func standIn(u *unit, class *manifest.Value, sig nir.Signature) interp.HostFunc {
	value := u.registered(class)
	if value == nil {
		return nil
	}
	function, err := interp.Adapt(value, sig)
	if err != nil {
		class.Errorf(codeIncompatible, "%q cannot stand in for the symbol: %v", class.Text(), err)
	}
	return function
}

// effectsOf reads the keys "effects" and "may_throw" of a symbol or family.
func effectsOf(t *manifest.Table) nir.Effects {
	levels := [...]nir.Effects{nir.AllEffects &^ nir.Unwinds, nir.Reads | nir.Writes, nir.Reads, nir.Pure}
	effects := levels[0]
	if at := t.Optional("effects"); at.Present() {
		effects = levels[choice(at, "io", "writes", "reads", "pure")]
	}
	if t.Optional("may_throw").Bool() {
		effects |= nir.Unwinds
	}
	return effects
}

// linkRuntime reads what refers to runtime families: their requirements and bundles.
func (l *loader) linkRuntime(u *unit) {
	for _, name := range u.RuntimeFamilies {
		family := l.runtimeFamilies.get(name)
		for _, at := range family.table.Optional("requires").List() {
			required, ok := l.runtimeFamilies.use(u, at)
			if ok && slices.Contains(withRequired([]*runtimeFamily{required}), family) {
				at.Errorf(codeDependency, "cycle of runtime families: %q requires %q in turn", required.name, name)
			} else if ok {
				family.requires = append(family.requires, required)
			}
		}
	}
	for _, at := range u.tables("runtime", "bundle") {
		l.loadBundle(u, at)
	}
}

func (l *loader) loadBundle(u *unit, at *manifest.Value) {
	t := at.Table()
	bundle := &Bundle{
		Name:           u.Domain + "." + at.Key(),
		FS:             u.FS,
		PkgConfig:      t.Optional("pkg_config").Texts(),
		Libs:           t.Optional("libs").Texts(),
		DebianPackages: t.Optional("debian_packages").Texts(),
		Small:          t.Optional("small").Bool(),
	}
	l.bundleNames.declare(u, at, bundle.Name, true)
	bundle.Sources, _ = u.glob(t.Required("sources"))
	for _, dir := range t.Optional("include_dirs").List() {
		bundle.IncludeDirs = append(bundle.IncludeDirs, u.folder(dir))
	}
	if family, ok := l.runtimeFamilies.use(u, t.Required("family")); ok {
		family.bundles = append(family.bundles, bundle)
	}
}

func (l *loader) linkBundles() {
	for _, family := range l.runtimeList {
		for _, bundle := range family.bundles {
			bundle.Requires = bundlesOf(withRequired(family.requires))
		}
	}
}

// withRequired returns some families and all that they require, once each and in load order.
func withRequired(families []*runtimeFamily) []*runtimeFamily {
	var all []*runtimeFamily
	seen := map[*runtimeFamily]bool{}
	for work := slices.Clone(families); len(work) > 0; work = work[1:] {
		if family := work[0]; !seen[family] {
			seen[family] = true
			all = append(all, family)
			work = append(work, family.requires...)
		}
	}
	slices.SortFunc(all, func(a, b *runtimeFamily) int { return cmp.Compare(a.id, b.id) })
	return all
}

func bundlesOf(families []*runtimeFamily) []*Bundle {
	var bundles []*Bundle
	for _, family := range families {
		bundles = append(bundles, family.bundles...)
	}
	return bundles
}
