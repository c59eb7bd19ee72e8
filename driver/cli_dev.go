package driver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/morphc/morphc/driver/internal/host"
	"github.com/morphc/morphc/driver/internal/watch"
	"github.com/morphc/morphc/driver/toolchain"
	"github.com/morphc/morphc/sdk/lang"
	"github.com/morphc/morphc/source"
)

func (c *cli) devCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dev [flags] INPUT [-- ARGS]",
		Short: "Run an app, and reload it whenever one of its files is saved",
		Args:  inputThenDash,
		RunE:  c.action(func(ctx context.Context, args []string) error { return c.dev(ctx, args[0], args[1:]) }),
	}
	cmd.Flags().StringVar(&c.backend, "backend", "", "the `HOST`: llvm (default) or cpp")
	c.addLanguage(cmd)
	c.addLinker(cmd)
	return cmd
}

// devSession is one run of the dev command.
type devSession struct {
	*cli
	input   Input
	args    []string
	watcher *watch.Watcher
	parts   devParts
	host    *host.Host // nil until a version has been built, and after a crash
	running string     // the code that it has taken
}

func (c *cli) dev(ctx context.Context, path string, args []string) error {
	if path == stdinPath {
		return usagef("name a file to watch")
	}
	if _, err := providerNamed(c.compiler.nativeHosts(), c.backend); err != nil {
		return err
	}
	if _, err := source.NewFileSet().Load(path); errors.Is(err, os.ErrNotExist) {
		return err
	}
	watcher, err := watch.New()
	if err != nil {
		return err
	}
	defer watcher.Close()
	folder, err := os.MkdirTemp("", "morphc-dev-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	s := &devSession{
		cli: c, input: Input{Path: path, Lang: c.lang, memo: map[any]any{}}, args: args, watcher: watcher,
		parts: devParts{Compiler: c.compiler, backend: c.backend, options: c.options, folder: folder, watcher: watcher},
	}
	defer s.stopHost()
	for {
		if err := s.reload(ctx); err != nil {
			return err
		}
		if ended, err := s.waitForSave(ctx); ended || err != nil {
			return err
		}
	}
}

func (s *devSession) notef(format string, args ...any) {
	if s.format() != source.JSON {
		s.compiler.notef(Process{Stderr: s.Stderr}, format, args...)
	}
}

// reload returns only an error that no edit can mend.
func (s *devSession) reload(ctx context.Context) error {
	began := time.Now()
	version, err := s.build(ctx)
	s.progress.show("")
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.As(err, new(*UsageError)), errors.As(err, new(*toolchain.MissingError)):
		return err
	case err != nil:
		// The rest of a burst of saves may yet mend it.
		if s.watcher.Settled(ctx) {
			s.report(err)
			s.noteFailure()
		}
		return nil
	case s.watcher.Changed():
		return nil
	case s.parts.code() != s.running && !s.watcher.Settled(ctx):
		// The code of half a save could lose state. Most of this wait has gone by in compiling it.
		return nil
	}
	s.show(s.program.Warnings)
	return s.deliver(ctx, version, began)
}

func (s *devSession) noteFailure() {
	if s.host == nil {
		s.notef("waiting for a save")
	} else {
		s.notef("not reloaded; the app is as it was")
	}
}

func (s *devSession) build(ctx context.Context) (*lang.Version, error) {
	program, err := s.checkWatched(ctx)
	if err != nil {
		return nil, err
	}
	reloadable, ok := program.checked.(lang.Reloadable)
	if !ok {
		return nil, usagef("a program in the language %s cannot be reloaded; start it with `%s run`", program.Language.Name, s.Name)
	}
	// An edit that leaves the entry unlike an app is a fault in it, and no change of language.
	s.program, s.input.Lang = program, program.Language.Name
	version, err := reloadable.Version()
	if err != nil {
		return nil, err
	}
	return version, s.parts.build(ctx, version)
}

// checkWatched checks again until all that a check has read was being watched before it began.
func (s *devSession) checkWatched(ctx context.Context) (*Program, error) {
	for {
		files := source.NewFileSet()
		program, checkErr := s.compiler.check(ctx, s.input, files)
		grew, err := s.watcher.Add(files.Consulted()...)
		if err != nil {
			return nil, err
		}
		if !grew {
			return program, checkErr
		}
	}
}

func (s *devSession) deliver(ctx context.Context, version *lang.Version, began time.Time) error {
	if s.host != nil && s.host.Stuck() {
		s.stopHost()
	}
	s.parts.options.Progress = nil // it counts from the start, and would draw over the app's output
	verb := "reloaded"
	logic, err := s.parts.copyOfLogic()
	if err == nil && s.host == nil {
		verb, err = "started", s.startHost()
	}
	if err != nil {
		return err
	}
	switch err := s.host.Send(ctx, slices.Concat([][]byte{[]byte(version.LogicID), []byte(logic), []byte(s.parts.native)}, version.Data)...); {
	case err == nil:
		s.running = s.parts.code()
		s.notef("%s in %d ms", verb, time.Since(began).Milliseconds())
	case errors.Is(err, host.ErrRefused) && verb == "started":
		s.notef("waiting for a save")
	case errors.Is(err, host.ErrRefused):
		s.noteFailure()
	case errors.Is(err, host.ErrStuck):
		s.notef("the app has not answered for %v; if it is still busy at the next save, it will be started again", host.Patience)
	}
	return ctx.Err()
}

func (s *devSession) startHost() (err error) {
	cmd := exec.Command(s.parts.host, s.args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = s.Stdin, s.Stdout, s.Stderr, stopDelay
	if s.host, err = host.Start(cmd); err != nil {
		return fmt.Errorf("cannot start the app: %w", err)
	}
	return nil
}

func (s *devSession) stopHost() {
	if s.host != nil {
		s.host.Kill()
		s.host = nil
	}
}

// waitForSave reports whether the session has ended instead, as it does with the app, unless that has crashed.
func (s *devSession) waitForSave(ctx context.Context) (ended bool, err error) {
	if s.host == nil {
		return false, s.watcher.Wait(ctx)
	}
	either, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.host.Life, cancel)()
	if s.host.Life.Err() == nil && s.watcher.Wait(either) == nil || ctx.Err() != nil {
		return false, ctx.Err()
	}
	state := s.host.State()
	status, _ := state.Sys().(syscall.WaitStatus)
	s.host, s.status = nil, state.ExitCode()
	if !status.Signaled() {
		return true, nil
	}
	s.status = statusOfSignal(status.Signal())
	if slices.Contains([]syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE}, status.Signal()) {
		return true, nil
	}
	s.notef("the app was killed by signal %d (%v); the next save starts it again", int(status.Signal()), status.Signal())
	return false, s.watcher.Wait(ctx)
}
