package algebra

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/morphc/morphc/nir"
)

// TestEveryRule builds the pattern of each rule at every choice of types and
// constants, rewrites it with that rule alone, and compares the two functions:
// on all inputs at 8 bits, and on edge values at the other widths.
func TestEveryRule(t *testing.T) {
	for _, r := range rules {
		t.Run(r.from.String(), func(t *testing.T) {
			t.Parallel()
			if err := checkRule(r); err != nil {
				t.Error(err)
			}
		})
	}
}

// TestNoRuleIsHidden fails for a rule that earlier ones always get ahead of.
func TestNoRuleIsHidden(t *testing.T) {
	for _, r := range rules {
		chosen := false
		for in := range instances(r.from, edgeValues) {
			var m match
			if found := allRules.find(in.root, &m); found != nil && found.to == r.to && found.from.op == r.from.op {
				chosen = true
				break
			}
		}
		if !chosen {
			t.Errorf("%v => %v is never chosen", r.from, r.to)
		}
	}
}

func TestWrongRulesAreCaught(t *testing.T) {
	for _, r := range []rule{
		rewrite(fadd(x, float(0)), x),
		rewrite(fsub(float(0), x), fneg(x)),
		rewrite(fmul(x, float(0)), float(0)),
		rewrite(feq(x, x), yes),
		rewrite(not(flt(x, y)), fle(y, x)),
		rewrite(fdiv(x, c), fmul(x, fdiv(float(1), c))),
		rewrite(shl(shl(x, c), d), shl(x, add(c, d))),
		rewrite(sdiv(x, c), ashr(x, ctz(c))).given(isPowerOfTwo(c)),
		rewrite(sdiv(x, x), one),
		rewrite(slt(x, add(x, one)), yes),
		rewrite(add(x, c), x).given(ne(c, c)), // never fires
	} {
		if checkRule(r) == nil {
			t.Errorf("%v => %v passed", r.from, r.to)
		}
	}
}

func checkRule(r rule) error {
	only, fired := newIndex([]rule{r}), false
	for in := range instances(r.from, allAt8Bits) {
		var m match
		if only.find(in.root, &m) == nil {
			continue
		}
		fired = true
		before := compile(in.fn)
		s := Simplifier{fn: in.fn, rules: only}
		s.Simplify(in.root)
		if err := nir.VerifyFunc(in.fn); err != nil {
			return err
		}
		after := compile(in.fn)
		if after.cost > before.cost {
			return fmt.Errorf("it makes %d instructions of %d", after.cost, before.cost)
		}
		if args := findDifference(before, after, in.fn.Sig.Params); args != nil {
			return fmt.Errorf("it is wrong for %v %#x with the constants %#x", in.fn.Sig.Params, args, in.constants)
		}
	}
	if !fired {
		return errors.New("it never fires")
	}
	return nil
}

// allAt8Bits gives every value of an i8 or a bool, and the edge values of other types.
func allAt8Bits(t nir.Type) []uint64 {
	if t != nir.I8 {
		return edgeValues(t)
	}
	return bytes
}

var bytes = func() (all []uint64) {
	for b := range uint64(256) {
		all = append(all, b)
	}
	return all
}()

func edgeValues(t nir.Type) (values []uint64) {
	switch {
	case t == nir.Ptr:
		return []uint64{0}
	case t.IsFloat():
		for _, f := range []float64{0, 1, 2, 3, 5, 0.25, 0.1, 1 << 24, math.SmallestNonzeroFloat32, math.SmallestNonzeroFloat64, math.MaxFloat32, math.MaxFloat64, math.Inf(1), math.NaN()} {
			values = append(values, float(f).bits(t), float(-f).bits(t))
		}
	default:
		width, sign := uint64(t.Bits()), least.bits(t)
		for _, n := range []uint64{0, 1, 2, 3, 8, width - 1, width, width + 1, 127, 128, 255, 0xffff, math.MaxUint32, sign / 2, sign - 1, sign} {
			values = append(values, t.Wrap(n), t.Wrap(-n))
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

func (e *expr) String() string {
	switch e.kind {
	case operation:
		var args []string
		for _, arg := range e.args {
			args = append(args, arg.String())
		}
		return e.op.String() + "(" + strings.Join(args, ",") + ")"
	case literal:
		return fmt.Sprint(nir.I32.Signed(e.bits(nir.I32)))
	}
	return "xyzpqcd"[e.slot:][:1]
}
