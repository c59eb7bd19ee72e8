package console

import (
	"bytes"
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

// synonyms gives, for what some terminals send, the key as the editor knows it.
var synonyms = [][2]string{
	{"\n", "\r"},
	{"\t", " "},                                                        // the editor would drop it, and join two words of pasted text
	{"\x1b[1~", "\x1b[H"}, {"\x1b[7~", "\x1b[H"}, {"\x1bOH", "\x1b[H"}, // Home
	{"\x1b[4~", "\x1b[F"}, {"\x1b[8~", "\x1b[F"}, {"\x1bOF", "\x1b[F"}, // End
	{"\x1b[1;5D", "\x1b[1;3D"}, {"\x1bb", "\x1b[1;3D"}, // a word to the left
	{"\x1b[1;5C", "\x1b[1;3C"}, {"\x1bf", "\x1b[1;3C"}, // a word to the right
}

// Read gives one key at most, so that what follows the line stays in the shared buffer.
func (k keyboard) Read(p []byte) (int, error) {
	const ctrlC = 3
	if err := k.input.await(k.ctx); err != nil {
		return 0, err
	}
	for _, key := range synonyms {
		if bytes.HasPrefix(k.input.unread, []byte(key[0])) {
			k.input.take(len(key[0]))
			return copy(p, key[1]), nil
		}
	}
	// There is no room only if an escape sequence without an end has filled the editor's buffer.
	key := k.input.take(1)
	if key[0] == ctrlC || len(p) == 0 {
		return 0, ErrInterrupt
	}
	return copy(p, key), nil
}
