package driver

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/driver/toolchain"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/lang"
)

// ErrNoMain is the refusal to build or run a module that is only a library.
var ErrNoMain = errors.New("the program has nowhere to start: it exports no function @main")

// nativeLanguages has what the toolchain can compile, by the extension of a host's output.
var nativeLanguages = map[string]toolchain.Language{".ll": toolchain.LLVM, ".cpp": toolchain.CPP}

// Emit returns m in the language of a host, such as "llvm" or "cpp".
func (c *Compiler) Emit(m *nir.Module, host string, options Options) ([]byte, error) {
	provider, err := providerNamed(c.registry.Hosts(), host)
	if err != nil {
		return nil, err
	}
	code, _, err := c.emit(m, provider, options)
	return code, err
}

// Build makes an executable through a host, or through the first for "".
func (c *Compiler) Build(ctx context.Context, m *nir.Module, host, output string, options Options) error {
	if err := requireMain(m); err != nil {
		return err
	}
	job, err := c.job(m, host, output, options)
	if err != nil {
		return err
	}
	return c.tools.Build(ctx, job)
}

// Object makes an object file, without the runtime, through a host or through the first for "".
func (c *Compiler) Object(ctx context.Context, m *nir.Module, host, output string, options Options) error {
	job, err := c.job(m, host, output, options)
	if err != nil {
		return err
	}
	return c.tools.Object(ctx, job)
}

func requireMain(m *nir.Module) error {
	if main := m.Func("main"); main == nil || main.Linkage != nir.Exported {
		return ErrNoMain
	}
	return nil
}

// emit routes m to a host, and returns the host's text with the module that it printed.
func (c *Compiler) emit(m *nir.Module, provider *sdk.Provider, options Options) ([]byte, *nir.Module, error) {
	if err := options.verify(m); err != nil {
		return nil, nil, err
	}
	routed, err := backend.Route(m, c.registry.Routes(), provider.HostID)
	if err != nil {
		return nil, nil, err
	}
	hostOptions := backend.Options{Debug: options.Debug, Target: options.Target, CPU: options.CPU}
	if options.Debug {
		if hostOptions.Dir, err = os.Getwd(); err != nil {
			return nil, nil, err
		}
	}
	code, err := provider.Host.Emit(routed, hostOptions)
	return code, routed, err
}

func (c *Compiler) job(m *nir.Module, host, output string, options Options) (toolchain.Job, error) {
	provider, err := providerNamed(c.nativeHosts(), host)
	if err != nil {
		return toolchain.Job{}, err
	}
	code, routed, err := c.emit(m, provider, options)
	if err != nil {
		return toolchain.Job{}, err
	}
	families := backend.RuntimeFamilies(routed, c.registry.Routes())
	return toolchain.Job{
		Language:    nativeLanguages[provider.Host.Extension()],
		Code:        code,
		Output:      output,
		OptLevel:    levels[options.Level].native,
		CodegenOnly: options.CodegenOnly,
		Debug:       options.Debug,
		Target:      options.Target,
		CPU:         options.CPU,
		Bundles:     c.registry.Bundles(families),
		Defines:     definesOf(m),
		Libs:        slices.Concat(m.Libraries, options.Libs),
		LibDirs:     options.LibDirs,
		Native:      lang.NativeOf(m),
		Progress:    options.Progress,
		Warn:        options.Warn,
	}, nil
}

func definesOf(m *nir.Module) (defines []string) {
	for _, artifact := range m.Artifacts {
		if list, ok := artifact.Value.(nir.List); ok && artifact.Name == nir.DefinesArtifact {
			for _, item := range list {
				if macro, ok := item.(nir.String); ok {
					defines = append(defines, string(macro))
				}
			}
		}
	}
	return defines
}

// nativeHosts returns the hosts whose output the toolchain can compile.
func (c *Compiler) nativeHosts() []*sdk.Provider {
	return slices.DeleteFunc(slices.Clone(c.registry.Hosts()), func(p *sdk.Provider) bool {
		_, native := nativeLanguages[p.Host.Extension()]
		return !native
	})
}

func hostNames(providers []*sdk.Provider) []string {
	var names []string
	for _, p := range providers {
		names = append(names, p.Host.Name())
	}
	return names
}

// providerNamed returns the provider whose host has that name, or the first for "".
func providerNamed(providers []*sdk.Provider, name string) (*sdk.Provider, error) {
	for _, p := range providers {
		if name == "" || p.Host.Name() == name {
			return p, nil
		}
	}
	return nil, unknownChoice("back end", name, hostNames(providers))
}
