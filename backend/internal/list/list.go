// Package list prints the lists with commas that both hosts' languages are full of.
package list

import "strings"

// Of returns the texts of items with commas between them.
func Of[T any](items []T, text func(T) string) string {
	var all strings.Builder
	for i, item := range items {
		if i > 0 {
			all.WriteString(", ")
		}
		all.WriteString(text(item))
	}
	return all.String()
}
