// Package gcpace sets Go's collector to the pace that suits a compiler.
package gcpace

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

// How much the heap may grow between collections. Go first collects at 4 MB times the percentage over 100.
const (
	firstPercent  = 800
	usualPercent  = 100
	frugalPercent = 30
)

var pace struct {
	sync.Mutex
	ours   bool // whether Start was called, and the first collection is over
	frugal int  // how many calls of Frugal are in force
}

// Start puts the first collection off until the heap reaches 32 MB, which most
// compilations never do. It leaves the pace to GOGC if that is set. Only a main function should call it.
func Start() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(firstPercent)
	// The cleanup of an object that is garbage already runs after the first collection.
	runtime.AddCleanup(new(*int), change, func() { pace.ours = true })
}

// Frugal keeps the heap close to what is live until end is called. It is for
// the time when a compilation is at its largest. Without [Start] it does nothing.
func Frugal() (end func()) {
	change(func() { pace.frugal++ })
	return func() { change(func() { pace.frugal-- }) }
}

func change(edit func()) {
	pace.Lock()
	defer pace.Unlock()
	if edit(); pace.ours && pace.frugal > 0 {
		debug.SetGCPercent(frugalPercent)
	} else if pace.ours {
		debug.SetGCPercent(usualPercent)
	}
}
