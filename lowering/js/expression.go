package js

import (
	"fmt"
	"slices"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/nir"
)

func (f *function) expr(expression tsx.Expr) value {
	if !f.live() {
		return f.stop()
	}
	if operand, mask, isTest := kindTest(expression); isTest {
		return boolValue(f.is(f.expr(operand), mask))
	}
	f.moveTo(expression)
	switch e := expression.(type) {
	case *tsx.Literal:
		return f.literal(e)
	case *tsx.Name:
		return f.load(e)
	case *tsx.Template:
		return f.template(e)
	case *tsx.TemplateTexts:
		return f.templateTexts(e)
	case *tsx.Array:
		return f.array(e, e.Items)
	case *tsx.Object:
		return f.object(e)
	case *tsx.Function:
		return f.makeClosure(e)
	case *tsx.Class:
		return f.class(e)
	case *tsx.Unary:
		return f.unary(e)
	case *tsx.Update:
		return f.update(e)
	case *tsx.Binary:
		return f.binary(e)
	case *tsx.HasPrivate:
		return f.runtime("hasProperty", f.expr(e.Object), f.keyValue(e.Key))
	case *tsx.Assign:
		return f.assignment(e)
	case *tsx.Conditional:
		return f.conditional(e)
	case *tsx.Member:
		return f.reference(e).load()
	case *tsx.Chain:
		return f.inChain(func() value { return f.expr(e.Value) })
	case *tsx.Call:
		return f.call(e)
	case *tsx.New:
		callee := f.expr(e.Callee)
		args := f.arguments(e, e.Args)
		f.moveTo(e)
		return f.construct(callee, callee, args, e.Callee)
	case *tsx.SuperCall:
		return f.superCall(e)
	}
	return f.fault("%T cannot be used as a value", expression)
}

// fault reports a mistake in a library module.
func (f *function) fault(format string, args ...any) value {
	f.p.diags.Errorf("mx-transpile", spanOf(f.at), "%s", fmt.Sprintf(format, args...))
	return f.stop()
}

func (f *function) conditional(e *tsx.Conditional) value {
	var m merge
	then, otherwise := f.NewBlock("then"), f.NewBlock("else")
	f.test(e.Test, then, otherwise)
	if f.goOn(then) {
		f.arrive(&m, f.assuming(e.Test, true, e.Then))
	}
	if f.goOn(otherwise) {
		f.arrive(&m, f.assuming(e.Test, false, e.Else))
	}
	return f.finish(&m)
}

func (f *function) inChain(lower func() value) value {
	outer := f.chain
	f.chain = &merge{}
	f.arrive(f.chain, lower())
	m := f.chain
	f.chain = outer
	return f.finish(m)
}

// skipIfNullish is ?. after v.
func (f *function) skipIfNullish(v value, optional bool) value {
	if !optional {
		return v
	}
	if !f.when(f.chain, f.is(v, kNullish), f.undefined) {
		return f.stop()
	}
	return f.narrow(v, ^kNullish)
}

func (f *function) template(e *tsx.Template) value {
	result, empty := f.text(e.Texts[0]), e.Texts[0] == ""
	add := func(part value) {
		if !empty {
			part = f.runtime("concat", result, part)
		}
		result, empty = part, false
	}
	for i, part := range e.Values {
		add(f.toText(f.expr(part)))
		if e.Texts[i+1] != "" {
			add(f.text(e.Texts[i+1]))
		}
	}
	return result
}

func (f *function) templateTexts(e *tsx.TemplateTexts) value {
	saved := nir.Mem{Base: f.Addr(f.out.variable(e, "js.template"))}
	return f.require(f.ofKind(kArray|kUndefined, f.Load(nir.Ptr, saved)), kArray, func(value) value {
		texts := f.runtime("templateTexts", f.expr(e.Cooked), f.expr(e.Raw))
		f.Store(saved, f.word(texts))
		return texts
	})
}

// logical is &&, || or ?? with its left operand known.
func (f *function) logical(op string, left value, right func() value) value {
	switch op {
	case "&&":
		return f.choose(f.truthy(left), right, func() value { return f.narrow(left, ^kReference) })
	case "||":
		return f.choose(f.truthy(left), func() value { return f.narrow(left, ^kNullish) }, right)
	}
	return f.require(left, ^kNullish, func(value) value { return right() })
}

