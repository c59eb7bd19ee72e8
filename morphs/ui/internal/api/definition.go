package api

import (
	"regexp"
	"strings"
)

// cppToken matches a comment, a directive, a literal, a word or any one character.
var cppToken = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|#(?:\\\n|[^\n])*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\d[\w'.]*|[\pL\pN_]+|::|\S`)

var opensConditional, closesConditional = regexp.MustCompile(`^#\s*if`), regexp.MustCompile(`^#\s*endif`)

// parameterLists returns, by name, the parameters in brackets of each function that a file defines
// outside any braces and any #if. That is only a hint, to tell the user's remove from the C library's:
// the compiler still finds the function, and deduces its type.
func parameterLists(text []byte) map[string][]string {
	lists := map[string][]string{}
	var name, list, last, beforeLast string // the first two are of the declaration that is being read
	var depth, conditionals, start int
	for _, at := range cppToken.FindAllIndex(text, -1) {
		token := string(text[at[0]:at[1]])
		switch {
		case opensConditional.MatchString(token):
			conditionals++
		case closesConditional.MatchString(token):
			conditionals--
		case depth == 0 && (token == "=" || token == "template"):
			name, list = token, "" // so no list is taken from this declaration
		case token == "(" || token == "{":
			if depth++; depth > 1 {
				break
			}
			if token == "(" && name == "" && beforeLast != "::" {
				name, start = last, at[0]
			} else if token == "{" && list != "" && conditionals == 0 {
				lists[name] = append(lists[name], list)
			}
		case token == ")" || token == "}" || token == ";" && depth == 0:
			if depth = max(0, depth-1); depth == 0 && token != ")" {
				name, list = "", ""
			} else if depth == 0 && start > 0 {
				list, start = string(text[start:at[1]]), 0
			}
		}
		if !strings.HasPrefix(token, "//") && !strings.HasPrefix(token, "/*") {
			last, beforeLast = token, last
		}
	}
	return lists
}
