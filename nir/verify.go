package nir

import (
	"errors"
	"fmt"
	"slices"
)

// Error is a breach of NIR's rules.
type Error struct {
	Symbol  Symbol // the function or global at fault
	Block   *Block // nil if no one block is at fault
	Instr   *Instr // nil if no one instruction is at fault
	Where   string // "FILE:LINE:COL", or "" if the position is unknown
	Message string
}

func (e *Error) Error() string {
	text := "@" + e.Symbol.Name() + ": " + e.Message
	if e.Where != "" {
		return e.Where + ": " + text
	}
	return text
}

func (f *Func) errorAt(pos Pos, format string, args ...any) *Error {
	err := &Error{Symbol: f, Message: fmt.Sprintf(format, args...)}
	if pos.File != 0 && int(pos.File) <= len(f.module.files.list) {
		err.Where = fmt.Sprintf("%s:%d:%d", f.module.FileName(pos.File), pos.Line, pos.Col)
	}
	return err
}

func (b *Block) blame(reason string) *Error {
	err := b.fn.errorAt(b.fn.Pos, "block %s %s", b.Name, reason)
	err.Block = b
	return err
}

func (in *Instr) blame(reason error) *Error {
	what := in.op.String()
	if in.value.Name != "" {
		what = "%" + in.value.Name + " = " + what
	}
	err := in.block.fn.errorAt(in.Pos, "`%s` in block %s: %v", what, in.block.Name, reason)
	err.Block, err.Instr = in.block, in
	return err
}

// Verify returns an [*Error] for the first rule that m breaks, or nil.
func Verify(m *Module) error {
	for _, g := range m.globals {
		if err := m.VerifyGlobal(g); err != nil {
			return err
		}
	}
	for _, f := range m.funcs {
		if err := VerifyFunc(f); err != nil {
			return err
		}
	}
	for _, a := range m.Artifacts {
		if lost := m.lostFunc(a.Value); lost != nil {
			return &Error{Symbol: lost, Message: fmt.Sprintf("artifact %q names it, but it is not in the module", a.Name)}
		}
	}
	return nil
}

func (m *Module) holds(s Symbol) bool { return s != nil && m.symbols[s.Name()] == s }

// lostFunc returns a function of d that is not in m, or nil.
func (m *Module) lostFunc(d Datum) (lost *Func) {
	VisitFuncs(d, func(f *Func) {
		if !m.holds(f) {
			lost = f
		}
	})
	return lost
}

// VerifyGlobal returns an [*Error] for the first rule that g breaks, or nil.
func (m *Module) VerifyGlobal(g *Global) error {
	if err := m.checkGlobal(g); err != nil {
		return &Error{Symbol: g, Message: err.Error()}
	}
	return nil
}

func (m *Module) checkGlobal(g *Global) error {
	switch {
	case g.Align <= 0 || g.Align&(g.Align-1) != 0:
		return fmt.Errorf("alignment %d is not a power of two", g.Align)
	case int64(len(g.Init)) > g.Size:
		return fmt.Errorf("%d bytes of data do not fit its size, %d", len(g.Init), g.Size)
	case g.Linkage == Imported && len(g.Init)+len(g.Relocs) > 0:
		return errors.New("an imported global has no data")
	}
	var free int64
	for _, r := range g.Relocs {
		if r.Offset < free || r.Offset%8 != 0 || g.Align < 8 || r.Offset > g.Size-8 {
			return fmt.Errorf("the address at offset %d is out of order, misaligned or outside it", r.Offset)
		}
		if !m.holds(r.Target) {
			return fmt.Errorf("the address at offset %d is of nothing in the module", r.Offset)
		}
		free = r.Offset + 8
	}
	return nil
}

// VerifyFunc returns an [*Error] for the first rule that f breaks, or nil.
func VerifyFunc(f *Func) error {
	switch {
	case slices.Contains(f.Sig.Params, Void) || slices.Contains(f.Sig.Results, Void):
		return f.errorAt(f.Pos, "void is not the type of a value")
	case f.Linkage != Internal && len(f.Sig.Results) > 1:
		return f.errorAt(f.Pos, "a function shared with C returns at most one value")
	case f.Linkage == Imported && f.first != nil:
		return f.errorAt(f.Pos, "an imported function has no body")
	case f.Linkage == Imported:
		return nil
	case f.first == nil:
		return f.errorAt(f.Pos, "it has no body")
	}
	if err := verifyGraph(f); err != nil {
		return err
	}
	return verifyBody(f, NewDomTree(f))
}

// verifyGraph checks what the dominator tree relies on.
func verifyGraph(f *Func) error {
	if len(f.first.Preds()) > 0 {
		return f.first.blame("is the entry, so no edge may lead to it")
	}
	for b := range f.Blocks() {
		for _, e := range b.Succs() {
			if e.to.fn != f {
				return b.last.blame(fmt.Errorf("block %s is not in this function", e.to.Name))
			}
		}
		for _, e := range b.Preds() {
			if e.From() == nil || e.From().fn != f {
				return b.blame("is entered by an instruction that is not in this function")
			}
		}
	}
	return nil
}

