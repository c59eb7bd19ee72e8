package cpp

import (
	"fmt"
	"strings"

	"github.com/morphc/morphc/backend/internal/list"
	"github.com/morphc/morphc/nir"
)

func (p *printer) Call(in *nir.Instr) {
	mayRecurse := p.calls.Recursive(p.body.Func) && p.calls.Recursive(in.Callee())
	p.call(in, p.fromHere(p.names.symbols[in.Callee()].String()), in.Args(), mayRecurse)
}

func (p *printer) CallIndirect(in *nir.Instr) {
	sig := in.CallSignature()
	callee := fmt.Sprintf("((%s (*)(%s))%s)", p.resultType(sig.Results), list.Of(sig.Params, typeName), p.value(in.Arg(0)))
	p.call(in, callee, in.Args()[1:], true)
}

// call makes sure that endless recursion overflows the stack: a compiler may
// neither drop a call that may recurse nor turn it into a jump.
func (p *printer) call(in *nir.Instr, callee string, args []*nir.Value, mayRecurse bool) {
	if mayRecurse {
		p.do("nir::progress();")
	}
	call := callee + "(" + list.Of(args, p.value) + ")"
	if in.HasUnwindEdge() {
		p.do("try {")
		p.indented(func() { p.receive(in, call) })
		p.do("} catch (...) {")
		p.indented(func() { p.follow(in.Edge(1)) })
		p.do("}")
	} else {
		p.receive(in, call)
	}
	if mayRecurse {
		p.do("nir::keep_frame();")
	}
	if in.HasUnwindEdge() {
		p.leave(in.Edge(0))
	}
}

// receive adds the statement that makes a call and keeps its results.
func (p *printer) receive(in *nir.Instr, call string) {
	switch in.NumResults() {
	case 0:
		p.do("%s;", call)
	case 1:
		p.define(in, "%s", call)
	default:
		var copies strings.Builder
		for i, result := range in.Results() {
			fmt.Fprintf(&copies, " %s = results.r%d;", p.variable(result).name, i)
		}
		p.do("{ const auto results = %s;%s }", call, copies.String())
	}
}

func (p *printer) Return(in *nir.Instr) {
	p.returns = true
	switch in.NumArgs() {
	case 0:
		p.do("return;")
	case 1:
		p.do("return %s;", p.value(in.Arg(0)))
	default:
		p.do("return {%s};", list.Of(in.Args(), p.value))
	}
}

// pass assigns the parameters of e's target as if all at once: one that a
// later assignment still needs is first saved in a spare variable.
func (p *printer) pass(e *nir.Edge) {
	params := e.To().Params()
	sources := make([]string, len(params))
	saved := map[*nir.Value]bool{}
	for i, arg := range e.Args() {
		overwritten := arg.IsParam() && arg.Block() == e.To() && arg.Index() < i && e.Arg(arg.Index()) != arg
		switch {
		case overwritten:
			if sources[i] = p.spare(arg); !saved[arg] {
				saved[arg] = true
				p.do("%s = %s;", sources[i], p.value(arg))
			}
		case arg != params[i]:
			sources[i] = p.value(arg)
		}
	}
	for i, source := range sources {
		if source != "" {
			p.do("%s = %s;", p.variable(params[i]).name, source)
		}
	}
	if p.body.ClosesCycle(e) {
		p.do("nir::progress();")
	}
}

func (p *printer) spare(param *nir.Value) string {
	if p.spares[param] == nil {
		p.spares[param] = p.newVariable("old_"+p.variable(param).name, param.Type())
		p.spares[param].read = true
	}
	return p.spares[param].name
}

func (p *printer) jump(e *nir.Edge) string {
	to := &p.blocks[e.To().ID()]
	to.targeted = true
	return "goto " + to.label + ";"
}

// follow takes e from anywhere.
func (p *printer) follow(e *nir.Edge) {
	p.pass(e)
	p.do("%s", p.jump(e))
}

// leave takes e from the very end of a block, where the next block needs no goto.
func (p *printer) leave(e *nir.Edge) {
	if p.isNext(e.To()) {
		p.pass(e)
	} else {
		p.follow(e)
	}
}

func (p *printer) isNext(b *nir.Block) bool {
	return p.begun < len(p.body.Blocks) && p.body.Blocks[p.begun] == b
}

// isPlain reports whether taking e is one goto.
func (p *printer) isPlain(e *nir.Edge) bool { return e.NumArgs() == 0 && !p.body.ClosesCycle(e) }

func (p *printer) Jump(in *nir.Instr) { p.leave(in.Edge(0)) }

func (p *printer) Branch(in *nir.Instr) {
	taken, rest := in.Edge(0), in.Edge(1)
	biased := p.body.IsBiased(in)
	if biased && p.body.IsCold(rest) || !biased && p.isNext(taken.To()) {
		taken, rest = rest, taken
	}
	condition := p.condition(in.Arg(0), taken == in.Edge(0))
	if biased {
		condition = "NIR_UNLIKELY(" + condition + ")"
	}
	if p.isPlain(taken) {
		p.do("if (%s) %s", condition, p.jump(taken))
	} else {
		p.do("if (%s) {", condition)
		p.indented(func() { p.follow(taken) })
		p.do("}")
	}
	p.leave(rest)
}

func (p *printer) Switch(in *nir.Instr) {
	p.do("switch (%s) {", p.value(in.Arg(0)))
	p.indented(func() {
		for _, e := range in.Edges()[1:] {
			p.arm("case "+intLiteral(in.Arg(0).Type(), e.Case), e)
		}
		p.arm("default", in.Edge(0))
	})
	p.do("}")
}

func (p *printer) arm(label string, e *nir.Edge) {
	if p.isPlain(e) {
		p.do("%s: %s", label, p.jump(e))
		return
	}
	p.do("%s:", label)
	p.indented(func() { p.follow(e) })
}

func (p *printer) Unwind(*nir.Instr) { p.do("nir::unwind();") }

func (p *printer) Trap(in *nir.Instr) { p.do("%s", p.trap(nir.TrapKind(in.Imm), in.Pos)) }

func (p *printer) trap(kind nir.TrapKind, pos nir.Pos) string {
	file := "nullptr"
	if pos.File != 0 {
		file = quote(p.Module.FileName(pos.File))
	}
	return fmt.Sprintf("nir::trap(%d /* %s */, %s, %d);", int(kind), kind.Message(), file, pos.Line)
}

func (p *printer) Unreachable(*nir.Instr) { p.do("__builtin_unreachable();") }
