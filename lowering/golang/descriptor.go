package golang

import (
	"encoding/binary"
	"go/token"
	"go/types"
	"hash/crc32"
	"strconv"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// descriptors is the state of the lowerer for what internal/abi says of types.
type descriptors struct {
	byType typeutil.Map // *descriptor
	all    []*descriptor

	names       *nir.Global
	nameOffsets map[encodedName]int64
	// typeClosures are the Equal and Hasher values that types share.
	typeClosures map[typeClosure]*nir.Global
	localTypes
}

// descriptor is the abi.Type of all types that are identical to one.
type descriptor struct {
	typ    types.Type
	global *nir.Global
	offset int64 // its abi.TypeOff
	data   kit.Data
	common record

	methods []*method
	// boxed says that an interface may hold a value of it.
	boxed bool
}

type encodedName struct {
	text, tag, pkgPath string
	exported, embedded bool
}

func (l *lowerer) beginDescriptors() {
	l.names = l.module.NewGlobal("names", 1, 1)
	l.names.Init, l.names.ReadOnly = []byte{0}, true // offset 0 is no name
	l.nameOffsets, l.typeClosures = map[encodedName]int64{}, map[typeClosure]*nir.Global{}
	l.localTypes = localTypes{map[*types.TypeName][]types.Type{}, map[*types.Package][]token.Pos{}}
}

// descriptorOf returns the descriptor of t, which is filled in in its turn.
func (l *lowerer) descriptorOf(t types.Type) *descriptor {
	d := l.knownDescriptor(t)
	if d == nil {
		text := l.typeString(t)
		d = &descriptor{typ: types.Unalias(t), global: l.module.NewGlobal("type "+text, 0, wordSize), offset: int64(len(l.all) + 1)}
		d.global.ReadOnly = true
		l.byType.Set(t, d)
		l.all = append(l.all, d)
		l.later(func() { l.describe(d, text) })
	}
	return d
}

// knownDescriptor returns nil if the program has no descriptor for t.
func (l *lowerer) knownDescriptor(t types.Type) *descriptor {
	d, _ := l.byType.At(t).(*descriptor)
	return d
}

// name returns the abi.NameOff of a name.
func (l *lowerer) name(n encodedName) int64 {
	if offset, ok := l.nameOffsets[n]; ok {
		return offset
	}
	const isExported, hasTag, hasPkgPath, isEmbedded = 1, 2, 4, 8
	text := func(b []byte, s string) []byte { return append(binary.AppendUvarint(b, uint64(len(s))), s...) }
	encoded := text([]byte{pick[byte](n.exported, isExported, 0) | pick[byte](n.embedded, isEmbedded, 0)}, n.text)
	if n.tag != "" {
		encoded[0] |= hasTag
		encoded = text(encoded, n.tag)
	}
	if n.pkgPath != "" {
		encoded[0] |= hasPkgPath
		encoded = binary.LittleEndian.AppendUint32(encoded, uint32(l.name(encodedName{text: n.pkgPath})))
	}
	l.nameOffsets[n] = l.names.Size
	l.names.Init = append(l.names.Init, encoded...)
	l.names.Size = int64(len(l.names.Init))
	return l.nameOffsets[n]
}

// methodName leaves out the package of a method if that is home, as gc does: reflect.StructOf embeds no type with another.
func (l *lowerer) methodName(m types.Object, home string) int64 {
	if m.Exported() || m.Pkg().Path() == home {
		return l.name(encodedName{text: m.Name(), exported: m.Exported()})
	}
	return l.name(encodedName{text: m.Name(), pkgPath: m.Pkg().Path()})
}

func (r record) setName(field string, n encodedName) {
	r.data.SetPointer(r.field(field).at, kit.PointerTo(r.l.names).Add(r.l.name(n)))
}

func (r record) setType(field string, t types.Type) { r.setAddress(field, r.l.descriptorOf(t).global) }

// kindOf returns the names in internal/abi of t's kind, and of the struct that describes it.
func kindOf(t types.Type) (kind, layout string) {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		if t.Kind() == types.UnsafePointer {
			return "UnsafePointer", "Type"
		}
		name := types.Typ[t.Kind()].Name()
		return string(name[0]-'a'+'A') + name[1:], "Type"
	case *types.Pointer:
		return "Pointer", "PtrType"
	case *types.Array:
		kind = "Array"
	case *types.Chan:
		kind = "Chan"
	case *types.Signature:
		kind = "Func"
	case *types.Interface:
		kind = "Interface"
	case *types.Map:
		kind = "Map"
	case *types.Slice:
		kind = "Slice"
	case *types.Struct:
		kind = "Struct"
	}
	return kind, kind + "Type"
}

