// Package trail is the contract between a front end and the features that
// packages add to its language.
//
// A trail is a root call and the chain of calls after it, such as
// Query<int>("size").Limit(9). The front end checks it against the manifest and
// builds a [View]. The root component makes a [Fact] of that, each chain
// component updates the fact, and the root alone lowers it to NIR. An operator
// or a member of a package's type is a trail with no segments.
//
// Components keep no state between calls. An error that one returns becomes a
// diagnostic at its root or segment, or at the span of an [*Error]. Errors that
// [errors.Join] has joined become one each.
package trail

import (
	"errors"

	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/types"
	"github.com/morphc/morphc/source"
)

// View is a trail whose arity and types fit the manifest. It is read-only.
type View struct {
	Family   route.FamilyID
	TypeArgs []*types.Type // in the order of the manifest's generics
	Args     []Arg         // the receiver, if any, first
	Result   *types.Type   // the manifest's "returns"
	Segments []Segment
	Span     source.Span
}

// Segment is one call of a chain. Its component knows which, so it has no name.
type Segment struct {
	Args []Arg
	Span source.Span // of the method's name
}

// Arg is a handle for an argument, already converted to its parameter's type.
type Arg struct {
	Type *types.Type
	Span source.Span
	// Index is the argument's place among all those of its trail or form, in source order.
	Index int
}

// Fact is what a package records of a trail. The core asks only for its type.
type Fact interface {
	ResultType() *types.Type
}

// Root is the component of a feature: it starts the fact and, later, lowers it.
type Root interface {
	RootSemantic
	RootLowering
}

// RootSemantic starts the fact of a trail.
type RootSemantic interface {
	Begin(SemanticContext, View) (Fact, error)
}

// ChainSemantic checks one segment against the fact, and records it there.
type ChainSemantic interface {
	Apply(SemanticContext, Segment, Fact) error
}

// ReplBehavior has the last word on a fact that was entered in the REPL.
type ReplBehavior interface {
	Adapt(SemanticContext, Fact) error
}

// SemanticContext is what a component may ask while a program is checked.
type SemanticContext interface {
	// Constant returns the bool, int64, float64 or string that a constant argument has.
	Constant(Arg) (value any, ok bool)
	// Convert converts an argument implicitly. If it reports false, the error has been reported.
	Convert(arg Arg, want *types.Type) (Arg, bool)
	// Type returns the type of a declaration that is not generic.
	Type(*TypeDecl) *types.Type
}

// Error is a component's error with a place of its own choosing.
type Error struct {
	Span          source.Span
	Message, Hint string
}

func (e *Error) Error() string { return e.Message }

// Errors returns what a component's error reports, which is nothing for nil.
// An error that has no span of its own gets the one given.
func Errors(err error, at source.Span) (list []Error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, one := range joined.Unwrap() {
			list = append(list, Errors(one, at)...)
		}
		return list
	}
	if err == nil {
		return nil
	}
	report := Error{Span: at, Message: err.Error()}
	if placed, ok := errors.AsType[*Error](err); ok {
		if report.Hint = placed.Hint; placed.Span.Start.IsValid() {
			report.Span = placed.Span
		}
	}
	return []Error{report}
}
