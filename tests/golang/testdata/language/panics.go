package main

import (
	"fmt"
	"runtime"
)

type named struct{}

func (named) String() string { return "named" }

var absent fmt.Stringer = (*named)(nil)

func errors() {
	s, n, u := make([]int, 2, 3), -1, uint64(1)<<63
	var p *[3]int
	var i fmt.Stringer
	var m map[any]int
	try(func() { _ = s[n] })
	try(func() { _ = s[u] })
	try(func() { _ = s[:n+5] })
	try(func() { _ = "abc"[n+5:] })
	try(func() { _ = s[: n+3 : n+2] })
	try(func() { _ = [3]int(s) })
	try(func() { _ = make([]int, n) })
	try(func() { _ = make([]int, n+5, 2) })
	try(func() { _ = make(chan int, n) })
	try(func() { _ = 1 << n })
	try(func() { _ = 1 / (n + 1) })
	try(func() { m[1] = 1 })
	try(func() { _ = map[any]int{s: 1} })
	try(func() { _ = any(s) == any(s) })
	try(func() { _ = any(n).(fmt.Stringer) })
	try(func() { _ = i.(named) })
	try(func() { _ = absent.String() })
	try(func() { panic(nil) })
	try(func() {
		for range func(yield func() bool) { yield(); yield() } {
			break
		}
	})
	try(func() {
		for i := range *p {
			fmt.Print(i)
		}
	})
	defer func() { fmt.Println(recover()) }()
	_ = i.String
}

type guard struct{ name string }

func (g guard) stop() { fmt.Println(g.name, recover()) }

func count(yield func(int) bool) { _ = yield(1) && yield(2) }

func deferring() {
	try(func() {
		defer func() { panic(fmt.Sprint("second after ", recover())) }()
		defer func() { func() { fmt.Println("too deep:", recover()) }() }()
		panic("first")
	})
	try(func() { defer guard{"method"}.stop(); panic(1) })
	try(func() { stop := (&guard{"value"}).stop; defer stop(); panic(2) })
	try(func() { defer interface{ stop() }(&guard{"interface"}).stop(); panic(3) })
	try(func() { defer recover(); panic(4) })
	fmt.Println(func() (n int) {
		for i := range count {
			defer func() { n = n*10 + i }()
		}
		return 7
	}())

	done := make(chan bool)
	go func() {
		defer close(done)
		defer func() { fmt.Println("recovered during Goexit:", recover()) }()
		defer panic("interrupted")
		runtime.Goexit()
	}()
	<-done
}

func raise(n *int) { *n += 100 }

func (g *guard) rename() { g.name += "!" }

// skippedDefers gives the address of a result to a defer that may not run.
func skippedDefers() {
	inBranch := func(run bool) (n int) {
		if run {
			defer raise(&n)
		}
		return 7
	}
	afterReturn := func(run bool) (g guard) {
		defer fmt.Print("")
		if !run {
			return guard{"early"}
		}
		defer g.rename()
		return guard{"late"}
	}
	afterPanic := func(run bool) (n int) {
		defer func() { recover() }()
		if n = 3; !run {
			panic(n)
		}
		defer raise(&n)
		return n
	}
	for _, run := range []bool{true, false} {
		fmt.Println(inBranch(run), afterReturn(run), afterPanic(run))
	}
}
