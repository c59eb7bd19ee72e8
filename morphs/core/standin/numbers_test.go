package standin

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/morphc/morphc/internal/testtool"
)

const samples = 20000

// oracle is the path of a program that runs the native text and math families.
type oracle string

func (o oracle) ask(t *testing.T, questions []string) []string {
	t.Helper()
	cmd := exec.Command(string(o))
	cmd.Stdin = strings.NewReader(strings.Join(questions, "\n"))
	out, err := cmd.Output()
	answers := strings.Fields(string(out))
	if err != nil || len(answers) != len(questions) {
		t.Fatalf("%d answers to %d questions: %v", len(answers), len(questions), err)
	}
	return answers
}

func (o oracle) expect(t *testing.T, questions, want []string) {
	t.Helper()
	for i, got := range o.ask(t, questions) {
		if got != want[i] {
			t.Fatalf("%s: native code gives %s, and Go %s", questions[i], got, want[i])
		}
	}
}

func hex(x float64) string { return strconv.FormatUint(math.Float64bits(x), 16) }

var edges = []float64{
	0, math.Copysign(0, -1), 1, -1, 2, -2, 3, -3, 0.5, -0.5, 2.5, 10, 27, 1e-4, 1e15, 1e16, 1e22, 709.7, 710, -745, -746, -1074,
	math.Pi, math.Pi / 2, 1 - 0x1p-53, 1 + 0x1p-52, 0x1p-1022, math.SmallestNonzeroFloat64, -math.SmallestNonzeroFloat64,
	math.MaxFloat64, -math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN(),
}

// sample mixes any bits at all with numbers such as programs have.
func sample(r *rand.Rand) float64 {
	switch r.IntN(6) {
	case 0:
		return math.Float64frombits(r.Uint64())
	case 1:
		return float64(r.IntN(2001)-1000) / math.Pow10(r.IntN(4))
	case 2:
		return math.Ldexp(r.NormFloat64(), r.IntN(120)-60)
	case 3:
		return r.NormFloat64() * 10
	}
	return 2*r.Float64() - 1
}

func TestShortestText(t *testing.T) {
	for _, c := range []struct {
		x     float64
		width int
		want  string
	}{
		{3, 64, "3.0"}, {math.Copysign(0, -1), 64, "-0.0"}, {0.0001, 64, "0.0001"}, {0.0001, 32, "0.0001"},
		{0.00001, 64, "1e-05"}, {2.5e-7, 64, "2.5e-07"}, {1e15, 64, "1000000000000000.0"}, {1e16, 64, "1e+16"},
		{0.1, 32, "0.1"}, {float64(float32(0.1)), 64, "0.10000000149011612"}, {123456789, 32, "123456790.0"},
		{5e-324, 64, "5e-324"}, {math.Inf(-1), 32, "-inf"}, {math.Copysign(math.NaN(), -1), 64, "nan"},
	} {
		if got := shortest(c.x, c.width); got != c.want {
			t.Errorf("%v in %d bits is %s, want %s", c.x, c.width, got, c.want)
		}
	}
}

func TestNumbersAgreeWithNativeCode(t *testing.T) {
	native := oracle(filepath.Join(t.TempDir(), "oracle"))
	build := exec.Command(testtool.Find(t, "g++"), "-std=c++17", "-O1", "-ffp-contract=off",
		"-I../runtime/include", "-o", string(native), "testdata/oracle.cpp")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	t.Run("text", func(t *testing.T) { checkText(t, native) })
	for _, name := range strings.Fields("cbrt sin cos tan asin acos atan exp log pow atan2") {
		t.Run(name, func(t *testing.T) { checkFunction(t, native, name) })
	}
}

func checkText(t *testing.T, native oracle) {
	r := rand.New(rand.NewPCG(1, 2))
	var questions, answers []string
	add := func(function, operand string, n int, answer string) {
		questions, answers = append(questions, fmt.Sprint(function, " ", operand, " ", n)), append(answers, answer)
	}
	for i := range samples {
		x, digits := sample(r), r.IntN(31)
		if i < len(edges) {
			x = edges[i]
		}
		add("fixed", hex(x), digits, fixed(x, digits))
		if !math.IsNaN(x) {
			add("printf", hex(x), digits, fixed(x, digits))
		}
		long := fmt.Sprintf("%+d.%d%de%d", r.Int64N(200)-100, r.Uint64(), r.Uint64(), r.IntN(1+i%700)-i%700/2)
		for width, x := range map[int]float64{64: x, 32: float64(math.Float32frombits(r.Uint32()))} {
			text := shortest(x, width)
			add("shortest", hex(x), width, text)
			if nonFinite(x) == "" {
				add("parse", text, width, hex(x))
			}
			parsed, _ := parseDecimal(long, width)
			add("parse", long, width, hex(parsed))
		}
	}
	native.expect(t, questions, answers)
}

// checkFunction allows for the C library, which now and then rounds the wrong way.
func checkFunction(t *testing.T, native oracle, name string) {
	var operands [][]uint64
	add := func(x, y float64) { operands = append(operands, []uint64{math.Float64bits(x), math.Float64bits(y)}) }
	for _, x := range edges {
		for _, y := range edges {
			add(x, y)
		}
	}
	r := rand.New(rand.NewPCG(3, 4))
	for range samples {
		add(sample(r), sample(r))
	}
	var questions []string
	for _, args := range operands {
		questions = append(questions, fmt.Sprintf("%s %x %x", name, args[0], args[1]))
	}
	function, numbers, differing := Functions()["morph_math_"+name], 0, 0
	for i, answer := range native.ask(t, questions) {
		want, _ := strconv.ParseUint(answer, 16, 64)
		got, _ := function(nil, operands[i])
		switch x, y := math.Float64frombits(got), math.Float64frombits(want); {
		case math.IsNaN(x) && math.IsNaN(y):
			continue
		case got-want == 1 || want-got == 1:
			differing++
		case got != want:
			t.Errorf("%s: native code gives %v, and Go %v", questions[i], y, x)
		}
		numbers++
	}
	t.Logf("%d of %d results differ in the last place", differing, numbers)
	if differing > numbers/200 {
		t.Error("that is more than one in 200")
	}
}
