package check

import (
	"fmt"
	"strings"

	"github.com/morphc/morphc/source"
)

// reporter collects the diagnostics of one run.
type reporter struct {
	diags       *source.Diagnostics
	errors      int // including repeats that were dropped
	reported    map[reportKey]bool
	suggestions int
}

type reportKey struct {
	at   source.Pos
	text string
}

// add passes on diagnostics from the parser.
func (r *reporter) add(list []source.Diagnostic) {
	r.errors += len(list)
	r.diags.Add(list...)
}

// firstTime reports whether this is the first call with these arguments.
func (r *reporter) firstTime(at source.Pos, text string) bool {
	key := reportKey{at, text}
	if r.reported[key] {
		return false
	}
	if r.reported == nil {
		r.reported = map[reportKey]bool{}
	}
	r.reported[key] = true
	return true
}

// errorf reports an error, and returns it so that the caller can set a hint.
// A generic's body gets one error at each place however many instances have it,
// and an error in an instance of the library's is the fault of the line that asked for it.
func (c *checker) errorf(code string, at source.Span, format string, args ...any) *source.Diagnostic {
	c.errors++
	d := source.Diagnostic{Code: code, Span: at, Message: fmt.Sprintf(format, args...)}
	key := d.Message
	if c.env.isInstance() && c.use.Start.IsValid() {
		key = code
		d.Message = fmt.Sprintf("in %s: %s", c.env.describe(), d.Message)
		if c.env.module.library {
			d.Span = c.use
			c.forgetLibraryBody()
		} else {
			d.Hint = fmt.Sprintf("that instance is first used at %s", c.Files.Position(c.use.Start))
		}
	}
	if !c.firstTime(d.Span.Start, key) {
		return &d
	}
	c.diags.Add(d)
	return &c.diags.List[len(c.diags.List)-1]
}

// fail reports an error in an expression and returns what stands for that expression.
func (c *checker) fail(code string, at source.Span, format string, args ...any) operand {
	c.errorf(code, at, format, args...)
	return invalid(at)
}

func (c *checker) warn(code string, at source.Span, message, hint string) {
	if c.firstTime(at.Start, code) {
		c.diags.Add(source.Diagnostic{Severity: source.Warning, Code: code, Span: at, Message: message, Hint: hint})
	}
}

// blame returns the place in the user's code that is responsible for at.
func (c *checker) blame(at source.Span) source.Span {
	if c.env.module.library {
		return c.use
	}
	return at
}

func (c *checker) duplicate(name string, at, earlier source.Span) {
	c.errorf("duplicate", at, "'%s' is already declared here", name).Hint =
		fmt.Sprintf("the other one is on line %d", c.Files.Position(earlier.Start).Line)
}

// wordAt returns the span of the name or sign at pos, for a node that kept only its position.
func (c *checker) wordAt(pos source.Pos) source.Span {
	end := pos
	if file := c.Files.File(pos); file != nil {
		for _, b := range file.Text()[file.Offset(pos):] {
			if b != '_' && (b < '0' || b > '9') && (b|0x20 < 'a' || b|0x20 > 'z') {
				break
			}
			end++
		}
	}
	return source.Span{Start: pos, End: end}
}

// count returns "1 argument" or "2 arguments".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// list spells items with commas between them.
func list[T fmt.Stringer](items []T) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = item.String()
	}
	return strings.Join(words, ", ")
}
