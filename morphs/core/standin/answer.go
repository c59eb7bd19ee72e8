package standin

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The parsers take the trimmed answer to a prompt, and report whether it is a value of their type.

func parseInt(text string) (int64, bool) {
	value, err := strconv.ParseInt(text, 10, 64)
	return value, err == nil
}

var decimal = regexp.MustCompile(`^[+-]?[0-9]+(\.[0-9]+)?([eE][+-]?[0-9]+)?$`)

func floatParser(width int) func(string) (float64, bool) {
	return func(text string) (float64, bool) {
		if !decimal.MatchString(text) {
			return 0, false
		}
		return parseDecimal(text, width)
	}
}

func parseBool(text string) (int64, bool) {
	if findWord(text, "true t yes y on 1") >= 0 {
		return 1, true
	}
	return 0, findWord(text, "false f no n off 0") >= 0
}

// enumParser takes the names of the members, with a space between each two.
func enumParser(members string) func(string) (int64, bool) {
	return func(text string) (int64, bool) {
		position, isNumber := parseInt(text)
		if !isNumber {
			position = int64(findWord(text, members))
		}
		return position, position >= 0 && position < int64(len(strings.Fields(members)))
	}
}

// findWord returns the position of the first of the ASCII words that is text in any letter case, or -1.
func findWord(text, words string) int {
	return slices.IndexFunc(strings.Fields(words), func(word string) bool {
		// The lengths rule out what only Unicode folds, such as the Kelvin sign.
		return len(word) == len(text) && strings.EqualFold(word, text)
	})
}
