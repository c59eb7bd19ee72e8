package passes

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/text"
)

// Failure is a bug in a pass: it panicked, left NIR that is not valid, or did not report a change.
type Failure struct {
	Pass       string
	Func       string // "" if no one function is known to be at fault
	Cause      error
	Stack      string // of a panic
	Reproducer string // the file that holds the module as the pass got it, or ""
}

func (f *Failure) Error() string {
	message := "pass " + f.Pass + " failed"
	if f.Func != "" {
		message += " on @" + f.Func
	}
	message += ": " + f.Cause.Error()
	if f.Reproducer != "" {
		message += fmt.Sprintf("\nto reproduce: morphc opt --verify-each --passes %s %s", f.Pass, f.Reproducer)
	}
	return message
}

// Unwrap returns the cause.
func (f *Failure) Unwrap() error { return f.Cause }

// catch, when deferred, turns a panic into a Failure in *err.
func catch(err *error, pass string, f *nir.Func) {
	cause := recover()
	if cause == nil {
		return
	}
	failure := &Failure{Pass: pass, Cause: fmt.Errorf("panic: %v", cause), Stack: string(debug.Stack())}
	if f != nil {
		failure.Func = f.Name()
	}
	*err = failure
}

func invalid(pass string, cause error) *Failure {
	failure := &Failure{Pass: pass, Cause: fmt.Errorf("it left invalid NIR: %w", cause)}
	if breach, ok := errors.AsType[*nir.Error](cause); ok {
		failure.Func = breach.Symbol.Name()
	}
	return failure
}

// withReproducer adds a reproducer to err if that is a Failure.
func (r *runner) withReproducer(err error, pipeline Pipeline) error {
	failure, ok := errors.AsType[*Failure](err)
	if !ok || r.options.Rebuild == nil {
		return err
	}
	var saveErr error
	if failure.Reproducer, saveErr = r.saveReproducer(pipeline); saveErr != nil {
		return errors.Join(err, fmt.Errorf("no reproducer was saved: %w", saveErr))
	}
	return err
}

// saveReproducer replays the passes before the one that failed. Runs are
// deterministic, so that spares every healthy run a copy of the module.
func (r *runner) saveReproducer(pipeline Pipeline) (path string, err error) {
	m, err := r.options.Rebuild()
	if err != nil {
		return "", err
	}
	replay := newRunner(r.ctx, m, Options{})
	replay.maxRuns = r.runs
	if _, err := replay.runPipeline(pipeline); err != nil {
		return "", err
	}
	file, err := os.CreateTemp(r.options.ReproducerDir, "morphc-crash-*.nir")
	if err != nil {
		return "", err
	}
	if err := errors.Join(text.Print(file, m), file.Close()); err != nil {
		return "", err
	}
	return file.Name(), nil
}