// declaringPackage returns the path that reflect reports for t, and whether t has a name.
func declaringPackage(t types.Type) (path string, named bool) {
	switch t := t.(type) {
	case *types.Named:
		if pkg := t.Obj().Pkg(); pkg != nil {
			return pkg.Path(), true
		}
		return "", true
	case *types.Basic:
		return pick(t.Kind() == types.UnsafePointer, "unsafe", ""), true
	}
	return "", false
}

// describe lays d out as gc does: the struct of its kind, the uncommon part, a func's parameters, and the rest in any order.
func (l *lowerer) describe(d *descriptor, text string) {
	kind, layout := kindOf(d.typ)
	whole := l.record(&d.data, 0, l.abiType(layout))
	d.common = l.record(&d.data, 0, l.abiType("Type"))
	d.global.Size = whole.size()
	d.methods = l.methodsOf(d.typ)
	pkgPath, named := declaringPackage(d.typ)
	if pointer, ok := d.typ.(*types.Pointer); ok && len(d.methods) > 0 {
		pkgPath, _ = declaringPackage(types.Unalias(pointer.Elem()))
	}
	isUncommon := pkgPath != "" || len(d.methods) > 0

	flags := l.describeMemory(d.common, d.typ) | pick(named, l.abi("TFlagNamed"), 0) | pick(isUncommon, l.abi("TFlagUncommon"), 0)
	d.common.setInt("TFlag", flags)
	d.common.setInt("Kind_", l.abi(kind))
	d.common.setInt("Hash", int64(crc32.ChecksumIEEE([]byte(text))))
	d.common.setInt("Str", l.name(encodedName{text: text}))
	if types.Comparable(d.typ) {
		d.common.setAddress("Equal", l.equalityOf(d))
	}
	var uncommon record
	if isUncommon {
		uncommon = d.extend(l.abiType("UncommonType"))
	}
	l.describeKind(d, whole)
	if !isUncommon {
		return
	}
	if pkgPath != "" {
		uncommon.setInt("PkgPath", l.name(encodedName{text: pkgPath}))
	}
	uncommon.setInt("Moff", d.global.Size-uncommon.at)
	uncommon.setInt("Mcount", int64(len(d.methods)))
	for i, m := range d.methods {
		m.entry = d.extend(l.abiType("Method"))
		m.entry.setInt("Name", l.methodName(m.Obj(), pkgPath))
		if m.Obj().Exported() {
			uncommon.setInt("Xcount", int64(i+1))
		}
	}
}

// extend adds a value of type t to the end of d.
func (d *descriptor) extend(t types.Type) record {
	r := d.common.l.record(&d.data, d.global.Size, t)
	d.global.Size = r.end()
	return r
}

// describeMemory sets what an abi.Type says of size and pointers, and returns its flags for them.
func (l *lowerer) describeMemory(r record, t types.Type) (flags int64) {
	shape, pointerBytes := l.shape(t), l.pointerBytes(t)
	r.setInt("Size_", shape.Size)
	r.setInt("PtrBytes", pointerBytes)
	r.setInt("Align_", shape.Align)
	r.setInt("FieldAlign_", shape.Align)
	if maskSize := kit.RoundUp(pointerBytes/wordSize, 64) / 8; maskSize > l.abi("MaxPtrmaskBytes") {
		flags |= l.abi("TFlagGCMaskOnDemand") // and nothing demands it
	} else if maskSize > 0 {
		mask := make([]byte, maskSize)
		l.markPointers(mask, t, 0)
		r.setAddress("GCData", l.strings.Global(string(mask)))
	}
	return flags | pick(isDirect(shape), l.abi("TFlagDirectIface"), 0) | pick(l.isPlainMemory(t), l.abi("TFlagRegularMemory"), 0)
}

