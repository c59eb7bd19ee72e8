package toolchain

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// SourceError is what the C++ compiler said of the user's own code, which it has refused.
type SourceError struct{ Messages string }

func (e *SourceError) Error() string { return e.Messages }

// compileNative returns the objects of the user's own sources.
func (b *build) compileNative(ctx context.Context) ([]string, error) {
	if len(b.job.Native.Sources) == 0 {
		return nil, nil
	}
	b.enter("compiling C++")
	compiler, commands, err := b.nativeCommands(ctx)
	if err != nil {
		return nil, err
	}
	objects, warnings := make([]string, len(commands)), make([]string, len(commands))
	var tasks []func() error
	for i, args := range commands {
		objects[i] = filepath.Join(b.folder, "native"+strconv.Itoa(i)+".o")
		tasks = append(tasks, func() (err error) {
			_, warnings[i], err = runAndListen(ctx, compiler.path, append(args, "-o", objects[i])...)
			return err
		})
	}
	err = inParallel(tasks)
	if failure, ok := errors.AsType[*toolError](err); ok && failure.stderr != "" {
		return nil, &SourceError{b.tidy(failure.stderr)}
	}
	if said := b.tidy(strings.Join(warnings, "")); said != "" && b.job.Warn != nil {
		b.enter("")
		b.job.Warn(said)
	}
	return objects, err
}

// tidy takes the work folder, which will be gone, out of a compiler's messages.
func (b *build) tidy(messages string) string {
	return strings.TrimSpace(strings.ReplaceAll(messages, b.nativeFolder()+string(filepath.Separator), ""))
}

func (b *build) nativeFolder() string { return filepath.Join(b.folder, "native") }

// nativeCommands writes the sources and their headers, and returns the arguments that compile each.
func (b *build) nativeCommands(ctx context.Context) (compiler *tool, commands [][]string, err error) {
	if compiler, err = b.find(ctx, cxxCompiler()); err != nil {
		return nil, nil, err
	}
	own := append(cxxFlags(compiler), "-fPIC", "-I", b.nativeFolder())
	if !compiler.isClang() {
		own = append(own, "-fno-gnu-unique") // or a library would share its statics with the one that it replaces
	}
	flags, err := b.driverFlags(compiler, own, "MORPHC_CXXFLAGS")
	place := func(name string, text []byte) string {
		path := filepath.Join(b.nativeFolder(), filepath.Clean("/"+name))
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, text, 0o600))
		return path
	}
	for _, header := range b.job.Native.Headers {
		place(header.Path, header.Data)
	}
	for i, source := range b.job.Native.Sources {
		path := place("source"+strconv.Itoa(i)+".cpp", source.Text)
		commands = append(commands, slices.Concat(flags, []string{"-iquote", source.Folder}, b.job.Native.CompileFlags, []string{path}))
	}
	return compiler, commands, err
}

// makeWord matches a name in a rule for make, where a backslash keeps a space or a # in it.
var (
	makeWord    = regexp.MustCompile(`(?:\\[ #]|\S)+`)
	makeEscapes = strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$")
)

// Includes returns the headers that the job's native sources include, other than the system's and
// the job's own. For one that is missing, it gives each place where it may yet be saved.
func (t *Toolchain) Includes(ctx context.Context, job Job) (paths []string, err error) {
	err = t.inWorkFolder(job, func(b *build) error {
		compiler, commands, err := b.nativeCommands(ctx)
		if err != nil {
			return err
		}
		for i, args := range commands {
			// The rule is printed even after an #error. Compiling will report that.
			rule, _ := run(ctx, compiler.path, append(args, "-MM", "-MG", "-w")...)
			_, names, _ := strings.Cut(string(rule), ":")
			var found, missing []string
			for _, name := range makeWord.FindAllString(names, -1) {
				if name = makeEscapes.Replace(name); name == `\` || strings.HasPrefix(name, b.folder) {
					continue
				}
				if _, err := os.Stat(name); err == nil || filepath.IsAbs(name) {
					found = append(found, name)
				} else {
					missing = append(missing, name)
				}
			}
			paths = append(paths, found...)
			folders := append(includeFolders(job.Native.CompileFlags), job.Native.Sources[i].Folder)
			for _, header := range found {
				folders = append(folders, filepath.Dir(header))
			}
			for _, name := range missing {
				for _, folder := range folders {
					paths = append(paths, filepath.Join(folder, name))
				}
			}
		}
		return ctx.Err()
	})
	return paths, err
}

// includeFolders returns those of the -I flags.
func includeFolders(flags []string) (folders []string) {
	for i, flag := range flags {
		if folder, isInclude := strings.CutPrefix(flag, "-I"); isInclude && folder != "" {
			folders = append(folders, folder)
		} else if i > 0 && flags[i-1] == "-I" {
			folders = append(folders, flag)
		}
	}
	return folders
}
