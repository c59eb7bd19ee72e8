package source

import (
	"iter"
	"strings"
)

// maxSuggested is the length of the longest name that Closest compares.
const maxSuggested = 64

// Closest returns the candidate that name is most likely a misspelling of, or ""
// if none is close. The result does not depend on the order of the candidates.
func Closest(name string, candidates iter.Seq[string]) string {
	if len(name) > maxSuggested {
		return ""
	}
	lower := strings.ToLower(name)
	best, bestDistance := "", (len(name)+1)/3
	if len(name) < 3 {
		bestDistance = 0 // any two short names are one edit apart
	}
	for candidate := range candidates {
		if candidate == name || max(len(candidate)-len(name), len(name)-len(candidate)) > bestDistance {
			continue
		}
		distance := editDistance(lower, strings.ToLower(candidate))
		if distance < bestDistance || distance == bestDistance && (best == "" || candidate < best) {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

// editDistance is the optimal string alignment distance: an insertion, a
// deletion, a substitution and a swap of neighbours each cost one.
func editDistance(a, b string) int {
	n := len(b) + 1
	rows := make([]int, 3*n)
	older, previous, current := rows[:n], rows[n:2*n], rows[2*n:]
	for j := range previous {
		previous[j] = j
	}
	for i := 1; i <= len(a); i++ {
		current[0] = i
		for j := 1; j < n; j++ {
			substitute := previous[j-1]
			if a[i-1] != b[j-1] {
				substitute++
			}
			current[j] = min(substitute, previous[j]+1, current[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				current[j] = min(current[j], older[j-2]+1)
			}
		}
		older, previous, current = previous, current, older
	}
	return previous[len(b)]
}
