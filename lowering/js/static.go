package js

import (
	"fmt"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// The attributes of a property, and the roles of a function, as the library's object.ts and call.ts have them.
const (
	hidden   = 1
	readOnly = 2
	accessor = 4
	fixed    = 8

	roleMethod  = 0
	rolePlain   = 1
	roleClass   = 2
	roleBuiltin = 3
)

// staticKey tells apart the globals that one thing has.
type staticKey struct {
	of   any
	what string
}

// shapeSpec describes a shape that is there from the start.
type shapeSpec struct {
	kind       kinds
	prototype  datum
	name       string
	properties []property
	inline     int
	brand      int64
	sealed     bool
	size       int64 // of an object, without its inline properties
}

type property struct {
	name       string
	attributes int64
	value      datum
}

func (o *output) fillShape(g *nir.Global, spec shapeSpec) {
	var keys, attributes []datum
	for _, p := range spec.properties {
		keys, attributes = append(keys, o.text(p.name)), append(attributes, p.attributes)
	}
	values := members{
		"$kind": int64(spec.kind), "$brand": spec.brand, "$prototype": spec.prototype, "$name": o.text(spec.name),
		"$count": int64(len(keys)), "$inline": int64(spec.inline), "$words": max(spec.size, o.p.layout.sizes["Cell"]) / wordSize,
	}
	if spec.sealed {
		values["$sealed"] = int64(1)
	}
	if len(keys) > 0 {
		values["$keys"], values["$attributes"] = o.list("js.keys", keys), o.list("js.attributes", attributes)
	}
	o.fill(g, o.structure("Shape", values)...)
}

func (o *output) plainShape(key any, keys []string, inline int) *nir.Global {
	return o.global(staticKey{key, "shape"}, "js.shape", func(g *nir.Global) {
		spec := shapeSpec{kind: kObject, prototype: o.prototype(o.p.builtinNamed("Object")), name: "Object", inline: inline}
		for _, name := range keys {
			spec.properties = append(spec.properties, property{name: name})
		}
		o.fillShape(g, spec)
	})
}

// literalShape returns the first shape of an open object literal.
func (o *output) literalShape(keys []string, inline int) *nir.Global {
	return o.plainShape(fmt.Sprintf("%d%q", inline, keys), keys, inline)
}

// recordShape tells the records of a closed site from other cells. It describes none of their fields.
func (o *output) recordShape(s *site) *nir.Global { return o.plainShape(s, nil, 0) }

// isStatic reports whether the site has one object, which is in the program's data.
func (s *site) isStatic() bool {
	return s.role == classSite || s.role == builtinSite || s.role == functionSite && s.code.fn.Once
}

// object returns the one object of a static site.
func (o *output) object(s *site) *nir.Global {
	return o.global(staticKey{s, "object"}, "js.object."+s.name, func(g *nir.Global) {
		if s.role == builtinSite {
			o.fillBuiltin(g, s.builtin)
			return
		}
		values := members{"$shape": o.instanceShape(o.p.builtinNamed("Function"))}
		if s.role == functionSite {
			values["$code"] = o.code(s)
		}
		g.Size = o.p.layout.sizes["Closure"] + int64(len(s.order))*wordSize
		o.fill(g, o.structure("Closure", values)...)
	})
}

// code returns what the closures of a function share. It leads to the function only if the site is open.
func (o *output) code(s *site) *nir.Global {
	return o.global(staticKey{s, "code"}, "js.code."+s.name, func(g *nir.Global) {
		g.ReadOnly = true
		if !s.open {
			return
		}
		fn := s.code.fn
		values := members{"$title": o.text(fn.Name), "$arity": arityOf(fn), "$role": int64(roleMethod), "$call": o.function(o.p.adapterOf(s))}
		switch {
		case fn.Role == tsx.Constructor:
			values["$role"], values["$construct"], values["$call"] = int64(roleClass), values["$call"], o.function(o.p.refusingAdapter())
		case fn.Role == tsx.Plain && !fn.Module.Library:
			values["$role"] = int64(rolePlain)
		}
		o.fill(g, o.structure("Code", values)...)
	})
}

func arityOf(fn *tsx.Function) int64 {
	for i, param := range fn.Params {
		if _, optional := param.(*tsx.Default); optional {
			return int64(i)
		}
	}
	return int64(len(fn.Params))
}

// instanceShape returns the first shape of the instances of a built-in class.
func (o *output) instanceShape(b *builtin) *nir.Global {
	return o.global(staticKey{b, "instances"}, "js.shape."+b.name, func(g *nir.Global) {
		spec := shapeSpec{kind: b.kind, prototype: o.prototype(b), name: b.name}
		if brand := b.constant("$brand"); brand != nil {
			spec.brand = int64(brand.Value.(float64))
		}
		if structure := b.constant("$layout"); structure != nil {
			spec.size = o.p.layout.sizes[structure.Value.(string)]
		}
		o.fillShape(g, spec)
	})
}

// fillObject makes g a structure whose properties follow it.
func (o *output) fillObject(g *nir.Global, structure string, values members, spec shapeSpec) {
	shape := o.module.NewGlobal(g.Name()+".shape", wordSize, wordSize)
	spec.sealed = true // it has no room for more
	o.fillShape(shape, spec)
	values["$shape"], values["$extra"] = shape, kit.PointerTo(g).Add(o.p.layout.sizes[structure])
	words := o.structure(structure, values)
	for _, p := range spec.properties {
		words = append(words, p.value)
	}
	o.fill(g, append(words, nil)...)
}

func (o *output) prototype(b *builtin) *nir.Global {
	return o.global(staticKey{b, "prototype"}, "js.prototype."+b.name, func(g *nir.Global) {
		spec := shapeSpec{kind: kObject, name: b.name, properties: o.properties(b, false, hidden)}
		if b.parent != nil {
			spec.prototype = o.prototype(b.parent)
		} else if b.name != "Object" {
			spec.prototype = o.prototype(o.p.builtinNamed("Object"))
		}
		if o.p.builtins.wantsConstructor(b) {
			spec.properties = append(spec.properties, property{"constructor", hidden, o.object(b.site)})
		}
		o.fillObject(g, "Cell", members{}, spec)
	})
}

// fillBuiltin makes a built-in constructor, or an object such as Math.
func (o *output) fillBuiltin(g *nir.Global, b *builtin) {
	spec := shapeSpec{kind: kObject, prototype: o.prototype(o.p.builtinNamed("Object")), name: "Object"}
	values := members{}
	if b.constructor != nil {
		spec.kind, spec.prototype, spec.name = kFunction, o.prototype(o.p.builtinNamed("Function")), "Function"
	}
	if b.site.open {
		spec.properties = o.properties(b, true, hidden|readOnly|fixed)
	}
	if b.site.open && b.constructor != nil {
		if b.parent != nil && b.parent.constructor != nil {
			spec.prototype = o.object(b.parent.site)
		}
		values["$instances"] = o.instanceShape(b)
		values["$code"] = o.list("js.code."+b.name, o.structure("Code", members{
			"$title": o.text(b.name), "$arity": arityOf(b.constructor.fn), "$role": int64(roleBuiltin),
			"$call": o.function(o.p.builtinAdapter(b, false)), "$construct": o.function(o.p.builtinAdapter(b, true)),
		}))
	}
	o.fillObject(g, "Closure", values, spec)
}

// properties returns the members of b that the program may look up as it runs.
func (o *output) properties(b *builtin, static bool, attributes int64) (list []property) {
	object := func(s *site) datum {
		if s == nil {
			return nil
		}
		return o.object(s)
	}
	for _, m := range b.members {
		switch {
		case m.static != static || !m.published:
		case m.constant != nil:
			list = append(list, property{m.key.Name, attributes, o.constant(m.constant)})
		case m.method != nil:
			list = append(list, property{m.key.Name, attributes, o.object(m.method)})
		default:
			pair := o.list("js.accessor", o.structure("Accessor", members{"$getter": object(m.getter), "$setter": object(m.setter)}))
			list = append(list, property{m.key.Name, attributes&^readOnly | accessor, pair})
		}
	}
	return list
}
