package llvm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/backend/internal/list"
	"github.com/morphc/morphc/nir"
)

// function is the printer's state within one function.
type function struct {
	body     *backend.Body
	exits    []string // by block id: the label of the LLVM block that holds its terminator
	temps    int
	location string // the !dbg attachment for what is being printed, or ""
}

// line prints an instruction.
func (p *printer) line(format string, args ...any) {
	p.out.WriteString("  ")
	p.printf(format, args...)
	p.out.WriteString(p.location)
	p.out.WriteByte('\n')
}

// define prints the instruction that gives in's result.
func (p *printer) define(in *nir.Instr, format string, args ...any) {
	p.line(p.escaped(in.Result())+" = "+format, args...)
}

// escaped names a local value inside a format, where its leading % must be doubled.
func (p *printer) escaped(v *nir.Value) string { return "%" + p.value(v) }

// temp prints an instruction, and returns the name of its result.
func (p *printer) temp(format string, args ...any) string {
	p.temps++
	name := "%t" + strconv.Itoa(p.temps)
	p.line("%"+name+" = "+format, args...)
	return name
}

func label(b *nir.Block) string { return backend.Identifier(b.Name) + ".b" + strconv.Itoa(b.ID()) }

// guardLabel names a block that the check of a divisor adds.
func guardLabel(in *nir.Instr, outcome string) string {
	return fmt.Sprintf("%s.%s%d", label(in.Block()), outcome, in.ID())
}

func (p *printer) BeginFunc(body *backend.Body) {
	f := body.Func
	p.function = function{body: body, exits: make([]string, f.NumBlocks())}
	linkage, personality, subprogram := "internal ", "", ""
	if p.IsShared(f) {
		linkage = ""
	}
	for _, b := range body.Blocks {
		p.exits[b.ID()] = exitLabel(b)
		if b.Terminator().HasUnwindEdge() {
			personality = " personality ptr " + p.external("i32", "__gxx_personality_v0", "...", "")
		}
	}
	if p.debug != nil {
		subprogram = " !dbg " + p.debug.beginFunc(f)
	}
	p.printf("\ndefine %s%s %s(%s)%s #0%s%s {\n", linkage, p.resultType(f.Sig.Results), p.symbol(f),
		list.Of(f.Params(), p.argument), attributes(f), personality, subprogram)
}

func exitLabel(b *nir.Block) string {
	for in := b.Terminator(); in != nil; in = in.Prev() {
		if in.Op().IsDivision() && backend.GuardsOf(in).Zero {
			return guardLabel(in, "nonzero")
		}
	}
	return label(b)
}

func (p *printer) EndFunc() { p.printf("}\n") }

func (p *printer) Locate(pos nir.Pos) {
	if p.debug != nil {
		p.location = ", !dbg " + p.debug.location(pos)
	}
}

func (p *printer) BeginBlock(b *nir.Block) {
	if b == p.body.Func.Entry() {
		p.printf("%s:\n", label(b))
		p.allocas()
		return
	}
	p.Locate(b.First().Pos)
	preds := p.body.Preds(b)
	var unwinding []*nir.Edge
	preds = slices.DeleteFunc(preds, func(e *nir.Edge) bool {
		if e.IsUnwind() {
			unwinding = append(unwinding, e)
		}
		return e.IsUnwind()
	})
	caught := p.landingPad(b, unwinding)
	p.printf("%s:\n", label(b))
	for i, param := range b.Params() {
		entries := p.phiEntries(preds, i)
		if caught != nil {
			entries = append(entries, fmt.Sprintf("[ %s, %%%s ]", caught[i], padLabel(b)))
		}
		p.line("%s = phi %s %s", p.value(param), typeName(param.Type()), strings.Join(entries, ", "))
	}
	if len(preds) == 1 && preds[0].IsReturn() {
		p.unpackResults(preds[0].Instr())
	}
}

// allocas reserves every slot in the entry block, so that a loop needs no more stack each time round.
func (p *printer) allocas() {
	for _, b := range p.body.Blocks {
		for in := range b.Instrs() {
			if in.Op() == nir.OpSlot {
				p.define(in, "alloca [%d x i8], align 8", max(in.Imm, 1))
			}
		}
	}
}

func (p *printer) phiEntries(edges []*nir.Edge, param int) []string {
	entries := make([]string, len(edges))
	for i, e := range edges {
		from := p.exits[e.From().ID()]
		if isSplit(e) {
			from = splitLabel(e)
		}
		entries[i] = "[ " + p.value(e.Arg(param)) + ", %" + from + " ]"
	}
	return entries
}

func padLabel(handler *nir.Block) string { return label(handler) + ".pad" }

// landingPad prints the block through which all unwinding reaches handler, and
// returns the arguments for handler. It ends the C++ catch at once.
func (p *printer) landingPad(handler *nir.Block, edges []*nir.Edge) []string {
	if len(edges) == 0 {
		return nil
	}
	p.printf("%s:\n", padLabel(handler))
	args := make([]string, len(handler.Params()))
	for i, param := range handler.Params() {
		args[i] = p.temp("phi %s %s", typeName(param.Type()), strings.Join(p.phiEntries(edges, i), ", "))
	}
	exception := p.temp("extractvalue { ptr, i32 } %s, 0", p.temp("landingpad { ptr, i32 } catch ptr null"))
	p.temp("call ptr %s(ptr %s)", p.external("ptr", "__cxa_begin_catch", "ptr", " nounwind"), exception)
	p.line("call void %s()", p.external("void", "__cxa_end_catch", "", " nounwind"))
	p.line("br label %%%s", label(handler))
	return args
}
