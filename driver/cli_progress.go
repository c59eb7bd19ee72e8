package driver

import (
	"context"
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	progressDelay = time.Second // a quicker command shows nothing
	progressTick  = 100 * time.Millisecond
	clearLine     = "\r\x1b[K"
)

// progress is the line on a terminal that says what a long build is doing. Until start it draws nothing.
type progress struct {
	mu       sync.Mutex
	terminal io.Writer
	stage    string // "" while other output may appear
	drawn    bool
}

// start keeps the line up to date until ctx ends or stop is called.
func (p *progress) start(ctx context.Context, name string, terminal io.Writer) (stop func()) {
	p.terminal = terminal
	ctx, cancel := context.WithCancel(ctx)
	var drawing sync.WaitGroup
	drawing.Go(func() {
		defer p.show("")
		began := time.Now()
		for wait := progressDelay; ; wait = progressTick {
			select {
			case <-ctx.Done():
				return
			case <-time.After(wait):
				p.draw(name, time.Since(began))
			}
		}
	})
	return func() { cancel(); drawing.Wait() }
}

func (p *progress) draw(name string, elapsed time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stage != "" {
		fmt.Fprintf(p.terminal, "%s%s: %s (%.1f s)", clearLine, name, p.stage, elapsed.Seconds())
		p.drawn = true
	}
}

// show names the stage that begins. With "" it takes the line away.
func (p *progress) show(stage string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.stage = stage; stage == "" && p.drawn {
		fmt.Fprint(p.terminal, clearLine)
		p.drawn = false
	}
}

// beside returns a writer to w that first takes the line away, for the rest of the stage.
func (p *progress) beside(w io.Writer) io.Writer { return besideProgress{p, w} }

type besideProgress struct {
	progress *progress
	w        io.Writer
}

func (b besideProgress) Write(text []byte) (int, error) {
	b.progress.show("")
	return b.w.Write(text)
}
