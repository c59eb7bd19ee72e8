package standin

import (
	"bytes"
	"slices"
	"time"

	"github.com/morphc/morphc/nir/interp"
)

const standardError = 2

func printWrite(m *interp.Machine, args []uint64) (uint64, error) {
	text, err := view(m, args[1], args[2])
	if err != nil {
		return 0, err
	}
	p, newline := processOf(m), args[3] != 0
	if args[0] != standardError {
		return 0, p.print(text, newline)
	}
	if err := p.flush(); err != nil {
		return 0, err
	}
	if newline {
		text = append(slices.Clip(text), '\n')
	}
	_, _ = m.Config().Stderr.Write(text) // there is nowhere to report a failure
	return 0, nil
}

func (p *process) print(text []byte, newline bool) error {
	_, err := p.stdout.Write(text)
	if newline {
		err = p.stdout.WriteByte('\n') // which repeats any earlier error
	}
	if p.byLine && (newline || bytes.IndexByte(text, '\n') >= 0) {
		return p.flush()
	}
	return outputError(err)
}

func stdinLine(m *interp.Machine, args []uint64) (uint64, error) {
	line, ok, err := readLine(m, time.Time{})
	if !ok {
		return 0, err
	}
	return 1, putString(m, args[0], line)
}

// readLine reports false after the deadline, unless that is zero, and at the
// end of input. Input that cannot be read has ended.
func readLine(m *interp.Machine, deadline time.Time) (line string, ok bool, err error) {
	p := processOf(m)
	if !p.stdin.HasLine() {
		if err := p.flush(); err != nil {
			return "", false, err
		}
	}
	if line, err = p.stdin.ReadLine(m.Context(), deadline); err != nil {
		return "", false, m.Context().Err()
	}
	return line, true, nil
}
