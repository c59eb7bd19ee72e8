package driver

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/driver/toolchain"
	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/source"
)

// internalError is a fault of the compiler or of a package, not of the user.
type internalError struct {
	cause error
	stack string // of a panic
}

func (e *internalError) Error() string { return "internal error: " + e.cause.Error() }
func (e *internalError) Unwrap() error { return e.cause }

func (c *cli) format() source.Format {
	if c.diagnostics == "json" {
		return source.JSON
	}
	if c.onTerminal() && c.getenv("NO_COLOR") == "" {
		return source.Color
	}
	return source.Plain
}

// onTerminal reports whether stderr understands escape sequences.
func (c *cli) onTerminal() bool {
	file, ok := c.Stderr.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && c.getenv("TERM") != "dumb"
}

// show prints diagnostics. If even stderr fails, there is no one left to tell.
func (c *cli) show(diags *source.Diagnostics) { _ = diags.Render(c.Stderr, c.format()) }

// report prints an error and returns the exit status that goes with it.
func (c *cli) report(err error) int {
	if failure, ok := errors.AsType[*passes.Failure](err); ok {
		err = &internalError{cause: failure, stack: failure.Stack}
	}
	if internal, ok := errors.AsType[*internalError](err); ok {
		c.reportInternal(internal)
		return statusInternal
	}
	if diags := c.diagnosticsOf(err); diags != nil {
		c.show(diags)
	} else if refused, ok := errors.AsType[*toolchain.SourceError](err); ok {
		c.showForeign(source.Error, refused.Messages)
	} else {
		c.say(err.Error())
	}
	if _, ok := errors.AsType[*UsageError](err); ok {
		return statusUsage
	}
	return statusFailed
}

func (c *cli) reportInternal(err *internalError) {
	message := err.Error() + "\nThis is a bug in morphc or in one of its packages."
	if err.stack != "" && c.getenv("MORPHC_STACK") != "" {
		message += "\n" + err.stack
	} else if err.stack != "" {
		message += " Set MORPHC_STACK=1 to see where."
	}
	c.say(message)
}

// say prints an error that has no place in a source file.
func (c *cli) say(message string) {
	if c.format() == source.JSON {
		c.show(&source.Diagnostics{List: []source.Diagnostic{{Message: message}}})
	} else {
		fmt.Fprintf(c.Stderr, "%s: %s\n", c.Name, message)
	}
}

var foreignMessage = regexp.MustCompile(`(?m)^(.+?):(\d+):(\d+): (?:fatal )?(?:error|warning): `)

// showForeign prints what a C++ compiler said of the user's code. For a person, nothing is gained by changing it.
func (c *cli) showForeign(severity source.Severity, messages string) {
	if c.format() != source.JSON {
		fmt.Fprintln(c.Stderr, messages)
		return
	}
	first := foreignMessage.FindStringSubmatch(messages)
	diags := &source.Diagnostics{List: []source.Diagnostic{{Code: "c++", Message: messages}}}
	if first != nil {
		line, _ := strconv.Atoi(first[2]) // both are digits
		column, _ := strconv.Atoi(first[3])
		diags = cmp.Or(c.placed("c++", source.Position{File: first[1], Line: line, Column: column}, messages), diags)
	}
	diags.List[0].Severity = severity
	c.show(diags)
}

// diagnosticsOf returns an error as diagnostics, or nil if it has no place in a file that was read.
func (c *cli) diagnosticsOf(err error) *source.Diagnostics {
	if diags, ok := errors.AsType[*source.Diagnostics](err); ok {
		return diags
	}
	if e, ok := errors.AsType[*backend.Error](err); ok {
		return c.placed("backend", source.Position{File: e.File, Line: e.Line, Column: e.Col}, e.Message)
	}
	if e, ok := errors.AsType[*interp.Unsupported](err); ok {
		return c.placed("backend", positionOf(e.Place), "the interpreter has no implementation of "+e.What)
	}
	if e, ok := errors.AsType[*interp.Fault](err); ok {
		return c.placed("fault", positionOf(e.Place), "undefined behaviour: "+e.Message)
	}
	return nil
}

func positionOf(place interp.Place) source.Position {
	return source.Position{File: place.File, Line: int(place.Pos.Line), Column: int(place.Pos.Col)}
}

// placed returns one error at a position, or nil if that is in no file of the program.
func (c *cli) placed(code string, at source.Position, message string) *source.Diagnostics {
	if c.program == nil {
		return nil
	}
	for _, file := range c.program.Files.Files() {
		if file.Name() != at.File || at.Line < 1 || at.Line > file.LineCount() {
			continue
		}
		pos, rest := file.LineStart(at.Line), file.Line(at.Line)
		for col := 1; col < at.Column && len(rest) > 0; col++ {
			_, size := utf8.DecodeRune(rest)
			pos, rest = pos+source.Pos(size), rest[size:]
		}
		diags := source.NewDiagnostics(c.program.Files)
		diags.Errorf(code, source.Span{Start: pos, End: pos}, "%s", message)
		return diags
	}
	return nil
}