// pointerBytes returns the length of the part of t that ends with its last pointer.
func (l *lowerer) pointerBytes(t types.Type) (bytes int64) {
	shape := l.shape(t)
	switch parts := components(t); {
	case !shape.HasPointers:
	case is[*types.Array](t):
		bytes = shape.Size - l.shape(parts[0]).Size + l.pointerBytes(parts[0])
	case is[*types.Struct](t):
		last := len(parts) - 1
		for !l.shape(parts[last]).HasPointers {
			last--
		}
		bytes = shape.Offset(last) + l.pointerBytes(parts[last])
	default:
		bytes = pick[int64](types.IsInterface(t), 2*wordSize, wordSize)
	}
	return bytes
}

func (l *lowerer) markPointers(mask []byte, t types.Type, at int64) {
	switch shape, parts := l.shape(t), components(t); {
	case !shape.HasPointers:
	case is[*types.Array](t):
		for i := range arrayLength(t) {
			l.markPointers(mask, parts[0], at+i*l.shape(parts[0]).Size)
		}
	case is[*types.Struct](t):
		for i, part := range parts {
			l.markPointers(mask, part, at+shape.Offset(i))
		}
	default:
		index := at/wordSize + pick[int64](types.IsInterface(t), 1, 0)
		mask[index/8] |= 1 << (index % 8)
	}
}

func (l *lowerer) describeKind(d *descriptor, r record) {
	// list returns the elements of a slice in r, which follow the descriptor.
	list := func(field string, length int) (elements []record) {
		header := r.field(field)
		if length > 0 {
			setSlice(&d.data, header.at, kit.PointerTo(d.global).Add(d.global.Size), int64(length))
		}
		for range length {
			elements = append(elements, d.extend(elemOf(header.typ)))
		}
		return elements
	}
	switch t := d.typ.Underlying().(type) {
	case *types.Pointer, *types.Slice:
		r.setType("Elem", elemOf(t))
	case *types.Array:
		r.setType("Elem", t.Elem())
		r.setType("Slice", types.NewSlice(t.Elem()))
		r.setInt("Len", t.Len())
	case *types.Chan:
		r.setType("Elem", t.Elem())
		r.setInt("Dir", l.abi([...]string{types.SendRecv: "BothDir", types.SendOnly: "SendDir", types.RecvOnly: "RecvDir"}[t.Dir()]))
	case *types.Map:
		l.describeMap(r, t)
	case *types.Signature:
		const isVariadic = 1 << 15
		r.setInt("InCount", int64(t.Params().Len()))
		r.setInt("OutCount", int64(t.Results().Len())|pick[int64](t.Variadic(), isVariadic, 0))
		for _, tuple := range []*types.Tuple{t.Params(), t.Results()} {
			for v := range tuple.Variables() {
				d.data.SetAddress(d.extend(types.Typ[types.UnsafePointer]).at, l.descriptorOf(v.Type()).global)
			}
		}
	case *types.Interface:
		methods := interfaceMethods(t)
		for i, entry := range list("Methods", len(methods)) {
			entry.setInt("Name", l.methodName(methods[i], ""))
			entry.setInt("Typ", l.descriptorOf(methods[i].Type()).offset)
		}
	case *types.Struct:
		for i, entry := range list("Fields", t.NumFields()) {
			field := t.Field(i)
			entry.setName("Name", encodedName{text: field.Name(), tag: t.Tag(i), exported: field.Exported(), embedded: field.Embedded()})
			entry.setType("Typ", field.Type())
			entry.setInt("Offset", l.shape(t).Offset(i))
			if !field.Exported() && field.Pkg() != nil {
				r.setName("PkgPath", encodedName{text: field.Pkg().Path()})
			}
		}
	}
}

