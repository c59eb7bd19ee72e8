package passes

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/morphc/morphc/internal/gcpace"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/text"
)

// Options are the debugging aids of a run. The zero value just optimizes.
type Options struct {
	VerifyEach bool     // verify the module after each pass
	PrintAfter []string // print the module to Log after these passes, or after "all"
	Remarks    bool     // collect Result.Remarks
	// Bisect, if not nil, is how many steps run; the rest are left out, and Log
	// gets the last that ran. A step is a module pass, or a function pass on one function.
	Bisect *int
	Log    io.Writer // nil to discard

	// Observer, if not nil, is called after each pass. It must not change the
	// module. Its error ends the run.
	Observer func(Event) error
	// Rebuild, if not nil, makes the input module again. After a [Failure] the
	// manager replays the run on it, and saves the input of the pass at fault.
	Rebuild       func() (*nir.Module, error)
	ReproducerDir string // "" for the system's temporary folder

	Workers int // the most goroutines for a function pass; 0 for one a processor
}

// Event describes one run of a pass.
type Event struct {
	Pass    string
	Module  *nir.Module
	Changed bool
	Time    time.Duration
}

// Result is what a run reports.
type Result struct {
	Timings Timings
	Remarks []Remark // in source order
}

// Run optimizes m. After an error m is in no defined state. A pass that
// panics, or breaks the rules of NIR under VerifyEach, gives a *[Failure].
func Run(ctx context.Context, m *nir.Module, pipeline Pipeline, options Options) (*Result, error) {
	defer gcpace.Frugal()()
	r := newRunner(ctx, m, options)
	if _, err := r.runPipeline(pipeline); err != nil {
		return nil, r.withReproducer(err, pipeline)
	}
	if limit := options.Bisect; limit != nil && r.steps <= *limit {
		fmt.Fprintf(r.options.Log, "bisect: all %d steps ran\n", r.steps)
	}
	return &Result{Timings: r.timings, Remarks: r.log.sorted(m)}, nil
}

type runner struct {
	*Context
	timings Timings
	runs    int // how many passes have ended well
	maxRuns int // for a replay, how many may run; else negative
}

func newRunner(ctx context.Context, m *nir.Module, options Options) *runner {
	r := &runner{Context: NewContext(ctx, m), maxRuns: -1}
	if r.options = options; options.Log == nil {
		r.options.Log = io.Discard
	}
	return r
}

func (r *runner) runPipeline(pipeline Pipeline) (changed bool, err error) {
	for len(pipeline) > 0 && r.runs != r.maxRuns {
		if err := r.Err(); err != nil {
			return false, err
		}
		var stepChanged bool
		batch, step := r.batchAt(pipeline), pipeline[0]
		switch {
		case len(batch) > 0:
			stepChanged, err = r.runFuncPasses(batch)
		case step.Pass != nil:
			stepChanged, err = r.runModulePass(step.Pass)
		default:
			stepChanged, err = r.repeat(step)
		}
		if err != nil {
			return false, err
		}
		changed, pipeline = changed || stepChanged, pipeline[max(1, len(batch)):]
	}
	return changed, nil
}

// batchAt returns the function passes at the start of the pipeline that can run as one batch.
func (r *runner) batchAt(pipeline Pipeline) (batch []*FuncPass) {
	o := &r.options
	stepwise := o.VerifyEach || len(o.PrintAfter) > 0 || o.Bisect != nil || o.Observer != nil || r.maxRuns >= 0
	for _, step := range pipeline {
		pass, ok := step.Pass.(*FuncPass)
		if !ok || len(batch) > 0 && (stepwise || !pass.canFollow(r.Context)) {
			break
		}
		batch = append(batch, pass)
	}
	return batch
}

func (r *runner) repeat(step Step) (changed bool, err error) {
	for range step.Max {
		if again, err := r.runPipeline(step.Repeat); err != nil || !again {
			return changed, err
		}
		changed = true
	}
	return changed, nil
}

func (r *runner) runFuncPasses(batch []*FuncPass) (changed bool, err error) {
	start := time.Now()
	events, err := r.runBatch(r.module, batch)
	if err != nil {
		r.runs += len(events)
		return false, err
	}
	// What the passes did not spend themselves went on the module analyses of the first.
	overhead := time.Since(start)
	for _, event := range events {
		overhead -= event.Time
	}
	events[0].Time += max(0, overhead)
	for _, event := range events {
		if err := r.report(event); err != nil {
			return false, err
		}
		changed = changed || event.Changed
	}
	return changed, nil
}

func (r *runner) runModulePass(pass OptimizationPass) (changed bool, err error) {
	if r.pass = pass.Name(); !r.takeStep(r.pass, nil) {
		r.runs++
		return false, nil
	}
	start := time.Now()
	change, err := r.call(pass)
	if err != nil {
		return false, err
	}
	r.moduleChanged(change)
	r.keepRemarks()
	return change != Nothing, r.report(Event{Pass: r.pass, Module: r.module, Changed: change != Nothing, Time: time.Since(start)})
}

func (r *runner) call(pass OptimizationPass) (change Change, err error) {
	defer catch(&err, r.pass, nil)
	return pass.RunOnModule(r.Context, r.module)
}

func (r *runner) report(event Event) error {
	r.timings.add(event)
	if r.options.VerifyEach {
		if err := r.verify(event.Pass); err != nil {
			return err
		}
	}
	r.runs++
	if slices.Contains(r.options.PrintAfter, event.Pass) || slices.Contains(r.options.PrintAfter, "all") {
		fmt.Fprintf(r.options.Log, "// after %s\n%s\n", event.Pass, text.String(r.module))
	}
	if r.options.Observer != nil {
		return r.options.Observer(event)
	}
	return nil
}

// verify checks the module, and that what is kept of its functions is still true.
func (r *runner) verify(pass string) error {
	if err := nir.Verify(r.module); err != nil {
		return invalid(pass, err)
	}
	for _, f := range r.module.Funcs() {
		if outline := r.state(f).outline; outline != nil && !outline.Describes(f) {
			return &Failure{Pass: pass, Func: f.Name(), Cause: errors.New("it changed the function and did not say so")}
		}
	}
	return nil
}

// takeStep reports whether bisection lets the pass run on f, or on the module if f is nil.
func (s *session) takeStep(pass string, f *nir.Func) bool {
	limit := s.options.Bisect
	if limit == nil {
		return true
	}
	if s.steps++; s.steps == *limit {
		subject := "the module"
		if f != nil {
			subject = "@" + f.Name()
		}
		fmt.Fprintf(s.options.Log, "bisect: step %d, the last to run, is %s on %s\n", s.steps, pass, subject)
	}
	return s.steps <= *limit
}
