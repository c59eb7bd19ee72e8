package nir_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/nir/text"
)

// node is a block of a program on variables. Variable 0 is the fuel: each node
// takes one, and returns all the variables when none is left.
type node struct {
	moves []move
	test  int // goes to next[1] if this variable is odd
	next  [2]int
}

// move is `to = from + add`; with add 0, a plain copy.
type move struct {
	to, from int
	add      uint8
}

const (
	variables = 5
	fuel      = 20
)

func drawNodes(t *rapid.T) []node {
	nodes := make([]node, rapid.IntRange(1, 8).Draw(t, "nodes"))
	anyVar, anyNode := rapid.IntRange(1, variables-1), rapid.IntRange(0, len(nodes)-1)
	for i := range nodes {
		nodes[i] = node{test: anyVar.Draw(t, "test"), next: [2]int{anyNode.Draw(t, "even"), anyNode.Draw(t, "odd")}}
		for range rapid.IntRange(0, 3).Draw(t, "moves") {
			nodes[i].moves = append(nodes[i].moves, move{anyVar.Draw(t, "to"), anyVar.Draw(t, "from"), rapid.Uint8Range(0, 3).Draw(t, "add")})
		}
	}
	return nodes
}

func evaluate(nodes []node, input uint8) []uint64 {
	vars := []uint64{fuel, uint64(input), 0, 0, 0}
	for n := nodes[0]; ; n = nodes[n.next[vars[n.test]&1]] {
		for _, m := range n.moves {
			vars[m.to] = nir.I8.Wrap(vars[m.from] + uint64(m.add))
		}
		if vars[0]--; vars[0] == 0 {
			return vars
		}
	}
}

// build fills the blocks in the given order.
func build(f *nir.Func, nodes []node, order []int) error {
	b := nir.NewBuilder(f)
	var vars []nir.Var
	for i := range variables {
		vars = append(vars, b.Declare(fmt.Sprint("v", i), nir.I8))
	}
	var blocks []*nir.Block
	for range nodes {
		blocks = append(blocks, b.NewBlock("node"))
	}
	b.Set(vars[0], b.Int(nir.I8, fuel))
	b.Set(vars[1], b.Params()[0])
	b.Jump(blocks[0])
	exit := b.NewBlock("exit")
	b.SetBlock(exit)
	b.Return(b.Get(vars[0]), b.Get(vars[1]), b.Get(vars[2]), b.Get(vars[3]), b.Get(vars[4]))
	for _, i := range order {
		b.SetBlock(blocks[i])
		for _, m := range append(nodes[i].moves, move{0, 0, 255}) {
			value := b.Get(vars[m.from])
			if m.add != 0 {
				value = b.Binary(nir.OpAdd, value, b.Const(nir.I8, uint64(m.add)))
			}
			b.Set(vars[m.to], value)
		}
		onward := b.NewBlock("onward")
		b.Switch(b.Get(vars[0]), onward).AddCase(0, exit)
		b.SetBlock(onward)
		parity := b.Binary(nir.OpAnd, b.Get(vars[nodes[i].test]), b.Int(nir.I8, 1))
		b.Branch(b.Binary(nir.OpEq, parity, b.Zero(nir.I8)), blocks[nodes[i].next[0]], blocks[nodes[i].next[1]])
	}
	return b.Finish()
}

// Random edges give irreducible cycles, unreachable blocks, and two edges to one block.
func TestVariablesBehaveAsVariables(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		nodes := drawNodes(t)
		order := make([]int, len(nodes))
		for i := range order {
			order[i] = i
		}
		m := nir.NewModule()
		f := m.NewFunc("f", nir.Signature{Params: []nir.Type{nir.I8}, Results: slices.Repeat([]nir.Type{nir.I8}, variables)})
		if err := build(f, nodes, rapid.Permutation(order).Draw(t, "order")); err != nil {
			t.Fatal(err)
		}
		machine, err := interp.New(m, interp.Config{})
		if err != nil {
			t.Fatal(err)
		}
		for input := range uint8(4) {
			if got, err := machine.Call(t.Context(), f, uint64(input)); err != nil || !slices.Equal(got, evaluate(nodes, input)) {
				t.Fatalf("f(%d) = %v, %v; want %v\n%s", input, got, err, evaluate(nodes, input), text.FuncString(f))
			}
		}
	})
}

