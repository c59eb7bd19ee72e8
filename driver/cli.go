package driver

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/morphc/morphc/source"
)

// The exit statuses, besides a program's own and those of signals.
const (
	statusFailed   = 1
	statusUsage    = 2
	statusInternal = 3
)

// cleanupDelay is how long an interrupted command has to stop its children and
// remove its files. One that is still busy then holds neither.
const cleanupDelay = 2 * stopDelay

// Main runs the morphc command line, given without the command's name, and returns its exit status.
func Main(args []string, cfg Config) int {
	cfg.Name = cfg.name()
	cfg.Stdin = cmp.Or(cfg.Stdin, io.Reader(os.Stdin))
	cfg.Stdout = cmp.Or(cfg.Stdout, io.Writer(os.Stdout))
	cfg.Stderr = cmp.Or(cfg.Stderr, io.Writer(os.Stderr))
	c := &cli{Config: cfg, signals: make(chan os.Signal, 1)}
	c.stopOn(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer signal.Stop(c.signals)

	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	done := make(chan int, 1)
	go func() { done <- c.execute(ctx, args) }()
	select {
	case status := <-done:
		return status
	case s := <-c.signals:
		cancel()
		select {
		case <-done:
		case <-time.After(cleanupDelay):
		}
		return statusOfSignal(s.(syscall.Signal))
	}
}

// cli is one run of the command line.
type cli struct {
	Config
	flags
	signals  chan os.Signal
	compiler *Compiler // once a command has started
	program  *Program  // once one has been checked
	progress progress
	started  bool // the command line has been accepted
	status   int  // of a command that ends without an error
}

// stopOn makes signals end the command, unless the process was started with them ignored, as under nohup.
func (c *cli) stopOn(signals ...os.Signal) {
	for _, s := range signals {
		if !signal.Ignored(s) {
			signal.Notify(c.signals, s)
		}
	}
}

func (c *cli) execute(ctx context.Context, args []string) (status int) {
	defer func() {
		if cause := recover(); cause != nil {
			status = c.report(&internalError{cause: fmt.Errorf("%v", cause), stack: string(debug.Stack())})
		}
	}()
	root := c.rootCommand()
	root.SetArgs(append([]string{}, args...)) // for nil, cobra would read os.Args
	cmd, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil || ctx.Err() != nil:
		return c.status
	case !c.started:
		err = &UsageError{err.Error()}
	}
	if status = c.report(err); status == statusUsage && c.format() != source.JSON {
		fmt.Fprintf(c.Stderr, "Run `%s --help` for usage.\n", cmd.CommandPath())
	}
	return status
}

func (c *cli) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           c.Name,
		Short:         c.Name + " compiles programs through an optimizing SSA middle end",
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          func(*cobra.Command, []string) error { return usagef("no command was given") },
		Version:       version(),
	}
	root.SetVersionTemplate("{{.Version}}\n")
	root.SetIn(c.Stdin)
	root.SetOut(c.Stdout)
	root.SetErr(c.Stderr)
	root.PersistentFlags().Var(&choiceFlag{&c.diagnostics, []string{"text", "json"}}, "diagnostics", "how to print errors and warnings")
	root.AddCommand(
		c.compileCommand(), c.buildCommand(), c.runCommand(), c.devCommand(), c.checkCommand(), c.optCommand(),
		c.replCommand(), c.reduceCommand(), c.morphsCommand(), c.newCommand(), c.doctorCommand(), c.versionCommand(),
	)
	c.addCompletions(root)
	return root
}

// action makes a command of run, which starts with the packages loaded.
func (c *cli) action(run func(ctx context.Context, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) (err error) {
		c.started = true
		c.finish(cmd)
		if c.compiler, err = New(c.Config); err != nil {
			return err
		}
		c.options.Warn = func(messages string) { c.showForeign(source.Warning, messages) }
		if c.onTerminal() && c.format() != source.JSON {
			c.options.Progress = c.progress.show
			defer c.progress.start(cmd.Context(), c.Name, c.Stderr)()
		}
		return run(cmd.Context(), args)
	}
}

// oneInput accepts exactly one argument.
func oneInput(_ *cobra.Command, args []string) error {
	switch {
	case len(args) == 0:
		return usagef("no input file was given")
	case len(args) > 1:
		return usagef("only one input file can be given, but %q follows %q", args[1], args[0])
	}
	return nil
}

// inputThenDash accepts one argument, and any number after "--".
func inputThenDash(cmd *cobra.Command, args []string) error {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return oneInput(cmd, args[:dash])
	}
	if len(args) > 1 {
		return usagef("put -- before %q and the arguments after it", args[1])
	}
	return oneInput(cmd, args)
}
