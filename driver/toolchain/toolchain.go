// Package toolchain turns what a host printed into an object file or a program,
// using the compilers installed on this machine.
//
// It finds the tools, keeps the objects of runtime bundles in the user's cache
// folder, and links. Tools are started without a shell, and an output file is
// replaced only by a whole result. docs/backends.md lists the environment
// variables that it reads.
package toolchain

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/morphc/morphc/driver/internal/outfile"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/lang"
)

// Language is what a host prints.
type Language int

// The languages.
const (
	LLVM Language = iota
	CPP
)

// Role is what [Toolchain.Build] links.
type Role int

// The roles.
const (
	Program Role = iota
	Host         // a program whose symbols are all there for plugins
	Plugin       // a shared library that gets its runtime from a host
)

// Job is one program to compile.
type Job struct {
	Language Language
	Code     []byte
	Output   string

	OptLevel    int  // 0 to 2
	CodegenOnly bool // LLVM only generates code, at its level 2, and optimizes nothing
	Debug       bool
	Target      string   // a triple; "" for this machine
	CPU         string   // a name or "native"; "" for the architecture's baseline
	Flags       []string // more flags for the tool that compiles Code

	Bundles []*Bundle
	// Defines are macros for the bundles. A source gets those that it names itself, so that a
	// different set compiles only such sources again.
	Defines []string
	Libs    []string // as for -l
	LibDirs []string // as for -L; the program also looks there when it starts

	Native lang.Native // the user's own C++
	Role   Role

	Warn     func(messages string) // if not nil, gets the compiler's warnings about Native
	Progress func(stage string)    // if not nil, hears of each stage, and gets "" at the end
}

// Bundle is the C++ source of a runtime family.
type Bundle = sdk.Bundle

// MissingError says that a tool, header or library is not installed.
type MissingError struct {
	What    string // a sentence that names it
	Install string // the command that installs it, if one is known
}

func (e *MissingError) Error() string {
	if e.Install == "" {
		return e.What
	}
	return e.What + "; install it with: " + e.Install
}

// Toolchain is the tools of this machine. It is safe for concurrent use.
type Toolchain struct {
	getenv func(string) string
	cache  func() (*cache, error)

	mu    sync.Mutex
	found map[string]*tool
}

// New returns the toolchain of an environment, such as [os.Getenv]. It looks for nothing yet.
func New(getenv func(string) string) *Toolchain {
	return &Toolchain{
		getenv: getenv,
		cache:  sync.OnceValues(func() (*cache, error) { return openCache(getenv("MORPHC_CACHE")) }),
		found:  map[string]*tool{},
	}
}

// Check returns a [*MissingError] unless the tools that build programs in a language are installed.
func (t *Toolchain) Check(ctx context.Context, language Language, codegenOnly bool) error {
	if _, err := t.find(ctx, compilerFor(language, codegenOnly)); err != nil {
		return err
	}
	_, err := t.find(ctx, cxxCompiler())
	return err
}

// Object compiles the job's code to an object file.
func (t *Toolchain) Object(ctx context.Context, job Job) error {
	return t.inWorkFolder(job, func(b *build) error {
		return outfile.Make(job.Output, func(path string) error { return b.compileCode(ctx, path) })
	})
}

// Library compiles the job's code and joins it with its bundles into one object
// file. It returns the flags with which a C program must then be linked.
func (t *Toolchain) Library(ctx context.Context, job Job) (flags []string, err error) {
	err = t.compileAll(ctx, job, func(b *build, object string, bundles []*bundled, output string) error {
		flags = append(b.libraryFlags(bundles), "-lstdc++", "-lm", "-pthread")
		return b.join(ctx, object, bundles, output)
	})
	return flags, err
}

// Build compiles the job's code and links it with its bundles into a program.
// If something is not installed, the error is a [*MissingError].
func (t *Toolchain) Build(ctx context.Context, job Job) error {
	return t.compileAll(ctx, job, func(b *build, object string, bundles []*bundled, output string) error {
		return b.link(ctx, object, bundles, output)
	})
}

// compileAll compiles the job's code and bundles, and has combine make the output of them.
func (t *Toolchain) compileAll(ctx context.Context, job Job, combine func(b *build, object string, bundles []*bundled, output string) error) error {
	if err := t.Check(ctx, job.Language, job.CodegenOnly); err != nil {
		return err
	}
	return t.inWorkFolder(job, func(b *build) error {
		var err error
		if b.nativeObjects, err = b.compileNative(ctx); err != nil {
			return err
		}
		runtime, err := b.compileBundles(ctx, job.Bundles)
		if err != nil {
			return err
		}
		object := filepath.Join(b.folder, "program.o")
		if err := b.compileCode(ctx, object); err != nil {
			return err
		}
		return outfile.Make(job.Output, func(path string) error { return combine(b, object, runtime, path) })
	})
}

// build is a job with the folder for its temporary files.
type build struct {
	*Toolchain
	job    Job
	folder string

	nativeObjects []string
}

func (t *Toolchain) inWorkFolder(job Job, work func(*build) error) error {
	folder, err := os.MkdirTemp("", "morphc-")
	if err != nil {
		return fmt.Errorf("cannot make a folder for temporary files: %w", err)
	}
	defer os.RemoveAll(folder)
	// An absolute path cannot be taken for a flag.
	if folder, err = filepath.Abs(folder); err != nil {
		return err
	}
	b := &build{Toolchain: t, job: job, folder: folder}
	defer b.enter("")
	return work(b)
}

func (b *build) enter(stage string) {
	if b.job.Progress != nil {
		b.job.Progress(stage)
	}
}
