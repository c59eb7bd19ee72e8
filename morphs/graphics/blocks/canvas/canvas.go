// Package canvas is the statement form
//
//	canvas(view, OnClose: Farewell) { OnFrame { ... } }
//
// which runs a window's frame loop. It lowers to plain control flow around the handlers.
package canvas

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/source"
)

// The events, and the names of their handlers.
const (
	onOpen = iota
	onResize
	onFrame
	onClose
)

var events = [...]string{"OnOpen", "OnResize", "OnFrame", "OnClose"}

// Form is the form's component.
type Form struct {
	window, commandList *trail.TypeDecl

	create, pump, shouldClose, takeResize, beginFrame, present, endFrame, free route.FamilyID
}

type fact struct {
	window trail.Arg
	bodies [len(events)]*trail.Body // nil where an event has no handler
}

// Bind finds the types that Check needs and the families that Lower emits.
func (form *Form) Bind(r *sdk.Resolver) error {
	step := func(name string) route.FamilyID { return r.Family("graphics.canvas." + name) }
	*form = Form{
		window: r.Type("Window"), commandList: r.Type("CommandList"),
		create: step("create"), pump: step("pump"), shouldClose: step("should_close"), takeResize: step("take_resize"),
		beginFrame: step("begin_frame"), present: step("present"), endFrame: step("end_frame"), free: step("free"),
	}
	return nil
}

// Check finds the handler of each event.
func (form *Form) Check(c trail.FormContext, view trail.FormView) (trail.FormFact, error) {
	var f fact
	var errs []error
	if slices.ContainsFunc(c.Enclosing(), func(outer *trail.Form) bool { return outer.Component == form }) {
		errs = append(errs, errors.New("a canvas cannot be inside another"))
	}
	bindings := view.Args
	if len(bindings) == 0 || bindings[0].Label != "" {
		errs = append(errs, &trail.Error{Message: "a canvas needs a window first", Hint: "write 'canvas(view) { OnFrame { ... } }'"})
	} else {
		f.window, _ = c.CheckArg(bindings[0], c.Type(form.window))
		bindings = bindings[1:]
	}
	// Inline handlers come second, as they replace bound ones.
	wrong := errors.Join(f.bind(c, bindings), form.checkInline(c, &f, view.Handlers))
	if wrong == nil && f.bodies[onFrame] == nil {
		wrong = errors.New("a canvas needs an OnFrame handler")
	}
	return &f, errors.Join(append(errs, wrong)...)
}

func (f *fact) bind(c trail.FormContext, bindings []trail.FormArg) error {
	var errs []error
	for _, arg := range bindings {
		switch event := slices.Index(events[:], arg.Label); {
		case arg.Label == "" || arg.Word == "":
			errs = append(errs, &trail.Error{Span: arg.Span, Message: "expected a handler and the name of a method", Hint: "write it like 'OnClose: Farewell'"})
		case event < 0:
			errs = append(errs, unknownHandler(arg.Label, arg.Span))
		case f.bodies[event] != nil:
			errs = append(errs, &trail.Error{Span: arg.Span, Message: arg.Label + " is bound twice"})
		default:
			f.bodies[event] = new(c.CheckCall(arg))
		}
	}
	return errors.Join(errs...)
}

func (form *Form) checkInline(c trail.FormContext, f *fact, handlers []trail.Handler) error {
	var errs []error
	var inline [len(events)][]trail.Handler
	for _, h := range handlers {
		event := slices.Index(events[:], h.Name)
		if event < 0 {
			errs, event = append(errs, unknownHandler(h.Name, h.Span)), onFrame // so that cmd is no second error
		} else if slices.ContainsFunc(inline[event], func(other trail.Handler) bool { return other.Name == h.Name }) {
			errs = append(errs, &trail.Error{Span: h.Span, Message: h.Name + " is given twice"})
		}
		if event == onFrame {
			h.Locals = []trail.Local{{Name: "cmd", Type: c.Type(form.commandList)}}
		}
		inline[event], f.bodies[event] = append(inline[event], h), &h.Body
	}
	c.CheckHandlers(false, inline[onOpen]...)
	c.CheckHandlers(true, slices.Concat(inline[onResize], inline[onFrame])...)
	c.CheckHandlers(false, inline[onClose]...)
	return errors.Join(errs...)
}

func unknownHandler(name string, at source.Span) error {
	return &trail.Error{Span: at, Message: fmt.Sprintf("a canvas has no handler '%s'", name), Hint: "it has " + strings.Join(events[:], ", ")}
}

// Lower builds the loop. The canvas is freed however that is left.
func (form *Form) Lower(c trail.FormLoweringContext, recorded trail.FormFact) error {
	f, b := recorded.(*fact), c.Builder()
	window := c.Pass(f.window)
	do := func(step route.FamilyID, results ...nir.Type) []*nir.Value { return c.Emit(step, nil, results, window) }
	handle := func(event int, locals ...[]*nir.Value) {
		if body := f.bodies[event]; body != nil {
			c.LowerHandler(*body, locals...)
		}
	}
	do(form.create)
	c.Finally(func() {
		handle(onOpen)
		loop, open, resized := b.NewBlock("canvas"), b.NewBlock("open"), b.NewBlock("resized")
		frame, closing := b.NewBlock("frame"), b.NewBlock("closing")
		b.Jump(loop)

		b.SetBlock(loop)
		do(form.pump)
		b.Branch(do(form.shouldClose, nir.Bool)[0], closing, open)

		b.SetBlock(open)
		b.Branch(do(form.takeResize, nir.Bool)[0], resized, frame)

		b.SetBlock(resized)
		handle(onResize)
		b.Jump(frame)

		b.SetBlock(frame)
		handle(onFrame, do(form.beginFrame, nir.Ptr))
		do(form.present)
		do(form.endFrame)
		b.Jump(loop)

		b.SetBlock(closing)
		handle(onClose)
	}, func() { do(form.free) })
	return nil
}
