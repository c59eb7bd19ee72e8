// LZ77 with hash chains, there and back, and a CRC-32 of the result: bytes, shifts and tables.
// A token is 0 and a byte, or a length and two bytes of distance.
package main

import "fmt"

var state uint64 = 1

func below(n int) int {
	state = state*6364136223846793005 + 1442695040888963407
	return int(state>>33) % n
}

const (
	window   = 1 << 15
	shortest = 4
	longest  = 255
	tries    = 16
)

func prose(length int) []byte {
	words := []string{"the ", "of ", "compiler ", "loop ", "value ", "a ", "block ", "returns ", "is ", "pass ", "and ", "memory "}
	var text []byte
	for len(text) < length {
		text = append(text, words[below(len(words))]...)
		if below(4) == 0 {
			text = append(text, byte('A'+below(26)))
		}
	}
	return text
}

func hashAt(data []byte, at int) int {
	word := int(data[at]) | int(data[at+1])<<8 | int(data[at+2])<<16 | int(data[at+3])<<24
	return word * 2654435761 >> 17 & (window - 1)
}

func pack(data []byte) (out []byte) {
	// Positions count from 1, so that 0 ends a chain.
	latest, earlier := make([]int32, window), make([]int32, window)
	for at := 0; at < len(data); {
		best, distance := 0, 0
		if limit := min(longest, len(data)-at); limit >= shortest {
			from := int(latest[hashAt(data, at)]) - 1
			for try := 0; try < tries && from >= 0 && at-from < window; try++ {
				length := 0
				for length < limit && data[from+length] == data[at+length] {
					length++
				}
				if length > best {
					best, distance = length, at-from
				}
				from = int(earlier[from&(window-1)]) - 1
			}
		}
		if best >= shortest {
			out = append(out, byte(best), byte(distance), byte(distance>>8))
		} else {
			out, best = append(out, 0, data[at]), 1
		}
		for end := at + best; at < end; at++ {
			if at+shortest <= len(data) {
				hash := hashAt(data, at)
				earlier[at&(window-1)], latest[hash] = latest[hash], int32(at+1)
			}
		}
	}
	return out
}

func unpack(packed []byte) (out []byte) {
	for at := 0; at < len(packed); {
		if packed[at] == 0 {
			out = append(out, packed[at+1])
			at += 2
			continue
		}
		from := len(out) - (int(packed[at+1]) | int(packed[at+2])<<8)
		for i := range int(packed[at]) {
			out = append(out, out[from+i])
		}
		at += 3
	}
	return out
}

func checksum(data []byte) uint32 {
	var table [256]uint32
	for i := range table {
		c := uint32(i)
		for range 8 {
			c = c>>1 ^ 0xEDB88320*(c&1)
		}
		table[i] = c
	}
	crc := ^uint32(0)
	for _, b := range data {
		crc = crc>>8 ^ table[byte(crc)^b]
	}
	return ^crc
}

func main() {
	var size int
	var sums uint32
	for range 18 {
		packed := pack(prose(1 << 20))
		size += len(packed)
		sums ^= checksum(unpack(packed))
	}
	fmt.Println(size, sums)
}
