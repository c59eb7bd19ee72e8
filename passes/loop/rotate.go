package loop

import (
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/passes"
	"github.com/morphc/morphc/passes/internal/edit"
)

// maxTestSize is the most instructions that rotation copies.
const maxTestSize = 24

// Rotate turns `while (test) body` into `if (test) do body while (test)`.
//
// A round then takes one branch, not two, and the body is sure to run once the
// preheader has, so that more can be hoisted. The test is the header, with the
// blocks after it if the header only checks something that the test needs.
func Rotate(c *passes.Context, f *nir.Func) passes.Change {
	type rotation struct {
		entry, stay *nir.Edge
		test        []*nir.Block
	}
	var rotations []rotation
	loops, change := prepare(c, f)
	for _, loop := range loops {
		if test := testOf(loop); test != nil && !testsAtBottom(loop) {
			_, stay := exitOf(loop, test[len(test)-1])
			rotations = append(rotations, rotation{loop.Entry(), stay, test})
		}
	}
	if len(rotations) == 0 {
		return change
	}
	duplicator := edit.NewDuplicator(f)
	for _, r := range rotations {
		if len(r.stay.To().Preds()) > 1 {
			r.stay.Split() // the new header must not be that of an inner loop too
		}
		duplicator.Copy(r.entry, r.test)
	}
	duplicator.Repair(c)
	return passes.Listed
}

// testOf returns the blocks from the header to the first real exit, or nil if they are not a short straight run.
func testOf(loop *analysis.Loop) (test []*nir.Block) {
	for b := loop.Header; ; {
		test = append(test, b)
		leave, stay := exitOf(loop, b)
		if leave == nil || edit.Size(maxTestSize, test...) > maxTestSize {
			return nil
		}
		if !analysis.IsFailure(leave.To()) {
			break
		}
		if b = stay.To(); len(b.Preds()) > 1 {
			return nil
		}
	}
	if !edit.CanCopy(test, loop.Contains) {
		return nil
	}
	return test
}

func testsAtBottom(loop *analysis.Loop) bool {
	for _, e := range loop.Header.Preds() {
		if !loop.Contains(e.From()) {
			continue
		}
		if leave, _ := exitOf(loop, e.From()); leave != nil && !analysis.IsFailure(leave.To()) {
			return true
		}
	}
	return false
}
