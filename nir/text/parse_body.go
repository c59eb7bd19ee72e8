package text

import (
	"errors"
	"maps"

	"github.com/morphc/morphc/nir"
)

// body parses one function. A name may be used above its definition, so it
// reads all statements, then works out their types, then makes and connects
// the instructions.
type body struct {
	*parser
	fn         *nir.Func
	block      *nir.Block
	blocks     map[string]*nir.Block
	labels     []token // by block id
	locals     map[localKey]*local
	statements []*statement
}

// localKey tells %7, which has no name, from %"7".
type localKey struct {
	name     string
	numbered bool
}

// local is a parameter or a result.
type local struct {
	name    string
	at      token // its definition
	defined bool
	typ     nir.Type
	value   *nir.Value
	waiting []*statement // those whose type follows from this one
}

func (p *parser) body(f *nir.Func, params []token) {
	b := &body{parser: p, fn: f, blocks: map[string]*nir.Block{}, locals: map[localKey]*local{}}
	b.read(params)
	b.inferTypes()
	for _, s := range b.statements {
		b.create(s)
	}
	for _, s := range b.statements {
		b.connect(s)
	}
	err := nir.VerifyFunc(f)
	if broken, ok := errors.AsType[*nir.Error](err); ok {
		p.reject(err, b.locate(broken))
	}
}

func (b *body) read(params []token) {
	opening := b.next()
	b.skipNewlines()
	if b.atLabel() {
		at := b.next()
		if b.is("(") {
			fail(b.tok, "syntax", "the first block has the function's parameters, and none of its own")
		}
		b.expect(":")
		b.startBlock(b.name(at), at)
	} else {
		b.startBlock("entry", opening)
	}
	b.nameParams(params)
	for b.skipNewlines(); !b.accept("}"); b.skipNewlines() {
		if b.atLabel() {
			b.label()
			continue
		}
		b.statements = append(b.statements, b.statement())
		b.endLine()
	}
}

func (b *body) atLabel() bool {
	if b.tok.kind != tokWord {
		return b.tok.kind == tokString
	}
	after := b.text(scan(b.src, int(b.tok.end)))
	return after == ":" || after == "("
}

func (b *body) label() {
	at := b.next()
	b.startBlock(b.name(at), at)
	if b.is("(") {
		names, types := b.params()
		for _, t := range types {
			b.block.AddParam(t)
		}
		b.nameParams(names)
	}
	b.expect(":")
}

func (b *body) startBlock(name string, at token) {
	if b.blocks[name] != nil {
		b.repeated(at)
	}
	b.block = b.fn.NewBlock(name)
	b.blocks[name], b.labels = b.block, append(b.labels, at)
}

func (b *body) nameParams(names []token) {
	for i, param := range b.block.Params() {
		if names[i].kind == tokValue {
			l := b.define(names[i])
			l.typ, l.value, param.Name = param.Type(), param, l.name
		}
	}
}

func (b *body) local(at token) *local {
	key := localKey{name: b.spelling(at), numbered: true}
	for _, c := range []byte(b.text(at)[1:]) {
		key.numbered = key.numbered && isDigit(c)
	}
	l := b.locals[key]
	if l == nil {
		l = &local{}
		if !key.numbered {
			l.name = b.name(at)
		}
		b.locals[key] = l
	}
	return l
}

func (b *body) define(at token) *local {
	l := b.local(at)
	if l.defined {
		b.repeated(at)
	}
	l.defined, l.at = true, at
	return l
}

// subject returns the type that s works on, as far as it is known yet.
func (b *body) subject(s *statement) nir.Type {
	from, to := subjects(s.op, len(s.args))
	for _, arg := range s.args[from:to] {
		if arg.local != nil && arg.local.typ != nir.Void {
			return arg.local.typ
		}
		if arg.typ != nir.Void {
			return arg.typ
		}
	}
	if givesSubject(s.op) {
		return s.results[0].typ
	}
	return nir.Void
}

// inferTypes gives a type to each result that takes the type of its operands.
func (b *body) inferTypes() {
	var typed []*local
	infer := func(s *statement, t nir.Type) {
		if result := s.results[0]; result.typ == nir.Void && t != nir.Void {
			result.typ = t
			typed = append(typed, result)
		}
	}
	for _, s := range b.statements {
		b.checkDefined(s.args)
		if !givesSubject(s.op) {
			continue
		}
		if infer(s, b.subject(s)); s.results[0].typ != nir.Void {
			continue
		}
		from, to := subjects(s.op, len(s.args))
		for _, arg := range s.args[from:to] {
			if arg.local != nil {
				arg.local.waiting = append(arg.local.waiting, s)
			} else if b.text(arg.at) == "null" && s.op.Accepts(nir.Ptr) && !s.namesLocalSubject() {
				infer(s, nir.Ptr)
			}
		}
	}
	for i := 0; i < len(typed); i++ {
		for _, s := range typed[i].waiting {
			infer(s, typed[i].typ)
		}
	}
}

