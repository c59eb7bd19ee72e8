// Package repl runs a language one entry at a time, in the interpreter.
//
// It knows no language. A [lang.Session] turns each entry into the whole program
// so far, and one machine reloads that program while its memory stays. Only the
// new entry's function is called, so side effects happen once.
package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"

	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/lang"
	"github.com/morphc/morphc/source"
)

// Config says what a REPL runs, and where. It prompts, and lets lines be edited,
// if Stdin and Stdout are terminals.
type Config struct {
	Registry *sdk.Registry
	Language lang.Interactive

	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Diagnostics    source.Format

	// HistoryFile keeps the lines typed at a terminal for the next run; "" keeps none.
	HistoryFile string
}

type repl struct {
	Config
	files    *source.FileSet
	session  lang.Session
	prompter *prompter
	program  *program
	entries  int
}

// Run reads and runs entries until the input ends or the program exits, and
// returns the exit status. A faulty entry is reported and is no error.
// Meanwhile the interrupt signal stops the current entry, and not the process.
func Run(ctx context.Context, config Config) (status int, err error) {
	r := &repl{Config: config, files: source.NewFileSet(), prompter: newPrompter(config)}
	r.Stdout, r.Stderr = r.prompter.output, errorOutput{r.prompter, config.Stderr}
	name := r.Language.Info().Name
	if r.session, err = r.Language.NewSession(r.Registry.Env(name, r.files)); err != nil {
		return 1, err
	}
	if r.program, err = newProgram(r.Registry, interp.Config{Stdin: r.prompter.input, Stdout: r.Stdout, Stderr: r.Stderr}); err != nil {
		return 1, err
	}
	// Without this, a signal between two entries would end the process.
	ignored := make(chan os.Signal, 1)
	signal.Notify(ignored, os.Interrupt)
	defer signal.Stop(ignored)

	r.prompter.say("This is the " + name + " REPL. Enter :help for help, or :quit to leave.\n")
	for {
		err := r.next(ctx)
		exit, exited := errors.AsType[*interp.Exit](err)
		switch {
		case exited:
			return exit.Status, nil
		case errors.Is(err, io.EOF):
			return 0, nil
		case err != nil:
			return 1, err
		}
	}
}

// next reads and runs one entry. An error ends the REPL.
func (r *repl) next(ctx context.Context) error {
	text, err := r.prompter.readEntry(ctx, r.goesOn)
	if err != nil {
		return err
	}
	entryCtx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	err = r.enter(entryCtx, text)
	if _, exited := errors.AsType[*interp.Exit](err); exited {
		return err
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if r.prompter.output.err != nil {
		return fmt.Errorf("cannot write to standard output: %w", r.prompter.output.err)
	}
	r.report(err, entryCtx.Err() != nil)
	return nil
}

// goesOn reports whether an entry takes the next line too, which is "" if it has not come yet.
func (r *repl) goesOn(text, nextLine string) bool {
	if _, argument, isCommand := splitCommand(text); isCommand {
		text = argument
	}
	return strings.TrimSpace(text) != "" && (r.session.Incomplete(text) || r.session.Continues(text, nextLine))
}

func (r *repl) enter(ctx context.Context, text string) error {
	if name, argument, isCommand := splitCommand(text); isCommand {
		return r.runCommand(ctx, name, argument)
	}
	if strings.TrimSpace(text) == "" {
		return nil
	}
	entry, diags, err := r.newEntry(text)
	if err != nil {
		return err
	}
	module, run := r.session.Add(ctx, entry, diags)
	if module == nil {
		return rejection(ctx, diags)
	}
	r.render(diags)
	return r.program.run(ctx, module, run)
}

// newEntry gives text a name by which messages can refer to it.
func (r *repl) newEntry(text string) (*source.File, *source.Diagnostics, error) {
	r.entries++
	file, err := r.files.Add(fmt.Sprintf("<entry %d>", r.entries), []byte(text))
	return file, source.NewDiagnostics(r.files), err
}

// rejection says why the session gave no result.
func rejection(ctx context.Context, diags *source.Diagnostics) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return diags
}

func (r *repl) report(err error, signalled bool) {
	if err == nil {
		return
	}
	if errors.Is(err, context.Canceled) {
		r.prompter.interrupted(signalled)
		fmt.Fprintln(r.Stderr, "interrupted")
		return
	}
	if diags, ok := errors.AsType[*source.Diagnostics](err); ok {
		r.render(diags)
	} else if trap, ok := errors.AsType[*interp.Trap](err); ok {
		fmt.Fprintln(r.Stderr, trap)
	} else {
		fmt.Fprintln(r.Stderr, "error:", err)
	}
}

func (r *repl) render(diags *source.Diagnostics) {
	diags.Sort()
	_ = diags.Render(r.Stderr, r.Diagnostics) // there is nowhere to report a failure
}
