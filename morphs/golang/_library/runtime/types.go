package runtime

import (
	"internal/abi"
	"unsafe"
)

// madeAtRunTime has the names, types and code that reflect has made. Offset -2 is its first element,
// since reflect takes -1 for a method that was dropped.
var madeAtRunTime []unsafe.Pointer

// offsetOf is the inverse of madeAtRunTime. reflect compares offsets, so each address has one.
var offsetOf map[unsafe.Pointer]int32

//go:linkname addOffset reflect.addReflectOff
func addOffset(p unsafe.Pointer) int32 {
	if offsetOf == nil {
		offsetOf = map[unsafe.Pointer]int32{}
	}
	if offsetOf[p] == 0 {
		offsetOf[p] = int32(-2 - len(madeAtRunTime))
		madeAtRunTime = append(madeAtRunTime, p)
	}
	return offsetOf[p]
}

//go:linkname resolveName internal/reflectlite.resolveNameOff
//go:linkname resolveName reflect.resolveNameOff
func resolveName(_ unsafe.Pointer, offset abi.NameOff) abi.Name {
	switch {
	case offset < 0:
		return abi.Name{Bytes: (*byte)(madeAtRunTime[-2-offset])}
	case offset == 0:
		return abi.Name{}
	}
	return abi.Name{Bytes: &nameData[offset]}
}

//go:linkname resolveType internal/reflectlite.resolveTypeOff
//go:linkname resolveType reflect.resolveTypeOff
func resolveType(holder unsafe.Pointer, offset abi.TypeOff) unsafe.Pointer {
	switch {
	case offset < 0:
		return madeAtRunTime[-2-offset]
	case uintptr(holder)-uintptr(sliceData(nameData)) < uintptr(len(nameData)):
		return unsafe.Pointer(&nameData[offset]) // reflect finds the package of a name this way
	}
	return unsafe.Pointer(typeTable[offset])
}

//go:linkname resolveText reflect.resolveTextOff
func resolveText(_ unsafe.Pointer, offset abi.TextOff) unsafe.Pointer {
	if offset < 0 {
		return madeAtRunTime[-2-offset]
	}
	return textTable[offset]
}

//go:noinline
func nameText(offset abi.NameOff) string { return resolveName(nil, offset).Name() }

//go:linkname typeString internal/runtime/maps.typeString
func typeString(t *abi.Type) string { return nameText(t.Str) }

//go:linkname typesByString reflect.typesByString
func typesByString(s string) (found []*abi.Type) {
	for _, t := range typeTable[1:] {
		if !t.HasName() && typeString(t) == s {
			found = append(found, t)
		}
	}
	return found
}

// packageOf returns the path of the package that declares t, or "".
//
//go:noinline
func packageOf(t *abi.Type) string {
	if u := t.Uncommon(); u != nil {
		return nameText(u.PkgPath)
	}
	return ""
}

// matchMethods returns the first method of inter that t lacks, or "". It puts the code of each in table, unless that is nil.
//
// Both lists are in one order. Lowering stores each name once. An unexported one has its package,
// unless it is that of a method from the package of its own type.
func matchMethods(inter *abi.InterfaceType, t *abi.Type, table []unsafe.Pointer) string {
	var methods []abi.Method
	if u := t.Uncommon(); u != nil {
		methods = u.Methods()
	}
	for i, wanted := range inter.Methods {
		for len(methods) > 0 && !sameMethod(t, &methods[0], wanted) {
			methods = methods[1:]
		}
		if len(methods) == 0 {
			return nameText(wanted.Name)
		}
		if table != nil {
			table[i] = resolveText(nil, methods[0].Ifn)
		}
	}
	return ""
}

func sameMethod(t *abi.Type, m *abi.Method, wanted abi.Imethod) bool {
	name, wantedName := resolveName(nil, m.Name), resolveName(nil, wanted.Name)
	if resolveType(nil, m.Mtyp) != resolveType(nil, wanted.Typ) {
		return false
	}
	return name == wantedName ||
		name.Name() == wantedName.Name() && packageOfName(name) == 0 && packageOfName(wantedName) == t.Uncommon().PkgPath
}

// packageOfName returns the path that ends the name of a method, or 0.
func packageOfName(n abi.Name) (path abi.NameOff) {
	const hasPkgPath = 4
	if *n.Bytes&hasPkgPath != 0 {
		width, length := n.ReadVarint(1)
		*(*[4]byte)(unsafe.Pointer(&path)) = *(*[4]byte)(unsafe.Add(unsafe.Pointer(n.Bytes), 1+width+length))
	}
	return path
}

// An itabEntry is the answer to whether a type implements an interface. tab is nil for no.
type itabEntry struct {
	inter *abi.InterfaceType
	typ   *abi.Type
	tab   *abi.ITab
	next  *itabEntry
}

// itabs has the answers so far. Types that lowering converts have constant itabs as well, so compare types and not itabs.
var itabs [1024]*itabEntry

// findItab returns nil if t is nil or does not implement inter.
//
//go:noinline
func findItab(inter *abi.InterfaceType, t *abi.Type) *abi.ITab {
	if t == nil {
		return nil
	}
	bucket := &itabs[(inter.Hash^t.Hash)%uint32(len(itabs))]
	for e := *bucket; e != nil; e = e.next {
		if e.inter == inter && e.typ == t {
			return e.tab
		}
	}
	*bucket = &itabEntry{inter, t, newItab(inter, t), *bucket}
	return (*bucket).tab
}

//morphc:cold
func newItab(inter *abi.InterfaceType, t *abi.Type) *abi.ITab {
	tab := (*abi.ITab)(allocate(unsafe.Sizeof(abi.ITab{}) + uintptr(len(inter.Methods))*unsafe.Sizeof(uintptr(0))))
	tab.Inter, tab.Type, tab.Hash = inter, t, t.Hash
	if matchMethods(inter, t, unsafe.Slice((*unsafe.Pointer)(unsafe.Pointer(&tab.Fun)), len(inter.Methods))) != "" {
		return nil
	}
	return tab
}

//go:linkname convertToInterface internal/reflectlite.ifaceE2I
//go:linkname convertToInterface reflect.ifaceE2I
func convertToInterface(inter *abi.InterfaceType, from eface, to *iface) {
	tab := findItab(inter, from.typ)
	if tab == nil {
		panicInterfaceAssertion(from.typ, inter)
	}
	*to = iface{tab, from.data}
}
