package js

import (
	"math"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// local is a binding of the function that is being lowered.
type local struct {
	rep         rep
	value       kit.Place // if the binding is boxed, of the box
	initialized nir.Var
}

func isGlobal(b *tsx.Binding) bool { return b.Once && (b.Captured || b.Owner.Module.Library) }

// isBoxed reports whether closures share b through a box. Any other binding they copy.
func isBoxed(b *tsx.Binding) bool { return b.Captured && !b.Once && (b.Assigned || b.Early) }

// isConstant reports whether b needs no storage, as lowering knows its value.
func isConstant(b *tsx.Binding) bool {
	return !b.Assigned && (b.Function != nil && b.Once || b.Value != nil && literalOf(b.Value) != nil && !b.Checked)
}

func (f *function) cellOf(b *tsx.Binding) *cell {
	cells := &f.p.globals
	if !b.Once {
		in := f.in
		for in.fn != b.Owner {
			in = in.outer
		}
		cells = &in.variables
	}
	return entry(cells, b, func() *cell { return &cell{} })
}

// enter makes the bindings of a scope, and its hoisted functions.
func (f *function) enter(scope *tsx.Scope) {
	if scope == nil {
		return
	}
	for _, b := range scope.Bindings {
		switch {
		case isConstant(b) || isGlobal(b):
		case isBoxed(b):
			f.locals[b] = &local{value: f.Variable(b.Name, repWord.shape())}
			f.Write(f.locals[b].value, kit.Value{f.newBox()})
		default:
			r := repOf(f.read(f.cellOf(b)))
			f.locals[b] = &local{rep: r, value: f.Variable(b.Name, r.shape())}
			if b.Checked {
				f.locals[b].initialized = f.Declare("initialized", nir.Bool)
				f.Set(f.locals[b].initialized, f.Bool(false))
			}
		}
	}
	// In a cycle, other modules can reach a module's globals before it runs, so the program's start hoists those.
	isTop := f.in.fn.Role == tsx.ModuleBody && scope == f.in.fn.Scope
	f.hoist(scope, func(b *tsx.Binding) bool { return !isTop || !isGlobal(b) })
}

// hoist gives the chosen vars and functions of a scope their first values.
func (f *function) hoist(scope *tsx.Scope, chosen func(*tsx.Binding) bool) {
	for _, b := range scope.Bindings {
		switch {
		case !chosen(b) || isConstant(b):
		case b.Function != nil:
			f.initialize(b, f.makeClosure(b.Function))
		case b.Kind == tsx.Var:
			f.initialize(b, f.undefined())
		}
	}
}

// A box, like a global, holds the value and then whether it is initialized.
const boxSize = 2 * wordSize

func (f *function) newBox() *nir.Value { return f.Alloc(f.I64(boxSize), nir.FixedOffsets) }

// renew gives the next turn of a loop its own copy of the bindings that closures share.
func (f *function) renew(scope *tsx.Scope) {
	if scope == nil {
		return
	}
	for _, b := range scope.Bindings {
		if isBoxed(b) && !isConstant(b) {
			box := f.newBox()
			f.MemCopy(box, f.boxOf(b), f.I64(boxSize))
			f.Write(f.locals[b].value, kit.Value{box})
		}
	}
}

func (f *function) boxOf(b *tsx.Binding) *nir.Value {
	switch l := f.locals[b]; {
	case isGlobal(b):
		return f.Addr(f.out.global(b, "js.var."+b.Name, func(g *nir.Global) { f.out.fillGlobal(g, b) }))
	case l != nil:
		return f.Read(l.value)[0]
	}
	return f.Load(nir.Ptr, f.captureAt(f.closure, f.in.fn, b))
}

// fillGlobal gives a variable of the library the literal that it starts with.
func (o *output) fillGlobal(g *nir.Global, b *tsx.Binding) {
	g.Size = boxSize
	literal, isLiteral := b.Value.(*tsx.Literal)
	if !isLiteral || !b.Owner.Module.Library {
		return
	}
	switch n, _ := literal.Value.(float64); storedRepOf(o.p.globals[b].typ) {
	case repBool:
		if literal.Value == true {
			g.Init = []byte{1}
		}
	case repInt:
		o.fill(g, int64(n))
	case repDouble:
		o.fill(g, int64(math.Float64bits(n)))
	default:
		o.fill(g, o.constant(literal))
	}
}

func (f *function) valueIn(b *tsx.Binding) nir.Mem {
	return nir.Mem{Base: f.boxOf(b), Class: f.out.module.Class("var " + b.Name)}
}

func (f *function) flagIn(b *tsx.Binding) nir.Mem {
	return nir.Mem{Base: f.boxOf(b), Offset: wordSize, Class: f.out.module.Class("initialized")}
}

func (f *function) isInitialized(b *tsx.Binding) *nir.Value {
	if isGlobal(b) || isBoxed(b) {
		return f.Load(nir.Bool, f.flagIn(b))
	}
	return f.Get(f.locals[b].initialized)
}

func (f *function) checkInitialized(name *tsx.Name) {
	if !name.Checked {
		return
	}
	message := "Cannot access '" + name.Binding.Name + "' before initialization"
	if name.Binding.Name == "this" {
		message = "Must call super constructor in derived class before accessing 'this' or returning from derived constructor"
	}
	f.moveTo(name)
	f.Check(f.isInitialized(name.Binding), func() { f.runtime("throwReferenceError", f.text(message)) })
}

func (f *function) load(name *tsx.Name) value {
	b := name.Binding
	if !f.live() {
		return f.stop()
	}
	if b.Once && b.Owner.Module.Library {
		f.p.flow(f.reachedCell(b), typ{kinds: kBool})
		if c, isClass := b.Value.(*tsx.Class); isClass {
			return f.static(f.p.builtinOf(c).site)
		}
		f.prepareLibraryVariable(b)
	}
	f.checkInitialized(name)
	return f.narrow(f.current(b), f.factAbout(b))
}

func (f *function) reachedCell(b *tsx.Binding) *cell {
	return entry(&f.p.reached, b, func() *cell { return &cell{} })
}

// prepareLibraryVariable runs the initializer of b if this is its first use.
func (f *function) prepareLibraryVariable(b *tsx.Binding) {
	switch first := b.Value.(type) {
	case *tsx.Literal:
		f.flow(f.cellOf(b), f.literal(first))
	case *tsx.Function:
		f.choose(f.isInitialized(b), f.undefined, func() value {
			f.write(b, f.invoke(f.makeClosure(first), f.undefined(), arguments{}, nil))
			f.Store(f.flagIn(b), f.Bool(true))
			return f.undefined()
		})
	}
}

// current returns the value of a binding that is initialized.
func (f *function) current(b *tsx.Binding) value {
	if !b.Assigned && b.Function != nil && b.Once {
		return f.static(f.p.functionSite(b.Function, nil))
	}
	if literal, isLiteral := b.Value.(*tsx.Literal); isLiteral && !b.Assigned {
		return f.literal(literal)
	}
	switch t, l := f.read(f.cellOf(b)), f.locals[b]; {
	case isGlobal(b) || isBoxed(b):
		return f.loadAs(t, f.valueIn(b))
	case l != nil:
		return f.typed(value{rep: l.rep, parts: f.Read(l.value)}, t)
	default:
		return f.loadAs(t, f.captureAt(f.closure, f.in.fn, b))
	}
}

func (f *function) write(b *tsx.Binding, v value) {
	if !f.live() {
		return
	}
	c := f.cellOf(b)
	f.flow(c, v)
	if isGlobal(b) || isBoxed(b) {
		f.storeAs(f.read(c), f.valueIn(b), v)
	} else {
		f.Write(f.locals[b].value, f.convert(v, f.locals[b].rep))
	}
}

func (f *function) initialize(b *tsx.Binding, v value) {
	if isConstant(b) || !f.live() {
		return
	}
	f.write(b, v)
	switch {
	case !b.Checked:
	case isGlobal(b) || isBoxed(b):
		f.Store(f.flagIn(b), f.Bool(true))
	default:
		f.Set(f.locals[b].initialized, f.Bool(true))
	}
}

func (f *function) assign(name *tsx.Name, v value) {
	b := name.Binding
	if !f.live() {
		return
	}
	f.checkInitialized(name)
	if b.Kind == tsx.Const {
		f.moveTo(name)
		f.runtime("throwTypeError", f.text("Assignment to constant variable."))
	} else if b.Once && b.Owner.Module.Library {
		f.prepareLibraryVariable(b)
	}
	f.write(b, v)
}
