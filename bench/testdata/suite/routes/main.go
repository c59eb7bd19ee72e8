// Breadth-first search and Dijkstra's algorithm on a random graph: queues, a heap and scattered loads.
package main

import (
	"fmt"
	"slices"
)

var state uint64 = 1

func below(n int) int {
	state = state*6364136223846793005 + 1442695040888963407
	return int(state>>33) % n
}

const far = 1 << 60

// A step is a node with a cost: that of an edge to it, or of a whole route.
type step struct{ node, cost int }

type heap []step

func (h *heap) push(s step) {
	*h = append(*h, s)
	items, at := *h, len(*h)-1
	for at > 0 && items[(at-1)/2].cost > s.cost {
		items[at] = items[(at-1)/2]
		at = (at - 1) / 2
	}
	items[at] = s
}

func (h *heap) pop() step {
	items := *h
	top, last := items[0], items[len(items)-1]
	items = items[:len(items)-1]
	*h = items
	at := 0
	for child := 1; child < len(items); child = 2*at + 1 {
		if child+1 < len(items) && items[child+1].cost < items[child].cost {
			child++
		}
		if items[child].cost >= last.cost {
			break
		}
		items[at] = items[child]
		at = child
	}
	if len(items) > 0 {
		items[at] = last
	}
	return top
}

func hops(graph [][]step, start int) []int {
	depth := slices.Repeat([]int{far}, len(graph))
	depth[start] = 0
	queue := []int{start}
	for head := 0; head < len(queue); head++ {
		node := queue[head]
		for _, edge := range graph[node] {
			if depth[edge.node] == far {
				depth[edge.node] = depth[node] + 1
				queue = append(queue, edge.node)
			}
		}
	}
	return depth
}

func cheapest(graph [][]step, start int) []int {
	best := slices.Repeat([]int{far}, len(graph))
	best[start] = 0
	open := heap{{start, 0}}
	for len(open) > 0 {
		here := open.pop()
		if here.cost > best[here.node] {
			continue
		}
		for _, edge := range graph[here.node] {
			if cost := here.cost + edge.cost; cost < best[edge.node] {
				best[edge.node] = cost
				open.push(step{edge.node, cost})
			}
		}
	}
	return best
}

func total(distances []int) (sum int) {
	for _, d := range distances {
		if d != far {
			sum += d
		}
	}
	return sum
}

func main() {
	const nodes = 30000
	graph := make([][]step, nodes)
	for range 5 * nodes {
		from := below(nodes)
		graph[from] = append(graph[from], step{below(nodes), 1 + below(1000)})
	}
	var allHops, allCosts int
	for start := range 40 {
		allHops += total(hops(graph, start))
		allCosts += total(cheapest(graph, start))
	}
	fmt.Println(allHops, allCosts)
}
