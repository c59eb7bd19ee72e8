package text

import (
	"strconv"

	"github.com/morphc/morphc/nir"
)

func (p *printer) instr(in *nir.Instr) {
	p.results(in)
	p.write(in.Op().String())
	switch in.Op().Form() {
	case nir.FormConvert:
		p.operands(" ", in, 0, in.NumArgs(), " to "+p.typeName(in.Result().Type()))
	case nir.FormSlot:
		p.write(" ")
		p.int(in.Imm)
	case nir.FormLoad:
		p.write(" ", p.typeName(in.Result().Type()))
		p.access(in)
	case nir.FormStore, nir.FormUpdate:
		p.access(in)
	case nir.FormCall, nir.FormCallIndirect, nir.FormDomain:
		p.call(in)
	case nir.FormJump, nir.FormBranch, nir.FormSwitch:
		p.choice(in)
	case nir.FormTrap:
		if uint64(in.Imm) < uint64(nir.NumTrapKinds) {
			p.write(" ", nir.TrapKind(in.Imm).String())
		}
	default:
		if in.NumArgs() > 0 {
			p.operands(" ", in, 0, in.NumArgs(), "")
		}
	}
	for _, w := range flagWords {
		if in.Is(w.value) {
			p.write(" ", w.text)
		}
	}
	if in.Class != nir.AnyClass {
		p.write(" class ", quoteName(p.module.ClassName(in.Class)))
	}
}

func (p *printer) results(in *nir.Instr) {
	results := in.Results()
	if len(results) == 0 {
		return
	}
	p.list("", len(results), func(i int) { p.write(p.names.Value(results[i])) }, "")
	if p.needsResultType(in) {
		p.write(": ", p.typeName(in.Result().Type()))
	}
	p.write(" = ")
}

// needsResultType reports whether the type of in follows only from lines
// further down. In unreachable code those may in turn depend on in.
func (p *printer) needsResultType(in *nir.Instr) bool {
	if !givesSubject(in.Op()) || !p.names.knows(in.Result()) {
		return false
	}
	later := false
	from, to := subjects(in.Op(), in.NumArgs())
	for i := from; i < to; i++ {
		if v := in.Arg(i); p.names.knows(v) {
			if v.IsParam() || p.names.values[v.ID()].order < p.names.values[in.ID()].order {
				return false
			}
			later = true
		}
	}
	return later
}

func (p *printer) operands(opening string, in *nir.Instr, from, to int, closing string) {
	p.list(opening, to-from, func(i int) {
		v := in.Arg(from + i)
		p.write(p.names.Value(v))
		if v != nil && v.IsConst() && v.Type() != nir.Bool && v.Type() != nir.Ptr && !contextGivesType(in, from+i) {
			p.write(":", p.typeName(v.Type()))
		}
	}, closing)
}

// contextGivesType reports whether the parser can tell the type of a literal as operand i.
func contextGivesType(in *nir.Instr, i int) bool {
	if form := in.Op().Form(); form == nir.FormDomain || form == nir.FormCallIndirect {
		return false
	}
	from, to := subjects(in.Op(), in.NumArgs())
	if i != from || from == to {
		return true
	}
	for other := from + 1; other < to; other++ {
		if v := in.Arg(other); v != nil && !v.IsConst() {
			return true
		}
	}
	return false
}

func (p *printer) access(in *nir.Instr) {
	p.operands(" ", in, 0, min(1, in.NumArgs()), "")
	p.offset(in.Imm)
	if in.NumArgs() > 1 {
		p.operands(", ", in, 1, in.NumArgs(), "")
	}
}

func (p *printer) call(in *nir.Instr) {
	switch in.Op() {
	case nir.OpCall:
		p.operands(" "+symbolName(in.Callee())+"(", in, 0, in.NumArgs(), ")")
	case nir.OpCallIndirect:
		code := min(1, in.NumArgs())
		p.operands(" ", in, 0, code, "")
		p.operands("(", in, code, in.NumArgs(), ")")
		p.resultTypes(nir.TypesOf(in.Results()))
		if targets := in.Targets(); len(targets) > 0 {
			p.list(" targets [", len(targets), func(i int) { p.write(symbolName(targets[i])) }, "]")
		}
	default:
		p.operation(in)
	}
	if edges := in.Edges(); len(edges) == 2 {
		p.edge(" to ", edges[0])
		p.edge(" unwind ", edges[1])
	}
}

func (p *printer) operation(in *nir.Instr) {
	op := in.Operation()
	p.operands(" "+quoteName(op.Family.Name)+"(", in, 0, in.NumArgs(), ")")
	p.resultTypes(nir.TypesOf(in.Results()))
	if len(op.Attrs) > 0 {
		p.write(" attrs ")
		p.datum(op.Attrs)
	}
	if op.Hint != "" {
		p.write(" hint ", strconv.Quote(op.Hint))
	}
}

// choice writes the operands and edges of a jump, a branch or a switch.
func (p *printer) choice(in *nir.Instr) {
	edges, cases := in.Edges(), []*nir.Edge(nil)
	if in.Op() == nir.OpSwitch && len(edges) > 0 && in.NumArgs() > 0 && in.Arg(0) != nil {
		edges, cases = edges[:1], edges[1:]
	}
	p.write(" ")
	if in.NumArgs() > 0 {
		p.operands("", in, 0, in.NumArgs(), ", ")
	}
	p.list("", len(edges), func(i int) { p.edge("", edges[i]) }, "")
	if len(cases) > 0 {
		p.list(" [", len(cases), func(i int) {
			p.int(in.Arg(0).Type().Signed(cases[i].Case))
			p.edge(": ", cases[i])
		}, "]")
	}
}

func (p *printer) edge(prefix string, e *nir.Edge) {
	p.write(prefix, p.names.Block(e.To()))
	if e.NumArgs() > 0 {
		p.list("(", e.NumArgs(), func(i int) { p.write(p.names.Value(e.Arg(i))) }, ")")
	}
}
