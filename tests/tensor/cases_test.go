package tensor

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/morphs"
)

func checkOutput(t *testing.T, in driver.Input, ways ...way) {
	want, usesDevice := outputOf(t, in), strings.Contains(string(in.Text), "gpu ")
	eachWay(t, in, ways, func(t *testing.T, _ way, p program) {
		p.run(t, onCPU).wantOutput(t, want)
		if usesDevice {
			p.run(t, onOpenCL).wantOutput(t, want)
		}
	})
}

func TestCases(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"surface", "language", "blocks"} {
		checkOutput(t, load(t, "cases/"+name+".mx"), everyWay...)
	}
	checkOutput(t, load(t, "cases/hiding.mx"), unfused)
}

func TestNetworkExample(t *testing.T) {
	t.Parallel()
	checkOutput(t, load(t, "../../examples/tensor/network.mx"), fused, unfusedCPP)
}

func TestManual(t *testing.T) {
	t.Parallel()
	blocks := regexp.MustCompile("(?s)```morph\n(.*?)```").FindAllSubmatch(load(t, "../../docs/tensors.md").Text, -1)
	var methods, calls string
	for i, block := range blocks {
		methods += fmt.Sprintf("Block%d method() {\n%s}\n", i, block[1])
		calls += fmt.Sprintf("Block%d(); ", i)
	}
	checkOutput(t, driver.Input{Path: "manual.mx", Text: []byte(methods + "Init method() { " + calls + "}\n")}, fused)
}

func TestErrorsComeFromTheirLines(t *testing.T) {
	t.Parallel()
	in := load(t, "cases/errors.mx")
	eachWay(t, in, everyWay, func(t *testing.T, _ way, p program) {
		p.run(t, onCPU).wantOutput(t, outputOf(t, in))
		for _, c := range comments(t, in, "fails") {
			p.run(t, onCPU, c.name).wantError(t, errorAt(in.Path, c.line, c.text))
		}
		p.run(t, onCPU, "too_large").wantError(t, "error: out of memory for a tensor of 8796093022208 bytes\n")
	})
}

func TestRejectedPrograms(t *testing.T) {
	compiler := newCompiler(t, morphs.Standard(), fused)
	for statement, want := range map[string]string{
		"Print(f + n);":                               "Tensor<int>",
		"Print(n * 0.5);":                             "Tensor<int>",
		"Print(f * 0.5d);":                            "double",
		"Print(f * (2 as dynamic));":                  "'*' does not apply to Tensor<float> and dynamic",
		"Print((f as dynamic) - n);":                  "'-' does not apply to dynamic and Tensor<int>",
		"Print(f @ 2);":                               "@",
		"Print(Tensor<bool>.Ones(1));":                "bool",
		"Print(Tensor<int>.Random(1));":               "int",
		"Print(Tensor<int>.Of());":                    "at least 1 argument",
		"Print(n.Mean());":                            "int",
		"Print(n.Sqrt());":                            "int",
		"Print(NN.ReLU(n));":                          "int",
		"f[0][0] is 1;":                               "copy",
		"n[0, 1]++;":                                  "cannot change an element of Tensor<int>",
		"f.Rank is 1;":                                "not-a-place",
		"gpu { gpu { } }":                             "cannot be inside another",
		"gpu (discrete) { }":                          "needs a key",
		"gpu (wish: discrete) { }":                    "no key 'wish'",
		"gpu (prefer: fast) { }":                      "unknown value for 'prefer'",
		"gpu (policy: GPUMode.Discrete) { }":          "unknown value for 'policy'",
		"gpu (policy: GPUPolicy.Force) { }":           "needs a mode",
		"gpu (mode: discrete, Mode: discrete) { }":    "is repeated",
		"gpu (mode: discrete, target: discrete) { }":  "together with",
		"gpu (prefer: discrete, force: discrete) { }": "together with",
		"gpu (force: discrete, policy: force) { }":    "together with",
		"gpu { inner is f; } Print(inner);":           "unknown name",
		"} gpu { Print(1); } Other {":                 "expected a declaration",
	} {
		text := "Init method() {\nf is Tensor<float>.Ones(2, 2); n is Tensor<int>.Ones(2);\n" + statement + "\n}\n"
		_, err := compiler.Check(t.Context(), driver.Input{Path: "bad.mx", Text: []byte(text)})
		message, _, _ := strings.Cut(fmt.Sprint(err), "\n")
		if !strings.HasPrefix(message, "bad.mx:3:") || !strings.Contains(message, want) {
			t.Errorf("%s: got %q, want an error on line 3 with %q", statement, message, want)
		}
	}
}
