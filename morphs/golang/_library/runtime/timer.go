package runtime

import "unsafe"

// A timer starts with the fields of time.Timer and time.Ticker, which is what package time takes it for.
type timer struct {
	_           unsafe.Pointer
	initialized bool

	when, period int64
	fire         func(arg any, sequence uintptr, delay int64)
	arg          any
	// channel is where fire sends, or nil.
	channel *channel
	// refresh is fireIfDue. A select reaches it through here, so that one without timers lacks their code.
	refresh func(*timer)
	// place is one more than its index in timers, or 0 if it is stopped.
	place int
}

// timers is a binary heap with the earliest first.
var timers []*timer

func (t *timer) moveTo(i int) { timers[i], t.place = t, i+1 }

// settle puts t where it belongs in the heap, starting from the free index i.
func (t *timer) settle(i int) {
	for ; i > 0 && timers[(i-1)/2].when > t.when; i = (i - 1) / 2 {
		timers[(i-1)/2].moveTo(i)
	}
	for child := 2*i + 1; child < len(timers); i, child = child, 2*child+1 {
		if child+1 < len(timers) && timers[child+1].when < timers[child].when {
			child++
		}
		if timers[child].when >= t.when {
			break
		}
		timers[child].moveTo(i)
	}
	t.moveTo(i)
}

func (t *timer) schedule(when int64) {
	runTimers, concurrent = awaitTimers, true
	t.when = when
	timers = append(timers, t)
	t.settle(len(timers) - 1)
}

func (t *timer) unschedule() {
	last := timers[len(timers)-1]
	timers[len(timers)-1] = nil
	if timers = timers[:len(timers)-1]; last != t {
		last.settle(t.place - 1)
	}
	t.place = 0
}

const never = 1<<63 - 1

// later is when + delay, short of overflowing.
func later(when, delay int64) int64 { return when + min(delay, never-when) }

func (t *timer) run(now int64) {
	delay := now - t.when
	t.unschedule()
	if t.period > 0 {
		t.schedule(later(now, t.period-delay%t.period))
	}
	pinned++
	t.fire(t.arg, 0, delay)
	pinned--
}

func fireIfDue(t *timer) {
	if now := nanotime(); t.place != 0 && t.when <= now {
		t.run(now)
	}
}

// awaitTimers is the value of runTimers.
func awaitTimers() {
	for len(timers) > 0 {
		now := nanotime()
		for len(timers) > 0 && timers[0].when <= now {
			timers[0].run(now)
		}
		if runnable.first != nil || !timerCanWake() {
			return
		}
		const second = 1e9
		wait := timers[0].when - now
		duration := [2]int64{wait / second, wait % second}
		systemCall(sysNanosleep, uintptr(unsafe.Pointer(&duration)), 0, 0, 0, 0, 0)
	}
}

// timerCanWake reports whether some timer will make a goroutine runnable. A ticker that nobody listens to hides no deadlock.
func timerCanWake() bool {
	for _, t := range timers {
		if t.channel == nil || t.channel.receivers.first != nil {
			return true
		}
	}
	return false
}

//go:linkname newTimer time.newTimer
func newTimer(when, period int64, fire func(any, uintptr, int64), arg any, c *channel) *timer {
	t := &timer{initialized: true, period: period, fire: fire, arg: arg, channel: c, refresh: fireIfDue}
	if c != nil {
		c.timer = t
	}
	t.schedule(when)
	return t
}

// stopTimer takes back a value that nobody has received, and then counts the timer as not yet fired.
//
//go:linkname stopTimer time.stopTimer
func stopTimer(t *timer) (pending bool) {
	if pending = t.place != 0; pending {
		t.unschedule()
	}
	if t.channel != nil && t.channel.count > 0 {
		t.channel.dropFirst()
		pending = true
	}
	return pending
}

//go:linkname resetTimer time.resetTimer
func resetTimer(t *timer, when, period int64) (pending bool) {
	pending = stopTimer(t)
	t.period = period
	t.schedule(when)
	return pending
}

//go:linkname sleep time.Sleep
func sleep(duration int64) {
	if duration <= 0 {
		poll()
		return
	}
	t := &timer{arg: current, fire: func(g any, _ uintptr, _ int64) { runnable.push(g.(*goroutine)) }}
	t.schedule(later(nanotime(), duration))
	park()
}

//go:linkname now time.now
//go:linkname now time.runtimeNow
func now() (seconds int64, nanoseconds int32, monotonic int64) {
	poll()
	wall := clock(clockRealtime)
	return wall / 1e9, int32(wall % 1e9), nanotime()
}

//go:linkname monotonicTime time.runtimeNano
//go:linkname monotonicTime internal/sync.runtime_nanotime
func monotonicTime() int64 {
	poll()
	return nanotime()
}
