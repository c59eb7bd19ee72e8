// Language prints what the corners of the language give. The test compares that with gc's.
// It must not use unsafe, which would turn off alias classes and the targets of calls.
package main

import "fmt"

func main() {
	for _, part := range []func(){order, conversionOrder, largeValues, numbers, errors, deferring, skippedDefers, namesakes, captures, concurrency, initializers, types, maps, reflection, hiddenMethods, handles} {
		part()
		fmt.Println()
	}
}

// try prints the panic that f ends in.
func try(f func()) {
	defer func() { fmt.Printf("%T %[1]v\n", recover()) }()
	f()
}
