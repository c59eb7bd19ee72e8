package memory

import (
	"slices"

	"github.com/morphc/morphc/internal/reuse"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
)

// ScalarReplacement keeps the fields of slots and allocations in SSA values.
//
// An object qualifies if its address is only used to access it at constant
// offsets, for then these accesses are all that can see it. Dominance makes each
// of them see the newest object, so one that is made in a loop needs only to be
// zeroed each time. Copies and fills first become loads and stores.
var ScalarReplacement = passes.ForEachFunc("core.scalar_replacement", replaceScalars)

// maxNesting is how many levels of objects that point to objects one run takes apart.
const maxNesting = 4

func replaceScalars(c *passes.Context, f *nir.Func) passes.Change {
	var defs []*nir.Instr
	for in := range f.Instrs() {
		if _, sized := analysis.ObjectSize(in.Result()); sized {
			defs = append(defs, in)
		}
	}
	changed := false
	for range maxNesting {
		changed = expandBulk(defs) || changed
		var objects []*object
		for _, def := range defs {
			if o := dissect(def); o != nil && !o.hasBulk {
				objects = append(objects, o)
			}
		}
		if len(objects) == 0 {
			break
		}
		changed = true
		if freedAddress := promote(c, f, objects); !freedAddress {
			break
		}
		defs = slices.DeleteFunc(defs, func(def *nir.Instr) bool { return def.Block() == nil })
	}
	return passes.Instrs.If(changed)
}

// variables is the run of variables that an instruction concerns: all of an
// object's for its definition, and one for a load or store.
type variables struct{ first, end nir.VarID }

// promote replaces the objects by variables, and reports whether one of them held the address of another object.
func promote(c *passes.Context, f *nir.Func, objects []*object) (freedAddress bool) {
	table := passes.Workspace[[]variables](c, f)
	*table = reuse.Zeroed(*table, f.NumValues())
	vars, concerns := nir.NewVars(f), *table
	for _, o := range objects {
		var all variables
		for _, cell := range o.cells {
			all.end = vars.Declare(o.def.Result().Name, cell.typ) + 1
		}
		all.first = all.end - nir.VarID(len(o.cells))
		concerns[o.def.ID()] = all
		for _, a := range o.accesses {
			v := all.first + nir.VarID(o.cellAt(a.offset))
			concerns[a.in.ID()] = variables{v, v + 1}
			freedAddress = freedAddress || a.in.Op() == nir.OpStore && mayBeLocalAddress(a.in.Arg(1))
		}
	}
	// In reverse postorder, a stored value is final by the time it is recorded.
	for _, b := range c.Dom(f).ReversePostorder() {
		for in := range b.Instrs() {
			if run := concerns[in.ID()]; run.first != run.end {
				record(vars, in, run)
			}
		}
	}
	for _, o := range objects {
		if o.def.Op() == nir.OpAlloc {
			c.Remark(f, o.def.Pos, "allocation removed: its fields are kept in registers")
		}
		o.remove(f)
	}
	vars.Resolve(c.Dom(f))
	return freedAddress
}

func mayBeLocalAddress(v *nir.Value) bool {
	l := analysis.Locate(nir.Mem{Base: v}, 0)
	return l.Local()
}

func record(vars *nir.Vars, in *nir.Instr, run variables) {
	switch b := in.Block(); in.Op() {
	case nir.OpLoad:
		in.ReplaceWith(reinterpret(vars.Get(run.first, b), in.Result().Type(), in))
	case nir.OpStore:
		vars.Set(run.first, b, reinterpret(in.Arg(1), vars.Type(run.first), in))
		in.Remove()
	default:
		for v := run.first; v < run.end; v++ {
			vars.Set(v, b, b.Func().Zero(vars.Type(v)))
		}
	}
}

// remove deletes what is left of o once its reachable accesses are gone.
func (o *object) remove(f *nir.Func) {
	for _, a := range o.accesses {
		if a.in.Block() != nil && a.in.Op() == nir.OpLoad {
			a.in.Result().ReplaceUses(f.Zero(a.in.Result().Type()))
		}
		a.in.Remove()
	}
	for _, test := range o.nullTests {
		test.ReplaceWith(f.Bool(test.Op() == nir.OpNe))
	}
	for _, p := range o.pointers {
		p.value.Def().Remove()
	}
}
