// Package reload makes the program that `morphc dev` keeps running.
package reload

import (
	"errors"

	hostllvm "github.com/morphc/morphc/morphs/ui/backend/routes/host.llvm"
	"github.com/morphc/morphc/morphs/ui/internal/plan"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/route"
)

// Host returns the whole runtime with no logic in it. In the place of each function that the logic
// exports, it has one that goes on to that of the version which is running.
func Host(logic *nir.Module, routes route.Table) (*nir.Module, error) {
	m := nir.NewModule()
	imported := func(native string) *nir.Func {
		fn := m.NewFunc(native, routes.NativeSymbol(native).Sig)
		fn.Linkage, fn.Effects = nir.Imported, nir.AllEffects
		return fn
	}
	var err error
	export := func(name string, sig nir.Signature, body func(*nir.Builder) *nir.Instr) {
		fn := m.NewFunc(name, sig)
		fn.Linkage = nir.Exported
		b := nir.NewBuilder(fn)
		b.Return(body(b).Results()...)
		err = errors.Join(err, b.Finish())
	}
	serve, find := imported("morph_ui_dev_main"), imported("morph_ui_dev_find")
	export("main", serve.Sig, func(b *nir.Builder) *nir.Instr { return b.Call(serve) })
	for i, fn := range logic.Funcs() {
		if fn.Linkage != nir.Exported || fn.Name() == "main" {
			continue
		}
		name := m.NewGlobal("name."+fn.Name(), int64(len(fn.Name()))+1, 1)
		name.Init, name.ReadOnly = []byte(fn.Name()), true
		export(fn.Name(), fn.Sig, func(b *nir.Builder) *nir.Instr {
			code := b.Call(find, b.Int(nir.I32, int64(i)), b.Addr(name)).Result()
			return b.CallIndirect(code, fn.Sig.Results, b.Params()...)
		})
	}
	var defines nir.List
	for _, feature := range plan.AllFeatures {
		defines = append(defines, nir.String("MORPH_FEATURE_"+feature))
	}
	m.Artifacts = append(m.Artifacts, &nir.Artifact{Domain: hostllvm.Domain, Name: nir.DefinesArtifact, Value: defines})
	return m, err
}
