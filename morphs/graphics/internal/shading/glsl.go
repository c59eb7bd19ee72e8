package shading

import (
	"fmt"
	"slices"
	"strings"
)

// glslName spells a user's name. The letter and number make it unique and keep
// it from GLSL's own words. The rest is for readers: GLSL reserves double underscores, and limits length.
func glslName(letter byte, number int, name string) string {
	const longest = 32
	name = strings.ReplaceAll(name, "_", "")
	return fmt.Sprintf("%c%d_%s", letter, number, name[:min(len(name), longest)])
}

func uniformName(slot int, name string) string  { return glslName('u', slot, name) }
func varyingName(index int, name string) string { return glslName('v', index, name) }

// helpers has the GLSL for what Morph has and GLSL lacks. The matrices are those
// of features/matrix. GLSL leaves the division of negative ints open, and Morph truncates.
var helpers = map[string]string{
	"quotient_of": `int quotient_of(int a, int b) { return b == 0 ? 0 : sign(a) * sign(b) * int(uint(abs(a)) / uint(abs(b))); }`,
	"remainder_of": `int remainder_of(int a, int b) { return b == 0 ? 0 : sign(a) * int(uint(abs(a)) % uint(abs(b))); }
float remainder_of(float a, float b) { return a - b * trunc(a / b); }`,
	"identity":    `mat4 identity() { return mat4(1); }`,
	"translation": `mat4 translation(vec3 v) { return mat4(1, 0, 0, 0,  0, 1, 0, 0,  0, 0, 1, 0,  v, 1); }`,
	"scale":       `mat4 scale(vec3 v) { return mat4(v.x, 0, 0, 0,  0, v.y, 0, 0,  0, 0, v.z, 0,  0, 0, 0, 1); }`,
	"rotation_x":  `mat4 rotation_x(float a) { return mat4(mat3(1, 0, 0,  0, cos(a), sin(a),  0, -sin(a), cos(a))); }`,
	"rotation_y":  `mat4 rotation_y(float a) { return mat4(mat3(cos(a), 0, -sin(a),  0, 1, 0,  sin(a), 0, cos(a))); }`,
	"rotation_z":  `mat4 rotation_z(float a) { return mat4(mat3(cos(a), sin(a), 0,  -sin(a), cos(a), 0,  0, 0, 1)); }`,
	"orthographic": `mat4 orthographic(float l, float r, float b, float t, float n, float f) {
  vec3 size = vec3(r - l, t - b, f - n);
  return mat4(2.0 / size.x, 0, 0, 0,  0, 2.0 / size.y, 0, 0,  0, 0, -2.0 / size.z, 0,  -vec3(r + l, t + b, f + n) / size, 1);
}`,
	"perspective": `mat4 perspective(float fov, float aspect, float n, float f) {
  float focal = 1.0 / tan(0.5 * fov);
  return mat4(focal / aspect, 0, 0, 0,  0, focal, 0, 0,  0, 0, (f + n) / (n - f), -1,  0, 0, 2.0 * f * n / (n - f), 0);
}`,
	"look_at": `mat4 look_at(vec3 eye, vec3 target, vec3 up) {
  vec3 z = normalize(eye - target), x = normalize(cross(up, z)), y = cross(z, x);
  return transpose(mat4(x, -dot(x, eye),  y, -dot(y, eye),  z, -dot(z, eye),  0, 0, 0, 1));
}`,
}

// helper returns the name of a GLSL function, and has it defined if it is one of the helpers.
func (s *stage) helper(name string) string {
	if helpers[name] != "" && !slices.Contains(s.helpers, name) {
		s.helpers = append(s.helpers, name)
	}
	return name
}

// source returns the stage as a GLSL shader. Both stages must have been compiled.
func (s *stage) source() string {
	var out strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&out, format+"\n", args...) }
	line("#version 330 core")
	if s.blockSize > 0 {
		line("layout(std140) uniform Material {")
		for slot, b := range s.bindings {
			if !b.kind.isResource() {
				line("  %s %s;", b.kind.glsl(), uniformName(slot, b.name))
			}
		}
		if s.readsMVP {
			line("  mat4 %s;", mvpName)
		}
		line("};")
	}
	direction, result := "in", "color"
	if s.isVertex() {
		direction, result = "out", "gl_Position"
		for location, a := range attributes {
			if s.layout&(1<<location) != 0 {
				line("layout(location = %d) in %s a_%s;", location, a.kind.glsl(), a.name)
			}
		}
	} else {
		for unit := range s.samples {
			line("uniform sampler2D sampled%d;", unit)
		}
		line("out vec4 %s;", result)
	}
	for i, v := range s.varyings {
		line("%s %s %s;", direction, v.kind.glsl(), varyingName(i, v.name))
	}
	for _, name := range s.helpers {
		line("%s", helpers[name])
	}
	line("vec4 stage() {\n%s}", s.code.String())
	line("void main() { %s = stage(); }", result)
	return out.String()
}
