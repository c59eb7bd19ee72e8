package js

import (
	"slices"

	"github.com/morphc/morphc/frontend/tsx"
)

// A fact is what a test has shown of a binding that never changes.
type fact struct {
	binding *tsx.Binding
	kinds   kinds
}

// typeofKinds has the results of typeof, and the names that __is takes besides.
var typeofKinds = map[string]kinds{
	"undefined": kUndefined, "boolean": kBool, "number": kNumber, "string": kString, "function": kFunction,
	"object": kNull | kReference&^kFunction,
}

var namedKinds = map[string]kinds{
	"array": kArray, "typed": kTyped, "float64s": kFloat64s, "int32s": kInt32s, "uint8s": kUint8s,
	"sequence": kArray | kTyped, "reference": kReference, "ordinary": kObject, "cell": kCell,
}

// kindTest matches a test that only asks whether a value is of some kinds.
func kindTest(e tsx.Expr) (operand tsx.Expr, mask kinds, ok bool) {
	if name, args := primitiveCall(e); name == "__is" {
		return args[0], namedKinds[textOf(args[1])], true
	}
	b, isBinary := e.(*tsx.Binary)
	if !isBinary || b.Op != "===" && b.Op != "!==" && b.Op != "==" && b.Op != "!=" {
		return nil, 0, false
	}
	operand = b.Left
	literal, isLiteral := b.Right.(*tsx.Literal)
	if !isLiteral {
		operand = b.Right
		if literal, isLiteral = b.Left.(*tsx.Literal); !isLiteral {
			return nil, 0, false
		}
	}
	unary, _ := operand.(*tsx.Unary)
	switch text, isText := literal.Value.(string); {
	case isText && unary != nil && unary.Op == "typeof":
		operand, mask = unary.Operand, typeofKinds[text]
	case literal.Value != nil && literal.Value != (tsx.Null{}):
		return nil, 0, false
	case len(b.Op) == 2:
		mask = kNullish
	case literal.Value == nil:
		mask = kUndefined
	default:
		mask = kNull
	}
	if b.Op[0] == '!' {
		mask = kAny &^ mask
	}
	return operand, mask, true
}

// maxFactDepth keeps a long chain of && from being searched again for each link.
const maxFactDepth = 6

// factsOf returns what follows from the truth, or the falsehood, of e.
func factsOf(e tsx.Expr, truth bool, depth int) []fact {
	operand, ifTrue, isTest := kindTest(e)
	ifFalse := ^ifTrue
	if !isTest {
		operand, ifTrue, ifFalse = e, ^kNullish, ^kReference
	}
	switch e := operand.(type) {
	case *tsx.Name:
		if e.Binding.Assigned {
			return nil
		}
		if truth {
			return []fact{{e.Binding, ifTrue}}
		}
		return []fact{{e.Binding, ifFalse}}
	case *tsx.Unary:
		if e.Op == "!" && !isTest {
			return factsOf(e.Operand, !truth, depth)
		}
	case *tsx.Binary:
		if (e.Op == "&&" || e.Op == "||") && !isTest && depth < maxFactDepth {
			left, right := factsOf(e.Left, truth, depth+1), factsOf(e.Right, truth, depth+1)
			if truth == (e.Op == "&&") {
				return append(left, right...)
			}
			return eitherOf(left, right)
		}
	}
	return nil
}

func eitherOf(left, right []fact) (facts []fact) {
	for _, a := range left {
		if i := slices.IndexFunc(right, func(b fact) bool { return b.binding == a.binding }); i >= 0 {
			facts = append(facts, fact{a.binding, a.kinds | right[i].kinds})
		}
	}
	return facts
}

// assume adds the facts of a test, until they are forgotten.
func (f *function) assume(test tsx.Expr, truth bool) {
	for _, learned := range factsOf(test, truth, 0) {
		before := f.factAbout(learned.binding)
		f.undo, f.facts[learned.binding] = append(f.undo, fact{learned.binding, before}), before&learned.kinds
	}
}

func (f *function) factAbout(b *tsx.Binding) kinds {
	if k, known := f.facts[b]; known {
		return k
	}
	return kAny
}

// forget goes back to when f.undo had that length.
func (f *function) forget(mark int) {
	for _, old := range slices.Backward(f.undo[mark:]) {
		f.facts[old.binding] = old.kinds
	}
	f.undo = f.undo[:mark]
}

// assuming lowers e where a test is known to have had that outcome.
func (f *function) assuming(test tsx.Expr, truth bool, e tsx.Expr) value {
	defer f.forget(len(f.undo))
	f.assume(test, truth)
	return f.expr(e)
}
