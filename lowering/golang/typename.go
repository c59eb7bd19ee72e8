package golang

import (
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// typeString returns what reflect prints for t. It is no key: different types can print alike.
func (l *lowerer) typeString(t types.Type) string {
	w := typeWriter{l: l}
	w.typ(t)
	return w.String()
}

type typeWriter struct {
	strings.Builder
	l *lowerer
	// inArguments is set within type arguments, where gc is more exact: packages go by path, and local types have numbers.
	inArguments bool
}

func (w *typeWriter) text(parts ...string) {
	for _, part := range parts {
		w.WriteString(part)
	}
}

func (w *typeWriter) qualifier(pkg *types.Package) {
	switch {
	case pkg == nil:
	case w.inArguments:
		last := strings.LastIndexByte(pkg.Path(), '/') + 1
		w.text(pkg.Path()[:last], strings.ReplaceAll(pkg.Path()[last:], ".", "%2e"), ".")
	default:
		w.text(pkg.Name(), ".")
	}
}

func (w *typeWriter) typ(t types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		w.text(pick(t.Kind() == types.UnsafePointer, "unsafe.", ""), types.Typ[t.Kind()].Name())
	case *types.Named:
		w.named(t)
	case *types.Pointer:
		w.text("*")
		w.typ(t.Elem())
	case *types.Slice:
		w.text("[]")
		w.typ(t.Elem())
	case *types.Array:
		w.text("[", strconv.FormatInt(t.Len(), 10), "]")
		w.typ(t.Elem())
	case *types.Map:
		w.text("map[")
		w.typ(t.Key())
		w.text("]")
		w.typ(t.Elem())
	case *types.Chan:
		inner, isChan := types.Unalias(t.Elem()).(*types.Chan)
		ambiguous := t.Dir() == types.SendRecv && isChan && inner.Dir() == types.RecvOnly
		w.text([...]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()], pick(ambiguous, "(", ""))
		w.typ(t.Elem())
		w.text(pick(ambiguous, ")", ""))
	case *types.Signature:
		w.text("func")
		w.signature(t)
	case *types.Interface:
		methods := interfaceMethods(t)
		w.members("interface", len(methods), func(i int) {
			if !methods[i].Exported() {
				w.qualifier(methods[i].Pkg())
			}
			w.text(methods[i].Name())
			w.signature(methods[i].Signature())
		})
	case *types.Struct:
		w.members("struct", t.NumFields(), func(i int) { w.field(t.Field(i), t.Tag(i)) })
	}
}

func (w *typeWriter) members(keyword string, count int, member func(int)) {
	w.text(keyword, " {")
	for i := range count {
		w.text(pick(i > 0, "; ", " "))
		member(i)
	}
	w.text(pick(count > 0, " }", "}"))
}

func (w *typeWriter) field(field *types.Var, tag string) {
	if !field.Embedded() || !isNamed(field.Type(), field.Name()) {
		if w.inArguments && !field.Exported() {
			w.qualifier(field.Pkg())
		}
		w.text(field.Name(), pick(field.Embedded(), " = ", " "))
	}
	w.typ(field.Type())
	if tag != "" {
		w.text(" ", strconv.Quote(tag))
	}
}

// isNamed reports whether an embedded field of type t would have this name if no alias or type argument were involved.
func isNamed(t types.Type, name string) bool {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return t.Obj().Name() == name && t.TypeArgs() == nil
	case *types.Basic:
		return t.Name() == name
	}
	return false
}

func (w *typeWriter) signature(sig *types.Signature) {
	list := func(tuple *types.Tuple, variadic bool) {
		for i := range tuple.Len() {
			w.text(pick(i > 0, ", ", ""))
			if t := tuple.At(i).Type(); variadic && i == tuple.Len()-1 {
				w.text("...")
				w.typ(elemOf(t))
			} else {
				w.typ(t)
			}
		}
	}
	w.text("(")
	list(sig.Params(), sig.Variadic())
	w.text([...]string{")", ") ", ") ("}[min(sig.Results().Len(), 2)])
	list(sig.Results(), false)
	w.text(pick(sig.Results().Len() > 1, ")", ""))
}

func (w *typeWriter) named(t *types.Named) {
	w.qualifier(t.Obj().Pkg())
	w.text(t.Obj().Name())
	wasInArguments, separator := w.inArguments, "["
	w.inArguments = true
	for _, args := range [][]types.Type{w.l.enclosingArgs[t.Obj()], slices.Collect(t.TypeArgs().Types())} {
		for _, arg := range args {
			w.text(separator)
			w.typ(arg)
			separator = ","
		}
		separator = pick(separator == "[", "[", ";")
	}
	w.text(pick(separator == "[", "", "]"))
	if w.inArguments = wasInArguments; w.inArguments && t.Obj().Pkg() != nil {
		if i := slices.Index(w.l.localPositions(t.Obj().Pkg()), t.Obj().Pos()); i >= 0 {
			w.text("·", strconv.Itoa(i+1))
		}
	}
}
