// Package web prints the view IR as the source that a person would write: a
// plain ES module that returns HTML, or a React, Solid or Astro component.
//
// The output needs no runtime of ours. The few functions that it calls are
// printed into it, from the files in support/.
package web

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/morphc/morphc/backend/web/internal/sourcemap"
	"github.com/morphc/morphc/lowering/view"
	"github.com/morphc/morphc/source"
)

// Host is one target. It is the [view.Delegate] for the IR that it prints.
type Host struct {
	Name      string // for --emit
	Extension string // of its files, and of the templates that they import

	library func() *library
	emitter func(*printer) emitter
	// tags has what the host makes of each delegated tag that it can express.
	tags map[string]func(*view.DelegatedTag) any
	// isPage is set if a comment at the end of a file would be text.
	isPage bool
}

// emitter is a [view.Emitter] that also prints what is around the body.
type emitter interface {
	view.Emitter[*Output]
	component() error
}

// Hosts returns the hosts, html first.
func Hosts() []*Host { return []*Host{htmlHost, reactHost, solidHost, astroHost} }

// Claims takes the tags that are no elements. Those that the host cannot express, it refuses when it prints.
func (h *Host) Claims(name string) bool { return name == "try" || name == "html-comment" }

// Decide returns what the host will print a claimed tag from, or nil if it will refuse it.
func (h *Host) Decide(tag *view.DelegatedTag) any {
	if decide := h.tags[tag.Name]; decide != nil {
		return decide(tag)
	}
	return nil
}

// Print prints an IR that was resolved for this host. What the host cannot express is a [*view.Refusal].
func (h *Host) Print(ir *view.IR) (*Output, error) {
	e := h.emitter(newPrinter(h, ir))
	if err := e.component(); err != nil {
		return nil, err
	}
	return e.Done()
}

// IsTemplate reports whether a path has the extension of a template.
func IsTemplate(name string) bool {
	return strings.HasSuffix(name, ".mx") || strings.HasSuffix(name, ".marko")
}

// OutputName returns the name of the file that a template becomes.
func (h *Host) OutputName(template string) string {
	return strings.TrimSuffix(template, path.Ext(template)) + h.Extension
}

// Output is one printed file.
type Output struct {
	Code []byte

	host  *Host
	from  *source.File
	marks []sourcemap.Mark
}

// Mapped returns the code for a file of that base name, and its source map for NAME.map beside it.
// template is the path from their folder to the template, with slashes.
func (o *Output) Mapped(name, template string) (code, sourceMap []byte, err error) {
	code = o.Code
	if !o.host.isPage {
		code = slices.Concat(code, []byte("//# sourceMappingURL="+(&url.URL{Path: name + ".map"}).String()+"\n"))
	}
	sourceMap, err = sourcemap.Encode(o.Code, o.marks, name, o.from, (&url.URL{Path: template}).String())
	return code, sourceMap, err
}
