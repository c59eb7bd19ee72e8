package morph

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
)

func (f *function) throw(s *facts.Throw) {
	thrown := f.expr(s.X)
	f.moveTo(s.Pos())
	if id := thrown[dynamicType]; !id.IsConst() || id.IsInt(0) {
		f.Check(f.present(thrown, types.Dynamic), func() { f.library("FailNull") })
	}
	f.library("RecordThrow", thrown, f.site())
	f.Unwind()
}

func (f *function) try(s *facts.Try) {
	body := func() { f.stmt(s.Body) }
	if len(s.Catches) > 0 {
		body = func() { f.Try(func() { f.stmt(s.Body) }, func() { f.catch(s) }) }
	}
	if s.Finally == nil {
		body()
	} else {
		f.finally(body, func() { f.stmt(s.Finally) })
	}
}

func (f *function) finally(body, final func()) {
	f.Finally(body, final, func() (resume func()) {
		pending := f.Variable("pending", f.shape(f.p.world.LibraryType("Thrown")))
		f.Write(pending, f.library("Caught"))
		return func() { f.library("Rethrow", f.Read(pending)) }
	})
}

// catch runs the first clause that takes what was thrown, or else unwinds further.
func (f *function) catch(s *facts.Try) {
	f.moveTo(s.Pos())
	thrown := f.FieldOf(f.shape(f.p.world.LibraryType("Thrown")), f.library("Caught"), 0)
	done := f.NewBlock("caught")
	for _, clause := range s.Catches {
		next := f.NewBlock("catch")
		value := f.accept(thrown, clause.Type, func() { f.Jump(next) })
		if clause.Var != nil {
			f.declare(clause.Var, value)
		}
		f.stmt(clause.Body)
		f.JumpIfOpen(done)
		f.SetBlock(next)
	}
	f.Unwind()
	f.SetBlock(done)
}

// accept returns what was thrown as a value of a catch clause's type, or else runs decline.
func (f *function) accept(thrown kit.Value, t *types.Type, decline func()) kit.Value {
	if t == nil || t == types.Dynamic {
		return thrown
	}
	held := t
	if t.Kind == types.KindMaybe {
		held = t.Elem()
	}
	f.requireHeld(thrown, held, decline)
	return f.convert(f.unbox(thrown, held), held, t, facts.Implicit)
}

// newError returns an error of the class with that name, or else a plain Error.
// All those classes have just the one field of Error.
func (f *function) newError(className, message kit.Value) kit.Value {
	base := f.p.world.LibraryType("Error")
	result, done := f.Declare("error", nir.Ptr), f.NewBlock("made")
	for _, class := range f.p.world.Errors() {
		f.If(f.equal(className, f.literal(class.Name), types.String), func() {
			f.Set(result, f.newObject(class))
			f.Jump(done)
		})
	}
	f.Set(result, f.newObject(base))
	f.FallTo(done)
	f.Write(f.field(base, f.Get(result), 0), message)
	return kit.Value{f.Get(result)}
}
