package js

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/source"
)

// output is a module being made. Only the final one gets the bodies and the data of what it refers to.
type output struct {
	p       *program
	module  *nir.Module
	final   bool
	funcs   map[*instance]*nir.Func
	globals map[any]*nir.Global
	pending []func()
	err     error
}

func newOutput(p *program) *output {
	return &output{p: p, module: nir.NewModule(), funcs: map[*instance]*nir.Func{}, globals: map[any]*nir.Global{}}
}

func (o *output) function(in *instance) *nir.Func {
	sig := in.signature().kit().NIR()
	if fn := o.funcs[in]; fn != nil && fn.Sig.Equal(sig) {
		return fn
	}
	name := in.name
	if !in.exported {
		name = "js." + name
	}
	fn := o.module.NewFunc(name, sig)
	o.funcs[in], fn.SourceName = fn, in.name
	switch {
	case in.exported:
		fn.Linkage = nir.Exported
	case in.throwsOnly():
		fn.Attrs = nir.Cold | nir.NoReturn | nir.NoInline
	case in.says("__cold"):
		fn.Attrs = nir.Cold | nir.NoInline
	case in.says("__outOfLine") || in.outOfLine && !in.says("__inline"):
		fn.Attrs = nir.NoInline
	}
	if !o.final {
		return fn
	}
	if in.fn != nil {
		fn.Pos = o.position(in.fn.Pos())
	}
	o.pending = append(o.pending, func() {
		if o.funcs[in] == fn && in.signature().kit().NIR().Equal(sig) { // if not, this round is not the last
			o.err = errors.Join(o.err, o.p.lowerInto(o, in).Finish())
		}
	})
	return fn
}

func (o *output) position(pos source.Pos) nir.Pos { return o.module.PosAt(o.p.Files, pos) }

// line packs a place in the user's code as the library unpacks it: the line, times the number of modules, plus the module.
func (o *output) line(pos source.Pos) int64 {
	if !o.final {
		return 0
	}
	file := o.p.Files.File(pos)
	module := slices.IndexFunc(o.p.Modules, func(m *tsx.Module) bool { return m.File == file })
	return int64(file.Position(pos).Line*len(o.p.Modules) + module)
}

// global returns the global that key stands for. complete gives it its size and contents, once and last.
func (o *output) global(key any, name string, complete func(*nir.Global)) *nir.Global {
	g := o.globals[key]
	if g == nil {
		g = o.module.NewGlobal(name, wordSize, wordSize)
		o.globals[key] = g
		if o.final && complete != nil {
			o.pending = append(o.pending, func() { complete(g) })
		}
	}
	return g
}

// variable returns one zeroed word.
func (o *output) variable(key any, name string) *nir.Global { return o.global(key, name, nil) }

// A datum is a word of static data: nil, an int64, a nir.Symbol or a kit.Pointer.
type datum = any

// fill makes g start with these words, and grows it if they need more room.
func (o *output) fill(g *nir.Global, words ...datum) {
	data := kit.Data{Bytes: make([]byte, len(words)*wordSize)}
	for i, word := range words {
		switch at := int64(i * wordSize); w := word.(type) {
		case int64:
			data.SetInt(at, wordSize, w)
		case nir.Symbol:
			data.SetAddress(at, w)
		case kit.Pointer:
			data.SetPointer(at, w)
		}
	}
	data.Fill(o.module, g)
	g.Size = max(g.Size, int64(len(g.Init)))
}

// members are the words of a raw structure that are not zero.
type members map[string]datum

func (o *output) structure(name string, values members) []datum {
	words := make([]datum, o.p.layout.sizes[name]/wordSize)
	for member, v := range values {
		words[o.p.layout.members[member].offset/wordSize] = v
	}
	return words
}

// list returns read-only words.
func (o *output) list(name string, words []datum) *nir.Global {
	g := o.module.NewGlobal(name, wordSize, wordSize)
	o.fill(g, words...)
	g.ReadOnly = true
	return g
}

// constant returns a literal as a word.
func (o *output) constant(l *tsx.Literal) datum {
	switch v := l.Value.(type) {
	case tsx.Null:
		return int64(wordNull)
	case bool:
		if v {
			return int64(wordFalse + 1)
		}
		return int64(wordFalse)
	case float64:
		return int64(math.Float64bits(v) + numberOffset)
	case string:
		return o.text(v)
	}
	return nil
}

func (o *output) text(s string) *nir.Global { return o.key(tsx.Key{Name: s}) }

// key returns a string. That of a private name has a hash below zero, and so equals no other.
func (o *output) key(key tsx.Key) *nir.Global {
	return o.global(key, "js.text", func(g *nir.Global) {
		units := tsx.Units(key.Name)
		hash := hashOf(units)
		if key.Private != 0 {
			hash = -(int64(key.Private)<<31 | hash)
		}
		o.fill(g, o.structure("Text", members{
			"$shape": o.instanceShape(o.p.builtinNamed("String")), "$hash": hash, "$length": int64(len(units)),
			"$data": kit.PointerTo(g).Add(o.p.layout.sizes["Text"]),
		})...)
		for _, unit := range units {
			g.Init = binary.LittleEndian.AppendUint16(g.Init, unit)
		}
		g.Size, g.ReadOnly = int64(len(g.Init)), true
	})
}

// hashOf is FNV-1a, made positive and never 0, as hashOf in the library's text.ts is.
func hashOf(units []uint16) int64 {
	hash := uint32(2166136261)
	for _, unit := range units {
		hash = (hash ^ uint32(unit)) * 16777619
	}
	return int64((hash^hash>>15)&(1<<30-1) | 1<<30)
}
