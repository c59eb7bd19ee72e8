package golang

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// methods is the state of the lowerer for interface calls.
//
// A method is live if an interface may hold its type, and live code calls it through an interface
// that the type implements. A dead one keeps its place in the tables, without its code.
type methods struct {
	boxed []*descriptor
	// walked and pointed count the boxed types whose parts, and whose pointers, are boxed too.
	walked, pointed int
	// opened counts the descriptors that are boxed because reflect can make values; exposed, those whose exported methods it can call.
	opened, exposed int

	invokedSets map[invokedKey]*invokedSet
	invokedList []*invokedSet
	interfaces  typeutil.Map // *types.Interface

	itabs    map[itabKey]*itab
	itabList []*itab
}

// method is a method of a concrete type.
type method struct {
	*types.Selection
	id    string
	entry record // its abi.Method
	// code takes the data word of an interface, and valueCode is for a func value that takes the receiver first. Each is nil while it is dead.
	code, valueCode *nir.Func
}

type invokedKey struct {
	iface *types.Interface // the first of those that are identical
	id    string
}

// invokedSet is the calls of one method of one interface.
type invokedSet struct {
	invokedKey
	targetSet
	seen int // how many boxed types have been tried
}

type itabKey struct {
	iface *types.Interface
	of    *descriptor
}

type itab struct {
	itabKey
	declared types.Type
	global   *nir.Global
}

// compareMethods is the order of gc's tables: the exported ones first, then by name, then by package.
func compareMethods(a, b types.Object) int {
	if a.Exported() || b.Exported() {
		return cmp.Or(pick(b.Exported(), 1, 0)-pick(a.Exported(), 1, 0), strings.Compare(a.Name(), b.Name()))
	}
	return cmp.Or(strings.Compare(a.Name(), b.Name()), strings.Compare(a.Pkg().Path(), b.Pkg().Path()))
}

func interfaceMethods(t *types.Interface) []*types.Func {
	return slices.SortedFunc(t.Methods(), func(a, b *types.Func) int { return compareMethods(a, b) })
}

func (l *lowerer) methodsOf(t types.Type) (list []*method) {
	if types.IsInterface(t) {
		return nil
	}
	for selection := range l.program.SSA.MethodSets.MethodSet(t).Methods() {
		list = append(list, &method{Selection: selection, id: selection.Obj().Id()})
	}
	slices.SortFunc(list, func(a, b *method) int { return compareMethods(a.Obj(), b.Obj()) })
	return list
}

func (d *descriptor) method(id string) *method {
	for _, m := range d.methods {
		if m.id == id {
			return m
		}
	}
	return nil
}

func (l *lowerer) canonical(iface *types.Interface) *types.Interface {
	if first, ok := l.interfaces.At(iface).(*types.Interface); ok {
		return first
	}
	l.interfaces.Set(iface, iface)
	return iface
}

func (l *lowerer) box(d *descriptor) {
	if d.boxed {
		return
	}
	d.boxed, l.boxed = true, append(l.boxed, d)
	if isFloat(d.typ) || isComplex(d.typ) {
		l.funcValue(l.runtime.Func("inexactText"))
	}
}

func (l *lowerer) invoked(iface *types.Interface, m *types.Func) *invokedSet {
	key := invokedKey{l.canonical(iface), m.Id()}
	if l.invokedSets[key] == nil {
		l.invokedSets[key] = &invokedSet{invokedKey: key}
		l.invokedList = append(l.invokedList, l.invokedSets[key])
	}
	return l.invokedSets[key]
}

func (l *lowerer) itabOf(iface types.Type, d *descriptor) *nir.Global {
	key := itabKey{l.canonical(iface.Underlying().(*types.Interface)), d}
	if l.itabs[key] == nil {
		l.itabs[key] = &itab{key, iface, l.module.NewGlobal("itab "+strings.TrimPrefix(d.global.Name(), "type "), 0, wordSize)}
		l.itabList = append(l.itabList, l.itabs[key])
	}
	return l.itabs[key].global
}

// findLiveMethods runs whenever there is no other work, so every descriptor has its methods.
func (l *lowerer) findLiveMethods() {
	if l.boxReflected(); len(l.work) > 0 {
		return
	}
	for _, set := range l.invokedList {
		for _, d := range l.boxed[set.seen:] {
			if m := d.method(set.id); m != nil && types.Implements(d.typ, set.iface) {
				if code := l.methodCode(d, m); !slices.Contains(set.targets, code) {
					set.targets = append(set.targets, code)
				}
			}
		}
		set.seen = len(l.boxed)
	}
	for ; l.reflectsOnMethods() && l.exposed < len(l.boxed); l.exposed++ {
		d := l.boxed[l.exposed]
		for _, m := range d.methods {
			if m.Obj().Exported() {
				l.methodCode(d, m)
				l.descriptorOf(m.Type())
				m.valueCode = l.funcValue(l.program.SSA.MethodValue(m.Selection)).Relocs[0].Target.(*nir.Func)
			}
		}
	}
}

