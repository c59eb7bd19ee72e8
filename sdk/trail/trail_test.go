package trail_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/source"
)

func TestEachJoinedErrorGetsAPlace(t *testing.T) {
	call, argument := source.Span{Start: 1, End: 9}, source.Span{Start: 5, End: 6}
	got := trail.Errors(errors.Join(
		errors.New("plain"),
		&trail.Error{Message: "hinted", Hint: "try this"},
		fmt.Errorf("wrapped: %w", &trail.Error{Span: argument, Message: "placed"}),
	), call)
	want := []trail.Error{{Span: call, Message: "plain"}, {Span: call, Message: "hinted", Hint: "try this"}, {Span: argument, Message: "wrapped: placed"}}
	if !slices.Equal(got, want) || trail.Errors(nil, call) != nil {
		t.Errorf("got %v", got)
	}
}
