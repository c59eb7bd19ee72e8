package driver

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

func (c *cli) compileCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "compile [flags] INPUT",
		Short: "Compile a program to LLVM IR, C++, NIR or an object file",
		Args:  oneInput,
		RunE:  c.action(func(ctx context.Context, args []string) error { return c.compile(ctx, args[0]) }),
	}
	cmd.Flags().StringVar(&c.emit, "emit", "", "the `KIND` of output: llvm (default), cpp, nir, dot, facts, obj, or one that the language adds")
	cmd.Flags().StringVarP(&c.output, "output", "o", "", "write to `FILE` (default: text to stdout, an object to INPUT's name with .o)")
	cmd.Flags().StringVar(&c.backend, "backend", "", "the `HOST` that makes an object file: llvm (default) or cpp")
	cmd.Flags().StringVar(&c.headerPath, "header", "", "with --emit=obj: export the public functions to C, and declare them in `FILE.h`")
	c.addLanguage(cmd)
	c.addOptimizer(cmd)
	c.addCodegen(cmd)
	return cmd
}

func (c *cli) optCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "opt [flags] FILE.nir",
		Short: "Optimize NIR text",
		Args:  oneInput,
		RunE: c.action(func(ctx context.Context, args []string) error {
			if c.emit = cmp.Or(c.emit, emitNIR); args[0] == stdinPath {
				c.lang = cmp.Or(c.lang, emitNIR)
			}
			return c.compile(ctx, args[0])
		}),
	}
	cmd.Flags().Var(&choiceFlag{&c.emit, []string{emitNIR, emitDot}}, "emit", "write NIR text, or its control-flow graph for Graphviz")
	cmd.Flags().StringVarP(&c.output, "output", "o", "", "write to `FILE` (default: stdout)")
	c.addLanguage(cmd)
	c.addOptimizer(cmd)
	return cmd
}

func (c *cli) buildCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "build [flags] INPUT",
		Short: "Build an executable",
		Args:  oneInput,
		RunE:  c.action(func(ctx context.Context, args []string) error { return c.build(ctx, args[0]) }),
	}
	cmd.Flags().StringVar(&c.backend, "backend", "", "the `HOST`: llvm (default) or cpp")
	cmd.Flags().StringVarP(&c.output, "output", "o", "", "write to `EXE` (default: INPUT's name without its extension)")
	c.addLanguage(cmd)
	c.addOptimizer(cmd)
	c.addCodegen(cmd)
	c.addLinker(cmd)
	return cmd
}

func (c *cli) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [flags] INPUT [-- ARGS]",
		Short: "Compile and run a program",
		Args:  inputThenDash,
		RunE:  c.action(func(ctx context.Context, args []string) error { return c.run(ctx, args[0], args[1:]) }),
	}
	cmd.Flags().StringVar(&c.backend, "backend", "", "the back end's `NAME`: llvm, cpp or interp (default: the first that works here)")
	c.addLanguage(cmd)
	c.addOptimizer(cmd)
	c.addCodegen(cmd)
	c.addLinker(cmd)
	return cmd
}

func (c *cli) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [flags] INPUT",
		Short: "Report a program's errors and warnings",
		Args:  oneInput,
		RunE: c.action(func(ctx context.Context, args []string) error {
			_, err := c.check(ctx, args[0])
			return err
		}),
	}
	c.addLanguage(cmd)
	return cmd
}

func (c *cli) build(ctx context.Context, path string) error {
	if err := c.prepareNative(path, ""); err != nil {
		return err
	}
	m, err := c.executable(ctx, path)
	if err != nil {
		return err
	}
	return c.compiler.Build(ctx, m, c.backend, c.output, c.options)
}

// prepareNative checks the back end, and by default names the output after the input.
func (c *cli) prepareNative(path, extension string) error {
	if c.output == stdinPath || c.output == "" && path == stdinPath {
		return usagef("name a file to write with -o")
	}
	c.output = cmp.Or(c.output, programName(path)+extension)
	_, err := providerNamed(c.compiler.nativeHosts(), c.backend)
	return err
}

// programName is the name of a folder, even of ".", or that of a file without its extension.
func programName(path string) string {
	if isFolder(path) {
		if absolute, err := filepath.Abs(path); err == nil {
			return filepath.Base(absolute)
		}
	}
	name := filepath.Base(path)
	return cmp.Or(strings.TrimSuffix(name, filepath.Ext(name)), name)
}

func (c *cli) run(ctx context.Context, path string, args []string) error {
	if backends := c.compiler.Backends(); c.backend != "" && !slices.Contains(backends, c.backend) {
		return unknownChoice("back end", c.backend, backends)
	}
	m, err := c.executable(ctx, path)
	if err != nil {
		return err
	}
	c.status, err = c.compiler.Run(ctx, m, c.backend, c.options, Process{Args: args, Stdin: c.Stdin, Stdout: c.Stdout, Stderr: c.Stderr})
	return err
}
