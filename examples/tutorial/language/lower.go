package main

import (
	"errors"
	"slices"
	"strconv"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/lang"
)

// lower declares every function before it builds any, so that their order does not matter.
func lower(u *lang.Unit, top []*node) error {
	funcs, script := map[string]*nir.Func{}, &node{kind: "block"}
	var declared []*node
	for _, n := range top {
		switch {
		case n.kind != "fn":
			script.parts = append(script.parts, n)
		case funcs[n.text] != nil:
			u.Errorf("duplicate", n.span, "there is already a function %s", n.text)
		default:
			sig := nir.Signature{Params: slices.Repeat(number, len(n.parts)-1), Results: number}
			f := u.Module.NewFunc("tiny."+n.text, sig)
			f.SourceName, f.Pos = n.text, u.Pos(n.span)
			funcs[n.text], declared = f, append(declared, n)
		}
	}
	main := u.Module.NewFunc("main", nir.Signature{})
	main.Linkage, main.Pos = nir.Exported, u.Module.Pos(u.File.Name(), 1, 1)

	err := define(u, funcs, main, script, nil)
	for _, n := range declared {
		err = errors.Join(err, define(u, funcs, funcs[n.text], n.parts[0], n.parts[1:]))
	}
	return err
}

var number = []nir.Type{nir.F64}

// body builds one function.
type body struct {
	*nir.Builder
	unit  *lang.Unit
	funcs map[string]*nir.Func
	vars  map[string]nir.Var
}

func define(u *lang.Unit, funcs map[string]*nir.Func, f *nir.Func, block *node, params []*node) error {
	b := &body{nir.NewBuilder(f), u, funcs, map[string]nir.Var{}}
	for i, param := range params {
		b.let(param, b.Params()[i])
	}
	b.statement(block)
	b.leave(b.Zero(nir.F64))
	return b.Finish()
}

// let makes a variable, which lasts to the end of its function.
func (b *body) let(name *node, value *nir.Value) {
	b.vars[name.text] = b.Declare(name.text, nir.F64)
	b.Set(b.vars[name.text], value)
}

func (b *body) variable(name *node) nir.Var {
	if _, known := b.vars[name.text]; !known {
		b.unit.Errorf("unknown-name", name.span, "unknown variable %s", name.text).Hint = "declare it with let"
		b.let(name, b.Zero(nir.F64)) // one mistake, one message
	}
	return b.vars[name.text]
}

// leave returns value, which the script itself drops.
func (b *body) leave(value *nir.Value) { b.Return([]*nir.Value{value}[:len(b.Sig.Results)]...) }

func (b *body) statement(n *node) {
	if n.kind == "block" {
		for _, part := range n.parts {
			b.statement(part)
		}
		return
	}
	b.Pos = b.unit.Pos(n.span)
	switch n.kind {
	case "let":
		b.let(n, b.expression(n.parts[0]))
	case "=":
		b.Set(b.variable(n), b.expression(n.parts[0]))
	case "return":
		b.leave(b.expression(n.parts[0]))
	case "print":
		b.print(n.parts)
	case "fail":
		b.unit.Use(b.Builder, "core.fail", nil, b.text(n.parts[0])...)
	case "if":
		b.IfElse(b.condition(n.parts[0]), func() { b.statement(n.parts[1]) }, func() { b.statement(n.parts[2]) })
	case "while":
		b.While(func() *nir.Value { return b.condition(n.parts[0]) }, func() { b.statement(n.parts[1]) })
	}
}

func (b *body) print(items []*node) {
	for _, item := range items {
		if item.kind == "string" {
			b.unit.Use(b.Builder, "core.show.string", nil, b.text(item)...)
		} else {
			b.unit.Use(b.Builder, "core.show.double", nil, b.expression(item))
		}
	}
	b.unit.Use(b.Builder, "core.show.string", nil, lang.Text(b.Builder, "\n")...)
}

func (b *body) text(literal *node) []*nir.Value {
	text, err := strconv.Unquote(literal.text)
	if err != nil {
		b.unit.Errorf("string", literal.span, "this string has an escape that stands for no character")
	}
	return lang.Text(b.Builder, text)
}

func (b *body) condition(n *node) *nir.Value {
	return b.Binary(nir.OpFNe, b.expression(n), b.Zero(nir.F64))
}

var operators = map[string]nir.Op{
	"+": nir.OpFAdd, "-": nir.OpFSub, "*": nir.OpFMul, "/": nir.OpFDiv,
	"==": nir.OpFEq, "!=": nir.OpFNe, "<": nir.OpFLt, "<=": nir.OpFLe, ">": nir.OpFLt, ">=": nir.OpFLe,
}

func (b *body) expression(n *node) *nir.Value {
	var args []*nir.Value
	for _, part := range n.parts {
		args = append(args, b.expression(part))
	}
	b.Pos = b.unit.Pos(n.span)
	switch n.kind {
	case "number":
		x, err := strconv.ParseFloat(n.text, 64)
		if err != nil {
			b.unit.Errorf("number", n.span, "%s is not a 64-bit float", n.text)
		}
		return b.Float(nir.F64, x)
	case "name":
		return b.Get(b.variable(n))
	case "negate":
		return b.Unary(nir.OpFNeg, args[0])
	case "call":
		if callee := b.funcs[n.text]; callee != nil && len(callee.Sig.Params) == len(args) {
			return b.Call(callee, args...).Result()
		}
		b.unit.Errorf("unknown-name", n.span, "no function %s takes %d arguments", n.text, len(args))
		return b.Zero(nir.F64)
	case ">", ">=":
		slices.Reverse(args)
	}
	result := b.Binary(operators[n.kind], args[0], args[1])
	if result.Type() == nir.Bool {
		return b.Select(result, b.Float(nir.F64, 1), b.Zero(nir.F64))
	}
	return result
}