func wantText(t *testing.T, f *nir.Func, want string) {
	t.Helper()
	if err := nir.VerifyFunc(f); err != nil {
		t.Error(err)
	}
	if got := text.FuncString(f); !slices.Equal(strings.Fields(got), strings.Fields(want)) {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestABlockCanBeResumedAfterManyOthers(t *testing.T) {
	m := nir.NewModule()
	b := nir.NewBuilder(m.NewFunc("f", nir.Signature{Results: []nir.Type{nir.I32}}))
	v := b.Declare("v", nir.I32)
	b.Set(v, b.Int(nir.I32, 7))
	for i := range int64(20) {
		b.SetBlock(b.NewBlock("unreached"))
		b.Set(v, b.Int(nir.I32, i))
		b.Unreachable()
	}
	b.SetBlock(b.Entry())
	b.Return(b.Get(v))
	if err := b.Finish(); err != nil {
		t.Fatal(err)
	}
	wantText(t, b.Func, "func @f() -> i32 { entry: ret 7 }")
}

func TestHandlerSeesVariablesAsTheyWereAtEachCall(t *testing.T) {
	m := parse(t, "import func @risky() -> i32\nimport func @safe() effects(io)")
	f := m.NewFunc("f", nir.Signature{Results: []nir.Type{nir.I32}})
	b := nir.NewBuilder(f)
	x, unread := b.Declare("x", nir.I32), b.Declare("unread", nir.I32)
	handler := b.NewBlock("handler")
	b.Handler = handler
	b.Set(x, b.Call(m.Func("risky")).Result())
	b.Set(unread, b.Get(x))
	b.Call(m.Func("safe"))
	b.Unwind()
	b.Return(b.Int(nir.I32, 99)) // nothing reaches it
	b.SetBlock(handler)
	b.Return(b.Get(x))
	if err := b.Finish(); err != nil {
		t.Fatal(err)
	}
	wantText(t, f, `func @f() -> i32 {
	entry:
		%x = call @risky() to cont unwind handler(0)
	cont:
		call @safe()
		jump handler(%x)
	handler(%x.1: i32):
		ret %x.1
	}`)
}

func TestMisuseIsAnErrorThatSaysWhere(t *testing.T) {
	other := func(b *nir.Builder) *nir.Builder {
		return nir.NewBuilder(b.Module().NewFunc("g", nir.Signature{Params: []nir.Type{nir.I32}}))
	}
	type value = *nir.Value
	for want, misuse := range map[string]func(b *nir.Builder, x value){
		"a.mx:3:7: @f: `add` in block entry: operand 2 is i64 but must be i32": func(b *nir.Builder, x value) { b.Binary(nir.OpAdd, x, b.Zero(nir.I64)) },
		"`fneg` in block entry: it does not work on i32":                       func(b *nir.Builder, x value) { b.Unary(nir.OpFNeg, x) },
		"it has 1 operands but needs 2":                                        func(b *nir.Builder, x value) { b.Unary(nir.OpAdd, x) },
		"`xor` in block entry: operand 1 is not a value":                       func(b *nir.Builder, _ value) { b.Not(nil) },
		"`store` in block entry: operand 1 is not a value":                     func(b *nir.Builder, x value) { b.Store(nir.Mem{}, x) },
		"`ret` in block entry: operand 1 is not a value":                       func(b *nir.Builder, x value) { b.Return(b.Call(b.Func, x).Result()) },
		"it cannot make i8 from i32":                                           func(b *nir.Builder, x value) { b.Convert(nir.OpSExt, x, nir.I8) },
		"result 1 is void":                                                     func(b *nir.Builder, _ value) { b.CallIndirect(b.Addr(b.Func), []nir.Type{nir.Void}) },
		"a call names no function":                                             func(b *nir.Builder, _ value) { b.Call(nil) },
		"it names no family":                                                   func(b *nir.Builder, _ value) { b.Handler = b.NewBlock("h"); b.Domain(nil, nil) },
		`variable "v" is set to a value that is not f64`:                       func(b *nir.Builder, x value) { b.Set(b.Declare("v", nir.F64), x) },
		"`br` in block entry: it leads to no block":                            func(b *nir.Builder, _ value) { b.Branch(b.Bool(true), nil, nil) },
		"block open does not end in a terminator":                              func(b *nir.Builder, _ value) { b.Jump(b.NewBlock("open")) },
		"no edge may lead to it":                                               func(b *nir.Builder, _ value) { b.Get(b.Declare("v", nir.I8)); b.Jump(b.Entry()) },
		"block far is not in this function":                                    func(b *nir.Builder, _ value) { b.Jump(other(b).NewBlock("far")) },
		`variable "w" is from another function`:                                func(b *nir.Builder, x value) { b.Declare("v", nir.I32); b.Set(other(b).Declare("w", nir.I32), x) },
		"a variable is used that was never declared":                           func(b *nir.Builder, _ value) { b.Not(b.Get(nir.Var{})) },
		"is from another function":                                             func(b *nir.Builder, _ value) { b.Not(other(b).Params()[0]) },
		"`xor` in block next: it uses a value that was removed, or is from another function": func(b *nir.Builder, _ value) {
			g, v := other(b), b.Declare("v", nir.I32)
			b.Set(v, g.Get(g.Declare("w", nir.I32)))
			b.FallTo(b.NewBlock("next"))
			b.Not(b.Get(v))
		},
		"cannot get an unwind edge in the middle of a block": func(b *nir.Builder, x value) {
			*b = *nir.Before(b.Not(x).Def())
			b.Handler = b.NewBlock("h")
			b.Call(b.Func, x)
		},
	} {
		m := nir.NewModule()
		b := nir.NewBuilder(m.NewFunc("f", nir.Signature{Params: []nir.Type{nir.I32}}))
		b.Pos = m.Pos("a.mx", 3, 7)
		misuse(b, b.Params()[0])
		b.Return()
		if err := b.Finish(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// Each step is a diamond that changes one of many variables: four instructions.
func BenchmarkBuilder(bench *testing.B) {
	for _, instrs := range []int{10_000, 100_000, 1_000_000} {
		bench.Run(fmt.Sprint(instrs), func(bench *testing.B) {
			bench.ReportAllocs()
			for bench.Loop() {
				b := nir.NewBuilder(nir.NewModule().NewFunc("f", nir.Signature{Params: []nir.Type{nir.I64}}))
				var vars []nir.Var
				for range instrs / 40 {
					vars = append(vars, b.Declare("v", nir.I64))
				}
				for i := range instrs / 4 {
					v, then, join := vars[i%len(vars)], b.NewBlock("then"), b.NewBlock("join")
					b.Branch(b.Binary(nir.OpSLt, b.Get(v), b.Params()[0]), then, join)
					b.SetBlock(then)
					b.Set(v, b.Binary(nir.OpAdd, b.Get(v), b.Int(nir.I64, 1)))
					b.Jump(join)
					b.SetBlock(join)
				}
				b.Return()
				if err := b.Finish(); err != nil {
					bench.Fatal(err)
				}
			}
			bench.ReportMetric(float64(bench.Elapsed().Nanoseconds())/float64(bench.N*instrs), "ns/instr")
		})
	}
}
