package gen

import "github.com/morphc/morphc/nir"

// repeated runs write, which writes code that may run that many times; or
// nothing, if that would make the program too slow.
func (f *function) repeated(times int, write func()) {
	if outer := f.weight; outer*times <= maxCost/4 {
		f.weight *= max(times, 1)
		write()
		f.weight = outer
	}
}

// counter describes a loop that adds step to a variable while test holds.
type counter struct {
	start, step *nir.Value
	test        func(i *nir.Value) *nir.Value
	testLast    bool // whether the body runs once before the first test
	exitIfTrue  bool
}

func (f *function) loop(c counter, body func(i *nir.Value)) {
	i := f.b.Declare("i", c.start.Type())
	head, first, next, done := f.b.NewBlock("head"), f.b.NewBlock("body"), f.b.NewBlock("next"), f.b.NewBlock("done")
	test := func() {
		if cond := c.test(f.b.Get(i)); c.exitIfTrue {
			f.b.Branch(cond, done, first)
		} else {
			f.b.Branch(cond, first, done)
		}
	}
	f.b.Set(i, c.start)
	if c.testLast {
		f.b.Jump(first)
	} else {
		f.b.Jump(head)
		f.b.SetBlock(head)
		test()
	}
	f.arm(first, next, func() {
		f.breakTo, f.continueTo = done, next
		body(f.remember(f.b.Get(i)))
	})
	f.b.SetBlock(next)
	f.b.Set(i, f.b.Binary(nir.OpAdd, f.b.Get(i), c.step))
	if c.testLast {
		test()
	} else {
		f.b.Jump(head)
	}
	f.b.SetBlock(done)
	if f.oneIn(3) {
		f.use(f.b.Get(i))
	}
}

func (f *function) loopBody(*nir.Value) {
	f.statement()
	f.some()
}

// constantLoop tries bounds, steps and tests, also ones that wrap, until running them shows a short loop.
func (f *function) constantLoop() {
	const maxTrips = 12
	t := f.intType()
	for range 20 {
		c := counter{start: f.constant(t), step: f.b.Int(t, pick[int64](f.Rand, 1, 1, 1, -1, -1, 2, -3, 64)), testLast: f.oneIn(3), exitIfTrue: f.oneIn(3)}
		limit := f.b.Int(t, c.start.Int()+c.step.Int()*f.Int64N(maxTrips/2)+f.Int64N(2))
		op, swapped := pick(f.Rand, nir.OpSLt, nir.OpSLe, nir.OpULt, nir.OpULe, nir.OpNe, nir.OpEq), f.oneIn(2)
		goesOn := func(i uint64) bool {
			x, y := ordered(swapped, t.Wrap(i), limit.Bits())
			return (op.Evaluator()(t, nir.Bool, x, y) == 0) == c.exitIfTrue
		}
		trips := 0
		for i := c.start.Bits(); trips <= maxTrips && (c.testLast && trips == 0 || goesOn(i)); i += c.step.Bits() {
			trips++
		}
		if trips > maxTrips || trips < 2 && !f.oneIn(8) {
			continue
		}
		c.test = func(i *nir.Value) *nir.Value {
			x, y := ordered(swapped, i, limit)
			return f.b.Binary(op, x, y)
		}
		if f.oneIn(4) {
			c.start = f.convert(f.b.Call(f.input, f.b.Int(nir.I64, c.start.Int())).Result(), t)
		}
		f.repeated(trips, func() { f.loop(c, f.loopBody) })
		return
	}
}

func ordered[T any](swapped bool, x, y T) (T, T) {
	if swapped {
		return y, x
	}
	return x, y
}

// arrayLoop walks part of a record's array, up or down, with a bounds check
// that is mostly needless and sometimes fails.
func (f *function) arrayLoop() {
	t, array := f.intType(), f.pointer(forScope).Value
	length := f.below(t, arrayLength)
	switch f.IntN(4) { // at times hide the length, so that only the loop's own test bounds the index
	case 0:
		length = f.convert(f.b.Call(f.input, f.convert(length, nir.I64)).Result(), t)
	case 1:
		header := nir.Mem{Base: f.area().base}
		f.b.AtomicStore(header, length)
		length = f.b.Load(t, header)
		length.Def().Flags = nir.NonNegative
	}
	c := counter{start: f.b.Int(t, pick[int64](f.Rand, 0, 0, 0, 0, 1, -1)), step: f.b.Int(t, pick[int64](f.Rand, 1, 1, 2))}
	op := pick(f.Rand, nir.OpSLt, nir.OpSLt, nir.OpULt, nir.OpULt, nir.OpSLe)
	c.test = func(i *nir.Value) *nir.Value { return f.b.Binary(op, i, length) }
	if f.oneIn(4) {
		c.start, c.step = f.b.Binary(nir.OpSub, length, f.b.Int(t, pick[int64](f.Rand, 1, 1, 0))), f.b.Int(t, -1)
		c.test = func(i *nir.Value) *nir.Value { return f.b.Binary(nir.OpSLe, f.b.Zero(t), i) }
	}
	f.repeated(arrayLength, func() {
		f.loop(c, func(i *nir.Value) {
			if f.oneIn(4) {
				i = f.b.Binary(nir.OpAdd, i, f.b.Int(t, pick[int64](f.Rand, 1, -1)))
			}
			f.check(f.b.Binary(nir.OpULt, i, length))
			f.places = append(f.places, f.element(array, i))
			pick(f.Rand, f.update, f.store)()
			f.some()
		})
	})
}

