//go:build unix

package console

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"time"

	"golang.org/x/sys/unix"
)

// fileSource reads only once input is ready, so no read is left behind to take
// what is meant for the next reader of the file.
type fileSource struct {
	file   *os.File
	buffer [chunkSize]byte
}

func newFileSource(file *os.File) source { return &fileSource{file: file} }

// cancelInterval is how often a waiting read looks at its context.
const cancelInterval = 50 * time.Millisecond

func (s *fileSource) read(ctx context.Context, deadline time.Time) ([]byte, error) {
	input := []unix.PollFd{{Fd: int32(s.file.Fd()), Events: unix.POLLIN}}
	for ctx.Err() == nil {
		wait := cancelInterval
		if !deadline.IsZero() {
			wait = min(wait, max(time.Until(deadline), 0))
		}
		ready, err := unix.Poll(input, int((wait + time.Millisecond - 1).Milliseconds()))
		switch {
		case errors.Is(err, unix.EINTR):
		case err != nil:
			return nil, err
		case ready > 0:
			size, err := s.file.Read(s.buffer[:])
			return s.buffer[:size], err
		case wait == 0:
			return nil, ErrTimeout
		}
	}
	return nil, ctx.Err()
}

// HideEcho stops a terminal from showing what is typed, until restore is called
// or a signal ends the process. It does nothing to other input.
func (r *Reader) HideEcho() (restore func(), err error) {
	if !r.IsTerminal() {
		return func() {}, nil
	}
	fd := int(r.terminal.Fd())
	shown, err := unix.IoctlGetTermios(fd, getTermios)
	if err != nil {
		return nil, err
	}
	hidden := *shown
	hidden.Lflag = hidden.Lflag&^unix.ECHO | unix.ECHONL

	// A terminal that refuses its own settings has gone, and needs no restoring.
	restore = untilSignal(func() { _ = unix.IoctlSetTermios(fd, setTermios, shown) })
	if err := unix.IoctlSetTermios(fd, setTermios, &hidden); err != nil {
		restore()
		return nil, err
	}
	return restore, nil
}

// untilSignal calls undo once: when end is called, or when a signal comes that
// may end the process. Such a signal is then sent again, to have its usual effect.
func untilSignal(undo func()) (end func()) {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{unix.SIGINT, unix.SIGQUIT, unix.SIGTERM, unix.SIGHUP} {
		if !signal.Ignored(s) {
			signal.Notify(signals, s)
		}
	}
	ending, undone := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(undone)
		var caught os.Signal
		select {
		case caught = <-signals:
		case <-ending:
		}
		undo()
		signal.Stop(signals)
		if caught != nil {
			_ = unix.Kill(unix.Getpid(), caught.(unix.Signal)) // a process may always signal itself
		}
	}()
	return func() {
		close(ending)
		<-undone
	}
}
