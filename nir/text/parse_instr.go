package text

import (
	"maps"
	"math"

	"github.com/morphc/morphc/nir"
)

// statement is an instruction as it is written, before its names are looked up.
type statement struct {
	start   token
	op      nir.Op
	flags   nir.Flags
	class   nir.AliasClass
	pos     nir.Pos
	imm     int64
	block   *nir.Block
	results []*local
	args    []operand
	*flow              // nil for an instruction that is neither a call nor a terminator
	instr   *nir.Instr // once it is made
}

type flow struct {
	edges     []edge
	callee    *nir.Func
	targets   []*nir.Func
	operation *nir.Operation
}

// operand is a local, a symbol or a literal.
type operand struct {
	at    token
	typ   nir.Type // of a symbol, or of a literal that states it
	local *local
}

type edge struct {
	label  token
	choice token // the case of a switch
	args   []operand
}

func (b *body) statement() *statement {
	s := &statement{start: b.tok, block: b.block}
	if b.tok.kind == tokValue {
		for more := true; more; more = b.accept(",") {
			result := b.define(b.take(tokValue, "a name that starts with '%'"))
			if b.accept(":") {
				result.typ = b.typ()
			}
			s.results = append(s.results, result)
		}
		b.expect("=")
	}
	at := b.take(tokWord, "an instruction or a label")
	if s.op = b.ops[b.text(at)]; s.op == nir.OpInvalid {
		b.unknown(at, "instruction", maps.Keys(b.ops))
	}
	b.setResults(s, b.operands(s))
	for s.pos = b.ownPosition(s.start); b.suffix(s); {
	}
	return s
}

// operands reads what follows the op, and returns the types of the results.
// Void is a type that follows from the operands.
func (b *body) operands(s *statement) []nir.Type {
	switch s.op.Form() {
	case nir.FormUnary, nir.FormBinary, nir.FormSelect:
		s.args = b.operandSeries()
		return []nir.Type{nir.Void}
	case nir.FormCompare:
		s.args = b.operandSeries()
		return []nir.Type{nir.Bool}
	case nir.FormConvert:
		s.args = b.operandSeries()
		b.expect("to")
		return []nir.Type{b.typ()}
	case nir.FormPtrAdd, nir.FormAlloc:
		s.args = b.operandSeries()
		return []nir.Type{nir.Ptr}
	case nir.FormSlot:
		s.imm = b.int(math.MinInt64, math.MaxInt64)
		return []nir.Type{nir.Ptr}
	case nir.FormLoad:
		t := b.typ()
		b.access(s)
		return []nir.Type{t}
	case nir.FormUpdate:
		b.access(s)
		return []nir.Type{nir.Void}
	case nir.FormCall, nir.FormCallIndirect, nir.FormDomain:
		return b.call(s)
	case nir.FormStore:
		b.access(s)
	case nir.FormJump, nir.FormBranch, nir.FormSwitch:
		b.choice(s)
	case nir.FormTrap:
		s.imm = int64(b.trapKind())
	default:
		if !b.atLineEnd() && !b.is("at") {
			s.args = b.operandSeries()
		}
	}
	return nil
}

// setResults gives the results their types. Results that nothing uses need not be named.
func (b *body) setResults(s *statement, types []nir.Type) {
	if len(s.results) == 0 {
		for range types {
			s.results = append(s.results, &local{at: s.start})
		}
	}
	if len(s.results) != len(types) {
		fail(s.start, "invalid-nir", "this `%s` has %d results, not %d", s.op, len(types), len(s.results))
	}
	for i, t := range types {
		if result := s.results[i]; result.typ == nir.Void {
			result.typ = t
		} else if t != nir.Void && t != result.typ {
			fail(result.at, "invalid-nir", "this result is %s, not %s", b.module.TypeName(t), b.module.TypeName(result.typ))
		}
	}
}

