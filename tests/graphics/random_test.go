package graphics

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/source"
)

var (
	leaves = strings.Fields("0 3 2147483647 0.0 1.5 1e-44 3e38 true f n v2 v3 v4 c m image filter own Math.PI")
	shapes = strings.Split("(_ + _);(_ - _);(_ * _);(_ * _);(_ / _);(_ % _);(_ < _);(_ == _);(_ && _);(- _);(!_);"+
		"(_).x;(_).z;(_).a;(_).m21;(_ as int);(_ as float);(_ as Color);(_ as Vector4);Vector2(_, _);Vector3(_, _, _);"+
		"Dot(_, _);Cross(_, _);Length(_);Normalize(_);Mix(_, _, _);Clamp(_, _, _);Step(_, _);Min(_, _);Max(_, _);Abs(_);"+
		"Floor(_);Fract(_);Sqrt(_);Pow(_, _);Sin(_);Cos(_);image.Sample(filter, _);Matrix4.Scale(_);Matrix4.RotationX(_)", ";")
)

// expression is well formed, but pays no heed to types.
func expression(random *rand.Rand, depth int) string {
	if depth == 0 || random.IntN(5) == 0 {
		return leaves[random.IntN(len(leaves))]
	}
	parts := strings.Split(shapes[random.IntN(len(shapes))], "_")
	for i := range parts[1:] {
		parts[i] += expression(random, depth-1)
	}
	return strings.Join(parts, "")
}

func TestWhateverTheCheckerAcceptsIsValidGLSL(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 6))
	lines := []string{"S is shader { f as float; n as int; v2 as Vector2; v3 as Vector3; v4 as Vector4; c as Color; m as Matrix4;" +
		"image as Texture2D; filter as Sampler; Vertex method() { return v3; } Fragment method() { own is v4;"}
	for i := range 6000 {
		x, y := expression(random, 1+i%3), expression(random, 1)
		lines = append(lines, fmt.Sprintf([]string{"{ x is %s; }%.0s", "{ x is %s; x is %s; }", "{ (%s) is %s; }"}[i/3%3], x, y))
	}
	lines = append(lines, "return c; } } Init method() { }")
	_, err := newCompiler(t).Check(t.Context(), fromText(strings.Join(lines, "\n")))
	diags, ok := errors.AsType[*source.Diagnostics](err)
	if !ok {
		t.Fatalf("got %v, want diagnostics", err)
	}
	for _, d := range diags.List {
		lines[diags.Files.Position(d.Span.Start).Line-1] = ""
	}
	if lines = slices.DeleteFunc(lines, func(line string) bool { return line == "" }); len(lines) < 600 {
		t.Fatalf("only %d statements are accepted", len(lines))
	}
	validateShaders(t, compile(t, fromText(strings.Join(lines, "\n")), driver.O0))
}
