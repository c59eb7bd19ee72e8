package main

import (
	"fmt"
	"math"
	"math/bits"
)

type big [40]int

func rotate(b big) (rotated big, first int) {
	copy(rotated[:], b[1:])
	rotated[len(b)-1] = b[0]
	return rotated, b[0]
}

// largeValues has values that stay in memory, where a copy too few would show.
func largeValues() {
	a, b := big{1}, big{2}
	for range 3 {
		a, b = b, a
	}
	previous, current := big{}, big{0, 1, 2, 3}
	for range 2 {
		previous = current
		current, _ = rotate(current)
	}
	fmt.Println(a[0], b[0], previous[:2], current[:2], a == b, any(a) == any(big{2}))

	list := []big{{1}, {2}}
	list = append(list[:0], list[1], list[0])
	for i, v := range a {
		if a[1] = 7; i == 1 {
			fmt.Println(v, list[0][0], list[1][0])
		}
	}
	var huge [1 << 16]string
	huge[9] = "kept"
	other, table := huge, map[int][200]int{1: {5}}
	huge[9] = "changed"
	fmt.Println(other[9], table[1][0], table[2][199])
}

func numbers() {
	for _, x := range []float64{math.NaN(), 1e19, 1e30, -1, -1e30, 3e9, 300.7} {
		fmt.Println(int64(x), uint64(x), int32(x), uint32(x), int8(x), uint16(float32(x)))
	}
	zero, z := 0.0, complex64(complex(1.1, -2.3))
	fmt.Println(min(zero, -zero), max(-zero, zero), min(1, math.NaN()), max("a", "b"), z*z, z/(z+1), complex128(z)/complex(zero, 0))
	fmt.Println(bits.Len16(300), bits.TrailingZeros8(0), bits.OnesCount32(7), bits.LeadingZeros64(1), math.Floor(-0.5), math.FMA(0.1, 10, -1))
	for i, r := range "a\xc3\xa9\xff\xed\xa0\x80\U0001F600" {
		fmt.Print(i, ":", r, " ")
	}
	fmt.Printf("%q %q\n", string(rune(0xD800)), string([]rune{'é', -1}))
	var grown []string
	for i := 0; i < 2000; i++ {
		if escaped = grown; len(grown) == cap(grown) {
			fmt.Print(cap(grown), " ")
		}
		grown = append(grown, "")
	}
}

var escaped []string

type key struct {
	name string
	_    int
	v    any
}

func maps() {
	words, pairs, keys := map[string]int{}, map[[2]int32]int{}, map[key]int{}
	for i := range 5000 {
		words[fmt.Sprint(i%1300, "th word of many bytes")] += i
		pairs[[2]int32{int32(i % 7), 1}]++
		keys[key{name: "k", v: i % 3}]++
	}
	sum := 0
	for word, n := range words {
		if sum += n; n%2 == 0 {
			delete(words, word)
		}
	}
	fmt.Println(sum, len(words), words[string([]byte("1299th word of many bytes"))], pairs, keys)
	clear(words)
	fmt.Println(len(words))
}

// namesakes has variables with the names that go/ssa gives to its own.
func namesakes() {
	var varargs, makeslice [3]int
	varargs[1], makeslice[2] = 5, 6
	fmt.Println(append([]int{9}, varargs[:]...), makeslice[1:])
	switch makeslice := any(7).(type) {
	case int:
		raise(&makeslice)
		fmt.Println(makeslice)
	}
}
