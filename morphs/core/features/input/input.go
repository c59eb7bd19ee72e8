// Package input is the root of the Input trail, which prompts for a value:
//
//	seats is Input<int>("Seats? ").Min(1).Max(9).Default(2);
//
// The whole trail becomes one instruction, whose operands are the arguments of
// the runtime symbol that reads a value of its type.
package input

import (
	"math"
	"slices"
	"strings"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

// ReaderAttr is the instruction's attribute that names its runtime symbol.
const ReaderAttr = "reader"

// Options is a set of ways to ask. The runtime knows them by these numbers.
type Options uint32

// The options.
const (
	HasDefault Options = 1 << iota // the program gave the fallback
	Secret                         // a terminal does not show the answer
	Console                        // the REPL's line editor reads the answer
)

// Has reports whether o includes the option.
func (o Options) Has(option Options) bool { return o&option != 0 }

// Fact is what the root and the links record of one trail.
type Fact struct {
	Type    *types.Type
	Options Options
	// Each is nil unless the trail has that link.
	Min, Max, Default, TimeoutMs *trail.Arg

	family route.FamilyID
	prompt trail.Arg
}

// ResultType returns the type that is asked for.
func (f *Fact) ResultType() *types.Type { return f.Type }

// Root is the component of the call that starts the trail.
type Root struct{}

// Begin starts a fact that has no links.
func (Root) Begin(_ trail.SemanticContext, view trail.View) (trail.Fact, error) {
	return &Fact{Type: view.Result, family: view.Family, prompt: view.Args[0]}, nil
}

// Lower adds the instruction that asks.
func (Root) Lower(c trail.LoweringContext, fact trail.Fact) ([]*nir.Value, error) {
	f := fact.(*Fact)
	reader, err := c.Builtin(f.Type)
	if err != nil {
		return nil, err
	}
	attrs := nir.Record{{Name: ReaderAttr, Value: nir.String(reader.Name)}}
	operands := f.operands(c)
	if results := c.Leaves(f.Type); len(results) == 1 {
		return c.Emit(f.family, attrs, results, operands...), nil
	}
	// A native function has one result, so a wider one comes back through memory.
	result := c.Temp(f.Type)
	c.Emit(f.family, attrs, nil, slices.Insert(operands, 0, result)...)
	return c.Load(f.Type, result), nil
}

// operands stands in for each missing link with a value that has no effect.
func (f *Fact) operands(c trail.LoweringContext) []*nir.Value {
	b := c.Builder()
	given := func(arg *trail.Arg, otherwise ...*nir.Value) []*nir.Value {
		if arg == nil {
			return otherwise
		}
		return c.Value(*arg)
	}
	leaves := c.Leaves(f.Type)
	var zero []*nir.Value
	for _, leaf := range leaves {
		zero = append(zero, b.Zero(leaf))
	}
	const noTimeout = -1
	common := slices.Concat(
		c.Value(f.prompt),
		[]*nir.Value{b.Int(nir.I32, int64(f.Options))},
		given(f.TimeoutMs, b.Int(nir.I64, noTimeout)),
		given(f.Default, zero...))

	switch {
	case f.Type.IsNumeric():
		least, most := extremes(b, leaves[0])
		return slices.Concat(common, given(f.Min, least), given(f.Max, most))
	case f.Type.Kind == types.KindEnum:
		return slices.Concat(common, c.Text(strings.Join(f.Type.Members, " ")))
	}
	return common
}

func extremes(b *nir.Builder, t nir.Type) (least, most *nir.Value) {
	if t.IsFloat() {
		return b.Float(t, math.Inf(-1)), b.Float(t, math.Inf(1))
	}
	return b.Int(t, math.MinInt64), b.Int(t, math.MaxInt64)
}
