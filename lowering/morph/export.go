package morph

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
)

// defineExports adds a C function for each export, and a @main for the globals
// if there are any. They are all declared first, so that they get their own names.
func (p *program) defineExports(checked *facts.Program) {
	if len(checked.Setup.Body.Stmts) > 0 {
		p.defineForC("main", checked.Setup)
	}
	for _, method := range checked.Exports {
		p.defineForC(method.Name, method)
	}
}

// defineForC adds a function that calls method with C's strings, and lets no error through.
func (p *program) defineForC(name string, method *facts.Func) {
	shapeInC := func(t *types.Type) *kit.Shape {
		if t == types.String {
			return kit.Scalar(nir.Ptr)
		}
		return p.declarer(method.Pos).shape(t)
	}
	sig := kit.Signature{Result: shapeInC(method.Result)}
	for _, param := range method.Params {
		sig.Params = append(sig.Params, shapeInC(param.Type))
	}
	r := p.declare(name, p.pos(method.Pos), sig)
	r.fn.Linkage = nir.Exported
	p.define(r, func(f *function) {
		f.Try(func() {
			var args []kit.Value
			for i, param := range method.Params {
				arg := f.Args[i]
				if arg[0].Name = param.Name; param.Type == types.String {
					arg = f.library("FromCString", arg)
				}
				args = append(args, arg)
			}
			result := f.callByValue(method, args)
			if method.Result == types.String {
				result = f.library("ToCString", result)
			}
			f.Ret(result)
		}, f.exitUncaught)
	})
}

var cNames = map[*types.Type]string{
	types.Void: "void", types.Bool: "bool", types.Byte: "uint8_t", types.Int32: "int32_t", types.Int: "int64_t",
	types.Float: "float", types.Double: "double", types.String: "const char *",
}

// CTypes returns the C types of an export's result and then of its parameters.
func CTypes(checked *facts.Program, export string) (names []string) {
	spell := func(t *types.Type) string {
		if t.Kind == types.KindPointer {
			return cNames[t.Elem()] + " *"
		}
		return cNames[t]
	}
	for _, method := range checked.Exports {
		if method.Name == export {
			names = append(names, spell(method.Result))
			for _, param := range method.Params {
				names = append(names, spell(param.Type))
			}
		}
	}
	return names
}
