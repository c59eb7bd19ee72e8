package driver

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/morphc/morphc/driver/internal/outfile"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/dot"
	"github.com/morphc/morphc/nir/text"
	"github.com/morphc/morphc/sdk/lang"
)

// The --emit kinds that the driver writes itself. Hosts and languages add theirs.
const (
	emitNIR    = "nir"
	emitDot    = "dot"
	emitObject = "obj"
)

// moduleKinds returns the --emit kinds that are made from NIR, which every language has. The first is the default.
func (c *Compiler) moduleKinds() []string {
	return append(hostNames(c.registry.Hosts()), emitNIR, emitDot, emitObject)
}

// emitKinds returns all that --emit takes.
func (c *Compiler) emitKinds() []string {
	kinds := c.moduleKinds()
	for _, language := range c.registry.Languages() {
		for _, kind := range language.Info().Emits {
			if !slices.Contains(kinds, kind) {
				kinds = append(kinds, kind)
			}
		}
	}
	return kinds
}

func (c *cli) compile(ctx context.Context, path string) error {
	if c.emit == "" && slices.Contains(hostNames(c.compiler.registry.Hosts()), c.backend) {
		c.emit = c.backend
	}
	kinds, named := c.compiler.emitKinds(), c.emit != ""
	switch c.emit = cmp.Or(c.emit, kinds[0]); {
	case !slices.Contains(kinds, c.emit):
		return unknownChoice("kind of output", c.emit, kinds)
	case c.emit == emitObject:
		return c.compileObject(ctx, path)
	case c.headerPath != "":
		return usagef("--header goes with --emit=obj")
	case c.backend != "" && c.backend != c.emit:
		return usagef("--backend=%s does not go with --emit=%s", c.backend, c.emit)
	}
	pipeline, program, err := c.prepare(ctx, path)
	if err != nil {
		return err
	}
	if !named {
		c.emit = cmp.Or(program.Language.DefaultEmit, c.emit)
	}
	if !slices.Contains(c.compiler.moduleKinds(), c.emit) {
		return c.emitFromLanguage(ctx, program, path)
	}
	m, err := c.lower(ctx, program, pipeline)
	if err != nil {
		return err
	}
	if c.emit == emitNIR && !c.isStdout(c.output) { // so that the text need not be in memory beside the module
		return outfile.Stream(c.output, func(w io.Writer) error { return cmp.Or(text.Print(w, m), ctx.Err()) })
	}
	code, err := c.print(m)
	if err != nil {
		return err
	}
	return c.write(ctx, c.output, code)
}

// emitFromLanguage writes a kind of the language's own. For a folder of sources that is a folder of outputs.
func (c *cli) emitFromLanguage(ctx context.Context, program *Program, path string) error {
	_, writesFiles := program.checked.(lang.FileEmitter)
	toFolder := writesFiles && isFolder(path)
	toStream := c.isStdout(c.output) || isDevice(c.output) // so no other file can lie beside it
	switch {
	case toStream && toFolder:
		return usagef("name a folder to write to with -o")
	case toStream:
		var out bytes.Buffer
		if err := program.Emit(c.emit, &out); err != nil {
			return err
		}
		return c.write(ctx, c.output, out.Bytes())
	case !toFolder && isFolder(c.output):
		return fmt.Errorf("cannot write %s: it is a folder", c.output)
	}
	outputs, err := program.EmitFiles(c.emit, c.output)
	if err != nil {
		return err
	}
	return c.writeAll(ctx, outputs, toFolder)
}

func (c *cli) print(m *nir.Module) (code []byte, err error) {
	var out bytes.Buffer
	switch c.emit {
	case emitNIR:
		err = text.Print(&out, m)
	case emitDot:
		err = dot.Write(&out, m)
	default:
		return c.compiler.Emit(m, c.emit, c.options)
	}
	return out.Bytes(), err
}

func (c *cli) compileObject(ctx context.Context, path string) error {
	if err := c.prepareNative(path, ".o"); err != nil {
		return err
	}
	m, err := c.module(ctx, path)
	if err != nil {
		return err
	}
	if c.headerPath == "" {
		return c.compiler.Object(ctx, m, c.backend, c.output, c.options)
	}
	header, err := c.program.Header(m)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return outfile.Together(func(files *outfile.Set) error {
		object, err := files.Draft(c.output)
		if err != nil {
			return err
		}
		linkFlags, err := c.compiler.Library(ctx, m, c.backend, object, c.options)
		if err != nil {
			return err
		}
		return c.writeInto(ctx, files, c.headerPath, header.Text(linkFlags))
	})
}
