package tsx

import (
	"maps"
	"strings"
)

const useClasses = "use class and extends"

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// missingGlobals are the globals of ECMAScript, Node and browsers, where the library lacks them.
var missingGlobals = setOf(`
	eval Function Symbol Proxy Reflect BigInt RegExp Intl Promise WeakMap WeakSet WeakRef FinalizationRegistry
	AggregateError ArrayBuffer SharedArrayBuffer DataView Atomics WebAssembly Iterator globalThis
	Int8Array Uint8ClampedArray Int16Array Uint16Array Uint32Array Float32Array BigInt64Array BigUint64Array
	encodeURI encodeURIComponent decodeURI decodeURIComponent escape unescape atob btoa structuredClone
	queueMicrotask setImmediate clearImmediate performance crypto fetch Request Response Headers FormData Blob File
	URL URLSearchParams TextEncoder TextDecoder AbortController AbortSignal Event EventTarget CustomEvent DOMException
	MessageChannel BroadcastChannel ReadableStream WritableStream TransformStream
	global require module exports __dirname __filename Buffer
	window self document navigator location history screen localStorage sessionStorage indexedDB alert confirm prompt
	requestAnimationFrame cancelAnimationFrame getComputedStyle matchMedia addEventListener removeEventListener
	XMLHttpRequest WebSocket Worker Image Audio FileReader Element HTMLElement Node
	MutationObserver ResizeObserver IntersectionObserver`)

// missingMembers are those of built-in values that the library lacks.
var missingMembers = setOf(`
	localeCompare matchAll toLocaleString toLocaleLowerCase toLocaleUpperCase isWellFormed toWellFormed fontcolor fontsize
	__defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__ byteOffset buffer
	symmetricDifference isSubsetOf isSupersetOf isDisjointFrom`)

// missingMethods are more of them. Data from JSON may well have such names, so only a call is refused.
var missingMethods = setOf(`
	normalize match search anchor big blink bold fixed italics link small strike sub sup union intersection difference refresh`)

// The classes of the library that new and extends do not take.
var (
	notConstructed = setOf(`String Number Boolean Date`)
	notExtended    = setOf(`String Number Boolean Date Array Float64Array Int32Array Uint8Array`)
)

type use struct {
	expr   Expr
	module *Module
}

// memberUses is what can be checked only when the whole program has been read.
type memberUses struct {
	reads                                []*Member
	calls, changed, constructions, bases []use
	declared                             map[string]bool // the members of the user's classes
}

func usedBy(list []use) (exprs []Expr) {
	for _, u := range list {
		if !u.module.Library {
			exprs = append(exprs, u.expr)
		}
	}
	return exprs
}

// checkMembers refuses the standard members that the library lacks.
func (l *loader) checkMembers() {
	builtins := map[*Binding]string{}
	for _, name := range l.globals.ExportNames() {
		if b := l.globals.Export(name); b != nil {
			if _, isClass := b.Value.(*Class); isClass {
				builtins[b] = name
			}
		}
	}
	builtin := func(e Expr) (string, *Class) {
		if name, isName := e.(*Name); isName && builtins[name.Binding] != "" {
			return builtins[name.Binding], name.Binding.Value.(*Class)
		}
		return "", nil
	}
	called := map[Expr]bool{}
	for _, callee := range usedBy(l.members.calls) {
		called[callee] = true
		if name, _ := builtin(callee); name == "Date" {
			l.diags.Errorf("mx-js-global", spanAt(callee.Pos()), "Date() is not supported").Hint = "Date.now() is"
		}
	}
	for _, m := range l.members.reads {
		owner, class := builtin(m.Object)
		l.checkMember(m, owner, class, called[m])
	}
	for _, target := range usedBy(l.members.changed) {
		m := target.(*Member)
		if owner, class := builtin(m.Object); class != nil && staticsOf(class)[m.Key.Name] != SetProperty {
			l.diags.Errorf("mx-js-member", spanAt(m.Pos()), "the members of %s cannot be changed", owner)
		}
	}
	for _, callee := range usedBy(l.members.constructions) {
		if name, _ := builtin(callee); notConstructed[name] {
			l.diags.Errorf("mx-js-global", spanAt(callee.Pos()), "new %s is not supported", name)
		}
	}
	for _, base := range usedBy(l.members.bases) {
		if name, _ := builtin(base); notExtended[name] {
			l.diags.Errorf("mx-js-syntax", spanAt(base.Pos()), "a class that extends %s is not supported", name)
		}
	}
}

// everyValueHas are the members that a built-in function or namespace inherits.
var everyValueHas = setOf(`name length call apply bind toString valueOf hasOwnProperty`)

func (l *loader) checkMember(m *Member, owner string, class *Class, called bool) {
	name, span := m.Key.Name, spanAt(m.Pos())
	code := "mx-js-member"
	if called {
		code = "mx-js-method"
	}
	defined := l.Stored[name] || l.members.declared[name]
	switch {
	case name == "prototype" || name == "__proto__":
		l.diags.Errorf("mx-js-member", span, "'%s' is not supported", name).Hint = useClasses
	case class != nil:
		if statics := staticsOf(class); statics[name] == "" && !everyValueHas[name] {
			l.diags.Errorf(code, span, "%s.%s is not supported", owner, name).Hint = didYouMean(name, maps.Keys(statics))
		}
	case defined:
	case missingMembers[name], missingMethods[name] && (called || isLiteral(m.Object)):
		l.diags.Errorf(code, span, "the standard member '%s' is not supported", name)
	}
}

func isLiteral(e Expr) bool {
	switch e.(type) {
	case *Literal, *Array, *Template:
		return true
	}
	return false
}

// staticsOf returns the static members of a class of the library, with those that it inherits.
func staticsOf(c *Class) map[string]PropertyKind {
	statics := map[string]PropertyKind{}
	if parent, extends := c.Extends.(*Name); extends {
		statics = staticsOf(parent.Binding.Value.(*Class))
	}
	for _, p := range c.Members {
		if p.Static && !strings.Contains(p.Key.Name, "$") && statics[p.Key.Name] != SetProperty {
			statics[p.Key.Name] = p.Kind
		}
	}
	return statics
}
