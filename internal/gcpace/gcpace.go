// Package gcpace sets Go's collector to the pace that suits a compiler.
package gcpace

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// How much the heap may grow between collections. Go first collects at 4 MB times the percentage over 100.
const (
	firstPercent  = 800
	seldomPercent = 400
	usualPercent  = 100
	frugalPercent = 30
)

// leastRoom is how many bytes the heap may grow by at any pace. A collection that frees less is not worth its time.
const leastRoom = 64 << 20

var pace struct {
	sync.Mutex
	ours   bool // whether Start was called, and the first collection is over
	frugal int  // how many calls of Frugal are in force
	seldom int  // and of Seldom
}

// Start puts the first collection off until the heap reaches 32 MB, which most
// compilations never do. It leaves the pace to GOGC if that is set. Only a main function should call it.
func Start() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(firstPercent)
	paceAfterNextCollection()
}

// paceAfterNextCollection relies on the cleanup of an object that is garbage already.
func paceAfterNextCollection() {
	runtime.AddCleanup(new(*int), change, func() {
		pace.ours = true
		paceAfterNextCollection()
	})
}

// Frugal keeps a large heap close to what is live until end is called. It is for
// the time when a compilation is at its largest. Without [Start] it does nothing.
func Frugal() (end func()) {
	change(func() { pace.frugal++ })
	return func() { change(func() { pace.frugal-- }) }
}

// Seldom collects rarely until end is called. It is for a stage that keeps nearly
// all that it allocates. [Frugal] overrules it, and without [Start] it does nothing.
func Seldom() (end func()) {
	change(func() { pace.seldom++ })
	return func() { change(func() { pace.seldom-- }) }
}

func change(edit func()) {
	pace.Lock()
	defer pace.Unlock()
	switch edit(); {
	case !pace.ours:
	case pace.frugal > 0:
		setPace(frugalPercent)
	case pace.seldom > 0:
		setPace(seldomPercent)
	default:
		setPace(usualPercent)
	}
}

func setPace(percent int) {
	forRoom := min(100*leastRoom/max(liveBytes(), 1), firstPercent)
	debug.SetGCPercent(max(percent, int(forRoom)))
}

// liveBytes returns what the last collection kept.
func liveBytes() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
