package runtime

import "unsafe"

// semaphoreWaiters has the goroutines that wait for a semaphore, by a hash of its address.
var semaphoreWaiters [251]queue

func waitersOf(s *uint32) *queue {
	return &semaphoreWaiters[uintptr(unsafe.Pointer(s))%uintptr(len(semaphoreWaiters))]
}

//go:linkname acquire sync.runtime_Semacquire
//go:linkname acquire internal/poll.runtime_Semacquire
func acquire(s *uint32) {
	if *s > 0 {
		*s--
		return
	}
	current.awaited = s
	waitersOf(s).push(current)
	park()
}

// release hands the semaphore straight to the goroutine that has waited longest.
//
//go:linkname release internal/poll.runtime_Semrelease
func release(s *uint32) {
	if g := waitersOf(s).take(func(g *goroutine) bool { return g.awaited == s }); g != nil {
		runnable.push(g)
		return
	}
	*s++
}

//go:linkname acquireForMutex internal/sync.runtime_SemacquireMutex
//go:linkname acquireForMutex sync.runtime_SemacquireRWMutex
//go:linkname acquireForMutex sync.runtime_SemacquireRWMutexR
func acquireForMutex(s *uint32, _ bool, _ int) { acquire(s) }

//go:linkname acquireForWaitGroup sync.runtime_SemacquireWaitGroup
func acquireForWaitGroup(s *uint32, _ bool) { acquire(s) }

//go:linkname releaseForSync internal/sync.runtime_Semrelease
//go:linkname releaseForSync sync.runtime_Semrelease
func releaseForSync(s *uint32, _ bool, _ int) { release(s) }

// canSpin is false: on one thread, spinning waits for nothing.
//
//go:linkname canSpin internal/sync.runtime_canSpin
func canSpin(int) bool { return false }

// notifyList is the one of sync.Cond. Tickets below notified have been signalled.
type notifyList struct {
	issued, notified uint32
	_                uintptr
	waiting          queue
}

//go:linkname takeTicket sync.runtime_notifyListAdd
func takeTicket(l *notifyList) uint32 {
	l.issued++
	return l.issued - 1
}

//go:linkname awaitTicket sync.runtime_notifyListWait
func awaitTicket(l *notifyList, ticket uint32) {
	if int32(ticket-l.notified) >= 0 {
		current.ticket = ticket
		l.waiting.push(current)
		park()
	}
}

//go:linkname notifyOne sync.runtime_notifyListNotifyOne
func notifyOne(l *notifyList) {
	if l.notified == l.issued {
		return
	}
	ticket := l.notified
	l.notified++
	if g := l.waiting.take(func(g *goroutine) bool { return g.ticket == ticket }); g != nil {
		runnable.push(g)
	}
}

//go:linkname notifyAll sync.runtime_notifyListNotifyAll
func notifyAll(l *notifyList) {
	l.notified = l.issued
	for l.waiting.first != nil {
		runnable.push(l.waiting.pop())
	}
}

//go:linkname checkNotifyList sync.runtime_notifyListCheck
func checkNotifyList(size uintptr) {
	if size != unsafe.Sizeof(notifyList{}) {
		fatal("sync.Cond has another layout than the runtime expects")
	}
}

//go:linkname loadAcquire internal/runtime/atomic.LoadAcquintptr
func loadAcquire(p *uintptr) uintptr { return *p }

//go:linkname storeRelease internal/runtime/atomic.StoreReluintptr
func storeRelease(p *uintptr, v uintptr) { *p = v }

// A weak pointer is a strong one. Pointers that are made from one address must be equal.
//
//go:linkname samePointer weak.runtime_registerWeakPointer
//go:linkname samePointer weak.runtime_makeStrongFromWeak
func samePointer(p unsafe.Pointer) unsafe.Pointer { return p }

// Hooks that have nothing to do here.

//go:linkname nothing internal/sync.runtime_doSpin
//go:linkname nothing internal/poll.runtime_pollServerInit
//go:linkname nothing os.ignoreSIGSYS
//go:linkname nothing os.restoreSIGSYS
//go:linkname nothing crypto/subtle.setDITDisabled
//go:linkname nothing crypto/internal/boring/sig.BoringCrypto
//go:linkname nothing crypto/internal/boring/sig.FIPSOnly
//go:linkname nothing crypto/internal/boring/sig.StandardCrypto
func nothing() {}

//go:linkname no internal/synctest.IsInBubble
//go:linkname no time.runtimeIsBubbled
//go:linkname no crypto/subtle.setDITEnabled
//go:linkname no crypto/fips140.isBypassed
func no() bool { return false }

//go:linkname ignoreCallback sync.runtime_registerPoolCleanup
func ignoreCallback(func()) {}
