// Edit distance, longest common subsequence and knapsack: tables filled from their neighbours.
package main

import "fmt"

var state uint64 = 1

func below(n int) int {
	state = state*6364136223846793005 + 1442695040888963407
	return int(state>>33) % n
}

func strand(length int) []byte {
	bases := make([]byte, length)
	for i := range bases {
		bases[i] = "ACGT"[below(4)]
	}
	return bases
}

func editDistance(a, b []byte) int {
	above, row := make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range above {
		above[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			replace := above[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, above[j+1]+1, row[j]+1)
		}
		above, row = row, above
	}
	return above[len(b)]
}

func commonLength(a, b []byte) int {
	table := make([][]int32, len(a)+1)
	for i := range table {
		table[i] = make([]int32, len(b)+1)
	}
	for i := range a {
		for j := range b {
			if a[i] == b[j] {
				table[i+1][j+1] = table[i][j] + 1
			} else {
				table[i+1][j+1] = max(table[i][j+1], table[i+1][j])
			}
		}
	}
	return int(table[len(a)][len(b)])
}

func knapsack(items, capacity int) int {
	best := make([]int, capacity+1)
	for range items {
		weight, worth := 1+below(500), below(1000)
		for room := capacity; room >= weight; room-- {
			best[room] = max(best[room], best[room-weight]+worth)
		}
	}
	return best[capacity]
}

func main() {
	var edits, common, packed int
	for range 60 {
		a, b := strand(1000), strand(1200)
		edits += editDistance(a, b)
		common += commonLength(a, b)
		packed += knapsack(300, 10000)
	}
	fmt.Println(edits, common, packed)
}
