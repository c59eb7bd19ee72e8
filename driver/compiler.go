// Package driver is the compile sequence, as a Go API and as a command line.
//
// A [Compiler] takes a program through the stages
//
//	Check -> Lower -> Optimize -> Emit, Build or Run
//
// and [Main] puts the morphc commands on top. The driver knows no language,
// pass or host by name: all come from the packages in its [Config].
//
// A fault in a program, manifest or pipeline file is a [*source.Diagnostics], a
// module that breaks NIR's rules is a [*nir.Error], an option that names nothing
// is a [*UsageError], and a tool or library that is not installed is a
// [*toolchain.MissingError].
package driver

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/morphc/morphc/driver/toolchain"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk"
)

// Config says what a compiler is made of.
type Config struct {
	Name     string // of the command, in help and messages; "" for morphc
	Packages []sdk.Package
	// Pipelines is the text of a pipelines.toml, or nil. It sets the default,
	// and may use and replace the pipelines that the packages carry.
	Pipelines []byte

	// Getenv reads the variables that steer the toolchain; nil for os.Getenv.
	Getenv func(string) string
	// The streams of [Main]; nil for those of the process.
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

func (cfg Config) name() string { return cmp.Or(cfg.Name, "morphc") }

func (cfg Config) getenv(name string) string {
	if cfg.Getenv != nil {
		return cfg.Getenv(name)
	}
	return os.Getenv(name)
}

// Compiler compiles programs with one set of packages. It is safe for concurrent use.
type Compiler struct {
	name     string
	registry *sdk.Registry
	tools    *toolchain.Toolchain
}

// New loads the packages. It starts no tool.
func New(cfg Config) (*Compiler, error) {
	var pipelines []sdk.File
	if cfg.Pipelines != nil {
		pipelines = append(pipelines, sdk.File{Name: "pipelines.toml", Text: cfg.Pipelines})
	}
	registry, err := sdk.Load(cfg.Packages, pipelines...)
	if err != nil {
		return nil, err
	}
	return &Compiler{name: cfg.name(), registry: registry, tools: toolchain.New(cfg.getenv)}, nil
}

// Registry returns what the packages offer.
func (c *Compiler) Registry() *sdk.Registry { return c.registry }

// Use adds a feature of one of the packages to b; see [lang.Env.Use].
func (c *Compiler) Use(b *nir.Builder, family string, generics []nir.Type, args ...*nir.Value) *nir.Value {
	return c.registry.Env("", nil).Use(b, family, generics, args...)
}

// UseText is Use for a feature whose result is a string; see [lang.Env.UseText].
func (c *Compiler) UseText(b *nir.Builder, family string, generics []nir.Type, args ...*nir.Value) []*nir.Value {
	return c.registry.Env("", nil).UseText(b, family, generics, args...)
}

// Compile checks, lowers and optimizes a program. To see its warnings, take the steps one by one.
func (c *Compiler) Compile(ctx context.Context, in Input, options Options) (*nir.Module, error) {
	in.Target = options.Target
	program, err := c.Check(ctx, in)
	if err != nil {
		return nil, err
	}
	m, err := program.Lower(ctx)
	if err != nil {
		return nil, err
	}
	options.Verified = true
	if _, err := c.Optimize(ctx, m, options); err != nil {
		return nil, err
	}
	return m, nil
}

// UsageError is a mistake in how the compiler was called, not in the program.
type UsageError struct{ Message string }

func (e *UsageError) Error() string { return e.Message }

func usagef(format string, args ...any) error { return &UsageError{fmt.Sprintf(format, args...)} }
