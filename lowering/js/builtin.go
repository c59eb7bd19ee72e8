package js

import (
	"strings"

	"github.com/morphc/morphc/frontend/tsx"
)

// A builtin is a class of the library. Its members never change, so a use that
// names one goes straight to it. Its prototype gets only the members whose names
// are looked up, somewhere, on a value that is not known.
//
// The static method $new is its constructor, whose this is new.target.
// A member name$N takes the place of name in a call with N arguments.
type builtin struct {
	memberTable
	name        string
	site        *site
	parent      *builtin
	constructor *instance // nil for a namespace such as Math
	kind        kinds     // of its instances
	live        bool      // the program may have an instance
}

type builtins struct {
	list    []*builtin
	byClass map[*tsx.Class]*builtin
	names   map[string]kinds // on what each name may be looked up
	keyed   kinds            // on what a name that is not known may be
}

// instanceKinds has the classes whose instances are not ordinary objects.
var instanceKinds = map[string]kinds{
	"String": kString, "Number": kNumber, "Boolean": kBool, "Function": kFunction, "Array": kArray,
	"Float64Array": kFloat64s, "Int32Array": kInt32s, "Uint8Array": kUint8s, "TypedArray": kTyped, "Sequence": kArray | kTyped,
}

// builtinsOfValues are the classes that have instances which no constructor made.
var builtinsOfValues = []string{"Object", "Function", "Array", "String", "Number", "Boolean"}

func (p *program) builtinNamed(name string) *builtin {
	return p.builtinOf(p.runtimeBinding(name + "Class").Value.(*tsx.Class))
}

// builtinFor returns the class of all values of some kinds, or nil.
func (p *program) builtinFor(k kinds) *builtin {
	for _, name := range []string{"String", "Number", "Boolean", "Array", "Float64Array", "Int32Array", "Uint8Array", "TypedArray"} {
		if k != 0 && k.within(instanceKinds[name]) {
			return p.builtinNamed(name)
		}
	}
	return nil
}

func (p *program) builtinOf(c *tsx.Class) *builtin {
	if b := p.builtins.byClass[c]; b != nil {
		return b
	}
	b := &builtin{name: strings.ReplaceAll(strings.TrimSuffix(c.Name, "Class"), "$", " "), kind: kObject}
	if parent, extends := c.Extends.(*tsx.Name); extends {
		b.parent = p.builtinOf(parent.Binding.Value.(*tsx.Class))
		b.inherited = &b.parent.memberTable
	}
	p.addMembers(&b.memberTable, c)
	if m := b.find(tsx.Key{Name: "$new"}, true); m != nil {
		b.constructor = m.method.code
	}
	b.site = p.newSite(builtinSite, kObject, b.name)
	if b.constructor != nil {
		b.site.kind = kFunction
	}
	b.site.builtin = b
	if k, special := instanceKinds[b.name]; special {
		b.kind = k
		for _, m := range b.members {
			for _, s := range m.functions() {
				if !m.static {
					s.code.receiver = k
				}
			}
		}
	}
	b.addConstants(c.Statics, true)
	if c.Fields != nil {
		b.addConstants(c.Fields.Value.(*tsx.Function), false)
	}
	p.builtins.byClass[c], p.builtins.list = b, append(p.builtins.list, b)
	return b
}

// addConstants takes in the fields, which in the library are constants of the class or of its prototype.
func (b *builtin) addConstants(fields *tsx.Function, static bool) {
	if fields == nil {
		return
	}
	for _, s := range fields.Body.Body {
		d := s.(*tsx.DefineField)
		b.own(d.Key, static).constant = literalOf(d.Value)
	}
}

// literalOf returns the literal that e is, or is a constant for; or nil.
func literalOf(e tsx.Expr) *tsx.Literal {
	if name, isName := e.(*tsx.Name); isName && !name.Binding.Assigned {
		e = name.Binding.Value
	}
	literal, _ := e.(*tsx.Literal)
	return literal
}

func textOf(e tsx.Expr) string { return literalOf(e).Value.(string) }

func (b *builtin) constant(name string) *tsx.Literal {
	if m := b.find(tsx.Key{Name: name}, true); m != nil {
		return m.constant
	}
	return nil
}

// specializes reports whether the methods are small, and gain from knowing their arguments.
func (b *builtin) specializes() bool { return b.kind != kObject || b.name == "Math" }

func (p *program) enliven(b *builtin) {
	for ; b != nil && !b.live; b = b.parent {
		b.live, p.changed = true, true
	}
}

func (p *program) openBuiltin(b *builtin) {
	if b.constructor == nil {
		return
	}
	p.enliven(b)
	p.builtinAdapter(b, false)
	p.builtinAdapter(b, true)
	if b.parent != nil && b.parent.constructor != nil {
		p.open(b.parent.site)
	}
}

// lookUp notes that the program looks a name up as it runs.
func (f *function) lookUp(name string, on kinds) {
	if names := f.p.builtins.names; f.live() && !on.within(names[name]) {
		names[name] |= on
		f.p.changed = true
	}
}

// lookUpAny notes that the program looks up a name that it computes. That may be
// any string that it spells out, or a member of every object.
func (f *function) lookUpAny(key value, on kinds) {
	if f.inLibrary() || !f.live() || !key.all().has(kCell) || on.within(f.p.builtins.keyed) {
		return
	}
	f.p.builtins.keyed |= on
	for _, text := range f.p.Texts {
		f.lookUp(text, on)
	}
	f.lookUp("constructor", kObject)
	for _, m := range f.p.builtinNamed("Object").members {
		if !m.static {
			f.lookUp(m.key.Name, kObject)
		}
	}
}

func (b *builtin) receivers() kinds {
	if b.name == "Object" {
		return kAny
	}
	return b.kind
}

func (bs *builtins) wantsConstructor(b *builtin) bool {
	return b.live && (b.constructor != nil || b.name == "Function") && bs.names["constructor"].has(b.kind)
}

// publish opens the members that can be found by name.
func (p *program) publish() {
	for _, name := range builtinsOfValues {
		p.enliven(p.builtinNamed(name))
	}
	for i := 0; i < len(p.builtins.list); i++ {
		b := p.builtins.list[i]
		if p.builtins.wantsConstructor(b) {
			p.open(b.site)
		}
		for _, m := range b.members {
			on := p.builtins.names[m.key.Name]
			if m.published || strings.Contains(m.key.Name, "$") {
				continue
			}
			if m.static && b.site.open && on.has(b.site.kind) || !m.static && b.live && on.has(b.receivers()) {
				m.published = true
				for _, s := range m.functions() {
					p.open(s)
				}
			}
		}
	}
}

// checkReceiver returns this, or throws if it is not what a method of the library works on.
func (f *function) checkReceiver(this value) value {
	if f.in.receiver == 0 {
		return this
	}
	return f.require(this, f.in.receiver, func(value) value {
		return f.runtime("throwWrongReceiver", f.text(strings.Replace(f.in.name, "Class.", ".prototype.", 1)))
	})
}
