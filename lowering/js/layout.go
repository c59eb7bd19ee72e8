package js

import (
	"io/fs"
	"regexp"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/nir"
)

// layout has the library's raw structures. Each is an interface of layout.d.ts
// whose members start with $ and take one word each, in order.
type layout struct {
	members map[string]rawMember
	sizes   map[string]int64
}

type rawMember struct {
	offset int64
	typ    typ
}

var (
	interfacePattern = regexp.MustCompile(`(?s)interface (\w+)(?: extends (\w+))? \{(.*?)\n\}`)
	memberPattern    = regexp.MustCompile(`(?m)^\s*(\$\w+): (\w+)(\[\])?( \| undefined)?;`)
	rawKinds         = map[string]kinds{
		"natural": kNatural, "int": kInteger, "number": kNumber, "boolean": kBool, "string": kString, "unknown": kAny, "Value": kAny,
	}
)

func readLayouts(library []fs.FS) *layout {
	l := &layout{members: map[string]rawMember{}, sizes: map[string]int64{}}
	for _, folder := range library {
		text, _ := fs.ReadFile(folder, "layout.d.ts") // most packages have none
		for _, declared := range interfacePattern.FindAllStringSubmatch(string(text), -1) {
			size := l.sizes[declared[2]]
			for _, m := range memberPattern.FindAllStringSubmatch(declared[3], -1) {
				k, known := rawKinds[m[2]]
				switch {
				case m[3] != "":
					k = kArray
				case !known:
					k = kObject
				}
				if m[4] != "" {
					k |= kUndefined
				}
				if other, taken := l.members[m[1]]; taken && other.offset != size {
					panic("js: layout.d.ts has " + m[1] + " at two offsets")
				}
				l.members[m[1]], size = rawMember{size, typ{kinds: k}}, size+wordSize
			}
			l.sizes[declared[1]] = size
		}
	}
	return l
}

// member returns where a member of a raw structure is. Each has an alias class of its own.
func (f *function) member(base *nir.Value, name string) nir.Mem {
	m, known := f.p.layout.members[name]
	if !known {
		panic("js: layout.d.ts has no " + name)
	}
	return nir.Mem{Base: base, Offset: m.offset, Class: f.out.module.Class(name)}
}

func (f *function) shapeOf(cell *nir.Value) *nir.Value {
	return f.Load(nir.Ptr, f.member(cell, "$shape"))
}

// lengthOf returns the length of a string, an array or a typed array.
func (f *function) lengthOf(v value) *nir.Value {
	length := f.Load(nir.I64, f.member(f.word(v), "$length"))
	length.Def().Flags |= nir.NonNegative
	return length
}

func (f *function) dataOf(v value) *nir.Value { return f.Load(nir.Ptr, f.member(f.word(v), "$data")) }

// rawMember reports whether key names a member of a raw structure, as it can only in the library.
func (f *function) rawMember(key tsx.Key) (typ, bool) {
	m, known := f.p.layout.members[key.Name]
	return m.typ, known && f.inLibrary()
}

// An element is what a buffer holds.
type element struct {
	class string
	typ   nir.Type
	kinds kinds
}

var (
	wordElement   = element{"value", nir.Ptr, kAny}
	unitElement   = element{"unit", nir.I16, kNatural}
	byteElement   = element{"byte", nir.I8, kNatural}
	int32Element  = element{"int32", nir.I32, kInt32}
	doubleElement = element{"double", nir.F64, kNumber}
)

func (f *function) elementAt(e element, data, index *nir.Value) nir.Mem {
	at := nir.Mem{Base: data, Class: f.out.module.Class(e.class)}
	if index.IsConst() {
		at.Offset = index.Int() * e.typ.Size()
	} else {
		at.Base = f.PtrAdd(data, f.Binary(nir.OpMul, index, f.I64(e.typ.Size())))
	}
	return at
}

func (f *function) loadElement(e element, data, index *nir.Value) value {
	switch loaded := f.Load(e.typ, f.elementAt(e, data, index)); e.kinds {
	case kAny:
		return f.wordOf(anything, loaded)
	case kNumber:
		return doubleValue(loaded)
	case kInteger:
		return intValue(kInteger, loaded)
	case kInt32:
		return intValue(kInt32, f.Convert(nir.OpSExt, loaded, nir.I64))
	default:
		return intValue(kNatural, f.Convert(nir.OpZExt, loaded, nir.I64))
	}
}

// asElement converts v as storing it in a buffer does.
func (f *function) asElement(e element, v value) *nir.Value {
	switch e.kinds {
	case kAny:
		return f.word(f.generic(v))
	case kNumber:
		return f.double(f.toNumber(v))
	case kInteger:
		return f.integer(v)
	}
	return f.Convert(nir.OpTrunc, f.integer(f.toInt32(v)), e.typ)
}
