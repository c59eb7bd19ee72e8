// Package console reads standard input line by line, for programs that run in
// the interpreter and for the REPL. The two share one [Reader], so that a
// program's answers and the REPL's entries can come down the same pipe.
package console

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/term"
)

// ErrTimeout says that no whole line came before the deadline.
var ErrTimeout = errors.New("timed out waiting for a line")

// chunkSize is the most that one read takes from the source.
const chunkSize = 32 << 10

// Reader is buffered input whose reads can be cancelled. It is not safe for concurrent use.
type Reader struct {
	source   source
	terminal *os.File // nil unless the input is one
	unread   []byte
	searched int // this many unread bytes are known to hold no newline
}

// A source returns at least one byte, which stay good until its next read, or an error.
// A zero deadline is none.
type source interface {
	read(ctx context.Context, deadline time.Time) ([]byte, error)
}

// NewReader returns a Reader of in, or in itself if it is one. Nil is empty input.
func NewReader(in io.Reader) *Reader {
	switch in := in.(type) {
	case nil:
		return NewReader(bytes.NewReader(nil))
	case *Reader:
		return in
	case *os.File:
		r := &Reader{source: newFileSource(in)}
		if IsTerminal(in) {
			r.terminal = in
		}
		return r
	}
	return &Reader{source: &streamSource{stream: in}}
}

// descriptor is a file, or a wrapper that wants to be taken for its file.
type descriptor interface{ Fd() uintptr }

// IsTerminal reports whether a stream has an Fd method that gives a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(descriptor)
	return ok && term.IsTerminal(int(file.Fd()))
}

// IsTerminal reports whether a person types the input.
func (r *Reader) IsTerminal() bool { return r.terminal != nil }

// HasLine reports whether [Reader.ReadLine] has a line at hand, and so will not wait.
func (r *Reader) HasLine() bool {
	if n := bytes.IndexByte(r.unread[r.searched:], '\n'); n >= 0 {
		r.searched += n
		return true
	}
	r.searched = len(r.unread)
	return false
}

// ReadLine returns the next line without its LF or CRLF; the last needs neither.
// It fails with the context's error, with [ErrTimeout] if the deadline is not zero,
// or with the input's error, such as io.EOF. A partial line stays for the next call.
func (r *Reader) ReadLine(ctx context.Context, deadline time.Time) (string, error) {
	for !r.HasLine() {
		err := r.fill(ctx, deadline)
		if errors.Is(err, io.EOF) && len(r.unread) > 0 {
			return string(r.take(len(r.unread))), nil
		}
		if err != nil {
			return "", err
		}
	}
	line := r.take(r.searched + 1)
	return string(bytes.TrimSuffix(line[:len(line)-1], []byte("\r"))), nil
}

// PeekLine returns the start of the next line, as far as it has come, and neither
// takes it nor waits for it. It leaves a terminal alone, where a read could take a Ctrl-D.
func (r *Reader) PeekLine(ctx context.Context) string {
	if !r.HasLine() && !r.IsTerminal() {
		_ = r.fill(ctx, time.Now()) // the next read meets a lasting error again
	}
	line, _, _ := bytes.Cut(r.unread, []byte("\n"))
	return string(line)
}

// Read makes a Reader an io.Reader, so that it can be the standard input of an interpreter.
func (r *Reader) Read(p []byte) (int, error) {
	if err := r.await(context.Background()); err != nil {
		return 0, err
	}
	return copy(p, r.take(min(len(p), len(r.unread)))), nil
}

// await returns once there is an unread byte.
func (r *Reader) await(ctx context.Context) error {
	if len(r.unread) > 0 {
		return nil
	}
	return r.fill(ctx, time.Time{})
}

// Discard drops the input that has been buffered, as a terminal does on Ctrl-C.
func (r *Reader) Discard() { r.take(len(r.unread)) }

func (r *Reader) take(n int) []byte {
	taken := r.unread[:n]
	r.unread, r.searched = r.unread[n:], max(r.searched-n, 0)
	return taken
}

func (r *Reader) fill(ctx context.Context, deadline time.Time) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	chunk, err := r.source.read(ctx, deadline)
	if r.IsTerminal() {
		// Lines typed ahead while the editor had the terminal in raw mode end in CR.
		chunk = bytes.ReplaceAll(chunk, []byte("\r"), []byte("\n"))
	}
	r.unread = append(r.unread, chunk...)
	return err
}
