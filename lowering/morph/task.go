package morph

import (
	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/lowering/kit"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/types"
)

// workType is the type of the closure that a task runs.
func (p *program) workType() *types.Type { return p.world.LibraryFunc("StartJob").Params[0].Type }

func (f *function) startJob(work, result *nir.Value) kit.Value {
	f.p.startsTasks.add(true)
	return f.library("StartJob", kit.Value{work}, kit.Value{result})
}

func (f *function) thread(e *facts.Thread) kit.Value {
	f.moveTo(e.Pos())
	return f.startJob(f.lambda(e.Func, f.p.workType()), f.Zero(nir.Ptr))
}

// startAsync starts a task that runs the body of method, and stores its result in a new variable.
func (f *function) startAsync(method *facts.Func, args []kit.Value) kit.Value {
	result := f.newCell(method.Result, nil, true)
	if owner := method.Owner; owner != nil && owner.Kind == types.KindStruct {
		// The task may outlast the place that it was called on, so it gets a copy.
		receiver := f.newCell(owner, f.Read(f.pointee(owner, args[0][0])), true)
		args = append([]kit.Value{{receiver}}, args[1:]...)
	}
	spec := closureSpec{
		typ:      f.p.workType(),
		captures: append([]*kit.Shape{shapePtr}, f.paramShapes(method, false)...),
		code: func(f *function, captures, _ []kit.Value) {
			f.Write(f.pointee(method.Result, captures[0][0]), f.callBody(method, captures[1:]))
		},
	}
	work := f.makeClosure(closureKey{method: method, role: ".task"}, spec, append([]kit.Value{{result}}, args...)...)
	return f.startJob(work, result)
}

func (f *function) await(e *facts.Await) kit.Value {
	job := f.operand(e, e.X)
	f.checkNotNull(e.X, job[0])
	return f.Read(f.pointee(e.Type(), f.library("AwaitJob", job)[0]))
}

// parallelFor hands the runtime a closure that runs a whole chunk of turns, so
// that the body is part of a loop that passes can optimize.
func (f *function) parallelFor(s *facts.ParallelFor) {
	bounds := f.exprs([]facts.Expr{s.Low, s.High})
	f.moveTo(s.Pos())
	run := f.p.world.LibraryFunc("ParallelFor")
	index := s.Body.Params[0]
	turns := f.capturing(closureKey{method: s.Body}, run.Params[2].Type, func(f *function, args []kit.Value) {
		f.moveTo(s.Pos())
		f.Attrs |= nir.Parallel
		f.Count(index.Name, args[0][0], func() *nir.Value { return args[1][0] }, func(i *nir.Value, next, _ *kit.Target) {
			f.onReturn = next
			f.declare(index, kit.Value{i})
			f.stmt(s.Body.Body)
		})
	})
	f.call(run, bounds[0], bounds[1], kit.Value{turns})
}
