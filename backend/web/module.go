package web

import (
	"maps"
	"slices"
	"strings"

	"github.com/morphc/morphc/lowering/view"
	"github.com/morphc/morphc/source"
)

// module is how a host begins its file.
type module struct {
	prologue      string
	framework     string                   // the module that [printer.imported] imports from
	aliases       string                   // statements that follow the support functions
	statements    []view.Statement         // if not nil, in place of those of the IR
	respellExport func(code string) string // if not nil, rewrites an export and keeps its meaning
	untyped       bool                     // the input's interface is kept as a comment
}

// finish puts the imports, the input's interface, the support functions and the statements before what has been printed.
func (p *printer) finish(m module) (*Output, error) {
	component := p.writer
	p.writer = writer{out: make([]byte, 0, len(component.out)+4096), respell: p.respell}
	p.put(m.prologue)
	p.frameworkImports(m.framework)
	for _, s := range p.ir.Imports {
		p.statement(p.retargeted(s.Code.Code, s.Specifier), s.Pos)
	}
	if input := p.ir.Input; input != nil {
		code := input.Code.Code
		if m.untyped {
			code = "// " + commentLines.Replace(code)
		}
		p.paragraph()
		p.copy(code, input.Pos)
		p.put("\n")
	}
	for _, h := range p.library.helpers {
		if p.used[h] && !h.isImport {
			p.paragraph()
			p.mark(source.NoPos)
			p.put(h.avoiding(p.taken))
		}
	}
	p.put(m.aliases)
	p.paragraph()
	if m.statements == nil {
		m.statements = p.ir.Statements
	}
	for _, s := range m.statements {
		switch s := s.(type) {
		case *view.Static:
			p.statement(s.Code.Code, s.Pos)
		case *view.Export:
			code := p.retargeted(s.Code.Code, s.Specifier)
			if m.respellExport != nil {
				code = m.respellExport(code)
			}
			p.statement(code, s.Pos)
		}
	}
	p.paragraph()
	p.mark(source.NoPos)
	for i := range component.marks {
		component.marks[i].Offset += len(p.out)
	}
	return &Output{Code: append(p.out, component.out...), host: p.host, from: p.ir.File, marks: slices.Insert(component.marks, 0, p.marks...)}, nil
}

// commentLines carries a line comment over everything that would end it.
var commentLines = strings.NewReplacer("\n", "\n// ", "\r", " ", "\u2028", " ", "\u2029", " ")

// paragraph leaves one empty line after what has been written.
func (p *printer) paragraph() {
	if end := string(p.out[max(len(p.out)-4, 0):]); end != "" && end != "---\n" && !strings.HasSuffix(end, "\n\n") {
		p.put("\n")
	}
}

func (p *printer) frameworkImports(from string) {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(p.imports)) {
		if local := p.imports[name]; local != name {
			name += " as " + local
		}
		names = append(names, name)
	}
	if names != nil {
		p.put("import { ", strings.Join(names, ", "), ` } from "`, from, "\";\n")
	}
	for _, h := range p.library.helpers {
		if p.used[h] && h.isImport {
			p.put(h.code)
		}
	}
}

// retargeted returns a statement with the specifier of a template changed to that of its output.
func (p *printer) retargeted(code string, from view.Specifier) string {
	if !IsTemplate(from.Path) {
		return code
	}
	return code[:from.End-len(from.Path)] + p.host.OutputName(from.Path) + code[from.End:]
}

func (p *printer) statement(code string, pos source.Pos) {
	p.terminated(code, pos)
	p.put("\n")
}
