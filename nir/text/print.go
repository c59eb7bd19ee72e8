package text

import (
	"bufio"
	"io"
	"math"
	"strconv"

	"github.com/morphc/morphc/internal/gcpace"
	"github.com/morphc/morphc/nir"
)

// Print writes all of m. It also writes a module that does not verify, as far as it can.
func Print(w io.Writer, m *nir.Module) error {
	defer gcpace.Frugal()() // the heap is about as large as while passes ran
	out := bufio.NewWriterSize(w, 64<<10)
	p := printer{module: m, exact: true, sink: out}
	p.all()
	p.drain()
	return out.Flush()
}

// String returns what [Print] writes.
func String(m *nir.Module) string {
	p := printer{module: m, exact: true}
	p.all()
	return string(p.out)
}

// Brief returns m without its version line and positions. It still parses.
func Brief(m *nir.Module) string {
	p := printer{module: m}
	p.all()
	return string(p.out)
}

// FuncString returns f as [Brief] shows it.
func FuncString(f *nir.Func) string {
	p := printer{module: f.Module()}
	p.function(f)
	return string(p.out)
}

// GlobalString returns the line that declares g, without its line break.
func GlobalString(g *nir.Global) string {
	var p printer
	p.global(g)
	return string(p.out[:len(p.out)-1])
}

type printer struct {
	module *nir.Module
	exact  bool // whether to write positions
	names  *Names
	out    []byte
	sink   *bufio.Writer // if not nil, it takes out a symbol at a time
}

func (p *printer) drain() {
	if p.sink != nil {
		_, _ = p.sink.Write(p.out) // Flush reports the first error
		p.out = p.out[:0]
	}
}

func (p *printer) write(parts ...string) {
	for _, part := range parts {
		p.out = append(p.out, part...)
	}
}

func (p *printer) int(n int64) { p.out = strconv.AppendInt(p.out, n, 10) }

func (p *printer) quoted(s string) { p.out = strconv.AppendQuote(p.out, s) }

// list writes n items between two brackets, with commas.
func (p *printer) list(opening string, n int, item func(i int), closing string) {
	p.write(opening)
	for i := range n {
		if i > 0 {
			p.write(", ")
		}
		item(i)
	}
	p.write(closing)
}

// paragraph leaves an empty line, except at the start.
func (p *printer) paragraph() {
	if len(p.out) > 0 {
		p.write("\n")
	}
}

func (p *printer) all() {
	p.declarations()
	for i, g := range p.module.Globals() {
		if i == 0 {
			p.paragraph()
		}
		p.drain()
		p.global(g)
	}
	funcs := p.module.Funcs()
	for i, f := range funcs {
		if i == 0 || f.Entry() != nil || funcs[i-1].Entry() != nil {
			p.paragraph()
		}
		p.drain()
		p.function(f)
	}
}

func (p *printer) declarations() {
	m := p.module
	if p.exact {
		p.write("nir ", strconv.Itoa(Version), "\n")
		p.list("files [", len(m.Files()), func(i int) { p.quoted(m.Files()[i]) }, "]\n")
	}
	for _, name := range m.Libraries {
		p.write("library ", strconv.Quote(name), "\n")
	}
	for _, name := range m.OpaqueTypes() {
		p.write("type !", quoteName(name), "\n")
	}
	for _, family := range m.Families() {
		p.write("family ", quoteName(family.Name))
		p.effects(family.Effects)
		p.write("\n")
	}
	for _, a := range m.Artifacts {
		p.write("artifact ", quoteName(a.Domain), " ", quoteName(a.Name), " ")
		p.datum(a.Value)
		p.write("\n")
	}
}

func (p *printer) effects(e nir.Effects) {
	if e != nir.AllEffects {
		p.write(" effects(", e.String(), ")")
	}
}

func (p *printer) linkage(l nir.Linkage) {
	for _, w := range linkageWords {
		if w.value == l {
			p.write(w.text, " ")
		}
	}
}

