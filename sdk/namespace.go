package sdk

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/morphc/morphc/sdk/internal/manifest"
)

// namespace holds the ids of one kind, each with the package that declares it.
type namespace[T any] struct {
	noun    string
	entries map[string]declaration[T]
}

type declaration[T any] struct {
	owner *unit
	at    *manifest.Value
	value T
}

func newNamespace[T any](noun string) namespace[T] {
	return namespace[T]{noun, map[string]declaration[T]{}}
}

// declare adds a name, or reports at that it is taken. The empty name is that
// of a missing key, which has been reported.
func (n namespace[T]) declare(u *unit, at *manifest.Value, name string, value T) bool {
	if first, taken := n.entries[name]; taken {
		at.Errorf(codeDuplicate, "duplicate %s %q, first declared at %s", n.noun, name, first.at.Place())
		return false
	}
	if name != "" {
		n.entries[name] = declaration[T]{u, at, value}
	}
	return name != ""
}

// get returns what name stands for, or zero, without asking who may see it.
func (n namespace[T]) get(name string) T { return n.entries[name].value }

// use returns what the string at stands for, if package u may use it.
func (n namespace[T]) use(u *unit, at *manifest.Value) (T, bool) { return n.find(u, at, at.Text()) }

// find returns what name stands for, or reports at why package u cannot have it.
func (n namespace[T]) find(u *unit, at *manifest.Value, name string) (value T, ok bool) {
	d, declared := n.entries[name]
	switch {
	case !declared && !u.incomplete:
		at.Errorf(codeUnknown, "unknown %s %q", n.noun, name).Hint = at.Suggest(name, maps.Keys(n.entries))
	case declared && !u.sees(d.owner):
		at.Errorf(codeDependency, "%s %q belongs to package %q, which is not a dependency of %q",
			n.noun, name, d.owner.Domain, u.Domain).Hint = fmt.Sprintf("add %q to dependencies in [package]", d.owner.Domain)
	}
	return d.value, declared
}

// choice returns the index among options of the string at; 0 after reporting that it is none.
func choice(at *manifest.Value, options ...string) int {
	i := slices.Index(options, at.Text())
	if i < 0 {
		at.Errorf(codeValue, "%q is not one of: %s", at.Text(), strings.Join(options, ", "))
	}
	return max(i, 0)
}

// identifier returns the string at, which must be a name as programs write them.
func identifier(at *manifest.Value) string {
	name := at.Text()
	if !isIdentifier(name) {
		at.Errorf(codeValue, "%q is not a name: use letters, digits and _, and start with a letter", name)
	}
	return name
}

func isIdentifier(s string) bool {
	for i, c := range s {
		letter := c == '_' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z'
		if !letter && (i == 0 || c < '0' || c > '9') {
			return false
		}
	}
	return s != ""
}

// isDotted reports whether s is names joined by dots.
func isDotted(s string) bool {
	for segment := range strings.SplitSeq(s, ".") {
		if !isIdentifier(segment) {
			return false
		}
	}
	return true
}
