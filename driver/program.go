package driver

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/lang"
	"github.com/morphc/morphc/source"
)

// Input is the file that a program starts at, or its folder.
type Input struct {
	Path string
	Text []byte // nil to read Path
	Lang string // "" to go by the extension and the text
	// Target is [Options.Target], for a language that must know it early.
	Target string
	// Export makes it a library for C, whose public functions are exported; see [Compiler.Library].
	Export bool

	memo map[any]any
}

// Program is a program that has been checked.
type Program struct {
	Language lang.Info
	Files    *source.FileSet // all that was read, libraries too
	Warnings *source.Diagnostics

	checked lang.Program
}

// Check reads and checks a program. If it is rejected, the error has its warnings too.
func (c *Compiler) Check(ctx context.Context, in Input) (*Program, error) {
	return c.check(ctx, in, source.NewFileSet())
}

// check is Check for a caller who wants to know what was read, whatever the outcome.
func (c *Compiler) check(ctx context.Context, in Input, files *source.FileSet) (*Program, error) {
	diags := source.NewDiagnostics(files)
	language, checked, err := c.checkInput(ctx, in, diags)
	if err != nil {
		return nil, err
	}
	diags.Sort()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case in.Export && !language.Info().CanExport:
		return nil, usagef("a program in the language %s cannot be exported to C", language.Info().Name)
	case diags.HasErrors():
		return nil, diags
	}
	return &Program{Language: language.Info(), Files: files, Warnings: diags, checked: checked}, nil
}

// checkInput hands the file or folder to its language.
func (c *Compiler) checkInput(ctx context.Context, in Input, diags *source.Diagnostics) (lang.Language, lang.Program, error) {
	env := func(language lang.Language) *lang.Env {
		env := c.registry.Env(language.Info().Name, diags.Files)
		env.Target, env.Export, env.Memo = in.Target, in.Export, in.memo
		if dialect, ok := language.(lang.Dialect); ok {
			env.Library = slices.Concat(c.registry.Env(dialect.Base(), diags.Files).Library, env.Library)
		}
		return env
	}
	entry, err := in.read(diags.Files)
	if errors.Is(err, source.ErrFolder) {
		if language := c.languageOfFolder(in); language != nil {
			return language, language.CheckFolder(ctx, env(language), in.Path, diags), nil
		}
	}
	if err != nil {
		return nil, nil, err
	}
	language, err := c.languageOf(entry, in.Lang)
	if err != nil {
		return nil, nil, err
	}
	for _, other := range c.registry.Languages() {
		if dialect, ok := other.(lang.Dialect); ok && dialect.Base() == language.Info().Name && dialect.TakesOver(entry) {
			language = dialect
		}
	}
	if len(bytes.TrimSpace(entry.Text())) == 0 {
		diags.Errorf("empty-file", source.Span{Start: entry.Pos(0), End: entry.Pos(0)}, "the file is empty")
		return nil, nil, diags
	}
	return language, language.Check(ctx, env(language), entry, diags), nil
}

// languageOfFolder returns the language that was named or that claims the folder, or nil.
func (c *Compiler) languageOfFolder(in Input) lang.FolderLanguage {
	for _, language := range c.registry.Languages() {
		folders, ok := language.(lang.FolderLanguage)
		if ok && (in.Lang == language.Info().Name || in.Lang == "" && folders.ClaimsFolder(in.Path)) {
			return folders
		}
	}
	return nil
}

func (in Input) read(files *source.FileSet) (*source.File, error) {
	if in.Text == nil {
		return files.Load(in.Path)
	}
	return files.Add(in.Path, in.Text)
}

// Lower makes the program's NIR: a new, verified module on each call.
func (p *Program) Lower(ctx context.Context) (*nir.Module, error) {
	m, err := p.checked.Lower(ctx)
	if err == nil {
		err = nir.Verify(m)
	}
	if errors.As(err, new(*nir.Error)) {
		err = &internalError{cause: fmt.Errorf("lowering made NIR that is not valid: %w", err)}
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

// Emit writes one of the kinds in p.Language.Emits.
func (p *Program) Emit(kind string, w io.Writer) error {
	if !slices.Contains(p.Language.Emits, kind) {
		return usagef("a program in the language %s has no %s to emit", p.Language.Name, kind)
	}
	return p.checked.Emit(kind, w)
}

// EmitFiles is Emit for an output at path. It returns the files to write, which may be more than that one.
func (p *Program) EmitFiles(kind, path string) ([]lang.Output, error) {
	if emitter, ok := p.checked.(lang.FileEmitter); ok && slices.Contains(p.Language.Emits, kind) {
		return emitter.EmitFiles(kind, path)
	}
	var out bytes.Buffer
	err := p.Emit(kind, &out)
	return []lang.Output{{Path: path, Data: out.Bytes()}}, err
}

// languageOf returns the language of that name or, for "", the one that claims the file.
func (c *Compiler) languageOf(entry *source.File, name string) (lang.Language, error) {
	if name != "" {
		return c.languageNamed(name)
	}
	var unclaimed lang.Language
	var extensions []string
	for _, language := range c.registry.Languages() {
		info := language.Info()
		extensions = append(extensions, info.Extensions...)
		switch {
		case !slices.Contains(info.Extensions, extensionOf(entry.Name())):
		case info.Claims != nil && info.Claims(entry.Text()):
			return language, nil
		case unclaimed == nil, info.Claims == nil && unclaimed.Info().Claims != nil:
			unclaimed = language
		}
	}
	if unclaimed == nil {
		slices.Sort(extensions)
		return nil, fmt.Errorf("cannot tell the language of %s: give it one of the extensions %s, or use --lang",
			entry.Name(), strings.Join(slices.Compact(extensions), ", "))
	}
	return unclaimed, nil
}

func extensionOf(path string) string { return strings.ToLower(filepath.Ext(path)) }

func (c *Compiler) languageNamed(name string) (lang.Language, error) {
	i := slices.Index(c.languageNames(), name)
	if i < 0 {
		return nil, unknownChoice("language", name, c.languageNames())
	}
	return c.registry.Languages()[i], nil
}

func unknownChoice(noun, name string, choices []string) error {
	return usagef("unknown %s %q (there are: %s)", noun, name, strings.Join(choices, ", "))
}
