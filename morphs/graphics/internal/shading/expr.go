package shading

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/source"
)

// value is a compiled expression.
type value struct {
	kind    Kind
	code    string // safe as the operand of any operator
	at      source.Span
	mutable bool // a local, or a field of one
	slot    int  // of a texture or sampler
}

// maxCode is the length at which an expression is given a variable. That keeps
// the GLSL shallow however long the source is. Nothing in an expression has
// effects, so it may be computed early.
const maxCode = 240

// computed returns a value whose code is formatted from that of others.
func (s *stage) computed(kind Kind, format string, args ...any) value {
	v := value{kind: kind, code: fmt.Sprintf(format, args...)}
	if len(v.code) > maxCode {
		return s.variable("", v)
	}
	return v
}

func (s *stage) fail(at source.Span, format string, args ...any) value {
	s.errorf(at, format, args...)
	return value{at: at}
}

func (s *stage) expr(x syntax.Expr) (v value) {
	switch x := x.(type) {
	case *syntax.Ident:
		v = s.name(x)
	case *syntax.IntLit:
		if v = (value{kind: Int, code: strconv.FormatInt(x.Value, 10)}); x.Value < 0 || x.Value > math.MaxInt32 {
			v = s.fail(x.Span(), "this does not fit a shader's int, which has 32 bits")
		}
	case *syntax.FloatLit:
		v = s.floatLiteral(x)
	case *syntax.Paren:
		v = s.expr(x.X)
	case *syntax.Unary:
		v = s.unary(x)
	case *syntax.Binary:
		v = s.binary(x)
	case *syntax.Postfix:
		v = s.postfix(x)
	case *syntax.Cast:
		v = s.cast(s.expr(x.X), x.Steps)
	case *syntax.StringLit:
		v = s.fail(x.Span(), "a shader cannot use strings")
	default:
		if word, ok := x.(*syntax.Keyword); ok && (word.Word == syntax.True || word.Word == syntax.False) {
			v = value{kind: Bool, code: word.Word.String()}
		} else {
			v = s.fail(x.Span(), "this expression is not allowed in a shader")
		}
	}
	v.at = x.Span()
	return v
}

func (s *stage) floatLiteral(x *syntax.FloatLit) value {
	f, err := strconv.ParseFloat(x.Digits, 32)
	switch {
	case x.Suffix == 'd':
		return s.fail(x.Span(), "a shader cannot use doubles")
	case err != nil:
		return s.fail(x.Span(), "this number is too large for a float")
	}
	return float(f)
}

func float(f float64) value {
	code := strconv.FormatFloat(f, 'g', -1, 32)
	if !strings.ContainsAny(code, ".e") {
		code += ".0"
	}
	return value{kind: Float, code: code}
}

func (s *stage) isVariable(name string) bool {
	_, isUniform := s.slots[name]
	return isUniform || s.locals[name] != nil || name == mvpName || name == instanceName
}

func (s *stage) name(x *syntax.Ident) value {
	if l := s.locals[x.Name]; l != nil {
		return value{kind: l.kind, code: l.code, mutable: !l.constant}
	}
	if slot, ok := s.slots[x.Name]; ok {
		return value{kind: s.bindings[slot].kind, code: uniformName(slot, x.Name), slot: slot}
	}
	switch {
	case !s.isVariable(x.Name):
		s.errorf(x.Span(), "unknown name '%s' in a shader", x.Name)
		s.hint("a stage sees its parameters, its locals and the shader's uniforms")
		return value{}
	case !s.isVertex():
		return s.fail(x.Span(), "only Vertex can use %s", x.Name)
	case x.Name == instanceName:
		return value{kind: Int, code: "gl_InstanceID"}
	}
	s.readsMVP = true
	return value{kind: Matrix4, code: mvpName}
}

func (s *stage) typeNamed(t *syntax.Type) Kind {
	kind := kindNamed(t.Name.Name)
	if kind == invalid || t.Kind != syntax.NamedType || t.Module != nil || t.Args != nil {
		return s.fail(t.Span(), "a shader cannot use this type").kind
	}
	return kind
}

func converts(from, to Kind) bool {
	return from == to || from == Int && to == Float || from.glsl() == "vec4" && to.glsl() == "vec4"
}

// convert converts implicitly, or records that it cannot.
func (s *stage) convert(v value, to Kind) value {
	switch {
	case v.kind == invalid || to == invalid:
		return value{at: v.at}
	case !converts(v.kind, to):
		return s.fail(v.at, "expected %s, found %s", to, v.kind)
	case v.kind == Int && to == Float:
		v.code = "float(" + v.code + ")"
	}
	return value{kind: to, code: v.code, at: v.at, slot: v.slot}
}

func (s *stage) cast(v value, steps []syntax.Step) value {
	for i := range steps {
		at := v.at
		if to := s.typeNamed(steps[i].Type); v.kind == Float && to == Int {
			v = s.computed(Int, "int(%s)", v.code)
		} else {
			v = s.convert(v, to)
		}
		v.at = at
	}
	return v
}

func (s *stage) postfix(p *syntax.Postfix) value {
	v, links := s.head(p)
	for ; len(links) > 0 && v.kind != invalid; links = links[1:] {
		switch link := &links[0]; {
		case link.Kind != syntax.MemberLink || link.TypeArgs != nil:
			return s.fail(link.Span(), "%s cannot be called or indexed", v.kind)
		case v.kind == Texture2D && link.Name.Name == "Sample" && startsCall(links[1:]):
			v, links = s.sample(v, &link.Name, links[1].Args), links[1:]
		default:
			v = s.field(v, &link.Name)
		}
	}
	return v
}

func startsCall(links []syntax.Link) bool { return len(links) > 0 && links[0].Kind == syntax.CallLink }

// head compiles the start of a postfix chain, and returns the links that remain.
func (s *stage) head(p *syntax.Postfix) (value, []syntax.Link) {
	name, ok := p.X.(*syntax.Ident)
	first := &p.Links[0]
	switch {
	case !ok || s.isVariable(name.Name) || first.Kind == syntax.IndexLink:
		return s.expr(p.X), p.Links
	case first.Kind == syntax.CallLink:
		return s.function(name.Name, name.Span(), first.Args), p.Links[1:]
	}
	switch dotted := name.Name + "." + first.Name.Name; {
	case startsCall(p.Links[1:]):
		return s.function(dotted, source.Span{Start: name.Span().Start, End: first.Span().End}, p.Links[1].Args), p.Links[2:]
	case dotted == "Math.PI":
		return float(math.Pi), p.Links[1:]
	case dotted == "Math.E":
		return float(math.E), p.Links[1:]
	}
	return s.expr(name), p.Links
}

func (s *stage) field(v value, name *syntax.Ident) value {
	i := slices.Index(kinds[v.kind].fields, name.Name)
	switch {
	case i < 0:
		return s.fail(name.Span(), "%s has no field '%s'", v.kind, name.Name)
	case v.kind == Matrix4:
		v.code = fmt.Sprintf("%s[%d][%d]", v.code, i/4, i%4)
	default:
		v.code += "." + name.Name
	}
	v.kind = Float
	return v
}
