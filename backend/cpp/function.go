package cpp

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/backend/internal/list"
	"github.com/morphc/morphc/nir"
)

// function is the printer's state within one function. The statements are held
// back until the end, when it is known which variables and labels they use.
type function struct {
	body   *backend.Body
	scope  backend.Scope
	labels backend.Scope

	statements []statement
	variables  []*variable // in order of first mention
	byValue    []*variable // by value id
	spares     map[*nir.Value]*variable
	slots      []string // declarations
	blocks     []block  // by block id

	begun   int // how many blocks
	depth   int
	pos     nir.Pos
	returns bool
}

type statement struct {
	text  string
	depth int
	pos   nir.Pos
	label *block // if not nil, the statement is only this label
}

type variable struct {
	name, typ string
	read      bool
}

type block struct {
	label    string
	targeted bool
}

// variablesPerLine is how many variables one declaration has at most.
const variablesPerLine = 10

// do adds a statement.
func (p *printer) do(format string, args ...any) {
	p.statements = append(p.statements, statement{text: fmt.Sprintf(format, args...), depth: p.depth, pos: p.pos})
}

// indented adds what body adds one level deeper.
func (p *printer) indented(body func()) {
	p.depth++
	body()
	p.depth--
}

// define adds the statement that gives in's result.
func (p *printer) define(in *nir.Instr, format string, args ...any) {
	p.do(p.variable(in.Result()).name+" = "+format+";", args...)
}

func (p *printer) variable(v *nir.Value) *variable {
	if p.byValue[v.ID()] == nil {
		p.byValue[v.ID()] = p.newVariable(v.Name, v.Type())
	}
	return p.byValue[v.ID()]
}

func (p *printer) newVariable(name string, t nir.Type) *variable {
	if backend.Identifier(name) == "" {
		name = fmt.Sprintf("v%d", len(p.variables))
	}
	v := &variable{name: take(&p.scope, name, ""), typ: typeName(t)}
	p.variables = append(p.variables, v)
	return v
}

// value returns an expression that reads v.
func (p *printer) value(v *nir.Value) string {
	if v.IsConst() {
		return constant(v)
	}
	if s := v.Symbol(); s != nil {
		return p.address(s)
	}
	local := p.variable(v)
	local.read = true
	return local.name
}

func (p *printer) address(s nir.Symbol) string {
	if f, ok := s.(*nir.Func); ok && f.Linkage == nir.Exported && f != p.Main {
		return "(ptr)&" + p.fromHere(p.names.exports[f])
	}
	return "(ptr)&" + p.fromHere(p.names.symbols[s].String())
}

// fromHere keeps the namespace of the function being printed from hiding a global name.
func (p *printer) fromHere(name string) string {
	if p.body != nil && p.names.symbols[p.body.Func].space != "" {
		return "::" + name
	}
	return name
}

func (p *printer) BeginFunc(body *backend.Body) {
	f := body.Func
	p.function = function{
		body: body, depth: 1, pos: f.Pos,
		scope: backend.Scope{Outer: &p.names.global.Scope}, labels: backend.Scope{Outer: p.names.reserved},
		byValue: make([]*variable, f.NumValues()), spares: map[*nir.Value]*variable{}, blocks: make([]block, f.NumBlocks()),
	}
	for _, param := range f.Params() {
		p.variable(param)
	}
	for _, b := range body.Blocks {
		p.blocks[b.ID()].label = take(&p.labels, b.Name, "block")
	}
}

func (p *printer) BeginBlock(b *nir.Block) {
	p.begun++
	p.statements = append(p.statements, statement{label: &p.blocks[b.ID()], pos: p.firstPos(b)})
}

func (p *printer) firstPos(b *nir.Block) nir.Pos {
	p.Locate(b.First().Pos)
	return p.pos
}

// Locate leaves an instruction of unknown position on the line before.
func (p *printer) Locate(pos nir.Pos) {
	if pos.File != 0 && pos.Line != 0 {
		p.pos = pos
	}
}

func (p *printer) EndFunc() {
	f := p.body.Func
	if !p.returns && len(f.Sig.Results) > 0 {
		p.do("__builtin_unreachable();") // GCC asks for a return even after an endless loop
	}
	params, locals := p.variables[:len(f.Params())], p.variables[len(f.Params()):]
	p.printf("\n")
	p.write(f.Pos, 0, fmt.Sprintf("%s %s(%s) {", p.resultType(f.Sig.Results), p.names.symbols[f], list.Of(params, (*variable).declaration)))
	// A goto may not pass an initialisation, so everything is declared first.
	for _, declaration := range append(p.slots, declarations(locals)...) {
		p.write(f.Pos, 1, declaration)
	}
	for _, s := range p.statements {
		if s.label == nil {
			p.write(s.pos, s.depth, s.text)
		} else if s.label.targeted {
			p.write(s.pos, 0, s.label.label+":")
		}
	}
	p.write(p.pos, 0, "}")
}

func (v *variable) prefix() string {
	if v.read {
		return v.typ
	}
	return "[[maybe_unused]] " + v.typ
}

func (v *variable) declaration() string { return v.prefix() + " " + v.name }

// declarations groups variables by type.
func declarations(variables []*variable) []string {
	var prefixes, lines []string
	groups := map[string][]string{}
	for _, v := range variables {
		prefix := v.prefix()
		if groups[prefix] == nil {
			prefixes = append(prefixes, prefix)
		}
		groups[prefix] = append(groups[prefix], v.name)
	}
	for _, prefix := range prefixes {
		for names := range slices.Chunk(groups[prefix], variablesPerLine) {
			lines = append(lines, prefix+" "+strings.Join(names, ", ")+";")
		}
	}
	return lines
}

// write prints one line. For a debugger each says where it is from, because #line counts on by itself.
func (p *printer) write(pos nir.Pos, depth int, text string) {
	if p.Options.Debug {
		p.printf("#line %d %s\n", min(max(pos.Line, 1), 1<<31-1), quote(p.sourceFile(pos.File)))
	}
	p.out.WriteString(strings.Repeat("  ", depth))
	p.out.WriteString(text)
	p.out.WriteByte('\n')
}

func (p *printer) sourceFile(id nir.FileID) string {
	switch name := p.Module.FileName(id); {
	case id == 0:
		return backend.NoFile
	case filepath.IsAbs(name):
		return name
	default:
		return filepath.Join(p.Options.Dir, name)
	}
}
