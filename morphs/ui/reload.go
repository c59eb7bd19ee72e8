package ui

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/morphc/morphc/frontend/tsx/walk"
	"github.com/morphc/morphc/lowering/mx"
	"github.com/morphc/morphc/morphs/ui/internal/emit"
	"github.com/morphc/morphc/morphs/ui/internal/reload"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/lang"
)

var _ lang.Reloadable = (*app)(nil)

// Version takes the app apart for `morphc dev`. Its data is the plan, as any build has it, and the
// types of its state.
func (a *app) Version() (*lang.Version, error) {
	program, err := emit.Program(a.graph, a.plan, emit.Options{HasCpp: len(a.cpp) > 0, Reloadable: true})
	if err != nil {
		return nil, err
	}
	v := &lang.Version{
		LogicID: walk.Digest(program, a.env.Files),
		Logic:   func(ctx context.Context) (*nir.Module, error) { return a.lower(ctx, program, "reloadableMain") },
		Host:    func(logic *nir.Module) (*nir.Module, error) { return reload.Host(logic, a.env.Routes) },
		Data:    make([][]byte, 2),
	}
	if v.Native, err = a.native(); err != nil {
		return nil, err
	}
	v.NativeID = a.identify(v.Native)
	if v.Data[0], err = a.plan.Marshal(); err != nil {
		return nil, err
	}
	v.Data[1], err = json.Marshal(a.stateTypes())
	return v, err
}

// identify leaves out the lines of the imports, so that an edit above one does not reload the C++.
func (a *app) identify(n lang.Native) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %q", n.Headers, n.CompileFlags, n.LinkFlags)
	for _, file := range a.cpp {
		fmt.Fprintf(hash, "%q %q", file.Name(), file.Text())
		for _, f := range file.Functions {
			fmt.Fprintf(hash, "%q", f.Name)
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}

// stateTypes gives, by key, the type that is written for each store and slot. One that has none gets
// "" if its initial value is a poor guide.
func (a *app) stateTypes() map[string]string {
	types, declarations := map[string]string{}, a.graph.Declarations()
	note := func(key string, s *mx.State, dependsOnInstance bool) {
		if len(s.Type) > 0 {
			types[key] = declarations.Expand(s.Type).String()
		} else if dependsOnInstance {
			types[key] = ""
		}
	}
	for _, store := range a.plan.SharedVars {
		note(store.Key, store.Facts, false)
	}
	for _, c := range a.plan.Components {
		for _, s := range c.Facts.States {
			note(c.Key+"::"+s.Getter.Name, s, c.Facts.DependsOnInstance(s))
		}
	}
	return types
}
