package llvm

import (
	"fmt"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/backend/internal/list"
	"github.com/morphc/morphc/nir"
)

// allocAttributes make LLVM treat the allocator as it does calloc. The collector
// reads the heap, but a pointer that LLVM holds back from it is in a register or
// on the stack, which the collector reads too.
const allocAttributes = ` nounwind willreturn inaccessiblememonly allocsize(0) allockind("alloc,zeroed") "alloc-family"="morph"`

func (p *printer) PtrAdd(in *nir.Instr) {
	p.define(in, "getelementptr i8, %s", list.Of(in.Args(), p.typed))
}

func (p *printer) Slot(in *nir.Instr) {
	p.fill(fmt.Sprintf("%s, i8 0, i64 %d", p.typed(in.Result()), in.Imm))
}

func (p *printer) Alloc(in *nir.Instr) {
	allocator := p.external("noalias nonnull align 8 ptr", backend.Allocator(in), "i64", allocAttributes)
	p.define(in, "call ptr %s(%s)", allocator, p.typed(in.Arg(0)))
}

// MemCopy leaves a constant size to LLVM, which makes a small one loads and stores.
func (p *printer) MemCopy(in *nir.Instr) {
	p.line("call void %s(%s, i1 false)", p.external("void", "llvm.memmove.p0.p0.i64", "ptr, ptr, i64, i1", ""), list.Of(in.Args(), p.typed))
}

func (p *printer) MemFill(in *nir.Instr) { p.fill(list.Of(in.Args(), p.typed)) }

func (p *printer) fill(args string) {
	p.line("call void %s(%s, i1 false)", p.external("void", "llvm.memset.p0.i64", "ptr, i8, i64, i1", ""), args)
}

// address returns where an access goes, with its type.
func (p *printer) address(in *nir.Instr) string {
	if in.Imm == 0 {
		return p.typed(in.Arg(0))
	}
	return "ptr " + p.temp("getelementptr i8, %s, i64 %d", p.typed(in.Arg(0)), in.Imm)
}

// aliasClass returns the TBAA tag of an access. All classes are siblings, so
// no two overlap, and an access without a tag may overlap any.
func (p *printer) aliasClass(in *nir.Instr) string {
	if in.Class == nir.AnyClass {
		return ""
	}
	class := p.metadata.node("!{!%s, %s, i64 0}", quote(p.Module.ClassName(in.Class)), p.metadata.node(`!{!"alias classes"}`))
	return ", !tbaa " + p.metadata.node("!{%s, %s, i64 0}", class, class)
}

func (p *printer) Load(in *nir.Instr) {
	t, facts := in.Result().Type(), p.aliasClass(in)
	if t == nir.Bool {
		stored := p.temp("load i8, %s, align 1%s, !range %s", p.address(in), facts, p.metadata.node("!{i8 0, i8 2}"))
		p.define(in, "trunc i8 %s to i1", stored)
		return
	}
	if in.Is(nir.NonNegative) && t.IsInt() {
		facts += ", !range " + p.metadata.node("!{%s 0, %[1]s %d}", typeName(t), int64(-1)<<(t.Bits()-1))
	}
	p.define(in, "load %s, %s, align 1%s", typeName(t), p.address(in), facts)
}

func (p *printer) Store(in *nir.Instr) {
	value := p.typed(in.Arg(1))
	if in.Arg(1).Type() == nir.Bool {
		value = "i8 " + p.temp("zext %s to i8", value)
	}
	p.line("store %s, %s, align 1%s", value, p.address(in), p.aliasClass(in))
}

func (p *printer) AtomicLoad(in *nir.Instr) {
	t := in.Result().Type()
	p.define(in, "load atomic %s, %s seq_cst, align %d", typeName(t), p.address(in), t.Size())
}

func (p *printer) AtomicStore(in *nir.Instr) {
	v := in.Arg(1)
	p.line("store atomic %s, %s seq_cst, align %d", p.typed(v), p.address(in), v.Type().Size())
}

func (p *printer) AtomicUpdate(in *nir.Instr) {
	v := in.Arg(1)
	p.define(in, "%s %s, %s seq_cst, align %d", p.instruction(in), p.address(in), p.typed(v), v.Type().Size())
}

func (p *printer) AtomicCAS(in *nir.Instr) {
	t := in.Result().Type()
	pair := p.temp("cmpxchg %s, %s seq_cst seq_cst, align %d", p.address(in), list.Of(in.Args()[1:], p.typed), t.Size())
	p.define(in, "extractvalue { %s, i1 } %s, 0", typeName(t), pair)
}
