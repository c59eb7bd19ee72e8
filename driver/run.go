package driver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/driver/toolchain"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
)

// Interpreter names the back end that needs no toolchain.
const Interpreter = "interp"

// stopDelay is how long a program that has been told to stop has, before it is killed.
const stopDelay = 500 * time.Millisecond

// Process is the world that a program runs in. A nil stream is empty, or discards.
type Process struct {
	Args           []string // without the program's name
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// notef tells whoever reads the program's errors something that the program did not say.
func (c *Compiler) notef(p Process, format string, args ...any) {
	if p.Stderr != nil {
		fmt.Fprintf(p.Stderr, "%s: %s\n", c.name, fmt.Sprintf(format, args...))
	}
}

// Backends returns the names that [Compiler.Run] takes, in the order in which it tries them.
func (c *Compiler) Backends() []string { return append(hostNames(c.nativeHosts()), Interpreter) }

// Run runs a program and returns its exit status, which is 128 plus the signal
// if one killed it. With "" for the back end, it takes the first that this
// machine has the tools for, and says so on p.Stderr if it passed one over.
func (c *Compiler) Run(ctx context.Context, m *nir.Module, name string, options Options, p Process) (int, error) {
	candidates := c.Backends()
	if name != "" {
		if !slices.Contains(candidates, name) {
			return 0, unknownChoice("back end", name, candidates)
		}
		candidates = []string{name}
	}
	if err := requireMain(m); err != nil {
		return 0, err
	}
	if err := options.verify(m); err != nil {
		return 0, err
	}
	options.Verified = true
	var lacking []string
	for _, candidate := range candidates {
		announce := func() {
			if len(lacking) > 0 {
				c.notef(p, "running with %s (%s); see `%s doctor`", candidate, strings.Join(lacking, "; "), c.name)
			}
		}
		if candidate == Interpreter {
			announce()
			break
		}
		status, err := c.runNative(ctx, m, candidate, options, p, announce)
		missing, isMissing := errors.AsType[*toolchain.MissingError](err)
		if !isMissing || name != "" {
			return status, err
		}
		lacking = append(lacking, candidate+": "+missing.What)
	}
	return c.interpret(ctx, m, p)
}

// runNative builds m in a temporary folder, calls built, and runs it.
func (c *Compiler) runNative(ctx context.Context, m *nir.Module, host string, options Options, p Process, built func()) (int, error) {
	dir, err := os.MkdirTemp("", "morphc-run-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(dir)
	executable := filepath.Join(dir, "program")
	if err := c.Build(ctx, m, host, executable, options); err != nil {
		return 0, err
	}
	built()
	return c.execute(ctx, executable, p)
}

func (c *Compiler) execute(ctx context.Context, executable string, p Process) (int, error) {
	cmd := exec.CommandContext(ctx, executable, p.Args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = p.Stdin, p.Stdout, p.Stderr
	// A signal that it can catch lets the program put the terminal back as it was.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = stopDelay
	err := cmd.Run()
	if ctx.Err() != nil {
		return 0, ctx.Err()
	}
	exit, failed := errors.AsType[*exec.ExitError](err)
	if !failed {
		if errors.Is(err, exec.ErrWaitDelay) { // it has ended, with some of p.Stdin unread
			err = nil
		}
		return 0, err
	}
	status, ok := exit.Sys().(syscall.WaitStatus)
	if !ok || !status.Signaled() {
		return exit.ExitCode(), nil
	}
	if signal := status.Signal(); signal != syscall.SIGINT && signal != syscall.SIGPIPE {
		c.notef(p, "the program was killed by signal %d (%v)", int(signal), signal)
	}
	return statusOfSignal(status.Signal()), nil
}

// statusOfSignal is the exit status by which a shell reports a signal.
func statusOfSignal(signal syscall.Signal) int { return 128 + int(signal) }

func (c *Compiler) interpret(ctx context.Context, m *nir.Module, p Process) (status int, err error) {
	machine, err := c.load(m, interp.Config{Args: p.Args, Stdin: p.Stdin, Stdout: p.Stdout, Stderr: p.Stderr})
	if err != nil {
		return 0, err
	}
	return machine.Run(ctx)
}

// Machine loads m into the interpreter, with the routes of the first host. The
// packages' stand-ins serve the imports that config has no function for.
func (c *Compiler) Machine(m *nir.Module, config interp.Config) (*interp.Machine, error) {
	if err := nir.Verify(m); err != nil {
		return nil, err
	}
	return c.load(m, config)
}

func (c *Compiler) load(m *nir.Module, config interp.Config) (machine *interp.Machine, err error) {
	if hosts := c.registry.Hosts(); len(hosts) > 0 {
		if m, err = backend.Route(m, c.registry.Routes(), hosts[0].HostID); err != nil {
			return nil, err
		}
	}
	own := config.Host
	config.Host = maps.Clone(c.registry.StandIns())
	maps.Copy(config.Host, own)
	return interp.New(m, config)
}
