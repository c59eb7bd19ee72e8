package runtime

import "unsafe"

// A nativeContext is a stack with the registers of the code that stopped on it.
type nativeContext struct{}

// newContext returns a context that will start by calling the code of entry. It gets its stack when it first runs.
//
//morphc:native morph_go_new_context
func newContext(entry unsafe.Pointer) *nativeContext

//morphc:native morph_go_switch
func switchContext(to *nativeContext)

// leaveContext is switchContext for a context that has finished.
//
//morphc:native morph_go_leave
func leaveContext(to *nativeContext)

//morphc:native morph_go_start
func startNative()

type goroutine struct {
	context *nativeContext
	id      int
	body    func()
	// successor, if not nil, runs as soon as this one ends.
	successor *goroutine

	panic *panicking
	offer offer

	next *goroutine // in the one queue that it is on
	// waiter is its place at a channel, unless it is in a select.
	waiter waiter
	// awaited is the address of the semaphore that it waits for.
	awaited *uint32
	// ticket is its turn at a sync.Cond.
	ticket uint32
}

// A queue is first in, first out.
type queue struct{ first, last *goroutine }

func (q *queue) push(g *goroutine) {
	if g.next = nil; q.first == nil {
		q.first = g
	} else {
		q.last.next = g
	}
	q.last = g
}

// pop returns nil if q is empty.
func (q *queue) pop() *goroutine {
	g := q.first
	if g != nil {
		q.first = g.next
	}
	return g
}

// take removes and returns the first goroutine that matches, or nil.
func (q *queue) take(matches func(*goroutine) bool) *goroutine {
	var previous *goroutine
	for link := &q.first; *link != nil; previous, link = *link, &(*link).next {
		if g := *link; matches(g) {
			if *link = g.next; q.last == g {
				q.last = previous
			}
			return g
		}
	}
	return nil
}

var (
	current  *goroutine
	runnable queue

	goroutinesMade, goroutinesAlive int
	mainHasExited                   bool

	// runTimers fires the timers that are due. If nothing is runnable it waits for one that can
	// change that. It is nil until there is a timer, so that most programs lack its code.
	runTimers func()
)

// start is where the program begins.
func start() {
	startNative()
	systemCall(sysGetrandom, uintptr(unsafe.Pointer(&randomState)), unsafe.Sizeof(randomState), 0, 0, 0, 0)
	current = newGoroutine(func() {
		defer func() { mainHasExited = true }()
		runProgram()
		exit(0)
	})
	switchContext(current.context)
}

func newGoroutine(body func()) *goroutine {
	goroutinesMade++
	goroutinesAlive++
	entry := runGoroutine
	return &goroutine{context: newContext(**(**unsafe.Pointer)(unsafe.Pointer(&entry))), id: goroutinesMade, body: body}
}

// runGoroutine is at the bottom of each stack.
func runGoroutine() {
	defer endGoroutine()
	current.body()
}

func endGoroutine() {
	if p := current.panic; p != nil && !p.isExit {
		die(p)
	}
	goroutinesAlive--
	if current.successor == nil {
		current.successor = nextToRun()
	}
	current = current.successor
	leaveContext(current.context)
}

// spawn is the go statement.
func spawn(body func()) {
	concurrent = true
	runnable.push(newGoroutine(body))
}

//morphc:noreturn
func panicGoNil() { fatal("go of nil func value") }

func nextToRun() *goroutine {
	if runTimers != nil {
		runTimers()
	}
	switch g := runnable.pop(); {
	case g != nil:
		return g
	case mainHasExited && goroutinesAlive == 0:
		fatal("no goroutines (main called runtime.Goexit) - deadlock!")
	}
	fatal("all goroutines are asleep - deadlock!")
	return nil
}

func switchTo(g *goroutine) {
	if g != current {
		current = g
		switchContext(g.context)
	}
}

// park stops the current goroutine until something puts it on runnable.
//
//go:noinline
func park() { switchTo(nextToRun()) }

// Gosched lets the other goroutines run.
func Gosched() {
	runnable.push(current)
	park()
}

// turnLength is how many polls a goroutine makes before the others get a turn.
const turnLength = 4096

var (
	// concurrent says that there may be something else to run. Without it polls fold away.
	concurrent bool
	pollsLeft  int
	// pinned counts the reasons why the current goroutine must keep running.
	pinned int
)

// poll comes before each operation by which a loop could wait for another goroutine without blocking.
func poll() {
	if concurrent {
		if pollsLeft--; pollsLeft < 0 {
			endTurn()
		}
	}
}

//morphc:cold
func endTurn() {
	if pollsLeft = turnLength; pinned == 0 {
		Gosched()
	}
}

//go:linkname pin sync.runtime_procPin
//go:linkname pin sync/atomic.runtime_procPin
func pin() int {
	pinned++
	return 0
}

//go:linkname unpin sync.runtime_procUnpin
//go:linkname unpin sync/atomic.runtime_procUnpin
func unpin() { pinned-- }

// A coro is the pair of goroutines behind iter.Pull. It holds the one that is stopped.
type coro struct{ stopped *goroutine }

func newcoro(body func(*coro)) *coro {
	c := new(coro)
	c.stopped = newGoroutine(func() {
		defer func() { current.successor, c.stopped = c.stopped, nil }()
		body(c)
	})
	return c
}

func coroswitch(c *coro) {
	other := c.stopped
	c.stopped = current
	switchTo(other)
}
