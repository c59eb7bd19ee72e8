package main

import (
	"fmt"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

type link struct {
	next  *link
	value int
}

// keep holds a list only on its own stack, while others collect garbage.
func keep(start <-chan bool, sums chan<- int) {
	var list *link
	for i := range 1000 {
		list = &link{list, i}
	}
	<-start
	sum := 0
	for ; list != nil; list = list.next {
		sum += list.value
	}
	sums <- sum
}

var garbage *link

func concurrency() {
	start, sums := make(chan bool), make(chan int, 2)
	for range 5 {
		go keep(start, sums)
	}
	runtime.Gosched()
	for i := range 3_000_000 {
		garbage = &link{value: i}
	}
	close(start)
	fmt.Println(<-sums, <-sums, <-sums, <-sums, <-sums)

	var flag atomic.Bool
	time.AfterFunc(time.Millisecond, func() { flag.Store(true) })
	for !flag.Load() {
	}
	timer := time.NewTimer(0)
	time.Sleep(time.Millisecond)
	timer.Reset(time.Hour)
	select {
	case <-timer.C:
		fmt.Println("stale")
	case <-time.After(time.Millisecond):
		fmt.Println(timer.Stop())
	}

	var mu sync.Mutex
	var group sync.WaitGroup
	turn, changed := 0, sync.NewCond(&mu)
	for i := range 4 {
		group.Go(func() {
			mu.Lock()
			defer mu.Unlock()
			for turn != 3-i {
				changed.Wait()
			}
			fmt.Print(i)
			turn++
			changed.Broadcast()
		})
	}
	group.Wait()

	next, stop := iter.Pull(count)
	fmt.Println(next())
	stop()
	fmt.Println(next())

	// More than get stacks of their own.
	first := make(chan int)
	last := first
	for range 12_000 {
		in, out := last, make(chan int)
		go func() { out <- 1 + <-in }()
		last = out
	}
	runtime.Gosched()
	runtime.GC()
	first <- 0
	fmt.Println(<-last)
}
