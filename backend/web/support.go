package web

import (
	"embed"
	"regexp"
	"strings"
	"sync"
)

//go:embed support/*.js
var supportFiles embed.FS

// A helper is one declaration of a file in support/, or one import from a framework.
type helper struct {
	name, code string
	isImport   bool
	needs      []string // the names that it mentions
}

// library is the helpers of one host, in the order in which they are printed.
type library struct {
	helpers  []*helper
	byName   map[string]*helper
	exposing map[string]string // the names in __mxExposingNames
}

var (
	helperName = regexp.MustCompile(`\b__mx\w+`)
	// A declaration runs to the next empty line. An import is from a package, not from a file.
	helperCode = regexp.MustCompile(`(?m)^export (.+\n)+|^import .* from "[^.].*\n`)
	typeNote   = regexp.MustCompile(`(?m)^ */\*\*.*\*/\n|/\*\*.*?\*/ `)
	// These are the globals that helpers use. A template is free to bind their names.
	helperGlobals = []string{"Array", "Error", "JSON", "Map", "Number", "Object", "String", "Symbol"}
)

// loadLibrary returns a function that reads the shared helpers and a host's own, once.
func loadLibrary(host string) func() *library {
	return sync.OnceValue(func() *library {
		lib := &library{byName: map[string]*helper{}}
		for _, file := range []string{"shared", host} {
			text, err := supportFiles.ReadFile("support/" + file + ".js")
			if err != nil {
				panic(err)
			}
			for _, code := range helperCode.FindAllString(strings.ReplaceAll(string(text), "\r\n", "\n"), -1) {
				code = typeNote.ReplaceAllString(strings.TrimPrefix(code, "export "), "")
				names := helperName.FindAllString(code, -1)
				h := &helper{name: names[0], code: code, isImport: strings.HasPrefix(code, "import "), needs: names[1:]}
				lib.helpers, lib.byName[h.name] = append(lib.helpers, h), h
			}
		}
		lib.exposing = lib.words("__mxExposingNames")
		return lib
	})
}

// use adds a helper and all that it needs to a set.
func (lib *library) use(name string, used map[*helper]bool) {
	if h := lib.byName[name]; h != nil && !used[h] {
		used[h] = true
		for _, need := range h.needs {
			lib.use(need, used)
		}
	}
}

// words returns the list in a helper that is one template literal, by each word's lower case.
func (lib *library) words(name string) map[string]string {
	words := map[string]string{}
	for word := range strings.FieldsSeq(strings.Split(lib.byName[name].code, "`")[1]) {
		words[strings.ToLower(word)] = word
	}
	return words
}

// avoiding returns the helper's code with the globals that are taken reached through globalThis.
func (h *helper) avoiding(taken func(string) bool) string {
	code := h.code
	for _, global := range helperGlobals {
		if taken(global) {
			code = regexp.MustCompile(`\b`+global+`[.(]`).ReplaceAllString(code, "globalThis.$0")
		}
	}
	return code
}
