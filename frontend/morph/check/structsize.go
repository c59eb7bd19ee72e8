package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/morphc/morphc/frontend/morph/syntax"
	"github.com/morphc/morphc/sdk/types"
)

// structSize is how much a struct holds directly.
type structSize struct {
	state          progress
	fields, levels int
}

// maxStructFields bounds a struct with its nested structs spelt out, which can double at each level.
const maxStructFields = 1 << 20

// measureStructs goes in written order, so that a cycle is reported at its first struct.
func (c *checker) measureStructs() {
	slices.SortStableFunc(c.structs, func(a, b *class) int { return cmp.Compare(a.decl.Span().Start, b.decl.Span().Start) })
	for _, cl := range c.structs {
		c.measureStruct(cl, 0)
	}
}

// measureStruct refuses a struct that contains itself, or is too large or deep to lay out.
func (c *checker) measureStruct(cl *class, outside int) structSize {
	switch {
	case cl.size.state == started:
		c.errorf("recursive-struct", cl.decl.Name.Span(), "struct %s contains itself", cl.typ.Name).Hint = "make it a class, whose values are references"
		return structSize{}
	case cl.size.state == finished:
		return cl.size
	case outside > syntax.MaxDepth:
		return structSize{levels: outside}
	}
	cl.size.state = started
	size := structSize{state: finished}
	for _, f := range cl.typ.Fields {
		inner := structSize{fields: 1}
		if t := held(f.Type); t.Kind == types.KindStruct {
			inner = c.measureStruct(c.classOf(t), outside+1)
		}
		size.fields, size.levels = size.fields+max(inner.fields, 1), max(size.levels, inner.levels+1)
	}
	if size.fields > maxStructFields || size.levels > syntax.MaxDepth {
		c.errorf("too-deep", cl.decl.Name.Span(), "struct %s holds too many structs inside one another", cl.typ.Name).Hint =
			fmt.Sprintf("the limits are %d fields in all and %d levels; make some of them classes", maxStructFields, syntax.MaxDepth)
		size = structSize{state: finished}
	}
	cl.size = size
	return size
}
