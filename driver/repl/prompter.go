package repl

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"
	"time"

	"github.com/morphc/morphc/sdk/console"
)

const firstPrompt, nextPrompt = ">>> ", "... "

// prompter reads entries. The program reads its input from the same buffer.
type prompter struct {
	input   *console.Reader
	output  *output
	history *history // nil unless a person is typing and watching
}

func newPrompter(config Config) *prompter {
	p := &prompter{input: console.NewReader(config.Stdin), output: &output{to: config.Stdout}}
	if p.input.CanEdit(config.Stdout) {
		p.history = loadHistory(config.HistoryFile)
	}
	return p
}

func (p *prompter) interactive() bool { return p.history != nil }

// readEntry reads lines until they make an entry. One that the end of input cuts
// short is returned as it is, to be reported; one that Ctrl-C does is empty.
func (p *prompter) readEntry(ctx context.Context, goesOn func(entry, nextLine string) bool) (string, error) {
	var entry strings.Builder
	for prompt := firstPrompt; ; prompt = nextPrompt {
		line, err := p.readLine(ctx, prompt)
		switch {
		case errors.Is(err, console.ErrInterrupt):
			p.interrupted(false)
			return "", nil
		case errors.Is(err, io.EOF) && entry.Len() > 0:
			return entry.String(), nil
		case err != nil:
			return "", err
		case entry.Len() > 0:
			entry.WriteByte('\n')
		}
		if entry.WriteString(line); !goesOn(entry.String(), p.input.PeekLine(ctx)) {
			return entry.String(), nil
		}
	}
}

func (p *prompter) readLine(ctx context.Context, prompt string) (string, error) {
	if !p.interactive() {
		return p.readPlainLine(ctx)
	}
	p.startLine()
	line, err := p.input.Edit(ctx, p.output, prompt, p.history)
	if errors.Is(err, io.EOF) {
		p.startLine()
	}
	return line, err
}

// readPlainLine reads without the editor, so Ctrl-C comes as a signal.
func (p *prompter) readPlainLine(ctx context.Context) (string, error) {
	lineCtx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	line, err := p.input.ReadLine(lineCtx, time.Time{})
	if errors.Is(err, context.Canceled) && ctx.Err() == nil {
		return "", console.ErrInterrupt
	}
	return line, err
}

// interrupted tidies up after Ctrl-C. A terminal shows it if it was a signal and not a key.
func (p *prompter) interrupted(signalled bool) {
	if p.input.IsTerminal() {
		p.input.Discard()
	}
	if !signalled {
		p.say("^C")
	}
	p.say("\n")
}

// say writes what only a person needs to see.
func (p *prompter) say(text string) {
	if p.interactive() {
		_, _ = io.WriteString(p.output, text) // the output remembers a failure
	}
}

// startLine ends a line that the program left open.
func (p *prompter) startLine() {
	if p.output.midLine {
		p.say("\n")
	}
}

// output is standard output, as the REPL and the program share it.
type output struct {
	to      io.Writer
	midLine bool
	err     error // the first failure
}

func (o *output) Write(text []byte) (int, error) {
	n, err := o.to.Write(text)
	if n > 0 {
		o.midLine = text[n-1] != '\n'
	}
	if o.err == nil {
		o.err = err
	}
	return n, err
}

// Fd lets the program see whether it writes to a terminal.
func (o *output) Fd() uintptr {
	file, _ := o.to.(*os.File)
	return file.Fd() // a nil file has an invalid one
}

// errorOutput is standard error, on which each message starts a line of the terminal.
type errorOutput struct {
	prompter *prompter
	to       io.Writer
}

func (e errorOutput) Write(text []byte) (int, error) {
	e.prompter.startLine()
	return e.to.Write(text)
}
