// Package shading is the shader language: it checks the members of a shader
// declaration and compiles its two stages to GLSL 330, in one walk.
//
// What it accepts always compiles as GLSL. So it writes every conversion out,
// numbers every name, and refuses what passes the least limits of OpenGL 3.3.
// An expression whose error has been recorded has the kind invalid, which every
// rule accepts silently.
package shading

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"strconv"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/source"
)

// Domain is that of the artifacts.
const Domain = "graphics"

// mvpSlot stands for MVP, which has no binding. It is also the offset of an MVP that is not used.
const mvpSlot = -1

// Shader is a compiled shader.
type Shader struct {
	name      string
	bindings  []binding
	slots     map[string]int // the index of each binding
	blockSize int            // of the std140 uniform block
	mvpOffset int
	layout    int      // a bit for each attribute location that is read
	samples   []sample // each is one sampler2D

	vertex, fragment string
}

// binding is a uniform. A texture or sampler has no place in the block.
type binding struct {
	name   string
	kind   Kind
	offset int
}

// sample is the slots of a texture and of the sampler that reads it.
type sample struct{ texture, sampler int }

// Uniform returns what a material needs to set the uniform of that name.
func (s *Shader) Uniform(name string) (slot int, kind Kind, err error) {
	if name == mvpName {
		return mvpSlot, Matrix4, nil
	}
	if slot, ok := s.slots[name]; ok {
		return slot, s.bindings[slot].kind, nil
	}
	return 0, invalid, &trail.Error{
		Message: fmt.Sprintf("the shader %s has no uniform '%s'", s.name, name),
		Hint:    suggestion(source.Closest(name, maps.Keys(s.slots))),
	}
}

func suggestion(name string) string {
	if name == "" {
		return ""
	}
	return fmt.Sprintf("did you mean '%s'?", name)
}

// Store makes sure that the module has the shader's artifact, and returns its
// name. That is the shader's, with a number if another file's shader has taken it.
func (s *Shader) Store(m *nir.Module) string {
	descriptor := s.descriptor()
	for name, n := s.name, 2; ; name, n = s.name+"."+strconv.Itoa(n), n+1 {
		switch stored := m.Artifact(Domain, name); {
		case stored == nil:
			m.Artifacts = append(m.Artifacts, &nir.Artifact{Domain: Domain, Name: name, Value: descriptor})
			return name
		case reflect.DeepEqual(stored.Value, descriptor):
			return name
		}
	}
}

// descriptor returns what the runtime reads, which takes the fields by position.
func (s *Shader) descriptor() nir.Record {
	const vertexStage, fragmentStage = 1, 2
	number := func(name string, n int) nir.Field { return nir.Field{Name: name, Value: nir.Int(n)} }
	text := func(name, value string) nir.Field { return nir.Field{Name: name, Value: nir.String(value)} }
	bindings, samples := nir.List{}, nir.List{}
	for slot, b := range s.bindings {
		bindings = append(bindings, nir.Record{
			text("name", b.name), number("kind", int(b.kind)), number("slot", slot), number("offset", b.offset), number("size", kinds[b.kind].size),
		})
	}
	for _, pair := range s.samples {
		samples = append(samples, nir.Record{number("texture", pair.texture), number("sampler", pair.sampler)})
	}
	return nir.Record{
		text("name", s.name), number("stages", vertexStage|fragmentStage), number("layout", s.layout),
		{Name: "bindings", Value: bindings}, number("block_size", s.blockSize), number("mvp_offset", s.mvpOffset),
		{Name: "samples", Value: samples}, text("vertex", s.vertex), text("fragment", s.fragment),
	}
}

// Compile checks the members of a shader. Methods other than the two stages go
// to ordinary. The shader knows its uniforms even if there is an error.
func Compile(name string, members []trail.Member, types Types, ordinary func(trail.Member)) (*Shader, error) {
	c := &compiler{Shader: &Shader{name: name, slots: map[string]int{}, mvpOffset: mvpSlot}, types: &types}
	vertex, fragment := c.declare(members, ordinary)
	if vertex == nil || fragment == nil {
		return c.Shader, errors.Join(c.errors...)
	}
	v, f := c.vertexStage(vertex), c.fragmentStage(fragment)
	c.blockSize = kit.RoundUp(c.blockSize, kinds[Matrix4].align)
	if c.readsMVP {
		c.mvpOffset = c.allocate(Matrix4)
	}
	c.vertex, c.fragment = v.source(), f.source()
	return c.Shader, errors.Join(c.errors...)
}