func (p *printer) global(g *nir.Global) {
	p.linkage(g.Linkage)
	if g.ReadOnly {
		p.write("const ")
	}
	p.write("global ", symbolName(g), " size ")
	p.int(g.Size)
	p.write(" align ")
	p.int(g.Align)
	if len(g.Init) > 0 {
		p.write(" data ")
		p.out = strconv.AppendQuoteToASCII(p.out, string(g.Init))
	}
	if len(g.Relocs) > 0 {
		p.list(" relocs [", len(g.Relocs), func(i int) {
			p.int(g.Relocs[i].Offset)
			p.write(": ", symbolName(g.Relocs[i].Target))
			p.offset(g.Relocs[i].Addend)
		}, "]")
	}
	p.write("\n")
}

func (p *printer) offset(n int64) {
	if n > 0 {
		p.write("+")
	}
	if n != 0 {
		p.int(n)
	}
}

func (p *printer) function(f *nir.Func) {
	if p.names == nil {
		p.names = new(Names)
	}
	p.names.reset(f)
	p.signature(f)
	if f.Entry() != nil {
		p.body(f)
	}
	p.write("\n")
}

func (p *printer) signature(f *nir.Func) {
	p.linkage(f.Linkage)
	p.write("func ", symbolName(f))
	if f.Entry() != nil {
		p.params(f.Params())
	} else {
		p.types(f.Sig.Params)
	}
	p.resultTypes(f.Sig.Results)
	for _, w := range attrWords {
		if f.Is(w.value) {
			p.write(" ", w.text)
		}
	}
	p.effects(f.Effects)
	if f.SourceName != "" {
		p.write(" source ", strconv.Quote(f.SourceName))
	}
	p.position(f.Pos)
}

func (p *printer) body(f *nir.Func) {
	p.write(" {\n")
	for b := range f.Blocks() {
		p.header(b)
		p.write("\n")
		for in := range b.Instrs() {
			p.write("\t")
			p.instr(in)
			p.position(in.Pos)
			p.write("\n")
		}
	}
	p.write("}")
}

func (p *printer) header(b *nir.Block) {
	p.write(p.names.Block(b))
	if len(b.Params()) > 0 && b != p.names.fn.Entry() {
		p.params(b.Params())
	}
	p.write(":")
}

func (p *printer) params(params []*nir.Value) {
	p.list("(", len(params), func(i int) {
		p.write(p.names.Value(params[i]), ": ", p.typeName(params[i].Type()))
	}, ")")
}

func (p *printer) typeName(t nir.Type) string {
	if t.IsOpaque() {
		return "!" + quoteName(p.module.TypeName(t))
	}
	return t.String()
}

func (p *printer) types(types []nir.Type) {
	p.list("(", len(types), func(i int) { p.write(p.typeName(types[i])) }, ")")
}

func (p *printer) resultTypes(types []nir.Type) {
	switch {
	case len(types) == 1:
		p.write(" -> ", p.typeName(types[0]))
	case len(types) > 1:
		p.write(" -> ")
		p.types(types)
	}
}

func (p *printer) position(pos nir.Pos) {
	if !p.exact || pos == (nir.Pos{}) {
		return
	}
	p.write(" at ")
	p.int(int64(pos.File))
	p.write(":")
	p.int(int64(pos.Line))
	p.write(":")
	p.int(int64(pos.Col))
}

func (p *printer) datum(d nir.Datum) {
	switch d := d.(type) {
	case nir.Int:
		p.int(int64(d))
	case nir.Float:
		p.write(formatFloat(nir.F64, math.Float64bits(float64(d))))
	case nir.String:
		p.quoted(string(d))
	case *nir.Func:
		p.write(symbolName(d))
	case nir.List:
		p.list("[", len(d), func(i int) { p.datum(d[i]) }, "]")
	case nir.Record:
		p.list("{", len(d), func(i int) {
			p.write(quoteName(d[i].Name), ": ")
			p.datum(d[i].Value)
		}, "}")
	default:
		p.write("null")
	}
}
