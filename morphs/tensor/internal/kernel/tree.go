package kernel

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/morphc/morphc/nir"
)

// The most that the runtime has room for.
const (
	MaxInputs = 16
	MaxSteps  = 128
)

// Input is the kind of one input of a kernel. The runtime knows them by these numbers.
type Input int

// The kinds of input.
const (
	Tensor  Input = iota
	Scalar        // one element, which the instruction has as a plain operand
	Product       // only the first; the instruction has the two factors in its place
)

// Step is one of the instructions that a tree stands for.
type Step struct {
	// Op is nil for the matrix product. That gives the first input, and is a
	// step only so that its shapes are checked in their turn.
	Op   *Op
	Args []int // each numbers the inputs and then the steps
}

const productName = "matmul"

func (s Step) name() string {
	if s.Op == nil {
		return productName
	}
	return s.Op.Name
}

// Tree is an element-wise expression, with its steps in their original order. The last gives the result.
type Tree struct {
	Element nir.Type
	Inputs  []Input
	Steps   []Step
}

// HasProduct reports whether the tree is the epilogue of a matrix product.
func (t *Tree) HasProduct() bool { return t.Inputs[0] == Product }

// Name returns the name of the tree's artifact: its first steps for the reader, and a hash of the whole.
func (t *Tree) Name() string {
	const namedSteps = 4
	var names []string
	whole := fmt.Append(nil, t.Element, t.Inputs)
	for _, step := range t.Steps {
		names, whole = append(names, step.name()), fmt.Append(whole, step.name(), step.Args)
	}
	sum := sha256.Sum256(whole)
	return fmt.Sprintf("%s.%x", strings.Join(names[:min(len(names), namedSteps)], "_"), sum[:8])
}

// AddTo adds the tree's loop and its artifact to m. The runtime reads the fields by their places.
func (t *Tree) AddTo(m *nir.Module, pos nir.Pos) error {
	name := t.Name()
	loop, cost, err := t.loop(m, "tensor.kernel."+name, pos)
	if err != nil {
		return err
	}
	steps := make(nir.List, len(t.Steps))
	for i, step := range t.Steps {
		steps[i] = append(nir.List{nir.String(step.name())}, listOf(step.Args)...)
	}
	m.Artifacts = append(m.Artifacts, &nir.Artifact{Domain: Domain, Name: name, Value: nir.Record{
		{Name: "element", Value: nir.Int(Number(t.Element))},
		{Name: "inputs", Value: listOf(t.Inputs)},
		{Name: "steps", Value: steps},
		{Name: "cost", Value: nir.Int(cost)},
		{Name: "loop", Value: loop},
		{Name: "opencl", Value: nir.String(t.openCL())},
	}})
	return nil
}

// TreeOf returns the tree that [Tree.AddTo] made an artifact of, or nil if it did not make this one.
func TreeOf(a *nir.Artifact) *Tree {
	fields, _ := a.Value.(nir.Record)
	element, _ := fields.Get("element").(nir.Int)
	steps, _ := fields.Get("steps").(nir.List)
	if a.Domain != Domain || element < 0 || int(element) >= len(Elements) {
		return nil
	}
	t := &Tree{Element: Elements[element]}
	t.Inputs, _ = numbersOf[Input](fields.Get("inputs"))
	for _, step := range steps {
		if items, _ := step.(nir.List); len(items) > 0 {
			name, _ := items[0].(nir.String)
			args, _ := numbersOf[int](items[1:])
			t.Steps = append(t.Steps, Step{OpNamed(string(name)), args})
		}
	}
	if t.Name() != a.Name {
		return nil
	}
	return t
}

// evaluate returns the result of the tree, given its inputs and a way to take one step.
func evaluate[V any](t *Tree, inputs []V, apply func(op *Op, operands []V) V) V {
	values := slices.Clone(inputs)
	for _, step := range t.Steps {
		result := values[0]
		if step.Op != nil {
			operands := make([]V, len(step.Args))
			for i, arg := range step.Args {
				operands[i] = values[arg]
			}
			result = apply(step.Op, operands)
		}
		values = append(values, result)
	}
	return values[len(values)-1]
}

// openCL returns statements that return one element, given the inputs x0, x1 and so on.
// Only floats go to a device.
func (t *Tree) openCL() string {
	if t.Element != nir.F32 {
		return ""
	}
	inputs := make([]any, len(t.Inputs))
	for i := range inputs {
		inputs[i] = fmt.Sprint("x", i)
	}
	var statements []string
	result := evaluate(t, inputs, func(op *Op, operands []any) any {
		name := fmt.Sprint("t", len(statements))
		statements = append(statements, fmt.Sprintf("float %s = %s; ", name, fmt.Sprintf(op.opencl, operands...)))
		return name
	})
	return fmt.Sprintf("%sreturn %s;", strings.Join(statements, ""), result)
}
