package morph

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/sdk/types"
)

const (
	// requiredStatements limits a constant that the language requires.
	requiredStatements = 10_000_000
	// optionalStatements limits a global const, which can also be computed when the program starts.
	optionalStatements = 10_000
	constantMemory     = 256 << 20
)

// evaluation is the outcome of running a constant expression.
type evaluation struct {
	value *facts.Const
	err   error
	limit int64
}

// budget counts the statements that one evaluation runs.
type budget struct {
	limit int64
	spent *nir.Global
	err   error // of a constant that this one uses
}

var _ facts.Evaluator = (*Lowerer)(nil)

// Evaluate computes a constant expression by lowering it and running it in the
// interpreter, so it cannot differ from what the program would compute.
func (l *Lowerer) Evaluate(e facts.Expr, world facts.World) (*facts.Const, error) {
	return l.evaluate(e, world, requiredStatements)
}

// knownConstant returns the value of v if code should use that in its place, or nil.
func (f *function) knownConstant(v *facts.Var) *facts.Const {
	required := f.p.budget != nil
	if _, declaredHere := f.vars[v]; v.Constant == nil || declaredHere || !v.Global && !required {
		return nil
	}
	limit := int64(optionalStatements)
	if required {
		limit = f.p.budget.limit
	}
	known, ok := f.p.constants[v]
	if !ok || known.err != nil && known.limit < limit {
		known = evaluation{limit: limit}
		known.value, known.err = f.p.evaluate(v.Constant, f.p.world, limit)
		if f.p.constants == nil {
			f.p.constants = map[*facts.Var]evaluation{}
		}
		f.p.constants[v] = known
	}
	if required && known.err != nil {
		f.p.budget.err = known.err
		return &facts.Const{Typed: facts.Typed{T: v.Type}}
	}
	return known.value
}

func (f *function) spendStatement() {
	if f.p.budget == nil || f.callerSite != nil {
		return
	}
	at := nir.Mem{Base: f.Addr(f.p.budget.spent)}
	spent := f.Load(nir.I64, at)
	f.Check(f.Below(spent, f.I64(f.p.budget.limit)), func() { f.Trap(nir.Abort) })
	f.Store(at, f.Binary(nir.OpAdd, spent, f.I64(1)))
}

func (l *Lowerer) evaluate(e facts.Expr, world facts.World, limit int64) (*facts.Const, error) {
	if literal, ok := e.(*facts.Const); ok {
		return literal, nil
	}
	p := l.newProgram(world)
	p.budget = &budget{limit: limit, spent: p.module.NewGlobal("morph.statements", wordSize, wordSize)}
	// The function gives whether it threw, then the text of the error, then the value.
	shape := p.declarer(e.Pos()).shape(e.Type())
	outcome := kit.Tuple(shapeBool, kit.String, shape)
	r := p.declare("morph.constant", p.pos(e.Pos()), kit.Signature{Result: outcome})
	p.define(r, func(f *function) {
		f.Try(func() {
			f.Ret(f.Make(outcome, f.ZeroOf(shapeBool), f.literal(""), f.expr(e)))
		}, func() {
			f.Ret(f.Make(outcome, kit.Value{f.Bool(true)}, f.library("CaughtText"), f.ZeroOf(shape)))
		})
	})
	ctx := context.Background()
	if err := errors.Join(p.complete(ctx), p.budget.err); err != nil {
		return nil, err
	}
	machine, err := interp.New(p.module, interp.Config{Host: l.Host, MaxMemory: constantMemory})
	if err != nil {
		return nil, err
	}
	results, err := machine.Call(ctx, r.fn)
	if trap, ok := errors.AsType[*interp.Trap](err); ok {
		if trap.Kind == nir.Abort {
			return nil, fmt.Errorf("it runs over %d statements", limit)
		}
		return nil, fmt.Errorf("it ends with: %s", trap.Kind.Message())
	} else if err != nil {
		return nil, err
	}
	if results[0] != 0 {
		message, err := readConstant(machine, types.String, results[1:])
		if err != nil {
			return nil, err
		}
		return nil, fmt.Errorf("it throws: %s", message.Text)
	}
	value, err := readConstant(machine, e.Type(), results[3:])
	value.At = e.Pos()
	return value, err
}

func readConstant(machine *interp.Machine, t *types.Type, bits []uint64) (*facts.Const, error) {
	c := &facts.Const{Typed: facts.Typed{T: t}}
	switch t {
	case types.String:
		text, err := machine.Bytes(bits[0], int64(bits[1]))
		c.Text = string(text)
		return c, err
	case types.Float:
		c.Float = float64(math.Float32frombits(uint32(bits[0])))
	case types.Double:
		c.Float = math.Float64frombits(bits[0])
	case types.Int32:
		c.Int = nir.I32.Signed(bits[0])
	default:
		c.Int = int64(bits[0])
	}
	return c, nil
}
