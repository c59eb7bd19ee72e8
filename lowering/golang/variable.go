package golang

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/morphc/morphc/frontend/golang"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
)

// variables is the state of the lowerer for package-level variables.
type variables struct {
	globals      map[*ssa.Global]*nir.Global
	initializers map[*ssa.Global]*ssa.Function
	natures      map[*ssa.Function]nature
	boxes        map[boxKey]*nir.Global
	// unscanned are the large variables that the collector is told to skip.
	unscanned []*nir.Global
}

// The collector's table of what to skip is small, and only large variables are worth a place in it.
const (
	leastUnscanned = 256 << 10
	mostUnscanned  = 128
)

// beginVariables makes live the initialization that must run whether or not its variables are used.
func (l *lowerer) beginVariables() {
	l.variables = variables{
		globals: map[*ssa.Global]*nir.Global{}, initializers: map[*ssa.Global]*ssa.Function{},
		natures: map[*ssa.Function]nature{}, boxes: map[boxKey]*nir.Global{},
	}
	for _, pkg := range l.program.Packages {
		for _, initializer := range pkg.Initializers {
			for _, v := range initializer.Vars {
				l.initializers[v] = initializer.Func
			}
			if l.natureOf(initializer.Func, initializer.Vars) == effectful {
				l.function(initializer.Func)
			}
		}
		if declared := pkg.Func("init"); len(declared.Blocks) > 0 && len(declared.Blocks[0].Instrs) > 1 {
			l.function(declared)
		}
	}
}

// global returns a variable, and makes its initializer live.
func (l *lowerer) global(declared *ssa.Global) *nir.Global {
	if g := l.globals[declared]; g != nil {
		return g
	}
	v, shape := l.program.Variable(declared), l.shape(elemOf(declared.Type()))
	switch {
	case v != declared:
		l.globals[declared] = l.global(v)
	case shape.Size == 0:
		l.globals[v] = l.runtimeGlobal("zerobase")
	default:
		g := l.module.NewGlobal(v.String(), shape.Size, wordSize)
		l.globals[v] = g
		l.later(func() { l.initialize(v, g, shape) })
	}
	return l.globals[declared]
}

func (l *lowerer) runtimeGlobal(name string) *nir.Global { return l.global(l.runtime.Var(name)) }

func (l *lowerer) initialize(v *ssa.Global, g *nir.Global, shape *kit.Shape) {
	if !shape.HasPointers && shape.Size >= leastUnscanned && len(l.unscanned) < mostUnscanned {
		l.unscanned = append(l.unscanned, g)
		l.runtimeFunc("excludeFromRoots")
	}
	files, isEmbedded := l.program.Package(v.Pkg.Pkg.Path()).Embeds[v]
	switch initializer := l.initializers[v]; {
	case isEmbedded:
		l.embedded(elemOf(v.Type()), files).Fill(l.module, g)
	case initializer == nil:
	case l.natures[initializer] == static:
		l.evaluate(initializer, nil).Fill(l.module, g)
	default:
		l.function(initializer)
	}
}

// provide gives a variable of the runtime its value, if the program uses it.
func (l *lowerer) provide(name string, value func(*kit.Data)) {
	if g := l.globals[l.runtime.Var(name)]; g != nil {
		data := new(kit.Data)
		value(data)
		data.Fill(l.module, g)
		g.ReadOnly = true
	}
}

// provideTable is provide for a slice.
func (l *lowerer) provideTable(name string, length int, elements func(*kit.Data)) {
	l.provide(name, func(header *kit.Data) {
		size := int64(length) * l.shape(elemOf(elemOf(l.runtime.Var(name).Type()))).Size
		table := &kit.Object{Size: size, ReadOnly: true}
		elements(&table.Data)
		setSlice(header, 0, kit.Pointer{Object: table}, int64(length))
	})
}

// finishProgram writes runtime.runProgram, now that it is known which initializers are live.
func (l *lowerer) finishProgram() {
	for _, fact := range [][2]string{{"buildVersion", l.program.Version}, {"buildRoot", l.program.Root}, {"defaultGODEBUG", l.program.GODEBUG}} {
		l.provide(fact[0], func(data *kit.Data) { l.strings.Set(data, 0, fact[1]) })
	}
	l.define(l.runtimeFunc("runProgram"), kit.Signature{Result: kit.Empty}, func(f *function) {
		for _, g := range l.unscanned {
			f.rt("excludeFromRoots", f.Addr(g), f.I64(g.Size&^(wordSize-1)))
		}
		for _, pkg := range l.program.Packages {
			for _, initializer := range append(slices.Clip(pkg.Initializers), golang.Initializer{Func: pkg.Func("init")}) {
				if code := l.funcs[funcKey{fn: initializer.Func}]; code != nil {
					f.Call(code)
				}
			}
		}
		main := l.function(l.program.Main().Func("main"))
		main.Attrs |= nir.NoInline // so that profiles and debuggers show it
		f.Call(main)
		f.Return()
	})
}
