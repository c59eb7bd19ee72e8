package js

import (
	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/nir"
)

// A cursor adds code that gives the next item, or goes to done.
type cursor func(done *nir.Block) value

func (f *function) iterate(source value, named tsx.Expr) cursor {
	name := func() value {
		if call, isCall := named.(*tsx.Call); isCall {
			return f.text(describe(call.Callee) + " is not a function or its return value")
		}
		return f.text(describe(named))
	}
	if !source.all().within(kArray | kTyped | kNullish) {
		return f.cursorOver(f.runtime("iterate", source, name()))
	}
	source = f.require(source, ^kNullish, func(nullish value) value { return f.runtime("throwNotIterable", nullish, name()) })
	position := f.Declare("position", nir.I64)
	f.Set(position, f.I64(0))
	return func(done *nir.Block) value {
		index, more := f.Get(position), f.NewBlock("item")
		f.Branch(f.Binary(nir.OpSLt, index, f.lengthOf(source)), more, done)
		if !f.goOn(more) {
			return f.stop()
		}
		f.Set(position, f.Binary(nir.OpAdd, index, f.I64(1)))
		return f.itemAt(source, index)
	}
}

func (f *function) cursorOver(iterator value) cursor {
	return func(done *nir.Block) value {
		more := f.NewBlock("item")
		f.branch(f.truthy(f.runtime("advance", iterator)), more, done)
		if !f.goOn(more) {
			return f.stop()
		}
		return f.wordOf(anything, f.Load(nir.Ptr, f.member(f.word(iterator), "$current")))
	}
}
