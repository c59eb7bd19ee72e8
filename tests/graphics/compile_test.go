package graphics

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/text"
	"github.com/morphc/morphc/source"
)

func TestEachRuleRejectsItsExample(t *testing.T) {
	for _, name := range []string{"rejected_shaders", "rejected_uses"} {
		in := testdata(name)
		_, err := newCompiler(t).Check(t.Context(), in)
		diags, ok := errors.AsType[*source.Diagnostics](err)
		if !ok {
			t.Fatalf("%s: got %v, want diagnostics", name, err)
		}
		byLine := map[int][]string{}
		for _, d := range diags.List {
			at := diags.Files.Position(d.Span.Start)
			byLine[at.Line] = append(byLine[at.Line], fmt.Sprintf("%d: %s (%s)", at.Column, d.Message, d.Hint))
		}
		for i, line := range strings.Split(string(read(t, in.Path)), "\n") {
			got, want := byLine[i+1], strings.Split(line, "// error: ")[1:]
			if !slices.EqualFunc(got, want, func(g, w string) bool { return strings.Contains(g, strings.TrimSpace(w)) }) {
				t.Errorf("%s:%d: got %q, want %q", in.Path, i+1, got, want)
			}
		}
	}
}

func repeated(n int, format string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.ReplaceAll(format, "#", fmt.Sprint(i)))
	}
	return all.String()
}

func shader(members, vertex, params, fragment string) driver.Input {
	return fromText(fmt.Sprintf(`S is shader { %s
    Vertex method(position as Vector3) { %s return position; }
    Fragment method(%s) { c as Color; %s return c; } }
Init method() { }`, members, vertex, params, fragment))
}

func TestShadersCompileUpToTheirLimits(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		limit   int
		message string
		with    func(n int) driver.Input
	}{
		{255, "at most 16320 bytes", func(n int) driver.Input { return shader(repeated(n, "m# as Matrix4;"), "", "", "") }},
		{15, "pass at most 15", func(n int) driver.Input {
			return shader("", repeated(n, "v# as Color; pass v#;"), repeated(n, ", v# as Color")[1:], "")
		}},
		{16, "at most 16 pairs", func(n int) driver.Input {
			return shader("s as Sampler;"+repeated(n, "t# as Texture2D;"), "", "", repeated(n, "c is c + t#.Sample(s, Vector2(0, 0));"))
		}},
		{32, "nest at most 32", func(n int) driver.Input {
			return shader("k as int;", "", "", repeated(n, "if (k == #) c.r is #; else ")+";")
		}},
	} {
		validateShaders(t, compile(t, c.with(c.limit), driver.O0))
		if _, err := newCompiler(t).Check(t.Context(), c.with(c.limit+1)); err == nil || !strings.Contains(err.Error(), c.message) {
			t.Errorf("one past the limit gives %v, want %q", err, c.message)
		}
	}
	long, deep := "c.r is 0"+repeated(20000, " + #")+";", "c.g is "+strings.Repeat("-(", 600)+"1"+strings.Repeat(")", 600)+";"
	validateShaders(t, compile(t, shader(strings.Repeat("name", 500)+" as float;", "", "", long+deep), driver.O0))
}