func isLogical(op string) bool { return op == "&&" || op == "||" || op == "??" }

// binary lowers a chain such as a + b + c from the inside out, so that its length costs no stack.
func (f *function) binary(e *tsx.Binary) value {
	chain := []*tsx.Binary{e}
	for {
		left, goesOn := chain[len(chain)-1].Left.(*tsx.Binary)
		if _, _, isTest := kindTest(chain[len(chain)-1].Left); !goesOn || isTest {
			break
		}
		chain = append(chain, left)
	}
	v := f.expr(chain[len(chain)-1].Left)
	for _, link := range slices.Backward(chain) {
		switch {
		case link.Op == "??":
			v = f.logical(link.Op, v, func() value { return f.expr(link.Right) })
		case isLogical(link.Op):
			v = f.logical(link.Op, v, func() value { return f.assuming(link.Left, link.Op == "&&", link.Right) })
		default:
			right := f.expr(link.Right)
			f.moveTo(link)
			v = f.operate(link.Op, v, right)
		}
	}
	return v
}

func (f *function) unary(e *tsx.Unary) value {
	if e.Op == "delete" {
		return f.delete(e.Operand)
	}
	switch v := f.expr(e.Operand); e.Op {
	case "!":
		return boolValue(f.not(f.truthy(v)))
	case "+":
		return f.toNumber(v)
	case "-":
		return doubleValue(f.Unary(nir.OpFNeg, f.double(f.toNumber(v))))
	case "~":
		return f.operate("^", v, f.number(-1))
	case "typeof":
		for name, k := range typeofKinds {
			if !v.never() && v.all().within(k) {
				return f.text(name)
			}
		}
		return f.runtime("typeOf", f.borrowed(v))
	}
	return f.undefined()
}

func (f *function) delete(operand tsx.Expr) value {
	switch e := operand.(type) {
	case *tsx.Chain:
		return f.logical("??", f.inChain(func() value { return f.delete(e.Value) }), func() value { return boolValue(f.Bool(true)) })
	case *tsx.Member:
		object := f.skipIfNullish(f.expr(e.Object), e.Optional)
		key := f.keyValue(e.Key)
		f.moveTo(e)
		return f.runtime("deleteProperty", object, key)
	}
	f.expr(operand)
	return boolValue(f.Bool(true))
}

// A reference is a name, or a property whose object and key have been evaluated.
type reference struct {
	load  func() value
	store func(value)
}

func (f *function) reference(target tsx.Expr) reference {
	if e, isMember := target.(*tsx.Member); isMember {
		return f.memberOf(f.skipIfNullish(f.expr(e.Object), e.Optional), e)
	}
	name := target.(*tsx.Name)
	return reference{func() value { return f.load(name) }, func(v value) { f.assign(name, v) }}
}

func (f *function) memberOf(object value, e *tsx.Member) reference {
	switch {
	case e.Super != nil:
		return f.superReference(e, object)
	case e.Key.Computed != nil:
		key := f.expr(e.Key.Computed)
		return reference{
			func() value { f.moveTo(e); return f.getKeyed(object, key) },
			func(v value) { f.moveTo(e); f.setKeyed(object, key, v) },
		}
	}
	return reference{
		func() value { f.moveTo(e); return f.get(object, e.Key) },
		func(v value) { f.moveTo(e); f.set(object, e.Key, v) },
	}
}

func (f *function) assignment(e *tsx.Assign) value {
	switch e.Target.(type) {
	case *tsx.ArrayPattern, *tsx.ObjectPattern:
		v := f.expr(e.Value)
		f.bindFrom(e.Target, v, false, e.Value)
		return v
	}
	target := f.reference(e.Target)
	store := func(v value) value {
		target.store(v)
		return v
	}
	switch {
	case e.Op == "":
		return store(f.expr(e.Value))
	case isLogical(e.Op):
		return f.logical(e.Op, target.load(), func() value { return store(f.expr(e.Value)) })
	}
	old := target.load()
	right := f.expr(e.Value)
	f.moveTo(e)
	return store(f.operate(e.Op, old, right))
}

func (f *function) update(e *tsx.Update) value {
	target := f.reference(e.Target)
	old := f.toNumber(target.load())
	updated := f.operate(e.Op, old, f.number(1))
	target.store(updated)
	if e.Postfix {
		return old
	}
	return updated
}