type verifier struct {
	fn      *Func
	dom     *DomTree
	defined []bool // by value id: whether the walk has passed its instruction
}

func verifyBody(f *Func, dom *DomTree) error {
	if !slices.Equal(TypesOf(f.Params()), f.Sig.Params) {
		return f.first.blame("does not have the function's parameters")
	}
	v := verifier{fn: f, dom: dom, defined: make([]bool, f.numValues)}
	for b := range f.Blocks() {
		if b.Terminator() == nil {
			return b.blame("does not end in a terminator")
		}
		for in := range b.Instrs() {
			if err := v.instr(in); err != nil {
				return in.blame(err)
			}
			v.defined[in.value.id] = true
		}
	}
	return nil
}

func (v *verifier) instr(in *Instr) error {
	if in.IsTerminator() && in.next != nil {
		return errors.New("it is a terminator, but not last")
	}
	if err := in.checkTypes(v.fn); err != nil {
		return err
	}
	for use := range in.Operands() {
		if err := v.operand(in, use.value); err != nil {
			return err
		}
	}
	if in.op == OpReturn && v.fn.Is(NoReturn) {
		return errors.New("the function is marked noreturn")
	}
	if in.more == nil && !in.op.IsTerminator() {
		return nil
	}
	if err := v.symbols(in); err != nil {
		return err
	}
	return v.edges(in)
}

var errForeign = errors.New("it uses a value that was removed, or is from another function")

func (v *verifier) operand(in *Instr, value *Value) error {
	switch {
	case value == nil:
		return errors.New("an argument is not a value")
	case value.kind == kindConst:
		if value.typ.IsPointer() && value.Bits() != 0 {
			return errors.New("the only pointer constant is null")
		}
		if v.fn.consts.find(value.typ, value.Bits()) != value {
			return errForeign
		}
		return nil
	case value.kind == kindAddr:
		if v.fn.addrs[value.Symbol()] != value {
			return errForeign
		}
		return v.inModule(value.Symbol())
	}
	home := value.Block()
	if home == nil || home.fn != v.fn || value.IsParam() && (value.Index() >= len(home.Params()) || home.Params()[value.Index()] != value) {
		return errForeign
	}
	def := value.Def()
	early := def != nil && def.block == in.block && !v.defined[def.value.id]
	if v.dom.Reachable(in.block) && (early || !v.dom.Dominates(home, in.block)) {
		what := "a value"
		if value.Name != "" {
			what = "%" + value.Name + ","
		}
		return fmt.Errorf("it uses %s whose definition does not come first on every path", what)
	}
	return nil
}

func (v *verifier) inModule(s Symbol) error {
	if !v.fn.module.holds(s) {
		return fmt.Errorf("@%s is not in the module", s.Name())
	}
	return nil
}

func (v *verifier) symbols(in *Instr) error {
	if op := in.Operation(); op != nil {
		if lost := v.fn.module.lostFunc(op.Attrs); lost != nil {
			return v.inModule(lost)
		}
	}
	if callee := in.Callee(); callee != nil {
		return v.inModule(callee)
	}
	for _, target := range in.Targets() {
		if err := v.inModule(target); err != nil {
			return err
		}
	}
	return nil
}

func (v *verifier) edges(in *Instr) error {
	edges := in.Edges()
	if !edgeCountFits(in.op.Form(), len(edges)) {
		return fmt.Errorf("it cannot have %d edges", len(edges))
	}
	for _, e := range edges {
		if e.NumArgs() != len(e.to.Params()) {
			return fmt.Errorf("it passes %d arguments to block %s, which takes %d", e.NumArgs(), e.to.Name, len(e.to.Params()))
		}
		for i, p := range e.to.Params() {
			if got := e.Arg(i).typ; got != p.typ {
				m := v.fn.module
				return fmt.Errorf("argument %d for block %s is %s but must be %s", i+1, e.to.Name, m.TypeName(got), m.TypeName(p.typ))
			}
		}
		if e.IsReturn() && (len(e.to.Preds()) != 1 || e.NumArgs() > 0) {
			return fmt.Errorf("it returns to block %s, which must have no parameters and no other way in", e.to.Name)
		}
	}
	if in.op == OpSwitch {
		return distinctCases(in)
	}
	return nil
}

func edgeCountFits(form Form, n int) bool {
	switch form {
	case FormJump:
		return n == 1
	case FormBranch:
		return n == 2
	case FormSwitch:
		return n >= 1
	case FormCall, FormCallIndirect, FormDomain:
		return n == 0 || n == 2
	}
	return n == 0
}

func distinctCases(in *Instr) error {
	t, seen := in.Arg(0).typ, map[uint64]bool{}
	for _, e := range in.Edges()[1:] {
		if seen[e.Case] || e.Case != t.Wrap(e.Case) {
			return fmt.Errorf("case %d is repeated or does not fit %s", t.Signed(e.Case), t)
		}
		seen[e.Case] = true
	}
	return nil
}
