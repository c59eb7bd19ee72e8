package tensor

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/morphc/morphc/driver"
)

var (
	seed        = flag.Uint64("seed", 1, "chooses the random expressions and their inputs")
	expressions = flag.Int("expressions", 40, "how many for each type of element")
	onDevice    = flag.Int("on-device", 8, "how many more for OpenCL, where each shape of a kernel takes long to build")
)

// Shapes whose rows are longer than the runtime's buffers, and that are shared among threads.
var largeShapes = [][]int{{3, 1100}, {70, 3, 650}, {40000, 3}, {130, 200}}

// suite is a program of random expressions, and the trials to run it on.
type suite struct {
	source string
	good   []check
	bad    []badCheck
}

type check struct {
	input, statements string
	// judge counts the elements that it could judge, and says what is wrong with a line of output.
	judge func(output string) (judged, all int, problem string)
}

type badCheck struct {
	input string
	*failure
}

// batch is the expressions of one type of element.
type batch struct {
	element   string
	count     int
	trials    int // of each
	inBlock   bool
	tolerance float64  // relative to at least 1, of results that need not be exact
	loose     []string // the operations that make it so
}

func addBatch[T number](s *suite, r *rand.Rand, b batch) {
	name := strings.ToUpper(b.element[:1]) + b.element[1:]
	s.source += fmt.Sprintf("Run%s method(n as int, axis as int, x as Array<Tensor<%s>>) as Tensor<%[2]s> {\n", name, b.element) +
		"a is x[0]; b is x[1]; c is x[2]; d is x[3]; p is x[4]; q is x[5]; s is x[6].At();\n"
	for n := range b.count {
		ops, folds := pick(n%2 == 0, exactOps, slices.Concat(exactOps, approximateOps)), reductions
		if b.element == "int" {
			ops, folds = integerOps, reductions[:len(reductions)-1]
		}
		e := randomExpression(r, ops, folds)
		s.source += fmt.Sprintf("if (n == %d) %s{\n", n, pick(b.inBlock, "gpu ", ""))
		e.line = 1 + strings.Count(s.source, "\n")
		s.source += strings.ReplaceAll(e.statements(), "<T>", "<"+b.element+">") + "}\n"
		for i := range b.trials {
			whole := randomShape(r)
			if i == 0 && n < 2*len(largeShapes) {
				whole = largeShapes[(n+1)/2%len(largeShapes)]
			}
			addTrial(s, b, n, randomTrial[T](r, e, whole, i == b.trials-1))
		}
	}
	s.source += "return null;\n}\n"
}

func addTrial[T number](s *suite, b batch, n int, t trial[T]) {
	input := fmt.Sprintf("%s\n%d %d\n", b.element, n, t.axis)
	for _, x := range t.inputs[:tensorCount+1] {
		if x == nil {
			x = &tensor[T]{shape: []int{-1}}
		}
		input += words(x.shape) + "\n" + words(x.data) + "\n"
	}
	want, failed := t.evaluate(func(string, *tensor[T]) {})
	if failed != nil {
		s.bad = append(s.bad, badCheck{input, failed})
		return
	}
	tolerance, unsteady := 0.0, make([]bool, len(want.data))
	if t.uses(b.loose) {
		tolerance, unsteady = b.tolerance, illConditioned(t, b, want)
	}
	s.good = append(s.good, check{input, t.statements(), func(output string) (judged, all int, problem string) {
		shape, data, _ := strings.Cut(output, "| ")
		got := strings.Fields(data)
		if strings.TrimSpace(shape) != words(want.shape) || len(got) != len(want.data) {
			return 0, 0, fmt.Sprintf("got %d elements in the shape [%s], want %v", len(got), shape, want.shape)
		}
		for i, x := range want.data {
			if unsteady[i] {
				continue
			}
			if judged++; !agree(parse[T](got[i]), x, tolerance) {
				return 0, 0, fmt.Sprintf("element %d of %v is %s, want %v", i, want.shape, got[i], x)
			}
		}
		return judged, len(got), ""
	}})
}

