package llvm

import (
	"fmt"
	"strings"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/backend/internal/list"
	"github.com/morphc/morphc/nir"
)

// The weights of branches; clang gives the same for __builtin_expect.
const (
	hotWeight  = "i32 2000"
	coldWeight = "i32 1"
)

func (p *printer) Call(in *nir.Instr) { p.call(in, p.symbol(in.Callee()), in.Args()) }

func (p *printer) CallIndirect(in *nir.Instr) { p.call(in, p.value(in.Arg(0)), in.Args()[1:]) }

func (p *printer) call(in *nir.Instr, callee string, args []*nir.Value) {
	text := fmt.Sprintf("%s %s(%s)", p.resultType(nir.TypesOf(in.Results())), callee, list.Of(args, p.argument))
	if in.HasUnwindEdge() {
		text = fmt.Sprintf("invoke %s to label %%%s unwind label %%%s", text, label(in.Edge(0).To()), padLabel(in.Edge(1).To()))
	} else {
		text = "call " + text
	}
	switch in.NumResults() {
	case 0:
		p.line("%s", text)
	case 1:
		p.define(in, "%s", text)
	default:
		p.line("%s = %s", tupleName(in), text)
	}
	if !in.HasUnwindEdge() {
		p.unpackResults(in)
	}
}

func tupleName(call *nir.Instr) string { return fmt.Sprintf("%%results%d", call.ID()) }

func (p *printer) unpackResults(call *nir.Instr) {
	if call.NumResults() < 2 {
		return
	}
	tuple := tupleType(nir.TypesOf(call.Results()))
	for i, result := range call.Results() {
		p.line("%s = extractvalue %s %s, %d", p.value(result), tuple, tupleName(call), i)
	}
}

func (p *printer) Return(in *nir.Instr) {
	switch in.NumArgs() {
	case 0:
		p.line("ret void")
	case 1:
		p.line("ret %s", p.typed(in.Arg(0)))
	default:
		tuple, all := tupleType(p.body.Func.Sig.Results), "zeroinitializer"
		for i, v := range in.Args() {
			all = p.temp("insertvalue %s %s, %s, %d", tuple, all, p.typed(v), i)
		}
		p.line("ret %s %s", tuple, all)
	}
}

// isSplit reports whether e gets a block of its own. A phi tells its entries
// apart by block, so two edges with arguments cannot join the same two blocks.
func isSplit(e *nir.Edge) bool {
	in := e.Instr()
	return e.NumArgs() > 0 && (in.Op() == nir.OpSwitch || in.Op() == nir.OpBranch && in.Edge(0).To() == in.Edge(1).To())
}

func splitLabel(e *nir.Edge) string { return fmt.Sprintf("%s.e%d", label(e.From()), e.Index()) }

func target(e *nir.Edge) string {
	if isSplit(e) {
		return "label %" + splitLabel(e)
	}
	return "label %" + label(e.To())
}

func (p *printer) splitEdges(in *nir.Instr) {
	for _, e := range in.Edges() {
		if isSplit(e) {
			p.printf("%s:\n", splitLabel(e))
			p.line("br label %%%s", label(e.To()))
		}
	}
}

func (p *printer) profile(weights string) string {
	return ", !prof " + p.metadata.node(`!{!"branch_weights", %s}`, weights)
}

func (p *printer) weights(in *nir.Instr) string {
	if !p.body.IsBiased(in) {
		return ""
	}
	return p.profile(list.Of(in.Edges(), func(e *nir.Edge) string {
		if p.body.IsCold(e) {
			return coldWeight
		}
		return hotWeight
	}))
}

func (p *printer) Jump(in *nir.Instr) { p.line("br %s", target(in.Edge(0))) }

func (p *printer) Branch(in *nir.Instr) {
	p.line("br %s, %s%s", p.typed(in.Arg(0)), list.Of(in.Edges(), target), p.weights(in))
	p.splitEdges(in)
}

func (p *printer) Switch(in *nir.Instr) {
	t := in.Arg(0).Type()
	var cases strings.Builder
	for _, e := range in.Edges()[1:] {
		fmt.Fprintf(&cases, "    %s %d, %s\n", typeName(t), t.Signed(e.Case), target(e))
	}
	p.line("switch %s, %s [\n%s  ]%s", p.typed(in.Arg(0)), target(in.Edge(0)), cases.String(), p.weights(in))
	p.splitEdges(in)
}

func (p *printer) Unwind(*nir.Instr) {
	p.line("call void %s()", p.external("void", backend.ThrowSymbol, "", " cold noreturn"))
	p.line("unreachable")
}

func (p *printer) Trap(in *nir.Instr) { p.trap(nir.TrapKind(in.Imm), in.Pos) }

func (p *printer) trap(kind nir.TrapKind, pos nir.Pos) {
	i32 := p.paramType(nir.I32)
	trap := p.external("void", backend.TrapSymbol, i32+", ptr, "+i32, " cold noreturn nounwind")
	p.line("call void %s(%s %d, ptr %s, %s %d)", trap, i32, int(kind), p.fileName(pos.File), i32, int32(pos.Line))
	p.line("unreachable")
}

func (p *printer) Unreachable(*nir.Instr) { p.line("unreachable") }
