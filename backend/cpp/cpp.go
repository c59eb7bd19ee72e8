// Package cpp is the host that prints C++17, for GCC and Clang.
//
// The text includes no header. It starts with a prelude of small functions that
// give NIR's meaning to what C++ leaves undefined, and then has one statement
// for each instruction.
package cpp

import (
	"bytes"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/backend/internal/list"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
)

//go:embed prelude.h
var prelude string

// Emit prints a verified module of plain NIR as C++.
func Emit(m *nir.Module, options backend.Options) ([]byte, error) {
	return backend.Drive(m, options, &printer{})
}

// printer is the [backend.Emitter] of this host.
type printer struct {
	*backend.Unit
	types   bytes.Buffer // the structs that the rest turned out to need
	out     bytes.Buffer
	names   *names
	calls   *analysis.CallGraph
	tuples  map[string]string // the structs in types, by their members
	classes []string          // by alias class: its tag, or "" if C++ cannot be told of it

	function
}

func (p *printer) printf(format string, args ...any) { fmt.Fprintf(&p.out, format, args...) }

func (p *printer) BeginModule(u *backend.Unit) {
	p.Unit, p.names, p.calls, p.tuples = u, newNames(u), analysis.NewCallGraph(u.Module), map[string]string{}
	p.aliasClasses()
	p.printf("\n")
	for _, f := range u.Module.Funcs() {
		p.declare(f)
	}
	p.globals()
	for _, f := range u.Module.Funcs() {
		if f.Linkage == nir.Exported {
			p.export(f)
		}
	}
}

func (p *printer) EndModule() []byte {
	return slices.Concat([]byte(prelude+"\n"), p.types.Bytes(), p.out.Bytes())
}

func (p *printer) declare(f *nir.Func) {
	name := p.names.symbols[f]
	head := fmt.Sprintf("%s %s(%s)", p.resultType(f.Sig.Results), name.own, list.Of(f.Sig.Params, typeName))
	text := attributes(f) + "NIR_FUNC " + head + ";"
	if f.Linkage == nir.Imported {
		if backend.PromisesOf(f).NoUnwind {
			head += " noexcept"
		}
		text = fmt.Sprintf("%s%s NIR_SYMBOL(%s);", attributes(f), head, quote(f.Name()))
	}
	if name.space != "" {
		text = fmt.Sprintf("namespace %s { %s }", name.space, text)
	}
	p.printf("%s\n", text)
	if f.Linkage == nir.Exported {
		result, symbol := p.resultType(f.Sig.Results), f.Name()
		if f == p.Main {
			result, symbol = typeName(nir.I32), backend.EntrySymbol
		}
		p.printf("extern \"C\" %s %s(%s) NIR_SYMBOL(%s);\n", result, p.names.exports[f], list.Of(f.Sig.Params, typeName), quote(symbol))
	}
}

// export defines what the linker sees of f. The module's own calls go straight
// to f, so a compiler cannot take them for calls into the C library.
func (p *printer) export(f *nir.Func) {
	var params, args []string
	for i, t := range f.Sig.Params {
		args = append(args, fmt.Sprintf("a%d", i))
		params = append(params, typeName(t)+" "+args[i])
	}
	result, call := p.resultType(f.Sig.Results), "::"+p.names.symbols[f].String()+"("+strings.Join(args, ", ")+");"
	body := "return " + call
	if f == p.Main && len(f.Sig.Results) == 0 {
		result, body = typeName(nir.I32), call+"\n  return 0;"
	}
	p.printf("\n%s %s(%s) {\n  %s\n}\n", result, p.names.exports[f], strings.Join(params, ", "), body)
}

func attributes(f *nir.Func) string {
	var all []string
	if f.Is(nir.NoReturn) {
		all = append(all, "noreturn")
	}
	if f.Is(nir.Cold) {
		all = append(all, "gnu::cold")
	}
	if f.Is(nir.NoInline) {
		all = append(all, "gnu::noinline")
	}
	if promises := backend.PromisesOf(f); promises.ReadNone {
		all = append(all, "gnu::const")
	} else if promises.ReadOnly {
		all = append(all, "gnu::pure")
	}
	if all == nil {
		return ""
	}
	return "[[" + strings.Join(all, ", ") + "]] "
}

// resultType is the type in which a function returns values.
func (p *printer) resultType(types []nir.Type) string {
	switch len(types) {
	case 0:
		return "void"
	case 1:
		return typeName(types[0])
	}
	key := list.Of(types, typeName)
	if p.tuples[key] == "" {
		// No other name has an underscore at its end, so this one is free in every function.
		p.tuples[key] = fmt.Sprintf("Results%d_", len(p.tuples)+1)
		fmt.Fprintf(&p.types, "struct %s {", p.tuples[key])
		for i, t := range types {
			fmt.Fprintf(&p.types, " %s r%d;", typeName(t), i)
		}
		p.types.WriteString(" };\n")
	}
	return p.tuples[key]
}

// aliasClasses declares a tag for each class whose accesses all have one type.
// With two types, C++ would take those accesses not to overlap either.
func (p *printer) aliasClasses() {
	names := p.Module.Classes()
	types, mixed := make([]nir.Type, len(names)+1), make([]bool, len(names)+1)
	for _, f := range p.Module.Funcs() {
		for in := range f.Instrs() {
			if t := accessType(in); t != nir.Void {
				mixed[in.Class] = mixed[in.Class] || types[in.Class] != nir.Void && types[in.Class] != t
				types[in.Class] = t
			}
		}
	}
	p.classes = make([]string, len(names)+1)
	tags := backend.Scope{Outer: p.names.reserved}
	for i, name := range names {
		if class := i + 1; types[class] != nir.Void && !mixed[class] {
			tag := take(&tags, name, "unnamed")
			p.classes[class] = "alias::" + tag
			fmt.Fprintf(&p.types, "namespace alias { using %s = struct %[1]s_*; }\n", tag)
		}
	}
}

func accessType(in *nir.Instr) nir.Type {
	switch in.Op() {
	case nir.OpLoad:
		return min(in.Result().Type(), nir.Ptr)
	case nir.OpStore:
		return min(in.Arg(1).Type(), nir.Ptr)
	}
	return nir.Void
}
