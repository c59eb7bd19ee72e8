package shading

import (
	"maps"
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/source"
)

// builtin is a GLSL function that works on floats and on vectors of any width.
type builtin struct {
	// params has a letter for each: T is the type that the call works in, and S is that or a number.
	params  string
	reduces bool // the result is a float, not a T
	onInts  bool // T is int if every argument is
}

// In GLSL their names are in lower case.
var builtins = map[string]builtin{
	"Dot": {params: "TT", reduces: true}, "Length": {params: "T", reduces: true}, "Normalize": {params: "T"},
	"Mix": {params: "TTS"}, "Step": {params: "ST"}, "Pow": {params: "TT"},
	"Clamp": {params: "TSS", onInts: true}, "Min": {params: "TS", onInts: true}, "Max": {params: "TS", onInts: true},
	"Abs": {params: "T", onInts: true}, "Floor": {params: "T"}, "Fract": {params: "T"},
	"Sqrt": {params: "T"}, "Sin": {params: "T"}, "Cos": {params: "T"},
}

// function is one with a fixed signature. Its GLSL name is a helper's, or GLSL's own.
type function struct {
	glsl   string
	result Kind
	params []Kind
}

var functions = map[string]function{
	"Cross":                {"cross", Vector3, []Kind{Vector3, Vector3}},
	"Matrix4.Identity":     {"identity", Matrix4, nil},
	"Matrix4.Translation":  {"translation", Matrix4, []Kind{Vector3}},
	"Matrix4.Scale":        {"scale", Matrix4, []Kind{Vector3}},
	"Matrix4.RotationX":    {"rotation_x", Matrix4, []Kind{Float}},
	"Matrix4.RotationY":    {"rotation_y", Matrix4, []Kind{Float}},
	"Matrix4.RotationZ":    {"rotation_z", Matrix4, []Kind{Float}},
	"Matrix4.Orthographic": {"orthographic", Matrix4, []Kind{Float, Float, Float, Float, Float, Float}},
	"Matrix4.Perspective":  {"perspective", Matrix4, []Kind{Float, Float, Float, Float}},
	"Matrix4.LookAt":       {"look_at", Matrix4, []Kind{Vector3, Vector3, Vector3}},
}

func (s *stage) function(name string, at source.Span, written []syntax.Expr) value {
	if b, ok := builtins[name]; ok {
		return s.builtin(name, b, s.arguments(name, at, len(b.params), written))
	}
	f, ok := functions[name]
	if kind := kindNamed(name); kinds[kind].fields != nil {
		f, ok = function{kind.glsl(), kind, slices.Repeat([]Kind{Float}, len(kinds[kind].fields))}, true
	}
	if !ok {
		known := slices.AppendSeq(slices.Collect(maps.Keys(builtins)), maps.Keys(functions))
		s.errorf(at, "a shader cannot call '%s': only built-in functions and constructors", name)
		s.hint(suggestion(source.Closest(strings.TrimPrefix(name, "Math."), slices.Values(known))))
		return value{}
	}
	args := s.arguments(name, at, len(f.params), written)
	for i := range args {
		args[i] = s.convert(args[i], f.params[i])
	}
	return s.call(f.result, s.helper(f.glsl), args...)
}

// arguments returns exactly count values, which are invalid if another number was written.
func (s *stage) arguments(name string, at source.Span, count int, written []syntax.Expr) []value {
	args := make([]value, count)
	if len(written) != count {
		s.errorf(at, "wrong number of arguments: '%s' takes %d, not %d", name, count, len(written))
		return args
	}
	for i, x := range written {
		args[i] = s.expr(x)
	}
	return args
}

func (s *stage) call(result Kind, name string, args ...value) value {
	codes := make([]string, len(args))
	for i, arg := range args {
		codes[i] = arg.code
	}
	return s.computed(result, "%s(%s)", name, strings.Join(codes, ", "))
}

func (s *stage) builtin(name string, b builtin, args []value) value {
	lead := args[strings.IndexByte(b.params, 'T')]
	t := lead.kind
	switch {
	case t == invalid:
		return value{}
	case !t.isNumber() && !t.isVector():
		return s.fail(lead.at, "'%s' takes numbers or vectors, not %s", name, t)
	case t == Int && (!b.onInts || slices.ContainsFunc(args, func(v value) bool { return v.kind != Int })):
		t = Float
	}
	for i, arg := range args {
		if b.params[i] == 'S' && t.isVector() && arg.kind.isNumber() {
			args[i] = s.call(t, t.glsl(), arg)
		} else {
			args[i] = s.convert(arg, t)
		}
	}
	if b.reduces {
		t = Float
	}
	return s.call(t, strings.ToLower(name), args...)
}

// sample compiles texture.Sample(sampler, uv).
func (s *stage) sample(texture value, name *syntax.Ident, written []syntax.Expr) value {
	if s.isVertex() {
		return s.fail(name.Span(), "only Fragment can sample a texture")
	}
	args := s.arguments(name.Name, name.Span(), 2, written)
	pair := sample{texture.slot, s.convert(args[0], Sampler).slot}
	unit := slices.Index(s.samples, pair)
	if unit < 0 && len(s.samples) == maxSamples {
		return s.fail(name.Span(), "a shader may sample at most %d pairs of a texture and a sampler", maxSamples)
	} else if unit < 0 {
		unit, s.samples = len(s.samples), append(s.samples, pair)
	}
	return s.computed(Color, "texture(sampled%d, %s)", unit, s.convert(args[1], Vector2).code)
}