func (l *lowerer) describeMap(r record, t *types.Map) {
	var flags int64
	// stored is what a slot holds: a large key or element is behind a pointer.
	stored := func(t types.Type, limit, flag string) *types.Var {
		if l.shape(t).Size > l.abi(limit) {
			t, flags = types.NewPointer(t), flags|l.abi(flag)
		}
		return types.NewField(token.NoPos, nil, "_", t, false)
	}
	slot := types.NewStruct([]*types.Var{stored(t.Key(), "MapMaxKeyBytes", "MapIndirectKey"), stored(t.Elem(), "MapMaxElemBytes", "MapIndirectElem")}, nil)
	group := types.NewStruct([]*types.Var{
		types.NewField(token.NoPos, nil, "_", types.Typ[types.Uint64], false),
		types.NewField(token.NoPos, nil, "_", types.NewArray(slot, l.abi("MapGroupSlots")), false),
	}, nil)
	if contains(t.Key(), func(t types.Type) bool { return isFloat(t) || isComplex(t) || isString(t) || types.IsInterface(t) }) {
		flags |= l.abi("MapNeedKeyUpdate")
	}
	if contains(t.Key(), types.IsInterface) {
		flags |= l.abi("MapHashMightPanic")
	}
	// The map code only allocates and copies groups, so their type needs no more than this.
	groupType := l.record(new(kit.Data), 0, l.abiType("Type"))
	groupType.setInt("TFlag", l.describeMemory(groupType, group))

	r.setType("Key", t.Key())
	r.setType("Elem", t.Elem())
	r.setAddress("Group", l.constantData("group", groupType.size(), groupType.data))
	r.setAddress("Hasher", l.hasherOf(l.descriptorOf(t.Key())))
	r.setInt("GroupSize", l.shape(group).Size)
	r.setInt("SlotSize", l.shape(slot).Size)
	r.setInt("ElemOff", l.shape(slot).Offset(1))
	r.setInt("Flags", flags)
}

// typeClosure names a closure whose code is a function of the runtime, and whose capture is a descriptor.
type typeClosure struct {
	code string
	size int64       // where that is all that the code needs to know
	of   *descriptor // where it is not
}

func (l *lowerer) equalityOf(d *descriptor) *nir.Global {
	return l.typeClosure(d, "equal", map[int64]string{wordSize: "Word"})
}

func (l *lowerer) hasherOf(d *descriptor) *nir.Global {
	return l.typeClosure(d, "hash", map[int64]string{wordSize: "Word", wordSize / 2: "HalfWord"})
}

func (l *lowerer) typeClosure(d *descriptor, operation string, bySize map[int64]string) *nir.Global {
	key := typeClosure{code: operation + "Typed", of: d}
	if size := l.shape(d.typ).Size; isString(d.typ) {
		key = typeClosure{code: operation + "String"}
	} else if l.isPlainMemory(d.typ) {
		key = typeClosure{code: operation + pick(bySize[size] != "", bySize[size], "Memory"), size: size}
	}
	if l.typeClosures[key] == nil {
		r := l.record(new(kit.Data), 0, l.runtime.Type("typeClosure").Type())
		r.setAddress("code", l.runtimeFunc(key.code))
		r.setAddress("typ", d.global)
		l.typeClosures[key] = l.constantData(key.code+strconv.FormatInt(key.size, 10), r.size(), r.data)
	}
	return l.typeClosures[key]
}

// finishDescriptors adds what depends on which other descriptors exist, and makes the tables.
func (l *lowerer) finishDescriptors() {
	for _, d := range l.all {
		if pointer := l.knownDescriptor(types.NewPointer(d.typ)); pointer != nil {
			d.common.setInt("PtrToThis", pointer.offset)
		}
		d.data.Fill(l.module, d.global)
	}
	l.provideTable("typeTable", len(l.all)+1, func(table *kit.Data) {
		for _, d := range l.all {
			table.SetAddress(d.offset*wordSize, d.global)
		}
	})
	l.provide("nameData", func(header *kit.Data) { setSlice(header, 0, kit.PointerTo(l.names), l.names.Size) })
}
