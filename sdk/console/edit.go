package console

import (
	"context"
	"errors"
	"io"
	"strings"

	"golang.org/x/term"
)

// ErrInterrupt says that Ctrl-C was pressed while a line was being edited.
var ErrInterrupt = errors.New("interrupted")

// CanEdit reports whether the input and out are both terminals, as [Reader.Edit] needs.
func (r *Reader) CanEdit(out io.Writer) bool { return r.IsTerminal() && IsTerminal(out) }

// Edit shows a prompt and reads a line that can be edited as it is typed. The arrow keys
// go through history, unless it is nil. Ctrl-D gives io.EOF, and Ctrl-C [ErrInterrupt].
func (r *Reader) Edit(ctx context.Context, out io.Writer, prompt string, history term.History) (string, error) {
	if !r.CanEdit(out) {
		return "", errors.New("line editing needs a terminal")
	}
	// The editor knows the place of the cursor only in a prompt of one line.
	lastLine := strings.LastIndexByte(prompt, '\n') + 1
	if _, err := io.WriteString(out, prompt[:lastLine]); err != nil {
		return "", err
	}
	fd := int(r.terminal.Fd())
	cooked, err := term.MakeRaw(fd)
	if err != nil {
		return "", err
	}
	defer untilSignal(func() { _ = term.Restore(fd, cooked) })()

	editor := term.NewTerminal(keyboard{ctx, r, out}, prompt[lastLine:])
	if history != nil {
		editor.History = history
	}
	if width, height, err := term.GetSize(fd); err == nil && width > 0 {
		if err := editor.SetSize(width, height); err != nil {
			return "", err
		}
	}
	return editor.ReadLine()
}

// keyboard is the terminal as the editor sees it.
type keyboard struct {
	ctx   context.Context
	input *Reader
	io.Writer
}

// Read gives one byte at a time, so that what follows the line stays in the shared buffer.
func (k keyboard) Read(p []byte) (int, error) {
	const ctrlC = 3
	if _, err := k.input.read(k.ctx, p[:1]); err != nil {
		return 0, err
	}
	switch p[0] {
	case ctrlC:
		return 0, ErrInterrupt
	case '\n':
		p[0] = '\r'
	case '\t':
		p[0] = ' ' // the editor would drop it, and join two words of pasted text
	}
	return 1, nil
}
