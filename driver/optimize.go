package driver

import (
	"context"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/source"
)

// Level chooses a pipeline and the native compiler's optimization level together.
type Level uint8

// The levels.
const (
	DefaultLevel Level = iota // the default pipeline, and native code as for O2
	O0                        // the pipeline "none"
	O1                        // the pipeline "basic"
	O2                        // the pipeline "aggressive"
)

var levels = [...]struct {
	pipeline string
	native   int
}{DefaultLevel: {"", 2}, O0: {"none", 0}, O1: {"basic", 1}, O2: {"aggressive", 2}}

// Options say how a program is compiled. The zero value optimizes fully for this machine.
type Options struct {
	Level Level
	// Pipeline replaces that of the level. It is a name, or the path of a
	// .toml file whose default is to run.
	Pipeline string
	// Passes, if not nil, are the ids of the passes to run in place of any pipeline.
	Passes      []string
	PassOptions passes.Options

	CodegenOnly   bool // LLVM generates code, but does not optimize it
	Debug         bool // source lines for debuggers and profilers
	Target, CPU   string
	Libs, LibDirs []string // as for -l and -L

	// Verified spares a stage the check that its module passes [nir.Verify], which is for one
	// that [Program.Lower] or [Compiler.Compile] made, or that has only been optimized since.
	Verified bool
	// Progress, if not nil, hears of each stage of a native build, and gets "" at its end.
	Progress func(stage string)
	// Warn, if not nil, gets the C++ compiler's warnings about the user's own C++.
	Warn func(messages string)
}

// verify keeps a module that was built wrongly from code that trusts it.
func (o Options) verify(m *nir.Module) error {
	if o.Verified {
		return nil
	}
	return nir.Verify(m)
}

// Optimize runs the passes that the options choose on m.
func (c *Compiler) Optimize(ctx context.Context, m *nir.Module, options Options) (*passes.Result, error) {
	pipeline, err := c.Pipeline(options)
	if err != nil {
		return nil, err
	}
	if err := options.verify(m); err != nil {
		return nil, err
	}
	return passes.Run(ctx, m, pipeline, options.PassOptions)
}

// Pipeline returns the passes that the options choose.
func (c *Compiler) Pipeline(options Options) (pipeline passes.Pipeline, err error) {
	pipelines := c.registry.Pipelines()
	switch {
	case options.Passes != nil:
		pipeline, err = pipelines.Of(options.Passes...)
	case isPipelineFile(options.Pipeline):
		if pipelines, err = withFile(pipelines, options.Pipeline); err != nil {
			return nil, err
		}
		pipeline, err = pipelines.Named("")
	case options.Pipeline != "":
		pipeline, err = pipelines.Named(options.Pipeline)
	default:
		pipeline, err = pipelines.Named(levels[options.Level].pipeline)
	}
	if err != nil {
		return nil, &UsageError{err.Error()}
	}
	for _, id := range options.PassOptions.PrintAfter {
		if id != "all" && !pipeline.Has(id) {
			return nil, usagef("cannot print after %q: the pipeline has no such pass", id)
		}
	}
	return pipeline, nil
}

func isPipelineFile(name string) bool { return extensionOf(name) == ".toml" }

func withFile(pipelines *sdk.Pipelines, path string) (*sdk.Pipelines, error) {
	file, err := source.NewFileSet().Load(path)
	if err != nil {
		return nil, err
	}
	return pipelines.With(sdk.File{Name: path, Text: file.Text()})
}
