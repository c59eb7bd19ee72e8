// Endings ends in the way that its argument names. The test compares the status and the first lines with gc's.
package main

import (
	"errors"
	"os"
	"runtime"
	"sync"
)

type code int

func recurse(n int) int { return recurse(n+1) + 1 }

func main() {
	switch os.Args[1] {
	case "exit":
		defer println("deferred")
		os.Exit(3)
	case "error":
		defer println("deferred")
		panic(errors.New("two\nlines"))
	case "named":
		panic(code(-4))
	case "float":
		panic(1.5)
	case "nested":
		defer func() { panic("third") }()
		defer func() { recover(); panic("second") }()
		panic("first")
	case "again":
		defer func() { panic(recover()) }()
		panic("same")
	case "goroutine":
		go func() { _ = os.Args[len(os.Args)] }()
		select {}
	case "deadlock":
		var group sync.WaitGroup
		group.Add(1)
		group.Wait()
	case "goexit":
		runtime.Goexit()
	case "unlock":
		new(sync.Mutex).Unlock()
	case "overflow":
		go recurse(0)
		select {}
	}
}
