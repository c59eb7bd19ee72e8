package repl

import (
	"context"
	"errors"
	"maps"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/sdk"
)

// program is the machine that the entries run in.
type program struct {
	registry *sdk.Registry
	machine  *interp.Machine
	imports  map[string]interp.HostFunc // the machine's Config.Host
}

func newProgram(registry *sdk.Registry, config interp.Config) (*program, error) {
	if len(registry.Hosts()) == 0 {
		return nil, errors.New("no package exports a host, whose routes the interpreter needs")
	}
	config.Host = maps.Clone(registry.StandIns())
	machine, err := interp.New(nir.NewModule(), config)
	return &program{registry, machine, config.Host}, err
}

// run loads the program so far, and calls one of its functions.
func (p *program) run(ctx context.Context, module *nir.Module, function string) error {
	routed, err := backend.Route(module, p.registry.Routes(), p.registry.Hosts()[0].HostID)
	if err != nil {
		return err
	}
	p.deferRefusals(routed)
	if err := p.machine.Reload(routed); err != nil {
		return err
	}
	_, err = p.machine.Call(ctx, routed.Func(function))
	return err
}

// deferRefusals makes an import without a stand-in fail when it is called. The entry
// that uses it stays in the program, so refusing to load it would refuse all later ones.
func (p *program) deferRefusals(module *nir.Module) {
	for _, f := range module.Funcs() {
		if name := f.Name(); f.Linkage == nir.Imported && p.imports[name] == nil {
			p.imports[name] = func(*interp.Machine, []uint64) (uint64, error) {
				return 0, errors.New("the REPL runs in the interpreter, which cannot call the native function " + name)
			}
		}
	}
}
