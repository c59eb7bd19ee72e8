package main

import "fmt"

type counter struct{ n, m int }

func (c *counter) next() int { c.n++; return c.n }

type arena struct{ nodes []counter }

func (a *arena) add() int {
	a.nodes = append(a.nodes[:len(a.nodes):len(a.nodes)], counter{})
	return len(a.nodes)
}

var total int

func bump() int { total += 10; return 1 }

func filled() (counter, int) {
	var c counter
	return c, c.next()
}

// order has statements that read a variable which a call in them changes.
func order() {
	fmt.Println(filled())
	total = total + bump()
	fmt.Println(total, bump(), total*2, bump())
	before := total
	bump()
	fmt.Println(before)

	var c counter
	fmt.Println(c, c.n, c.next())
	x, y := c.n, c.next()
	fmt.Println(x, y, min(c.n, 100), c.next())

	a := &arena{make([]counter, 1)}
	a.nodes[0].n = a.add()
	a.nodes = append(a.nodes, counter{m: a.add()})
	fmt.Println(a.nodes, len(a.nodes), a.add())

	m, text := map[int]int{}, []byte("a")
	fmt.Println(m[0], string(text), func() int { m[0], text[0] = 5, 'b'; return 0 }())

	lists := map[int][]int{}
	grow := func(lists map[int][]int) int { lists[0] = append(lists[0], 7); return 8 }
	lists[0] = append(lists[0], grow(lists))
	fmt.Println(lists)

	sent, ready := 0, make(chan int)
	go func() { sent = 1; ready <- 2 }()
	x, y = sent, <-ready
	fmt.Println(x, y)
}

// conversionOrder changes a slice in the statement that makes a string of it.
func conversionOrder() {
	bytes, runes := []byte("ab"), []rune("cd")
	change := func() string {
		bytes[0]++
		runes[0]++
		return "!"
	}
	fmt.Println(string(bytes), string(runes), change())
	joined := string(bytes) + change()
	first, _ := string(bytes), change()
	fmt.Println(joined, first, string(bytes)+"!" == "eb"+change())
}
