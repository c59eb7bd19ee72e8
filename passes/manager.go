package passes

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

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
	runs    int // how many passes have begun
	maxRuns int // for a replay, how many may begin; else negative
}

func newRunner(ctx context.Context, m *nir.Module, options Options) *runner {
	r := &runner{Context: NewContext(ctx, m), maxRuns: -1}
	if r.options = options; options.Log == nil {
		r.options.Log = io.Discard
	}
	return r
}

func (r *runner) runPipeline(pipeline Pipeline) (changed bool, err error) {
	for _, step := range pipeline {
		stepChanged, err := r.runStep(step)
		if err != nil {
			return false, err
		}
		changed = changed || stepChanged
	}
	return changed, nil
}

func (r *runner) runStep(step Step) (changed bool, err error) {
	if step.Pass != nil {
		return r.runPass(step.Pass)
	}
	for range step.Max {
		if again, err := r.runPipeline(step.Repeat); err != nil || !again {
			return changed, err
		}
		changed = true
	}
	return changed, nil
}

func (r *runner) runPass(pass OptimizationPass) (changed bool, err error) {
	if err := r.Err(); err != nil || r.runs == r.maxRuns {
		return false, err
	}
	r.runs++
	r.pass = pass.Name()
	_, perFunc := pass.(*FuncPass)
	if !perFunc && !r.takeStep(nil) {
		return false, nil
	}
	start := time.Now()
	change, err := r.call(pass)
	if err != nil {
		return false, err
	}
	if !perFunc {
		r.moduleChanged(change)
	}
	r.keepRemarks(r.Context)
	event := Event{Pass: r.pass, Module: r.module, Changed: change != Nothing, Time: time.Since(start)}
	return event.Changed, r.report(event)
}

func (r *runner) call(pass OptimizationPass) (change Change, err error) {
	defer catch(&err, r.pass, nil)
	return pass.RunOnModule(r.Context, r.module)
}

func (r *runner) report(event Event) error {
	r.timings.add(event)
	if r.options.VerifyEach {
		if err := nir.Verify(r.module); err != nil {
			return invalid(event.Pass, err)
		}
	}
	if slices.Contains(r.options.PrintAfter, event.Pass) || slices.Contains(r.options.PrintAfter, "all") {
		fmt.Fprintf(r.options.Log, "// after %s\n%s\n", event.Pass, text.String(r.module))
	}
	if r.options.Observer != nil {
		return r.options.Observer(event)
	}
	return nil
}

// takeStep reports whether bisection lets the current pass run on f, or on the module if f is nil.
func (s *session) takeStep(f *nir.Func) bool {
	limit := s.options.Bisect
	if limit == nil {
		return true
	}
	if s.steps++; s.steps == *limit {
		subject := "the module"
		if f != nil {
			subject = "@" + f.Name()
		}
		fmt.Fprintf(s.options.Log, "bisect: step %d, the last to run, is %s on %s\n", s.steps, s.pass, subject)
	}
	return s.steps <= *limit
}
