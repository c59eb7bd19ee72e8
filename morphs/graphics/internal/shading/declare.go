package shading

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

const (
	vertexName   = "Vertex"
	fragmentName = "Fragment"
	mvpName      = "MVP"
	instanceName = "InstanceId"
)

// What every OpenGL 3.3 driver offers.
const (
	maxBlockSize = 16384 - 64 // leaves room for MVP
	maxVaryings  = 15
	maxSamples   = 16
)

// attribute is a parameter that Vertex may have. Its index is its location.
type attribute struct {
	name string
	kind Kind
}

var attributes = []attribute{{"position", Vector3}, {"uv", Vector2}, {"normal", Vector3}}

// varying is a value that Vertex passes to Fragment.
type varying struct {
	name string
	kind Kind
	at   source.Span
}

// compiler is what the two stages of a shader share.
type compiler struct {
	*Shader
	types    *Types
	varyings []varying
	readsMVP bool

	errors []error
	last   *trail.Error
}

func (c *compiler) errorf(at source.Span, format string, args ...any) {
	c.last = &trail.Error{Span: at, Message: fmt.Sprintf(format, args...)}
	c.errors = append(c.errors, c.last)
}

// hint adds advice to the last error.
func (c *compiler) hint(text string) { c.last.Hint = text }

// declare enters the uniforms, and returns the stages. One that is missing is nil.
func (c *compiler) declare(members []trail.Member, ordinary func(trail.Member)) (vertex, fragment *trail.Member) {
	stages, isOrdinary := map[string]*trail.Member{}, map[string]bool{}
	for _, m := range members {
		decl, isVariable := m.Syntax.(*syntax.VarDecl)
		isStage := !isVariable && (m.Name == vertexName || m.Name == fragmentName)
		earlier, repeated := isOrdinary[m.Name]
		isOrdinary[m.Name] = !isVariable && !isStage
		switch {
		case c.refuseReserved(m.Name, m.Span):
		case repeated && (!earlier || !isOrdinary[m.Name]): // ordinary methods may be overloads
			c.errorf(m.Span, "this shader already has a '%s'", m.Name)
		case isVariable:
			c.declareUniform(m, decl)
		case isStage:
			stages[m.Name] = &m
		default:
			ordinary(m)
		}
	}
	for _, name := range [...]string{vertexName, fragmentName} {
		if stage := stages[name]; stage == nil {
			c.errorf(source.Span{}, "the shader %s has no %s method", c.name, name)
		} else if stage.Type == nil {
			c.errorf(stage.Span, "%s cannot be generic", name)
		}
	}
	usable := func(stage *trail.Member) *trail.Member {
		if stage == nil || stage.Type == nil || stage.Type == types.Invalid || stage.Syntax.(*syntax.MethodDecl).Body == nil {
			return nil
		}
		return stage
	}
	return usable(stages[vertexName]), usable(stages[fragmentName])
}

func (c *compiler) refuseReserved(name string, at source.Span) bool {
	reserved := name == mvpName || name == instanceName
	if reserved {
		c.errorf(at, "the name %s is reserved in a shader", name)
	}
	return reserved
}

func (c *compiler) declareUniform(m trail.Member, decl *syntax.VarDecl) {
	b := binding{name: m.Name, kind: c.types.kindOf(m.Type)}
	switch {
	case m.Type == types.Invalid:
	case decl.Value != nil:
		c.errorf(m.Span, "a uniform has a type and no value")
		c.hint(fmt.Sprintf("write '%s as %s;', and set it in a material", m.Name, m.Type))
	case b.kind == invalid || b.kind == Bool:
		c.errorf(m.Span, "a uniform cannot be %s", m.Type)
		c.hint("it can be float, int, Vector2, Vector3, Vector4, Color, Matrix4, Texture2D or Sampler")
		b.kind = invalid
	case !b.kind.isResource():
		fitted := c.blockSize <= maxBlockSize
		if b.offset = c.allocate(b.kind); fitted && c.blockSize > maxBlockSize {
			c.errorf(m.Span, "the uniforms of a shader may take at most %d bytes", maxBlockSize)
		}
	}
	c.slots[b.name], c.bindings = len(c.bindings), append(c.bindings, b)
}

// allocate returns the offset of a new member of the uniform block.
func (c *compiler) allocate(k Kind) int {
	offset := kit.RoundUp(c.blockSize, kinds[k].align)
	c.blockSize = offset + kinds[k].size
	return offset
}

func (c *compiler) vertexStage(m *trail.Member) *stage {
	s := c.newStage(m, Vector4, Vector3)
	for i, param := range s.decl.Params {
		name, t := &param.Name, m.Type.Args[i]
		kind := c.types.kindOf(t)
		switch location := slices.IndexFunc(attributes, func(a attribute) bool { return a.name == name.Name }); {
		case location < 0:
			c.errorf(name.Span(), "Vertex has no input '%s'", name.Name)
			c.hint("it takes any of position as Vector3, uv as Vector2 and normal as Vector3")
		case kind != attributes[location].kind:
			c.errorf(param.Type.Span(), "'%s' is %s, not %s", name.Name, attributes[location].kind, t)
		default:
			c.layout |= 1 << location
		}
		s.parameter(name, value{kind: kind, code: "a_" + name.Name})
	}
	s.body()
	return s
}

func (c *compiler) fragmentStage(m *trail.Member) *stage {
	s := c.newStage(m, Color, Vector4)
	for _, v := range c.varyings {
		if v.kind != invalid && !slices.ContainsFunc(s.decl.Params, func(p syntax.Param) bool { return p.Name.Name == v.name }) {
			c.errorf(v.at, "'%s' is passed, but Fragment has no such parameter", v.name)
			c.hint(fmt.Sprintf("add '%s as %s' to it", v.name, v.kind))
		}
	}
	for i, param := range s.decl.Params {
		name, t := &param.Name, m.Type.Args[i]
		kind, index := c.types.kindOf(t), c.varying(name.Name)
		if index < 0 {
			c.errorf(name.Span(), "Vertex does not pass '%s'", name.Name)
			c.hint(fmt.Sprintf("add 'pass %s;' to it", name.Name))
		} else if passed := c.varyings[index].kind; passed != kind && passed != invalid {
			c.errorf(param.Type.Span(), "'%s' is passed as %s, not %s", name.Name, passed, t)
		}
		s.parameter(name, value{kind: kind, code: varyingName(index, name.Name)})
	}
	s.body()
	return s
}

func (c *compiler) varying(name string) int {
	return slices.IndexFunc(c.varyings, func(v varying) bool { return v.name == name })
}
