package interp

import (
	"errors"
	"fmt"

	"github.com/morphc/morphc/nir"
)

var (
	// ErrUnwind is what a [HostFunc] returns to throw, and what a call returns if nothing catches.
	ErrUnwind = errors.New("uncaught error")
	// ErrStepLimit ends a call that has run [Config.MaxSteps] instructions.
	ErrStepLimit = errors.New("the step limit was reached")
)

// Place is where in the source a run ended.
type Place struct {
	Pos  nir.Pos // zero if unknown
	File string  // the name of Pos.File
}

func placeOf(in *nir.Instr) Place {
	return Place{in.Pos, in.Block().Func().Module().FileName(in.Pos.File)}
}

func (p Place) prefix() string {
	if p.File == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", p.File, p.Pos.Line)
}

// Unsupported refuses a module that uses something which its [Config] does not implement.
type Unsupported struct {
	What  string // such as "the imported symbol @puts"
	Place        // of a use
}

func (u *Unsupported) Error() string {
	return u.prefix() + "the interpreter has no implementation of " + u.What
}

// Trap is the defined end of a program that cannot go on.
// Running out of stack or memory has no position.
type Trap struct {
	Kind nir.TrapKind
	Place
}

// Error returns the line that the native runtime prints.
func (t *Trap) Error() string { return t.prefix() + "error: " + t.Kind.Message() }

// Exit is what a [HostFunc] returns to end the program with a status.
type Exit struct{ Status int }

func (e *Exit) Error() string { return fmt.Sprintf("exit status %d", e.Status) }

// Fault is undefined behaviour: native code would do anything here.
type Fault struct {
	Message string
	Func    string // the function that was running; "" if none was
	Place
}

func (f *Fault) Error() string {
	if f.Func == "" {
		return "undefined behaviour: " + f.Message
	}
	return fmt.Sprintf("%sundefined behaviour in @%s: %s", f.prefix(), f.Func, f.Message)
}

func faultf(format string, args ...any) error { return &Fault{Message: fmt.Sprintf(format, args...)} }
