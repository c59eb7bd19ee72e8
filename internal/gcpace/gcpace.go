// Package gcpace sets Go's collector to the pace that suits a compiler.
package gcpace

import (
	"os"
	"runtime"
	"runtime/debug"
)

// Go first collects at 4 MB times the percentage over 100.
const (
	firstPercent = 800
	usualPercent = 100
)

// Start puts the first collection off until the heap reaches 32 MB, which most
// compilations never do. It leaves the pace to GOGC if that is set. Only a main function should call it.
func Start() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(firstPercent)
	// The cleanup of an object that is garbage already runs after the first collection.
	runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usualPercent)
}