// fillLoop sets part of an area to one value.
func (f *function) fillLoop() {
	a, t := f.area(), pick(f.Rand, nir.I8, nir.I8, nir.I16, nir.I32)
	limit, fill := f.below(nir.I64, 8/t.Size()), f.operand(t, 0)
	op := pick(f.Rand, nir.OpSLt, nir.OpSLt, nir.OpULt, nir.OpSLe)
	c := counter{start: f.bytes(f.Int64N(2)), step: f.bytes(1), testLast: f.oneIn(4)}
	c.test = func(i *nir.Value) *nir.Value { return f.b.Binary(op, i, limit) }
	offset := f.Int64N(a.size - 7)
	f.repeated(arrayLength, func() {
		f.loop(c, func(i *nir.Value) {
			f.b.Store(nir.Mem{Base: f.b.PtrAdd(a.base, f.b.Binary(nir.OpMul, i, f.bytes(t.Size()))), Offset: offset}, fill)
		})
	})
	f.show(f.b.Load(nir.I64, nir.Mem{Base: a.base, Offset: offset}))
}

// fuelledLoop runs while any condition holds, but only a few times.
func (f *function) fuelledLoop() {
	trips := 2 + f.IntN(5)
	c := counter{start: f.b.Int(nir.I32, int64(trips)), step: f.b.Int(nir.I32, -1), testLast: f.oneIn(2)}
	c.test = func(fuel *nir.Value) (cond *nir.Value) {
		f.nested(func() { cond = f.b.Binary(nir.OpAnd, f.b.Binary(nir.OpNe, fuel, f.b.Zero(nir.I32)), f.condition()) })
		return cond
	}
	f.repeated(trips, func() { f.loop(c, f.loopBody) })
}

// dispatchLoop is an interpreter's loop. Its two registers are alike, unless a case sets only one.
func (f *function) dispatchLoop() {
	const trips, opcodes = 4, 8
	registers := []nir.Var{f.b.Declare("register", nir.I64), f.b.Declare("register", nir.I64)}
	c := counter{start: f.below(nir.I64, 2), step: f.bytes(1), testLast: f.oneIn(2)}
	c.test = func(pc *nir.Value) *nir.Value { return f.b.Binary(nir.OpSLt, pc, f.bytes(trips)) }
	work := func(pc *nir.Value) {
		sum := f.b.Binary(nir.OpAdd, f.b.Get(pick(f.Rand, registers...)), pc)
		f.show(sum)
		for _, register := range registers[f.IntN(16)/15:] {
			f.b.Set(register, sum)
		}
		if f.oneIn(12) {
			f.some()
		} else if len(f.methods) > 2 && f.oneIn(3) {
			f.indirectCall()
		}
	}
	f.repeated(trips, func() {
		f.loop(c, func(pc *nir.Value) {
			choice := f.b.Switch(f.b.Binary(nir.OpAnd, f.b.Binary(nir.OpMul, pc, f.leaf(nir.I64)), f.bytes(opcodes-1)), f.continueTo)
			for opcode := range int64(opcodes - 1) {
				arm := f.b.NewBlock("opcode")
				choice.AddCase(opcode, arm)
				f.arm(arm, f.continueTo, func() { work(pc) })
			}
		})
	})
}

// mesh joins a few blocks by random edges. It has two ways in, so its cycles are mostly irreducible.
func (f *function) mesh() {
	const visits = 6
	f.repeated(visits, func() {
		fuel, done := f.b.Declare("fuel", nir.I8), f.b.NewBlock("done")
		nodes := make([]*nir.Block, 2+f.IntN(2))
		for i := range nodes {
			nodes[i] = f.b.NewBlock("node")
		}
		f.b.Set(fuel, f.b.Int(nir.I8, visits))
		f.b.Branch(f.condition(), nodes[0], nodes[1])
		exits := []*nir.Block{done, done, done}
		if f.breakTo != nil && f.oneIn(2) { // then a round of the loop around it need not get past the mesh
			exits[f.IntN(2)] = f.breakTo
		}
		for i, node := range nodes {
			f.arm(node, done, func() {
				f.some()
				left, onward := f.b.Binary(nir.OpSub, f.b.Get(fuel), f.b.Int(nir.I8, 1)), f.b.NewBlock("onward")
				f.b.Set(fuel, left)
				f.b.Branch(f.b.Binary(nir.OpEq, left, f.b.Zero(nir.I8)), exits[i], onward)
				f.b.SetBlock(onward)
				f.b.Branch(f.condition(), pick(f.Rand, nodes...), pick(f.Rand, nodes...))
			})
		}
		f.b.SetBlock(done)
	})
}
