package runtime

import (
	"internal/abi"
	"unsafe"
)

type channel struct {
	// The buffer is a ring of capacity elements, of which count are in use from first on.
	buffer                 unsafe.Pointer
	first, count, capacity int
	elemSize               uintptr

	closed bool
	// timer sends to this channel, and hides its buffer.
	timer              *timer
	senders, receivers waitList
}

// A waiter is a goroutine's wish to send or receive.
type waiter struct {
	g     *goroutine
	value unsafe.Pointer
	// siblings are all the cases of its select.
	siblings []waiter
	// chosen says that this wish ended the wait, and open that closing was not what ended it.
	chosen, open bool

	list       *waitList
	prev, next *waiter
}

type waitList struct{ first, last *waiter }

func (l *waitList) add(w *waiter) {
	if w.list, w.prev = l, l.last; l.last == nil {
		l.first = w
	} else {
		l.last.next = w
	}
	l.last = w
}

func (w *waiter) leave() {
	if w.list == nil {
		return
	}
	if w.prev == nil {
		w.list.first = w.next
	} else {
		w.prev.next = w.next
	}
	if w.next == nil {
		w.list.last = w.prev
	} else {
		w.next.prev = w.prev
	}
	w.list, w.prev, w.next = nil, nil, nil
}

func (w *waiter) wake(open bool) {
	w.chosen, w.open = true, open
	w.leave()
	for i := range w.siblings {
		w.siblings[i].leave()
	}
	runnable.push(w.g)
}

// await blocks until another goroutine takes or gives the value, and reports false if it closed the channel instead.
func (l *waitList) await(value unsafe.Pointer) bool {
	w := &current.waiter
	*w = waiter{g: current, value: value}
	l.add(w)
	park()
	return w.open
}

func makeChannel(capacity int, elemSize uintptr, pointers bool) *channel {
	if tooLarge(capacity, elemSize) {
		panicPlain("makechan: size out of range")
	}
	return &channel{buffer: allocateFor(uintptr(capacity)*elemSize, pointers), capacity: capacity, elemSize: elemSize}
}

// slot returns the address of the buffer's element i, counted from the first.
func (c *channel) slot(i int) unsafe.Pointer {
	if i += c.first; i >= c.capacity {
		i -= c.capacity
	}
	return unsafe.Add(c.buffer, uintptr(i)*c.elemSize)
}

// trySend reports whether it could send without blocking.
func (c *channel) trySend(value unsafe.Pointer) bool {
	switch {
	case c == nil:
		return false
	case c.closed:
		panicClosed()
	case c.receivers.first != nil:
		memmove(c.receivers.first.value, value, c.elemSize)
		c.receivers.first.wake(true)
	case c.count < c.capacity:
		memmove(c.slot(c.count), value, c.elemSize)
		c.count++
	default:
		return false
	}
	return true
}

//morphc:noreturn
func panicClosed() { panicPlain("send on closed channel") }

// tryReceive reports whether it could receive without blocking, and whether that was a value that was sent.
// It leaves value as it is otherwise, so that must start as zero.
func (c *channel) tryReceive(value unsafe.Pointer) (done, open bool) {
	if c == nil {
		return false, false
	}
	sender := c.senders.first
	switch {
	case c.count > 0:
		memmove(value, c.slot(0), c.elemSize)
		c.dropFirst()
		if sender != nil {
			memmove(c.slot(c.count), sender.value, c.elemSize)
			c.count++
		}
	case sender != nil:
		memmove(value, sender.value, c.elemSize)
	default:
		return c.closed, false
	}
	if sender != nil {
		sender.wake(true)
	}
	return true, true
}

func (c *channel) dropFirst() {
	memclr(c.slot(0), c.elemSize)
	if c.first++; c.first == c.capacity {
		c.first = 0
	}
	c.count--
}

func send(c *channel, value unsafe.Pointer) {
	poll()
	if c == nil {
		park()
	}
	if !c.trySend(value) && !c.senders.await(value) {
		panicClosed()
	}
}