func TestDescriptor(t *testing.T) {
	m := compile(t, fromText(`Pattern is shader {
    gain as float; shift as Vector2; axis as Vector3; count as int; image as Texture2D; filter as Sampler; ink as Color; last as float;
    Vertex method(normal as Vector3, position as Vector3) { return MVP * position; }
    Fragment method() { return image.Sample(filter, shift) + image.Sample(filter, -shift); }
}
Bare is shader { Vertex method(uv as Vector2) { return Vector3(0, 0, 0); } Fragment method() { return Color(0, 0, 0, 0); } }
Init method() { }`), driver.O0)
	describe := func(name string) (lines []string) {
		for _, field := range m.Artifact("graphics", name).Value.(nir.Record) {
			text, _, _ := strings.Cut(fmt.Sprint(field.Value), "\n")
			lines = append(lines, field.Name+" "+strings.NewReplacer("{", "", "}", "").Replace(text))
		}
		return lines
	}
	const version = " #version 330 core"
	want := []string{
		"name Pattern", "stages 3", "layout 5",
		"bindings [[name gain kind 3 slot 0 offset 0 size 4] [name shift kind 4 slot 1 offset 8 size 8] " +
			"[name axis kind 5 slot 2 offset 16 size 12] [name count kind 2 slot 3 offset 28 size 4] " +
			"[name image kind 9 slot 4 offset 0 size 0] [name filter kind 10 slot 5 offset 0 size 0] " +
			"[name ink kind 7 slot 6 offset 32 size 16] [name last kind 3 slot 7 offset 48 size 4]]",
		"block_size 128", "mvp_offset 64", "samples [[texture 4 sampler 5]]", "vertex" + version, "fragment" + version,
		"name Bare", "stages 3", "layout 2", "bindings []", "block_size 0", "mvp_offset -1", "samples []", "vertex" + version, "fragment" + version,
	}
	if diff := cmp.Diff(want, append(describe("Pattern"), describe("Bare")...)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	validateShaders(t, m)
}

func TestArithmeticFolds(t *testing.T) {
	m := compile(t, fromText(`Init method() as int {
    m is Matrix4.Translation(Vector3(1, 2, 3) * 2) * Matrix4.Scale(-Vector3(2, 2, 2)) * Matrix4.Orthographic(-1, 1, -1, 1, 1, -1);
    eye is Matrix4.LookAt(Vector3(0, 0, 1), Vector3(0, 0, 0), Vector3(0, 1, 0));
    c is (eye * (m * Vector3(-10, 0, 0))) as Color;
    return (c + Color(20, 0, 0, 0) / 1).r as int;
}`), driver.O2)
	if got := text.Brief(m); !strings.Contains(got, "ret 42") || strings.Contains(got, "fmul") || strings.Contains(got, "op graphics") {
		t.Errorf("want only a constant, got:\n%s", got)
	}
}

func TestRoutesRefuseWhatTheyCannotEmit(t *testing.T) {
	for instruction, want := range map[string]string{
		`op graphics.material.create() -> ptr attrs {shader: ""}`:     "shader is empty",
		`op graphics.material.create() -> ptr`:                        "shader is empty",
		`op graphics.material.create() -> ptr attrs {shader: "Lost"}`: "Lost",
		`op graphics.vector.add() -> ptr`:                             "no entry for this family",
		`op graphics.material.melt() -> ptr`:                          "graphics.material.melt",
	} {
		m := compile(t, driver.Input{Path: "a.nir", Text: []byte("export func @main() {\n%m = " + instruction + "\nret\n}\n")}, driver.O0)
		for _, w := range ways {
			if _, err := newCompiler(t).Emit(m, w.host, driver.Options{}); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s on %s: got %v, want an error with %q", instruction, w.host, err, want)
			}
		}
	}
}

func morphc(stdin string, args ...string) string {
	var out strings.Builder
	driver.Main(args, driver.Config{Packages: morphs.Standard(), Stdin: strings.NewReader(stdin), Stdout: &out, Stderr: &out})
	return out.String()
}

func TestTheInterpreterRunsOnlyArithmetic(t *testing.T) {
	values := testdata("values").Path
	wantPrinted(t, values, morphc("", "run", "--backend=interp", values))
	if got := morphc(`Init { Print("started"); Mesh.Cube(); }`, "run", "--backend=interp", "--lang=morph", "-"); !strings.Contains(got, "graphics") || strings.Contains(got, "started\n") {
		t.Errorf("want a refusal that names graphics, got %q", got)
	}
	const entries = "S is shader { Vertex method() { return Vector3(0, 0, 0); } Fragment method() { c as Color; return c; } Two method() as int { return 2; } }\n" +
		"Vector2(1, 2) * S.Two()\n"
	if got, want := morphc(entries, "repl"), "Vector2(x: 2.0, y: 4.0)\n"; got != want {
		t.Errorf("the REPL printed %q, want %q", got, want)
	}
}

func TestAProgramThatDrawsNothingLinksNoOpenGL(t *testing.T) {
	t.Parallel()
	if program := string(read(t, build(t, testdata("values"), llvm))); strings.Contains(program, "libSDL2") || strings.Contains(program, "libOpenGL") {
		t.Error("the executable names SDL or OpenGL")
	}
}