func (s *statement) namesLocalSubject() bool {
	from, to := subjects(s.op, len(s.args))
	return to > from && (s.args[from].local != nil || s.args[to-1].local != nil)
}

func (b *body) checkDefined(args []operand) {
	for _, arg := range args {
		if arg.local != nil && !arg.local.defined {
			b.unknown(arg.at, "value", func(yield func(string) bool) {
				for key, l := range b.locals {
					if l.defined && !yield(key.name) {
						return
					}
				}
			})
		}
	}
}

func (b *body) create(s *statement) {
	types := make([]nir.Type, 0, 2)
	for _, result := range s.results {
		if result.typ == nir.Void {
			untyped(result.at, "result", "state a type, as in `%x: i32 = ...` or `5:i32`")
		}
		types = append(types, result.typ)
	}
	s.instr = b.fn.NewInstr(s.op, s.pos, types)
	s.instr.MoveToEnd(s.block)
	for i, v := range s.instr.Results() {
		s.results[i].value, v.Name = v, s.results[i].name
	}
}

func untyped(at token, what, hint string) {
	panic(&mistake{at: at, code: "untyped", message: "nothing tells the type of this " + what, hint: hint})
}

func (b *body) connect(s *statement) {
	in := s.instr
	in.Rewrite(s.op, b.values(s.args, b.operandTypes(s))...)
	in.Imm, in.Class, in.Flags = s.imm, s.class, s.flags
	switch s.op {
	case nir.OpCall:
		in.SetCallee(s.callee)
	case nir.OpCallIndirect:
		in.SetTargets(s.targets)
	case nir.OpDomain:
		in.SetOperation(s.operation)
	}
	if s.flow == nil {
		return
	}
	for _, e := range s.edges {
		to := b.blocks[b.spelling(e.label)]
		if to == nil {
			b.unknown(e.label, "label", maps.Keys(b.blocks))
		}
		b.checkDefined(e.args)
		if len(e.args) != len(to.Params()) {
			fail(e.label, "invalid-nir", "block %s takes %d arguments, not %d", clip(b.text(e.label)), len(to.Params()), len(e.args))
		}
		added := in.AddEdge(to, b.values(e.args, nir.TypesOf(to.Params()))...)
		if e.choice.kind == tokNumber && in.Arg(0).Type().IsInt() {
			added.Case = b.literal(e.choice, in.Arg(0).Type())
		}
	}
}

// operandTypes returns the types that the context gives to the leading operands of s.
func (b *body) operandTypes(s *statement) []nir.Type {
	switch s.op {
	case nir.OpCall:
		return b.counted(s, s.callee.Sig.Params)
	case nir.OpReturn:
		return b.counted(s, b.fn.Sig.Results)
	}
	types, subject := fixedOperands(s.op), b.subject(s)
	if subject == nir.Void {
		subject = onlyType(s.op)
	}
	for from, to := subjects(s.op, len(s.args)); from < to; from++ {
		types = append(types, subject)
	}
	return types
}

// counted returns types if s has one operand for each.
func (b *body) counted(s *statement, types []nir.Type) []nir.Type {
	if len(s.args) != len(types) {
		fail(s.start, "invalid-nir", "this `%s` needs %d operands, not %d", s.op, len(types), len(s.args))
	}
	return types
}

// onlyType returns the type that op works on if there is just one, else Void.
func onlyType(op nir.Op) (only nir.Type) {
	for t := nir.Bool; t <= nir.Ptr; t++ {
		if op.Accepts(t) {
			if only != nir.Void {
				return nir.Void
			}
			only = t
		}
	}
	return only
}

func (b *body) values(args []operand, types []nir.Type) []*nir.Value {
	values := make([]*nir.Value, len(args))
	for i, arg := range args {
		if arg.typ == nir.Void && i < len(types) {
			arg.typ = types[i]
		}
		values[i] = b.value(arg)
	}
	return values
}

func (b *body) value(arg operand) *nir.Value {
	switch {
	case arg.local != nil:
		return arg.local.value
	case arg.at.kind == tokSymbol:
		return b.fn.Addr(b.symbol(arg.at))
	case arg.typ != nir.Void:
		return b.fn.Const(arg.typ, b.literal(arg.at, arg.typ))
	case b.text(arg.at) != "null":
		untyped(arg.at, "literal", "state it, as in `5:i32` or `0.5:f64`")
	}
	return b.fn.Zero(nir.Ptr)
}

// locate returns where the thing that the verifier blames is written.
func (b *body) locate(broken *nir.Error) token {
	for _, s := range b.statements {
		if s.instr == broken.Instr {
			return s.start
		}
	}
	if broken.Block != nil {
		return b.labels[broken.Block.ID()]
	}
	return b.symbols[b.fn]
}
