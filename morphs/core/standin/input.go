package standin

import (
	"cmp"
	"context"
	"errors"
	"math"
	"strings"
	"time"

	"github.com/morphc/morphc/morphs/core/features/input"
	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/sdk/console"
)

// question is the four arguments that every symbol of the io family has.
type question struct {
	machine      *interp.Machine
	prompt, size uint64
	options      input.Options
	timeoutMs    int64
}

func newQuestion(m *interp.Machine, args []uint64) question {
	return question{m, args[0], args[1], input.Options(args[2]), int64(args[3])}
}

// ask shows the prompt and reads a line. It reports false at the end of input or on a timeout.
func (q question) ask() (line string, ok bool, err error) {
	m, p := q.machine, processOf(q.machine)
	prompt, err := view(m, q.prompt, q.size)
	if err != nil {
		return "", false, err
	}
	if q.options.Has(input.Secret) {
		restore, err := p.stdin.HideEcho()
		if err != nil {
			return "", false, err
		}
		defer restore()
	} else if q.options.Has(input.Console) && q.timeoutMs < 0 && p.stdin.CanEdit(m.Config().Stdout) {
		return q.edit(string(prompt))
	}
	if err := cmp.Or(p.print(prompt, false), p.flush()); err != nil {
		return "", false, err
	}
	var deadline time.Time
	if q.timeoutMs >= 0 {
		deadline = time.Now().Add(milliseconds(q.timeoutMs))
	}
	return readLine(m, deadline)
}

// edit reads the answer with the REPL's line editor, where Ctrl-C is a key and not a signal.
func (q question) edit(prompt string) (line string, ok bool, err error) {
	m, p := q.machine, processOf(q.machine)
	if err := p.flush(); err != nil {
		return "", false, err
	}
	line, err = p.stdin.Edit(m.Context(), m.Config().Stdout, prompt, nil)
	if errors.Is(err, console.ErrInterrupt) {
		return "", false, context.Canceled
	}
	return line, err == nil, m.Context().Err()
}

// readValue asks until it has an answer in range: once, or twice if a person is typing.
func readValue[T int64 | float64](q question, fallback, low, high T, parse func(string) (T, bool)) (T, error) {
	if low > high {
		return 0, Raise(q.machine, "ArgumentError", "invalid argument")
	}
	hasDefault := q.options.Has(input.HasDefault)
	for retried := false; ; retried = true {
		line, ok, err := q.ask()
		text := strings.Trim(line, " \t\r\n")
		if !ok || text == "" && hasDefault {
			return fallback, err
		}
		value, parsed := parse(text)
		below, above := value < low, value > high // a NaN bound is crossed by nothing
		switch {
		case parsed && !below && !above:
			return value, nil
		case !retried && processOf(q.machine).stdin.IsTerminal():
			continue
		case !parsed || hasDefault:
			return fallback, nil
		case below:
			return low, nil
		}
		return high, nil
	}
}

func readInt(m *interp.Machine, args []uint64) (uint64, error) {
	value, err := readValue(newQuestion(m, args), int64(args[4]), int64(args[5]), int64(args[6]), parseInt)
	return uint64(value), err
}

func readFloat(m *interp.Machine, args []uint64) (uint64, error) {
	number := func(i int) float64 { return float64(math.Float32frombits(uint32(args[i]))) }
	value, err := readValue(newQuestion(m, args), number(4), number(5), number(6), floatParser(32))
	return uint64(math.Float32bits(float32(value))), err
}

func readDouble(m *interp.Machine, args []uint64) (uint64, error) {
	number := func(i int) float64 { return math.Float64frombits(args[i]) }
	value, err := readValue(newQuestion(m, args), number(4), number(5), number(6), floatParser(64))
	return math.Float64bits(value), err
}

func readBool(m *interp.Machine, args []uint64) (uint64, error) {
	value, err := readValue(newQuestion(m, args), int64(bit(args[4] != 0)), 0, 1, parseBool)
	return uint64(value), err
}

func readEnum(m *interp.Machine, args []uint64) (uint64, error) {
	members, err := view(m, args[5], args[6])
	if err != nil {
		return 0, err
	}
	value, err := readValue(newQuestion(m, args), int64(args[4]), 0, math.MaxInt32, enumParser(string(members)))
	return uint64(value), err
}

func readString(m *interp.Machine, args []uint64) (uint64, error) {
	result := args[0]
	line, ok, err := newQuestion(m, args[1:]).ask()
	switch {
	case err != nil:
		return 0, err
	case !ok || line == "":
		return 0, putWords(m, result, args[5], args[6])
	}
	return 0, putString(m, result, line)
}
