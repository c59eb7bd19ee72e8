package web

import (
	"strings"

	"github.com/morphc/morphc/backend/web/internal/sourcemap"
	"github.com/morphc/morphc/lowering/view"
	"github.com/morphc/morphc/source"
)

// maxElseIfs is the longest chain of "else if". An engine parses those by recursion, so longer ones are flat.
const maxElseIfs = 100

// printer is what all hosts share: the names that are taken, the support functions, and plain JavaScript.
type printer struct {
	writer
	host *Host
	ir   *view.IR
	// body prints a block as a function, in the host's way.
	body func(*view.Block) error

	// exposedBy is the exposing element that is open, if any: see code.go.
	exposedBy string

	library *library
	used    map[*helper]bool
	imports map[string]string // the framework's components that are used, and their names here
}

func newPrinter(host *Host, ir *view.IR) *printer {
	p := &printer{host: host, ir: ir, library: host.library(), used: map[*helper]bool{}, imports: map[string]string{}}
	size := len(ir.File.Text())
	p.out, p.marks = make([]byte, 0, 2*size+256), make([]sourcemap.Mark, 0, size/8)
	return p
}

func (p *printer) refuse(pos source.Pos, construct string) error {
	return &view.Refusal{Pos: pos, Host: p.host.Name, Construct: construct}
}

func (p *printer) refuseName(a view.Attr) error {
	return p.refuse(a.Pos, "an attribute named `"+a.Name+"`")
}

func (p *printer) refuseTag(n *view.DelegatedTag) error { return p.refuse(n.Pos, "`<"+n.Name+">`") }

// helper returns the name of a support function, and has it printed.
func (p *printer) helper(name string) string {
	p.library.use(name, p.used)
	return name
}

// wrapped writes the call of a support function on an expression, or for "" just the expression.
func (p *printer) wrapped(helper string, e view.Expr) {
	if helper == "" {
		p.expr(e)
		return
	}
	p.put(p.helper(helper), "(")
	p.expr(e)
	p.put(")")
}

func (p *printer) taken(name string) bool { return p.ir.Bound[name] || name == p.ir.Name }

// free returns name, or a generated one if the template has taken it.
func (p *printer) free(name string) string {
	if p.taken(name) {
		return "__mx_" + name
	}
	return name
}

// imported returns the name of one of the framework's components, and has it imported.
func (p *printer) imported(name string) string {
	p.imports[name] = p.free(name)
	return p.imports[name]
}

// terminated writes statements so that they cannot run on from those before, or into those after.
func (p *printer) terminated(code string, pos source.Pos) {
	if code != "" && strings.IndexByte("([`+-/", code[0]) >= 0 {
		p.put(";")
	}
	p.copy(p.spelled(code), pos)
	if !strings.HasSuffix(code, ";") && !strings.HasSuffix(code, "}") {
		p.put(";")
	}
}

// constant writes a Const as a statement.
func (p *printer) constant(n *view.Const) {
	p.line()
	p.mark(n.Pos)
	p.put("const ")
	p.expr(n.Pattern)
	p.put(" = ")
	p.expr(n.Init)
	p.put(";")
}

// arrowHead writes the start of an arrow function, up to its body.
func (p *printer) arrowHead(params []view.Expr) {
	p.put("(")
	p.list(params)
	p.put(") => ")
}

// ifHead writes what comes before the statement of a branch: nothing for an else.
func (p *printer) ifHead(branch view.Branch) {
	p.mark(branch.Pos)
	if branch.Cond != nil {
		p.put("if (")
		p.expr(*branch.Cond)
		p.put(") ")
	}
}

// define writes a Define as a statement.
func (p *printer) define(n *view.Define) error {
	p.line()
	p.mark(n.Pos)
	p.put("const ", n.Name, " = ")
	defer p.put(";")
	return p.body(&view.Block{Params: n.Params, Children: n.Children})
}