func receive(c *channel, value unsafe.Pointer) (open bool) {
	poll()
	if c == nil {
		park()
	}
	if done, open := c.tryReceive(value); done {
		return open
	}
	return c.receivers.await(value)
}

//go:linkname closeChannel reflect.chanclose
func closeChannel(c *channel) {
	switch {
	case c == nil:
		panicPlain("close of nil channel")
	case c.closed:
		panicPlain("close of closed channel")
	}
	c.closed = true
	for _, list := range [...]*waitList{&c.receivers, &c.senders} {
		for list.first != nil {
			list.first.wake(false)
		}
	}
}

//go:linkname channelLen internal/reflectlite.chanlen
//go:linkname channelLen reflect.chanlen
func channelLen(c *channel) int {
	if poll(); c == nil || c.timer != nil {
		return 0
	}
	return c.count
}

//go:linkname channelCap reflect.chancap
func channelCap(c *channel) int {
	if c == nil || c.timer != nil {
		return 0
	}
	return c.capacity
}

type selectCase struct {
	channel *channel
	value   unsafe.Pointer
	sends   bool
}

// choose is the select statement. It returns the index of the case that ran, or -1 for the default.
func choose(cases []selectCase, block bool) (index int, open bool) {
	poll()
	if index = randomReadyCase(cases); index >= 0 {
		c := &cases[index]
		if c.sends {
			c.channel.trySend(c.value)
		} else {
			_, open = c.channel.tryReceive(c.value)
		}
		return index, open
	}
	if !block {
		return -1, false
	}
	waiters := make([]waiter, len(cases))
	for i, c := range cases {
		waiters[i] = waiter{g: current, value: c.value, siblings: waiters}
		switch {
		case c.channel == nil:
		case c.sends:
			c.channel.senders.add(&waiters[i])
		default:
			c.channel.receivers.add(&waiters[i])
		}
	}
	park()
	for index = 0; !waiters[index].chosen; index++ {
	}
	if cases[index].sends && !waiters[index].open {
		panicClosed()
	}
	return index, waiters[index].open
}

// randomReadyCase gives each case that would not block the same chance. It returns -1 if there is none.
func randomReadyCase(cases []selectCase) int {
	chosen, ready := -1, uint32(0)
	for i := range cases {
		if cases[i].isReady() {
			if ready++; ready == 1 || randn(ready) == 0 {
				chosen = i
			}
		}
	}
	return chosen
}

func (s *selectCase) isReady() bool {
	switch c := s.channel; {
	case c == nil:
		return false
	case s.sends:
		return c.closed || c.count < c.capacity || c.receivers.first != nil
	default:
		if c.timer != nil {
			c.timer.refresh(c.timer)
		}
		return c.closed || c.count > 0 || c.senders.first != nil
	}
}

//go:linkname reflectMakeChannel reflect.makechan
func reflectMakeChannel(t *abi.ChanType, capacity int) *channel {
	return makeChannel(capacity, t.Elem.Size_, t.Elem.Pointers())
}

//go:linkname reflectSend reflect.chansend0
func reflectSend(c *channel, value unsafe.Pointer, noBlock bool) bool {
	index, _ := choose([]selectCase{{c, value, true}}, !noBlock)
	return index == 0
}

//go:linkname reflectReceive reflect.chanrecv
func reflectReceive(c *channel, noBlock bool, value unsafe.Pointer) (done, open bool) {
	index, open := choose([]selectCase{{c, value, false}}, !noBlock)
	return index == 0, open
}

// reflectCase is reflect's runtimeSelect.
type reflectCase struct {
	direction int
	typ       *abi.Type
	channel   *channel
	value     unsafe.Pointer
}

//go:linkname reflectSelect reflect.rselect
func reflectSelect(given []reflectCase) (int, bool) {
	const directionSend, directionDefault = 1, 3
	cases, otherwise := make([]selectCase, len(given)), -1
	for i, c := range given {
		if c.direction == directionDefault {
			otherwise = i
		} else {
			cases[i] = selectCase{c.channel, c.value, c.direction == directionSend}
		}
	}
	if index, open := choose(cases, otherwise < 0); index >= 0 {
		return index, open
	}
	return otherwise, false
}
