package tensor

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/morphc/morphc/driver"
)

var flows = flag.Int("flows", 30, "how many methods with random control flow")

const flowPrelude = `
ticks is 0;
saved is Tensor<float>.Ones(300);
Coin method() as bool { ticks is (ticks * 1103515245 + 12345) % 2147483648; return (ticks >> 16) % 2 == 1; }
Blend method(x as Tensor<float>, y as Tensor<float>) as Tensor<float> { gpu { return x * 0.5 - y; } }
Same method(x as Tensor<float>) as Tensor<float> { return x; }
`

// flow writes statements that move tensors among four variables, through every kind of control flow.
type flow struct {
	*rand.Rand
	names int
}

// place is what the statements around one allow.
type place struct {
	depth         int
	inLoop, inGPU bool
}

func (f *flow) variable() string { return fmt.Sprint("v", f.IntN(4)) }

func (f *flow) block(at place) string {
	at.depth++
	var text strings.Builder
	for range 1 + f.IntN(4) {
		text.WriteString(f.statement(at) + "\n")
	}
	return "{\n" + text.String() + "}"
}

func (f *flow) statement(at place) string {
	x, y, z := f.variable(), f.variable(), f.variable()
	simple := []string{
		x + " is " + y + " * 0.5 + " + z + ";",
		x + " is NN.ReLU(" + y + " - 1) + 0.25;",
		x + " is -" + y + ";",
		x + " is " + y + ";",
		x + " is Blend(" + y + ", Same(" + z + ")) + 1;",
		x + "[3] is " + y + ".At(3) + 1;",
		"Print(" + x + ".Sum());",
		"if (Coin()) " + x + " is " + y + " * 2 + misfit;",
		"if (Coin()) return " + x + ".Sum();",
		pick(f.IntN(4) == 0, "saved is "+x+";", "Print("+x+" == "+y+");"),
	}
	if at.inLoop {
		simple = append(simple, "if (Coin()) break;", "if (Coin()) continue;")
	}
	if at.depth > 3 || f.IntN(3) > 0 {
		return simple[f.IntN(len(simple))]
	}
	switch kind := f.IntN(6); {
	case kind < 2:
		f.names++
		at.inLoop = true
		return fmt.Sprintf("for (i%d in 0..%s) ", f.names, pick(kind == 0, "2", "turns")) + f.block(at)
	case kind == 2:
		return "try " + f.block(at) + " catch (TensorError e" + fmt.Sprint(at.depth) + ") " + f.block(at)
	case kind == 3:
		return "try " + f.block(at) + " finally { " + simple[0] + " }"
	case kind == 4 && !at.inGPU:
		at.inGPU = true
		return pick(f.IntN(4) == 0, "gpu (prefer: discrete) ", "gpu ") + f.block(at)
	}
	return "if (Coin()) " + f.block(at) + " else " + f.block(at)
}

// Fusing, lifting scopes and releasing early all depend on the shape of the code around them.
func TestRandomControlFlow(t *testing.T) {
	t.Parallel()
	f, source, calls := &flow{Rand: rand.New(rand.NewPCG(*seed, 0))}, flowPrelude, ""
	for n := range *flows {
		source += fmt.Sprintf("Flow%d method(turns as int, misfit as Tensor<float>) as float {\n", n) +
			"v0, v1, v2, v3 is Tensor<float>.Random(300);\nfor (turn in 0..turns) " + f.block(place{inLoop: true}) + "\n" +
			f.block(place{}) + "\nreturn v0.Sum() + saved.Sum();\n}\n"
		calls += fmt.Sprintf("Flow%d, ", n)
	}
	source += "Init method() {\nfor (run in [" + strings.TrimSuffix(calls, ", ") + "]) for (i in 0..12) {\n" +
		"try { Print(run(i % 4, Tensor<float>.Ones(1 + i % 3 / 2))); } catch (TensorError e) { Print(e.message); }\n}\n}\n"
	in := driver.Input{Path: "flows.mx", Text: []byte(source)}
	want := unfused.build(t, in).run(t, onCPU)
	if want.status != 0 || !strings.Contains(want.stdout, "cannot broadcast") {
		t.Fatalf("want a run that meets errors and goes on, got %+v", want)
	}
	fused.build(t, in).run(t, onCPU).wantOutput(t, want.stdout)
}
