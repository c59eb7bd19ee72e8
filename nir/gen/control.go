package gen

import "github.com/morphc/morphc/nir"

func (f *function) condition() *nir.Value { return f.expr(nir.Bool, f.IntN(3)) }

// branch writes two arms that meet again.
func (f *function) branch(cond *nir.Value, then, otherwise func()) {
	yes, no, join := f.b.NewBlock("then"), f.b.NewBlock("else"), f.b.NewBlock("join")
	f.b.Branch(cond, yes, no)
	f.arm(yes, join, then)
	f.arm(no, join, otherwise)
	f.b.SetBlock(join)
}

// when writes one arm, with a critical edge around it.
func (f *function) when(cond *nir.Value, then func()) {
	yes, join := f.b.NewBlock("then"), f.b.NewBlock("join")
	f.b.Branch(cond, yes, join)
	f.arm(yes, join, then)
	f.b.SetBlock(join)
}

// check goes on only if cond holds.
func (f *function) check(cond *nir.Value) {
	ok, failed := f.b.NewBlock("ok"), f.b.NewBlock("failed")
	f.b.Branch(cond, ok, failed)
	f.b.SetBlock(failed)
	if f.oneIn(8) {
		f.b.Trap(nir.Abort)
	} else {
		f.b.Call(f.fail, f.b.Int(nir.I64, int64(f.line)))
		f.b.Unreachable()
	}
	f.b.SetBlock(ok)
}

func (f *function) ifElse() {
	switch cond := f.condition(); f.IntN(5) {
	case 0, 1:
		f.when(cond, f.some)
	case 2:
		f.branch(cond, f.some, f.some)
	case 3:
		f.branch(cond, f.assign, f.assign)
	default: // && or ||, whose join tests a value that one of its edges knows
		both, set := f.b.Declare("both", nir.Bool), f.b.Set
		f.branch(cond, func() { set(both, f.condition()) }, func() { set(both, f.constant(nir.Bool)) })
		if t := f.intType(); f.oneIn(3) {
			f.use(f.b.Select(f.b.Get(both), f.operand(t, 0), f.operand(t, 0)))
		} else {
			f.branch(f.b.Get(both), f.some, f.some)
		}
	}
}

// related tests two values, and in both arms tests them again in ways that may or may not follow.
func (f *function) related() {
	t := f.intType()
	x, y := f.expr(t, f.IntN(2)), f.operand(t, 0)
	near := func(v *nir.Value) *nir.Value {
		switch f.IntN(8) {
		case 0, 1:
			return f.b.Binary(pick(f.Rand, nir.OpAdd, nir.OpSub), v, f.b.Int(t, 1))
		case 2:
			return f.b.Binary(pick(f.Rand, nir.OpAdd, nir.OpMul, nir.OpAnd, nir.OpOr, nir.OpShl, nir.OpLShr, nir.OpAShr), v, f.constant(t))
		case 3:
			return f.operand(t, 0)
		}
		return v
	}
	test := func() *nir.Value {
		a, b := ordered(f.oneIn(2), near(x), near(y))
		if f.oneIn(6) {
			wide := pick(f.Rand, f.intType(), nir.I64)
			a, b = f.convert(a, wide), f.convert(b, wide)
		}
		return f.b.Binary(pick(f.Rand, nir.OpSLt, nir.OpSLt, nir.OpSLe, nir.OpULt, nir.OpULe, nir.OpEq, nir.OpNe), a, b)
	}
	again := func() {
		f.when(test(), func() { f.show(f.remember(test())) })
		f.show(f.b.Binary(f.divisionOp(), near(x), f.divisor(t)))
	}
	f.branch(test(), again, pick(f.Rand, again, f.some))
}

// elseIfChain compares one value with constants, which may repeat.
func (f *function) elseIfChain() {
	x, join := f.expr(f.intType(), f.IntN(2)), f.b.NewBlock("join")
	for range 2 + f.IntN(4) {
		equal, next := f.b.NewBlock("equal"), f.b.NewBlock("else")
		differs := f.oneIn(4)
		yes, no := ordered(differs, equal, next)
		op, _ := ordered(differs, nir.OpEq, nir.OpNe)
		f.b.Branch(f.b.Binary(op, x, f.constant(x.Type())), yes, no)
		f.arm(equal, join, func() { f.use(f.operand(f.favourite, 0)) })
		f.b.SetBlock(next)
	}
	f.arm(f.b.Block(), join, f.some)
	f.b.SetBlock(join)
}

func (f *function) choose() {
	t, covered := f.intType(), f.oneIn(3)
	x := f.expr(t, f.IntN(2))
	if covered {
		x = f.below(t, 4)
	}
	arms, join := []*nir.Block{f.b.NewBlock("otherwise")}, f.b.NewBlock("join")
	choice, seen := f.b.Switch(x, arms[0]), map[uint64]bool{}
	for i := range uint64(4) {
		if !covered {
			i = f.constantBits(t)
		}
		if seen[i] || !covered && f.oneIn(4) {
			continue
		}
		if seen[i] = true; len(arms) == 1 || !f.oneIn(3) {
			arms = append(arms, f.b.NewBlock("case"))
		}
		choice.AddCase(int64(i), arms[len(arms)-1])
	}
	for i, arm := range arms {
		switch {
		case i == 0 && covered:
			f.arm(arm, join, f.b.Unreachable)
		case i+1 < len(arms) && f.oneIn(4):
			f.arm(arm, arms[i+1], f.some)
		default:
			f.arm(arm, join, pick(f.Rand, f.some, f.assign))
		}
	}
	f.b.SetBlock(join)
}

// twoEdges branches to one block both ways, with different arguments.
func (f *function) twoEdges() {
	t, join := f.anyType(), f.b.NewBlock("join")
	cond, yes, no := f.condition(), f.operand(t, 0), f.operand(t, 0)
	f.b.Branch(cond, join, join)
	f.b.Block().Succs()[0].AddArgs(yes)
	f.b.Block().Succs()[1].AddArgs(no)
	f.b.SetBlock(join)
	f.use(join.AddParam(t))
}

func (f *function) leaveEarly() {
	f.when(f.condition(), func() {
		f.some()
		switch n := f.IntN(12); {
		case n < 8 && f.breakTo != nil:
			f.b.Jump(pick(f.Rand, f.breakTo, f.continueTo))
		case n == 11 && f.oneIn(2):
			f.b.Trap(nir.Abort)
		case n%2 == 0 || f.b.Linkage == nir.Exported:
			f.b.Unwind()
		default:
			f.ret()
		}
	})
}

func (f *function) try() {
	f.catch(func() {
		f.some()
		pick(f.Rand, f.call, f.escape, f.leaveEarly)()
		f.some()
	}, func() {
		f.some()
		if f.oneIn(6) {
			f.b.Unwind()
		}
	})
}

func (f *function) catch(body, handle func()) {
	handler, join, outer := f.b.NewBlock("handler"), f.b.NewBlock("join"), f.b.Handler
	f.b.Handler = handler
	f.arm(f.b.Block(), join, body)
	f.b.Handler = outer
	f.arm(handler, join, handle)
	f.b.SetBlock(join)
}