// illConditioned marks the elements that move by much of the tolerance when steps are rounded otherwise.
func illConditioned[T number](t trial[T], b batch, want *tensor[T]) []bool {
	r, marks := rand.New(rand.NewPCG(1, 1)), make([]bool, len(want.data))
	for range 8 {
		other, _ := t.evaluate(func(op string, result *tensor[T]) {
			for i := 0; i < len(result.data) && slices.Contains(b.loose, op); i++ {
				x := float64(result.data[i])
				scale := pick(op == "gelu", max(1, math.Abs(x)), math.Abs(x)) // 1 + tanh cancels
				if !math.IsInf(x, 0) && scale != 0 {
					result.data[i] = T(x + scale*b.tolerance/200*(r.Float64()*2-1))
				}
			}
		})
		for i := range marks {
			marks[i] = marks[i] || !agree(other.data[i], want.data[i], b.tolerance/10)
		}
	}
	return marks
}

// agree compares bits, but for those of a NaN, if the tolerance is 0.
func agree[T number](got, want T, tolerance float64) bool {
	g, w := float64(got), float64(want)
	switch {
	case math.IsNaN(w):
		return math.IsNaN(g)
	case tolerance == 0 || math.IsInf(w, 0):
		return got == want && math.Signbit(g) == math.Signbit(w)
	}
	return math.Abs(g-w) <= tolerance*max(1, math.Abs(w))
}

func words[T any](list []T) string { return strings.Trim(fmt.Sprint(list), "[]") }

func parse[T number](word string) T {
	if n, err := strconv.ParseInt(word, 10, 64); err == nil {
		return T(n)
	}
	_, single := any(T(0)).(float32)
	x, _ := strconv.ParseFloat(word, pick(single, 32, 64))
	return T(x)
}

// verify runs all trials, and returns the output of those that do not fail.
func (s *suite) verify(t *testing.T, p program, env []string) outcome {
	var input strings.Builder
	for _, c := range s.good {
		input.WriteString(c.input)
	}
	got := p.feed(t, input.String(), env)
	lines := strings.Split(got.stdout, "\n")
	if got.status != 0 || len(lines) != len(s.good)+1 {
		t.Fatalf("status %d after %d of %d trials: %s", got.status, len(lines)-1, len(s.good), got.stderr)
	}
	var judged, all int
	for i, c := range s.good {
		some, of, problem := c.judge(lines[i])
		if judged, all = judged+some, all+of; problem != "" {
			t.Errorf("%s, from\n%s%.600s", problem, c.statements, c.input)
		}
	}
	t.Logf("%d trials with %d elements, of which %d are well conditioned; %d trials that fail", len(s.good), all, judged, len(s.bad))
	if judged <= all/2 {
		t.Errorf("only %d of %d elements could be judged", judged, all)
	}
	for _, c := range s.bad {
		p.feed(t, c.input, env).wantError(t, errorAt("trials.mx", c.line, c.message))
	}
	return got
}

func newSuite(t *testing.T, floats, others batch) (*suite, driver.Input) {
	s, r := &suite{source: string(load(t, "cases/trials.mx").Text)}, rand.New(rand.NewPCG(*seed, 0))
	floats.element, floats.tolerance = "float", 1e-4
	addBatch[float32](s, r, floats)
	others.element, others.tolerance = "double", 2e-13
	addBatch[float64](s, r, others)
	others.element = "int"
	addBatch[int64](s, r, others)
	return s, driver.Input{Path: "trials.mx", Text: []byte(s.source)}
}

func TestRandomExpressions(t *testing.T) {
	t.Parallel()
	each := batch{count: *expressions, trials: 6, loose: approximateOps}
	s, in := newSuite(t, each, each)
	var first string
	var once sync.Once
	eachWay(t, in, everyWay, func(t *testing.T, _ way, p program) {
		// Even where Go rounds otherwise, all ways must give the same bits.
		output := s.verify(t, p, onCPU).stdout
		if once.Do(func() { first = output }); output != first {
			t.Error("the results differ from those of another way")
		}
	})
}

func TestRandomExpressionsOnOpenCL(t *testing.T) {
	t.Parallel()
	s, in := newSuite(t, batch{count: *onDevice, trials: 3, inBlock: true, loose: looseOnDevice}, batch{})
	eachWay(t, in, []way{fused, fusedCPP}, func(t *testing.T, _ way, p program) {
		if got := s.verify(t, p, onOpenCL); strings.Contains(got.stderr, "dispatches=0") {
			t.Errorf("nothing ran on the device: %s", got.stderr)
		}
	})
}
