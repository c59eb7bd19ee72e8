package runtime

import (
	"internal/abi"
	"unsafe"
)

// A panicking is a panic or a Goexit on its way up the stack. The native exception carries nothing.
//
// A function with deferred calls catches it, and runs each call between offerPanic and
// settlePanic. It goes on unwinding unless that leaves nothing.
type panicking struct {
	value any
	// older was in progress when this one began. The messages follow that chain.
	older *panicking
	// beneath is in progress again once this one is recovered.
	beneath *panicking
	// exit is a Goexit that this panic interrupted, which then goes on.
	exit *panicking

	recovered, isExit bool
}

// offer says which function may recover a panic: only the deferred one itself, not what that calls.
type offer struct {
	panic *panicking
	code  unsafe.Pointer
}

//morphc:noreturn
func raise(p *panicking) {
	p.older, p.beneath = current.panic, current.panic
	current.panic = p
	unwind()
}

//morphc:noreturn
func gopanic(value any) {
	if value == nil && debugSetting("panicnil") != "1" {
		value = new(PanicNilError)
	}
	raise(&panicking{value: value})
}

// Goexit runs the deferred calls of the calling goroutine, and ends it.
func Goexit() { raise(&panicking{isExit: true}) }

// catchPanic returns what is unwinding. If it escaped from a call that was run for an older panic, that one is over.
//
//morphc:cold
func catchPanic(older *panicking) *panicking {
	p := current.panic
	current.offer = offer{}
	if older != nil {
		p.beneath, p.exit = older.beneath, older.exit
		if older.isExit {
			p.exit = older
		}
	}
	return p
}

//morphc:cold
func offerPanic(p *panicking, code unsafe.Pointer) { current.offer = offer{p, code} }

// forwardOffer lets the function that a wrapper calls recover in the wrapper's place.
func forwardOffer(wrapper, code unsafe.Pointer) {
	if current.offer.code == wrapper {
		current.offer.code = code
	}
}

// takeOffer starts each function that calls recover, and returns the panic that it may recover.
func takeOffer(code unsafe.Pointer) *panicking {
	if current.offer.code != code {
		return nil
	}
	current.offer.code = nil
	return current.offer.panic
}

func gorecover(p *panicking) any {
	if p == nil || p.recovered || p.isExit || p != current.panic {
		return nil
	}
	p.recovered = true
	return p.value
}

// settlePanic follows a deferred call, and returns what is still unwinding.
//
//morphc:cold
func settlePanic(p *panicking) *panicking {
	current.offer = offer{}
	switch {
	case !p.recovered:
		return p
	case p.exit != nil:
		current.panic = p.exit
	default:
		current.panic = p.beneath
	}
	return p.exit
}

// A deferred is a call on the list of a function that may defer any number of them.
type deferred struct {
	call func()
	next *deferred
}

func pushDeferred(list **deferred, call func()) { *list = &deferred{call, *list} }

// popDeferred returns nil at the end of the list.
func popDeferred(list **deferred) func() {
	d := *list
	if d == nil {
		return nil
	}
	*list = d.next
	return d.call
}

// die reports a panic that nothing recovered, with those before it.
//
//morphc:noreturn
func die(last *panicking) {
	pinned++
	defer func() {
		if current.panic != last {
			fatal("panic while printing panic value")
		}
	}()
	report, repeated := "", false
	for p := last; p != nil; p = p.older {
		if p.isExit {
			continue
		}
		if p.older != nil && *efaceOf(&p.older.value) == *efaceOf(&p.value) {
			repeated = true
			continue
		}
		note := ""
		if p.recovered {
			note = " [recovered]"
			if repeated {
				note = " [recovered, repanicked]"
			}
		}
		if report != "" {
			report = "\t" + report
		}
		report, repeated = "panic: "+describe(p.value)+note+"\n"+report, false
	}
	print(report, "\ngoroutine ", current.id, " [running]:\n")
	exit(2)
}

// describe returns the text of a panic's value.
func describe(value any) string {
	switch v := value.(type) {
	case nil:
		return "nil"
	case error:
		return indent(v.Error())
	case interface{ String() string }:
		return indent(v.String())
	}
	t, data := efaceOf(&value).typ, efaceOf(&value).data
	var text, open, end = "", "(", ")"
	switch kind, unused := t.Kind(), 64-8*t.Size_; {
	case kind == abi.Bool:
		text = boolText(*(*bool)(data))
	case kind <= abi.Int64:
		text = intText(int64(readUnsigned(data, t.Size_)<<unused) >> unused)
	case kind <= abi.Uintptr:
		text = digits(readUnsigned(data, t.Size_), 10)
	case kind <= abi.Float64:
		text = describeInexact(kind, data)
	case kind <= abi.Complex128:
		text, open, end = describeInexact(kind, data), "", ""
	case kind == abi.String:
		text, open, end = indent(*(*string)(data)), `("`, `")`
	default:
		return "(" + typeString(t) + ") " + addressText(data)
	}
	if packageOf(t) == "" {
		return text
	}
	return typeString(t) + open + text + end
}

func readUnsigned(p unsafe.Pointer, size uintptr) (n uint64) {
	memmove(unsafe.Pointer(&n), p, size)
	return n
}

//morphc:cold
func indent(text string) string {
	i := indexByteInString(text, '\n')
	if i < 0 {
		return text
	}
	return text[:i] + "\n\t" + indent(text[i+1:])
}
