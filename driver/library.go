package driver

import (
	"context"
	"slices"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/backend/cheader"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/lang"
)

// Library makes an object file whose exported functions a C program can call,
// with as much of the runtime as they need. It returns the flags that the
// program must be linked with. [cheader.New] declares the functions.
func (c *Compiler) Library(ctx context.Context, m *nir.Module, host, output string, options Options) (linkFlags []string, err error) {
	provider, err := providerNamed(c.nativeHosts(), host)
	if err != nil {
		return nil, err
	}
	if err := options.verify(m); err != nil {
		return nil, err
	}
	options.Verified = true
	routed, err := backend.Route(m.Clone(), c.registry.Routes(), provider.HostID)
	if err != nil {
		return nil, err
	}
	if !backend.NeedsRuntime(routed, c.registry.Routes()) {
		for _, lib := range slices.Concat(m.Libraries, options.Libs, []string{"m"}) {
			linkFlags = append(linkFlags, "-l"+lib)
		}
		return linkFlags, c.Object(ctx, routed, host, output, options)
	}
	if err := backend.Attach(routed); err != nil {
		return nil, err
	}
	job, err := c.job(routed, host, output, options)
	if err != nil {
		return nil, err
	}
	return c.tools.Library(ctx, job)
}

// Header declares the exported functions of m, which was lowered from p.
func (p *Program) Header(m *nir.Module) (*cheader.Header, error) {
	if typed, ok := p.checked.(lang.CTyped); ok {
		return cheader.New(m, typed.CTypes)
	}
	return cheader.New(m, nil)
}
