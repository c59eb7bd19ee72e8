package console

import (
	"context"
	"io"
	"time"
)

// streamSource reads from any io.Reader. Such a read cannot be interrupted, so it
// runs in a goroutine, and one that was given up on serves the next call.
type streamSource struct {
	stream  io.Reader
	pending chan chunk // nil unless a read is under way
	buffer  [chunkSize]byte
}

type chunk struct {
	size int
	err  error
}

// leastWait lets a stream deliver what it has at hand, even when the deadline has passed.
const leastWait = 50 * time.Millisecond

func (s *streamSource) read(ctx context.Context, deadline time.Time) ([]byte, error) {
	if s.pending == nil {
		s.pending = make(chan chunk, 1)
		go func(done chan<- chunk) {
			size, err := io.ReadAtLeast(s.stream, s.buffer[:], 1)
			done <- chunk{size, err}
		}(s.pending)
	}
	var expired <-chan time.Time
	if !deadline.IsZero() {
		expired = time.After(max(time.Until(deadline), leastWait))
	}
	select {
	case got := <-s.pending:
		s.pending = nil
		return s.buffer[:got.size], got.err
	case <-expired:
		return nil, ErrTimeout
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
