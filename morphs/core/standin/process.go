package standin

import (
	"bufio"
	"fmt"

	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/sdk/console"
)

// process is what the native runtime keeps in static data, for one machine.
type process struct {
	stdin      *console.Reader
	stdout     *bufio.Writer
	byLine     bool   // stdout is a terminal
	errorState uint64 // its address; 0 until it is needed
}

type processKey struct{}

const outputBuffer = 64 << 10

func processOf(m *interp.Machine) *process {
	return m.State(processKey{}, func() any {
		config := m.Config()
		p := &process{
			stdin:  console.NewReader(config.Stdin),
			stdout: bufio.NewWriterSize(config.Stdout, outputBuffer),
			byLine: console.IsTerminal(config.Stdout),
		}
		m.AtExit(p.flush)
		return p
	}).(*process)
}

func (p *process) flush() error { return outputError(p.stdout.Flush()) }

func outputError(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write to standard output: %w", err)
}
