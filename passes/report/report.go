// Package report writes one self-contained HTML page about a run of passes:
// the source, what each pass changed in the NIR, and how long it took.
package report

import (
	"bufio"
	_ "embed"
	"fmt"
	"hash/maphash"
	"html/template"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/passes"
)

// Page collects the stages of a module. Make it before the run, and give
// [Page.Observe] to the manager as [passes.Options.Observer].
type Page struct {
	module  *nir.Module
	sources map[string]string
	seed    maphash.Seed
	stages  []stage

	// As the last stage left them:
	globals []line
	funcs   []*nir.Func
	bodies  map[*nir.Func][]line
}

// stage is the module after one pass. For a pass it holds only the parts that changed.
type stage struct {
	Title          string
	Time           time.Duration
	Parts          [][]line
	Added, Removed int
}

// New starts a page with m as it is now. sources gives the text of m's files
// by name; those that it lacks are not shown.
func New(m *nir.Module, sources map[string]string) *Page {
	p := &Page{module: m, sources: sources, seed: maphash.MakeSeed()}
	p.snapshot()
	p.stages = []stage{p.whole("input")}
	return p
}

func (p *Page) snapshot() {
	p.globals, p.funcs, p.bodies = linesOfGlobals(p.module, p.seed), slices.Clone(p.module.Funcs()), map[*nir.Func][]line{}
	for _, f := range p.funcs {
		p.bodies[f] = linesOfFunc(f, p.seed)
	}
}

func (p *Page) whole(title string) stage {
	s := stage{Title: title}
	if len(p.globals) > 0 {
		s.Parts = append(s.Parts, p.globals)
	}
	for _, f := range p.funcs {
		s.Parts = append(s.Parts, p.bodies[f])
	}
	return s
}

// Observe records what one pass changed.
func (p *Page) Observe(event passes.Event) error {
	s := stage{Title: event.Pass, Time: event.Time}
	if event.Changed {
		globals, funcs, bodies := p.globals, p.funcs, p.bodies
		p.snapshot()
		s.add(diff(globals, p.globals))
		for _, f := range p.funcs {
			s.add(diff(bodies[f], p.bodies[f]))
		}
		for _, f := range funcs {
			if p.bodies[f] == nil {
				s.add(diff(bodies[f][:1], nil))
			}
		}
	}
	p.stages = append(p.stages, s)
	return nil
}

func (s *stage) add(part []line) {
	for _, l := range part {
		switch l.Mark {
		case added:
			s.Added++
		case removed:
			s.Removed++
		}
	}
	if part != nil {
		s.Parts = append(s.Parts, fold(part))
	}
}

//go:embed page.html
var pageTemplate string

// Write writes the page, with the times and any remarks of the finished run.
func (p *Page) Write(w io.Writer, result *passes.Result) error {
	page, err := template.New("page").Funcs(template.FuncMap{"ms": milliseconds, "listing": p.listing}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	err = page.Execute(out, map[string]any{
		"Stages": append(slices.Clip(p.stages), p.whole("output")), "Timings": result.Timings, "Files": p.files(result.Remarks),
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.3f", 1000*d.Seconds()) }

// listing renders NIR. It is the bulk of the page, and a template would take ten times as long.
func (p *Page) listing(lines []line) template.HTML {
	var out strings.Builder
	for _, l := range lines {
		fmt.Fprintf(&out, `<div class="%s">%s`, l.Mark, template.HTMLEscapeString(l.Text))
		if _, shown := p.sources[p.module.FileName(l.Pos.File)]; shown && l.Pos.Line > 0 {
			fmt.Fprintf(&out, `<a href="#line-%d-%d">%d</a>`, l.Pos.File, l.Pos.Line, l.Pos.Line)
		}
		out.WriteString("</div>")
	}
	return template.HTML(out.String())
}

type sourceFile struct {
	ID    nir.FileID
	Name  string
	Lines []sourceLine
}

type sourceLine struct {
	Number  int
	Text    string
	Remarks []passes.Remark
}

func (p *Page) files(remarks []passes.Remark) (files []sourceFile) {
	lines := map[string][]sourceLine{}
	for i, name := range p.module.Files() {
		if src, shown := p.sources[name]; shown {
			for l := range strings.Lines(src) {
				lines[name] = append(lines[name], sourceLine{Number: len(lines[name]) + 1, Text: strings.TrimRight(l, "\r\n")})
			}
			files = append(files, sourceFile{nir.FileID(i + 1), name, lines[name]})
		}
	}
	for _, r := range remarks {
		if in := lines[r.File]; r.Line >= 1 && r.Line <= len(in) {
			in[r.Line-1].Remarks = append(in[r.Line-1].Remarks, r)
		}
	}
	return files
}
