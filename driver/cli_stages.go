package driver

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/report"
	"github.com/morphc/morphc/source"
)

// stdinPath stands for stdin as an input, and for stdout as an output.
const stdinPath = "-"

// check reads the program at path, shows its warnings, and makes sure that no output would replace a part of it.
func (c *cli) check(ctx context.Context, path string) (program *Program, err error) {
	in := Input{Path: path, Lang: c.lang, Target: c.options.Target, Export: c.headerPath != ""}
	if path == stdinPath {
		in.Path = "<stdin>"
		if in.Text, err = io.ReadAll(io.LimitReader(c.Stdin, source.MaxFileSize+1)); err != nil {
			return nil, fmt.Errorf("cannot read stdin: %w", err)
		}
	}
	c.progress.show("checking")
	program, err = c.compiler.Check(ctx, in)
	if c.progress.show(""); err != nil {
		return nil, err
	}
	c.program = program
	c.show(program.Warnings)
	return program, c.checkOutputs()
}

// module returns the optimized NIR of the program at path.
func (c *cli) module(ctx context.Context, path string) (*nir.Module, error) {
	pipeline, program, err := c.prepare(ctx, path)
	if err != nil {
		return nil, err
	}
	return c.lower(ctx, program, pipeline)
}

// prepare is check, after the mistakes on the command line, which come before any work.
func (c *cli) prepare(ctx context.Context, path string) (pipeline passes.Pipeline, program *Program, err error) {
	if pipeline, err = c.compiler.Pipeline(c.options); err != nil {
		return pipeline, nil, err
	}
	if c.options.Target != "" {
		if _, err := backend.ParseTarget(c.options.Target); err != nil {
			return pipeline, nil, &UsageError{err.Error()}
		}
	}
	program, err = c.check(ctx, path)
	return pipeline, program, err
}

func (c *cli) lower(ctx context.Context, program *Program, pipeline passes.Pipeline) (*nir.Module, error) {
	c.progress.show("lowering")
	m, err := program.Lower(ctx)
	if err != nil {
		return nil, err
	}
	return m, c.optimize(ctx, program, m, pipeline)
}

// executable is module for a program that must have somewhere to start.
func (c *cli) executable(ctx context.Context, path string) (*nir.Module, error) {
	m, err := c.module(ctx, path)
	if err == nil && requireMain(m) != nil {
		err = fmt.Errorf("%s: %w", path, ErrNoMain)
	}
	return m, err
}

// optimize runs a pipeline, and makes the reports that the debugging flags ask for.
func (c *cli) optimize(ctx context.Context, program *Program, m *nir.Module, pipeline passes.Pipeline) error {
	options := c.options.PassOptions
	options.Log = c.progress.beside(c.Stderr)
	options.Rebuild = func() (*nir.Module, error) { return program.Lower(ctx) }
	var page *report.Page
	if c.reportPath != "" {
		page = report.New(m, ownSources(program))
		options.Observer, options.Remarks = page.Observe, true
	}
	c.progress.show("optimizing")
	result, err := passes.Run(ctx, m, pipeline, options)
	if c.progress.show(""); err != nil {
		return err
	}
	if c.options.PassOptions.Remarks {
		library := libraryFiles(program)
		for _, remark := range result.Remarks {
			if !library[remark.File] {
				fmt.Fprintln(c.Stderr, remark)
			}
		}
	}
	if c.timePasses {
		fmt.Fprint(c.Stderr, result.Timings)
	}
	if page == nil {
		return nil
	}
	var html bytes.Buffer
	if err := page.Write(&html, result); err != nil {
		return err
	}
	return c.write(ctx, c.reportPath, html.Bytes())
}

// ownSources returns the user's files by name: the entry, and the others that
// are on disk. The rest are the libraries that packages embed.
func ownSources(program *Program) map[string]string {
	sources := map[string]string{}
	for i, file := range program.Files.Files() {
		if _, err := os.Stat(file.Name()); i == 0 || err == nil {
			sources[file.Name()] = string(file.Text())
		}
	}
	return sources
}

// libraryFiles names the files that are not the user's.
func libraryFiles(program *Program) map[string]bool {
	own, library := ownSources(program), map[string]bool{}
	for _, file := range program.Files.Files() {
		_, isOwn := own[file.Name()]
		library[file.Name()] = !isOwn
	}
	return library
}
