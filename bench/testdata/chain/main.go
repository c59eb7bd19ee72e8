// A number goes down a chain of 100,000 goroutines, all of which are waiting by then.
package main

import "fmt"

func main() {
	const length = 100_000
	first, started := make(chan int), make(chan bool)
	last := first
	for range length {
		in, out := last, make(chan int)
		go func() {
			started <- true
			out <- 1 + <-in
		}()
		<-started
		last = out
	}
	first <- 0
	fmt.Println(<-last)
}
