package nir_test

import (
	"context"
	"fmt"
	"log"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/nir/text"
)

func ExampleBuilder() {
	m := nir.NewModule()
	f := m.NewFunc("digits", nir.Signature{Params: []nir.Type{nir.I64}, Results: []nir.Type{nir.I32}})
	b := nir.NewBuilder(f)
	n, count := b.Declare("n", nir.I64), b.Declare("count", nir.I32) // zero until set
	loop, done := b.NewBlock("loop"), b.NewBlock("done")
	b.Set(n, b.Params()[0])
	b.Jump(loop)

	b.SetBlock(loop)
	b.Set(n, b.Binary(nir.OpUDiv, b.Get(n), b.Int(nir.I64, 10)))
	b.Set(count, b.Binary(nir.OpAdd, b.Get(count), b.Int(nir.I32, 1)))
	b.Branch(b.Binary(nir.OpEq, b.Get(n), b.Zero(nir.I64)), done, loop)

	b.SetBlock(done)
	b.Return(b.Get(count))
	if err := b.Finish(); err != nil {
		log.Fatal(err)
	}
	fmt.Print(text.FuncString(f))

	machine, err := interp.New(m, interp.Config{MaxSteps: 1000})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(machine.Call(context.Background(), f, 12345))
	// Output:
	// func @digits(%0: i64) -> i32 {
	// entry:
	// 	jump loop(%0, 0)
	// loop(%n: i64, %count: i32):
	// 	%n.1 = udiv %n, 10
	// 	%count.1 = add %count, 1
	// 	%1 = eq %n.1, 0
	// 	br %1, done, loop(%n.1, %count.1)
	// done:
	// 	ret %count.1
	// }
	// [5] <nil>
}
