package main

import "fmt"

func adder(n int, label string) func(int) string {
	return func(x int) string { return fmt.Sprint(label, x+n) }
}

func constantly(values []int) func() []int { return func() []int { return values } }

var (
	addTwo = adder(2, "two ")
	primes = constantly([]int{2, 3})
)

type tally int

func (t *tally) raise() { *t++ }

// captures has variables that closures may copy, beside those that they must share.
func captures() {
	fmt.Println(addTwo(1), adder(3, "three ")(1), primes())

	fixed, later, inner, pointed, method := 1, 2, 3, 4, tally(5)
	var unset any
	fixed++
	show := func() func() string {
		return func() string { return fmt.Sprint(fixed, later, inner, pointed, method, unset) }
	}()
	later++
	func() { func() { inner++ }() }()
	p := &pointed
	*p++
	raise := method.raise
	raise()
	fmt.Println(show())

	var turns []func() int
	shared := 0
	for i := 0; i < 3; i++ {
		square := i * i
		shared = i
		turns = append(turns, func() int { return 100*shared + 10*square + i })
	}
	for _, turn := range turns {
		fmt.Print(turn(), " ")
	}

	var factorial func(int) int
	factorial = func(n int) int {
		if n == 0 {
			return 1
		}
		return n * factorial(n-1)
	}
	fmt.Println(factorial(5), func() (result int) {
		defer func() { fmt.Println("result", result) }()
		return 7
	}())
}
