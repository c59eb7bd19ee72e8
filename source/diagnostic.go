package source

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Severity says whether a diagnostic rejects the program.
type Severity uint8

// The severities. Only Error rejects a program.
const (
	Error Severity = iota
	Warning
	Note
)

// String returns the word that introduces a diagnostic of this severity.
func (s Severity) String() string {
	return [...]string{Error: "error", Warning: "warning", Note: "note"}[s]
}

// Diagnostic is one message about a piece of source text.
type Diagnostic struct {
	Severity Severity
	Code     string // stable name of the rule, such as "unknown-name"
	Span     Span   // zero if the message is about no particular place
	Message  string
	Hint     string // optional: what to do about it
}

// Diagnostics is a list of diagnostics together with the files they point into.
// A *Diagnostics is an error; find it in a chain with [errors.As].
type Diagnostics struct {
	Files *FileSet
	List  []Diagnostic
}

// NewDiagnostics returns an empty list about the given files.
func NewDiagnostics(files *FileSet) *Diagnostics { return &Diagnostics{Files: files} }

// Add appends diagnostics to the list.
func (d *Diagnostics) Add(list ...Diagnostic) { d.List = append(d.List, list...) }

// Errorf adds an error. The result lets the caller set a hint, and is valid
// until the list next changes.
func (d *Diagnostics) Errorf(code string, span Span, format string, args ...any) *Diagnostic {
	d.Add(Diagnostic{Severity: Error, Code: code, Span: span, Message: fmt.Sprintf(format, args...)})
	return &d.List[len(d.List)-1]
}

// Len returns the number of diagnostics. A nil list has none.
func (d *Diagnostics) Len() int {
	if d == nil {
		return 0
	}
	return len(d.List)
}

// HasErrors reports whether any diagnostic is an error.
func (d *Diagnostics) HasErrors() bool {
	return d != nil && slices.ContainsFunc(d.List, func(x Diagnostic) bool { return x.Severity == Error })
}

// Err returns d if it holds an error, and nil otherwise.
func (d *Diagnostics) Err() error {
	if d.HasErrors() {
		return d
	}
	return nil
}

// Sort puts the earliest position first, keeps the order of diagnostics at one
// position, and drops one that repeats the message of the one before it there.
func (d *Diagnostics) Sort() {
	slices.SortStableFunc(d.List, func(a, b Diagnostic) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	d.List = slices.CompactFunc(d.List, func(a, b Diagnostic) bool {
		return a.Span.Start == b.Span.Start && a.Message == b.Message
	})
}

// Error returns the first line of each diagnostic.
func (d *Diagnostics) Error() string {
	lines := make([]string, len(d.List))
	for i, x := range d.List {
		lines[i] = d.headline(x, palette{})
	}
	return strings.Join(lines, "\n")
}
