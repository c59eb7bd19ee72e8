// Package lang is the contract between the driver and a language that a
// package carries. The driver knows no language by name.
package lang

import (
	"context"
	"io"
	"io/fs"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/source"
)

// Language is a front end with its lowering.
type Language interface {
	Info() Info
	// Check reads the program that starts at entry. It adds its errors and
	// warnings to diags, and returns a nil Program if there were errors.
	Check(ctx context.Context, env *Env, entry *source.File, diags *source.Diagnostics) Program
}

// FolderLanguage is a language whose program may be a folder.
type FolderLanguage interface {
	Language
	// ClaimsFolder reports whether the folder at path holds a program in this language.
	ClaimsFolder(path string) bool
	// CheckFolder is Check for such a folder. It adds the user's files to env.Files.
	CheckFolder(ctx context.Context, env *Env, path string, diags *source.Diagnostics) Program
}

// Dialect is a language that is another with more in it. It sees the library of its base too.
type Dialect interface {
	Language
	// Base names the other language.
	Base() string
	// TakesOver reports whether a file that would go to the base is in the dialect.
	TakesOver(entry *source.File) bool
}

// Info says what a language claims on the command line.
type Info struct {
	Name       string   // for --lang
	Extensions []string // such as ".mx"
	Emits      []string // the --emit kinds that its programs write themselves, such as "facts"
	// DefaultEmit is the one of Emits that compile writes without --emit, or "" for the first host's code.
	DefaultEmit string
	// Claims settles an extension that languages share: one that claims the text
	// wins over one whose Claims is nil, and that over one that does not claim it.
	Claims func(text []byte) bool
	// CanExport says that the language honours [Env.Export].
	CanExport bool
}

// Program is a program that has been checked.
type Program interface {
	// Lower makes the NIR. A fault in the program is returned as *source.Diagnostics.
	Lower(ctx context.Context) (*nir.Module, error)
	// Emit writes one of the kinds in [Info.Emits].
	Emit(kind string, w io.Writer) error
}

// CTyped is a program that knows the C types of its exports better than NIR does.
type CTyped interface {
	// CTypes returns the type of a function's result and then those of its parameters, such as "const char *".
	CTypes(function string) []string
}

// FileEmitter is a program that writes more than one file where -o names a place,
// such as code with its source map, or a folder of outputs for a folder of sources.
type FileEmitter interface {
	Program
	// EmitFiles is Emit for the output at path. The driver writes the files, in order, unless there is an error.
	EmitFiles(kind, path string) ([]Output, error)
}

// Output is a file to write.
type Output struct {
	Path string
	Data []byte
}

// Env is what the loaded packages offer to a language.
type Env struct {
	Files   *source.FileSet
	Catalog *trail.Catalog
	Routes  route.Table
	Library []fs.FS // each package's sources in this language, in load order
	// Host has the Go functions that stand in for runtime symbols, by native name.
	Host map[string]interp.HostFunc
	// Target is the triple that the program is for, or "" for this machine.
	Target string
	// Export asks for a library that C can call, not for a program: the entry's
	// public functions are exported, and a @main only sets up what they need.
	Export bool
	// Memo lasts from one check to the next under `morphc dev`, and is otherwise nil.
	// A language may keep work in it, under keys of its own type.
	Memo map[any]any
}

// Interactive is a language that the REPL can run.
type Interactive interface {
	Language
	NewSession(env *Env) (Session, error)
}

// Session is a program that grows by one entry at a time.
// An entry with errors, which go to diags, leaves the session as it was.
type Session interface {
	// Incomplete reports whether text needs more lines to become an entry.
	Incomplete(text string) bool
	// Continues reports whether line belongs to a complete entry before it, as an else does.
	Continues(entry, line string) bool
	// Add makes entry part of the program. It returns the whole program so far,
	// in which symbols keep their names from one entry to the next, and the name
	// of a function that runs just this entry and prints its value or uncaught error.
	// The module belongs to the session: do not change it. It is nil after errors.
	Add(ctx context.Context, entry *source.File, diags *source.Diagnostics) (m *nir.Module, run string)
	// TypeOf returns the type of an expression, without running it; "" after errors.
	TypeOf(ctx context.Context, expr *source.File, diags *source.Diagnostics) string
	// Inspect returns a module of its own with the code of entry, or of the method
	// that it names, and the names of those functions, which passes keep alive.
	// The module is nil after errors. Nothing is added to the session.
	Inspect(ctx context.Context, entry *source.File, diags *source.Diagnostics) (m *nir.Module, funcs []string)
}