func (b *body) operand() operand {
	o := operand{at: b.tok}
	switch {
	case b.tok.kind == tokValue:
		o.local = b.local(b.tok)
	case b.tok.kind == tokSymbol:
		o.typ = nir.Ptr
	case b.is("true") || b.is("false"):
		o.typ = nir.Bool
	case !b.atLiteral():
		b.unexpected("a value")
	}
	b.next()
	if o.at.kind != tokValue && o.at.kind != tokSymbol && b.accept(":") {
		o.typ = b.typ()
	}
	return o
}

func (b *body) operandSeries() []operand {
	args := make([]operand, 0, 2)
	for more := true; more; more = b.accept(",") {
		args = append(args, b.operand())
	}
	return args
}

func (b *body) operandList(args []operand) []operand {
	b.list("(", func() { args = append(args, b.operand()) }, ")")
	return args
}

func (b *body) access(s *statement) {
	s.args = []operand{b.operand()}
	s.imm = b.offset()
	for b.accept(",") {
		s.args = append(s.args, b.operand())
	}
}

func (b *body) call(s *statement) []nir.Type {
	s.flow = &flow{}
	switch s.op {
	case nir.OpCall:
		s.callee = b.funcName()
		s.args = b.operandList(nil)
		return s.callee.Sig.Results
	case nir.OpCallIndirect:
		s.args = []operand{b.operand()}
	default:
		s.operation = &nir.Operation{Family: b.module.Family(b.name(b.takeName("the name of a family")))}
	}
	s.args = b.operandList(s.args)
	return b.resultTypes()
}

// choice reads the operand and edges of a jump, a branch or a switch.
func (b *body) choice(s *statement) {
	s.flow = &flow{}
	if s.op != nir.OpJump {
		s.args = []operand{b.operand()}
		b.expect(",")
	}
	b.edge(s, token{})
	if s.op == nir.OpBranch {
		b.expect(",")
		b.edge(s, token{})
	}
	if s.op == nir.OpSwitch && b.is("[") {
		b.list("[", func() {
			choice := b.take(tokNumber, "an integer")
			b.expect(":")
			b.edge(s, choice)
		}, "]")
	}
}

func (b *body) edge(s *statement, choice token) {
	e := edge{label: b.takeName("a label"), choice: choice}
	if b.is("(") {
		e.args = b.operandList(nil)
	}
	s.edges = append(s.edges, e)
}

func (b *body) trapKind() nir.TrapKind {
	for kind := range nir.NumTrapKinds {
		if b.accept(kind.String()) {
			return kind
		}
	}
	b.unexpected("a kind of trap, such as 'abort'")
	return nir.Abort
}

// suffix reads one of the optional parts that end an instruction, if there is one.
func (b *body) suffix(s *statement) bool {
	if b.atLineEnd() {
		return false
	}
	flag, isFlag := takeWord(&b.cursor, flagWords)
	switch {
	case isFlag:
		s.flags |= flag
	case b.accept("at"):
		s.pos = b.position()
	case b.accept("class"):
		s.class = b.module.Class(b.name(b.takeName("the name of an alias class")))
	case s.flow != nil && s.edges == nil && b.accept("to"):
		b.edge(s, token{})
		b.expect("unwind")
		b.edge(s, token{})
	case s.op == nir.OpCallIndirect && b.accept("targets"):
		s.targets = b.targets()
	case s.op == nir.OpDomain && b.accept("attrs"):
		s.operation.Attrs = b.record(0)
	case s.op == nir.OpDomain && b.accept("hint"):
		s.operation.Hint = b.string()
	default:
		return false
	}
	return true
}

// targets reads a set of targets. Equal sets share a slice, by which analyses know to look at it once.
func (b *body) targets() (set []*nir.Func) {
	start := b.tok.start
	b.list("[", func() { set = append(set, b.funcName()) }, "]")
	written := b.src[start:b.tok.start]
	if b.targetSets[written] == nil {
		b.targetSets[written] = set
	}
	return b.targetSets[written]
}