func (l *lowerer) reflectsOnMethods() bool {
	return l.isLive("reflect.Value.Method", "reflect.(*rtype).Method")
}

// valueMakers are the functions by which reflect makes a value from a type alone.
var valueMakers = []string{
	"reflect.New", "reflect.NewAt", "reflect.Zero", "reflect.MakeSlice", "reflect.SliceAt", "reflect.MakeChan",
	"reflect.MakeMapWithSize", "reflect.MakeFunc", "reflect.Value.Convert", "reflect.Value.call",
}

// boxReflected boxes the types that reflect can put in an interface. Without a way to make values, those
// are the parts of boxed types, short of unexported fields. Otherwise they are all that have descriptors.
func (l *lowerer) boxReflected() {
	if l.program.Package("reflect") == nil {
		return
	}
	if !l.typeSafe || l.isLive(valueMakers...) || l.reflectsOnMethods() {
		for ; l.opened < len(l.all); l.opened++ {
			l.box(l.all[l.opened])
		}
	}
	for ; l.walked < len(l.boxed); l.walked++ {
		for _, part := range reflectedParts(l.boxed[l.walked].typ) {
			l.box(l.descriptorOf(part))
		}
	}
	if !l.isLive("reflect.(*rtype).ptrTo") {
		return
	}
	for ; l.pointed < len(l.boxed); l.pointed++ {
		if pointer := types.NewPointer(l.boxed[l.pointed].typ); l.program.SSA.MethodSets.MethodSet(pointer).Len() > 0 {
			l.box(l.descriptorOf(pointer))
		}
	}
}

func reflectedParts(t types.Type) (parts []types.Type) {
	switch t := t.Underlying().(type) {
	case *types.Map:
		parts = append(parts, t.Key(), t.Elem())
	case *types.Pointer, *types.Slice, *types.Array, *types.Chan:
		parts = append(parts, elemOf(t))
	case *types.Struct:
		for field := range t.Fields() {
			if field.Exported() || field.Embedded() {
				parts = append(parts, field.Type())
			}
		}
	}
	return parts
}

// methodCode makes a method live. Where the data word points to the value, the code is that of the pointer's method.
func (l *lowerer) methodCode(d *descriptor, m *method) *nir.Func {
	if m.code == nil {
		selection := m.Selection
		if !isDirect(l.shape(d.typ)) {
			selection = l.program.SSA.MethodSets.MethodSet(types.NewPointer(d.typ)).Lookup(m.Obj().Pkg(), m.Obj().Name())
		}
		m.code = l.function(l.program.SSA.MethodValue(selection))
		l.callable = append(l.callable, callable{m.code, m.Type().(*types.Signature), true})
	}
	return m.code
}

// finishMethods fills in the tables of methods.
func (l *lowerer) finishMethods() {
	for _, set := range l.invokedList {
		set.finish()
	}
	texts := []*nir.Func{l.runtimeFunc("droppedMethod")}
	setText := func(entry record, field string, code *nir.Func) {
		if code != nil {
			entry.setInt(field, int64(len(texts)))
			texts = append(texts, code)
		}
	}
	for _, d := range l.all {
		for _, m := range d.methods {
			// If its type has no descriptor, then no interface with a descriptor has the method.
			if t := l.knownDescriptor(m.Type()); t != nil {
				m.entry.setInt("Mtyp", t.offset)
			}
			setText(m.entry, "Ifn", m.code)
			setText(m.entry, "Tfn", m.valueCode)
		}
	}
	l.provideTable("textTable", len(texts), func(table *kit.Data) {
		for i, code := range texts {
			table.SetAddress(int64(i)*wordSize, code)
		}
	})
	for _, tab := range l.itabList {
		l.finishItab(tab, texts[0])
	}
	if closure := l.funcValues[l.runtime.Func("inexactText")]; closure != nil {
		l.provide("describeInexact", func(data *kit.Data) { data.SetAddress(0, closure) })
	}
}

func (l *lowerer) finishItab(tab *itab, dropped *nir.Func) {
	r := l.record(new(kit.Data), 0, l.abiType("ITab"))
	if iface := l.knownDescriptor(tab.declared); iface != nil {
		r.setAddress("Inter", iface.global)
	}
	r.setAddress("Type", tab.of.global)
	hash := tab.of.common.field("Hash")
	r.data.Copy(r.field("Hash").at, hash.data, hash.at, hash.size())
	at := r.field("Fun").at
	for _, wanted := range interfaceMethods(tab.iface) {
		r.data.SetAddress(at, cmp.Or(tab.of.method(wanted.Id()).code, dropped))
		at += wordSize
	}
	tab.global.Size, tab.global.ReadOnly = at, true
	r.data.Fill(l.module, tab.global)
}
