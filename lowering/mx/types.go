package mx

import (
	"regexp"
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/frontend/tsx/walk"
)

// Types are erased before the tree is made, so the few that matter are read from the text. They are
// never trusted: they choose a C++ type, which is checked, and tell a reload what to reset.

// Type is the tokens of a type as it was written. It is empty if none was.
type Type []string

func (t Type) String() string { return strings.Join(t, " ") }

// token matches space and comments, and then a word, a string, an arrow or one character.
var token = regexp.MustCompile(`^((?:\s|//.*|/\*(?s:.*?)\*/)*)([\pL\pN_$]+|'(?:\\.|[^'\n])*'|"(?:\\.|[^"\n])*"|=>|\S)`)

// scanner reads the tokens of a type, and counts the brackets that are open.
type scanner struct {
	rest  []byte
	depth int
}

// next returns "" at the end, and reports whether the token starts a line.
func (s *scanner) next() (word string, startsLine bool) {
	match := token.FindSubmatch(s.rest)
	if match == nil {
		return "", false
	}
	s.rest, word = s.rest[len(match[0]):], string(match[2])
	switch word {
	case "<", "(", "[", "{":
		s.depth++
	case ">", ")", "]", "}":
		s.depth--
	}
	return word, slices.Contains(match[1], '\n')
}

// typeArgument returns the T of `f<T>(...)`.
func (r *reader) typeArgument(call *tsx.Call) (t Type) {
	s := scanner{rest: r.textAt(call.Callee.Pos())}
	word, _ := s.next()
	for word == "." || identifier.MatchString(word) {
		word, _ = s.next()
	}
	if word != "<" {
		return nil
	}
	for word, _ = s.next(); word != "" && s.depth > 0; word, _ = s.next() {
		t = append(t, word)
	}
	return t
}

var typeDeclaration = regexp.MustCompile(`(?m)^\s*(?:export\s+)?(?:declare\s+|const\s+)?(?:type|interface|enum)\s+([\pL\pN_$]+)`)

// Declarations has what follows the name in each type, interface and enum of an app.
type Declarations map[string]Type

// Declarations reads those of all modules. Where two have one name, it stands for both.
func (g *Graph) Declarations() Declarations {
	all := Declarations{}
	for _, s := range g.Sources {
		text := s.Module.File.Text()
		for _, at := range typeDeclaration.FindAllSubmatchIndex(text, -1) {
			name := string(text[at[2]:at[3]])
			all[name] = append(all[name], declared(text[at[1]:])...)
		}
	}
	return all
}

// declared reads up to a semicolon, or to a line that nothing joins to the last.
func declared(text []byte) (t Type) {
	joins := func(word string) bool { return slices.Contains(strings.Fields("= | & => ? : , extends"), word) }
	for s := (scanner{rest: text}); ; {
		outside := s.depth <= 0
		word, startsLine := s.next()
		if word == "" || outside && (word == ";" || startsLine && len(t) > 0 && !joins(word) && !joins(t[len(t)-1])) {
			return t
		}
		t = append(t, word)
	}
}

// Expand follows a type with the declarations that it depends on. Separators and quotes, which a
// formatter may change, are left out.
func (d Declarations) Expand(t Type) (whole Type) {
	seen := map[string]bool{}
	for work := slices.Clone(t); len(work) > 0; work = work[1:] {
		word := work[0]
		if !seen[word] {
			seen[word], work = true, append(work, d[word]...)
		}
		if word != "," && word != ";" && word != "|" {
			whole = append(whole, strings.Trim(word, `'"`))
		}
	}
	return whole
}

// DependsOnInstance reports whether an initial value reads props or other state, so that it may
// differ from one mount to the next with no edit.
func (c *Component) DependsOnInstance(s *State) (depends bool) {
	walk.Inspect(s.Init, func(n tsx.Node) bool {
		name, isName := n.(*tsx.Name)
		depends = depends || isName && name.Binding.Owner == c.Fn
		return !depends
	})
	return depends
}
