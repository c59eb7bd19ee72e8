package driver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/reduce"
	"github.com/morphc/morphc/nir/text"
)

// candidateMark, among a command's arguments, stands for the file to try.
const candidateMark = "{}"

func (c *cli) reduceCommand() *cobra.Command {
	var t trial
	cmd := &cobra.Command{
		Use:   "reduce [flags] FILE.nir -- COMMAND",
		Short: "Shrink a module while a command keeps failing on it",
		Long: "Shrink a module while a command keeps failing on it, with the same exit status.\n" +
			"The file to try takes the place of {} or of FILE.nir in the command, or else is its last argument.",
		Args: func(cmd *cobra.Command, args []string) error {
			if err := inputThenDash(cmd, args); err != nil || len(args) > 1 {
				return err
			}
			return usagef("no command was given after --")
		},
		RunE: c.action(func(ctx context.Context, args []string) error {
			t.command = args[1:]
			return c.reduce(ctx, args[0], &t)
		}),
	}
	cmd.Flags().StringVarP(&c.output, "output", "o", "", "write to `FILE` (default: stdout)")
	cmd.Flags().StringVar(&t.match, "match", "", "the command must also print this `text`")
	cmd.Flags().DurationVar(&t.timeout, "timeout", 0, "the limit for one run (default: ten times the first run, and at least 2s)")
	c.addLanguage(cmd)
	return cmd
}

func (c *cli) reduce(ctx context.Context, path string, t *trial) error {
	program, err := c.check(ctx, path)
	if err != nil {
		return err
	}
	m, err := program.Lower(ctx)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "morphc-reduce-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	t.aim(path, filepath.Join(dir, "candidate.nir"))
	if err := t.calibrate(ctx, m); err != nil {
		return fmt.Errorf("cannot reduce %s: %w", path, err)
	}

	search, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	small := reduce.Module(search, m, func(candidate *nir.Module) bool {
		outcome, err := t.try(search, candidate)
		if err != nil {
			stop(err)
		}
		return err == nil && outcome == t.failure
	})
	if err := context.Cause(search); err != nil {
		return err
	}
	fmt.Fprintf(c.Stderr, "%s: reduced %d instructions to %d in %d runs\n", c.Name, countInstrs(m), countInstrs(small), t.runs)
	return c.write(ctx, c.output, []byte(text.String(small)))
}

func countInstrs(m *nir.Module) (n int) {
	for _, f := range m.Funcs() {
		for range f.Instrs() {
			n++
		}
	}
	return n
}

// trial runs the user's command on one candidate after another.
type trial struct {
	command []string
	match   string
	timeout time.Duration

	file    string
	failure outcome // on the whole module
	runs    int
}

// outcome is how a run of the command ended.
type outcome struct {
	ending  string // "" for success
	matched bool
}

const timedOut = "timed out"

// aim points the command at the file that will hold the candidates.
func (t *trial) aim(input, file string) {
	t.file = file
	for i, arg := range t.command {
		if arg == candidateMark || arg == input && i > 0 {
			t.command[i] = file
		}
	}
	if !slices.Contains(t.command, file) {
		t.command = append(t.command, file)
	}
}

// calibrate finds how the command fails on the whole module. A smaller one may
// loop for ever, so it also sets a time limit.
func (t *trial) calibrate(ctx context.Context, m *nir.Module) (err error) {
	start := time.Now()
	switch t.failure, err = t.try(ctx, m); {
	case err != nil:
		return err
	case t.failure.ending == "":
		return errors.New("the command does not fail on it")
	case !t.failure.matched:
		return fmt.Errorf("the command fails on it (%s), but does not print %q", t.failure.ending, t.match)
	case t.timeout <= 0:
		t.timeout = max(10*time.Since(start), 2*time.Second)
	}
	return nil
}

func (t *trial) try(ctx context.Context, m *nir.Module) (outcome, error) {
	if err := os.WriteFile(t.file, []byte(text.String(m)), 0o600); err != nil {
		return outcome{}, err
	}
	run := ctx
	if t.timeout > 0 {
		var cancel context.CancelFunc
		run, cancel = context.WithTimeout(ctx, t.timeout)
		defer cancel()
	}
	t.runs++
	output := &finder{text: t.match}
	cmd := exec.CommandContext(run, t.command[0], t.command[1:]...)
	cmd.Stdout, cmd.Stderr = output, output
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = stopDelay
	err := cmd.Run()
	matched := output.found || t.match == ""
	switch {
	case ctx.Err() != nil:
		return outcome{}, ctx.Err()
	case run.Err() != nil:
		return outcome{timedOut, matched}, nil
	case cmd.ProcessState == nil:
		return outcome{}, err
	case cmd.ProcessState.Success():
		return outcome{}, nil
	}
	return outcome{cmd.ProcessState.String(), matched}, nil
}

// finder looks for a text in a stream, which it does not keep.
type finder struct {
	text  string
	tail  string // the end of the stream so far, too short to hold the text
	found bool
}

func (f *finder) Write(data []byte) (int, error) {
	if !f.found {
		window := f.tail + string(data)
		f.found = strings.Contains(window, f.text)
		f.tail = window[max(len(window)-len(f.text), 0):]
	}
	return len(data), nil
}
