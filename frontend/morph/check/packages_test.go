package check_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/morphc/morphc/frontend/morph/check"
	"github.com/morphc/morphc/sdk/trail"
	"github.com/morphc/morphc/sdk/types"
)

func exact(t *types.Type) trail.Pattern { return trail.Pattern{Kind: trail.Exact, Type: t} }

func params(accepts ...[]trail.Pattern) (list []trail.Param) {
	for _, patterns := range accepts {
		list = append(list, trail.Param{Accepts: patterns})
	}
	return list
}

// gridCatalog is a package with a generic handle, a struct, an error and every kind of surface.
func gridCatalog() *trail.Catalog {
	element := []trail.Generic{{Allowed: []trail.Pattern{exact(types.Float), exact(types.Double)}}}
	grid := &trail.TypeDecl{Name: "Grid", Kind: types.KindHandle, Generics: element}
	point := &trail.TypeDecl{Name: "Point", Kind: types.KindStruct, Fields: []trail.FieldDecl{{Name: "x", Type: exact(types.Float)}}}
	t, u := trail.Pattern{Kind: trail.Parameter}, trail.Pattern{Kind: trail.Parameter, Generic: 1}
	gridOf := func(p trail.Pattern) trail.Pattern {
		return trail.Pattern{Kind: trail.Declared, Decl: grid, Args: []trail.Pattern{p}}
	}
	gridT := gridOf(t)
	one := func(p trail.Pattern) []trail.Pattern { return []trail.Pattern{p} }
	either, index := []trail.Pattern{gridT, t}, one(exact(types.Int))
	return &trail.Catalog{
		Types: []*trail.TypeDecl{grid, point, {Name: "GridError", Kind: types.KindClass}},
		Features: []*trail.Feature{
			{Family: "grid.zeros", Symbol: "Grid.Zeros", Generics: element, Params: params(index), Variadic: true, Returns: gridT},
			{Family: "grid.from", Symbol: "Grid", Generics: element, Params: params(one(trail.Pattern{Kind: trail.ArrayOf, Args: one(t)})), Returns: gridT},
			{Family: "grid.relu", Symbol: "Net.ReLU", Generics: element, Params: params(one(gridT)), Returns: gridT},
			{Family: "grid.add", Operator: trail.Add, Generics: element, Params: params(either, either), Returns: gridT},
			{Family: "grid.matmul", Operator: trail.MatMul, Generics: element, Params: params(either, either), Returns: gridT},
			{Family: "grid.neg", Operator: trail.Neg, Generics: element, Params: params(one(gridT)), Returns: gridT},
			{Family: "grid.get", Operator: trail.Index, Generics: element, Params: params(one(gridT), index, index), Returns: t},
			{Family: "grid.set", Operator: trail.IndexSet, Generics: element, Params: params(one(gridT), index, index, one(t)), Returns: exact(types.Void)},
			{Family: "grid.rank", Receiver: &gridT, Property: "Rank", Generics: element, Returns: exact(types.Int)},
			{Family: "grid.cast", Receiver: &gridT, Method: "Cast", Generics: append(element, element...), Returns: gridOf(u)},
			{Family: "grid.sum", Receiver: &gridT, Method: "Sum", Generics: element, Returns: t},
			{Family: "grid.sum_axis", Receiver: &gridT, Method: "Sum", Generics: element, Params: params(index), Returns: gridT},
		},
	}
}

func withCatalog(t *testing.T, catalog *trail.Catalog) check.Config {
	cfg := standard(t)
	cfg.Catalog = catalog
	return cfg
}

func TestPackageSurfaces(t *testing.T) {
	program, diags := checkText(t, withCatalog(t, gridCatalog()), `module Grid; module Net;
Init {
    g is Grid<double>.Zeros(2, 3);
    g[0, 1] is 0.1;
    p is Point(1);
    p.x is 2;
    Print([Net.ReLU(-g @ g) + 0.1, g.Sum(0), Grid([1d])]);
    Print(g[0, 1] + g.Rank + g.Cast<float>().Sum());
    try { } catch (GridError e) { throw GridError(e.message); }
}`)
	if program == nil {
		t.Fatal(diags)
	}
	wantInDump(t, program,
		"trail grid.set(g:Grid<double>, 0:int, 1:int, 0.1:double)", "record(1:float):Point",
		"trail grid.add(trail grid.relu(trail grid.matmul(trail grid.neg(", "Grid<double>, 0.1:double):Grid<double>",
		"trail grid.sum_axis(g:Grid<double>, 0:int)", "trail grid.sum(trail grid.cast(g:Grid<double>):Grid<float>):float")
}

func TestPackageErrors(t *testing.T) {
	_, diags := checkText(t, withCatalog(t, gridCatalog()), `
Init {
    g is Grid<float>.Zeros();
    h as Grid<int>;             // error: works with float or double, not with int
    Print(Grid.Zeros(1));       // error: cannot infer
    Print(Grid.Zero(1));        // error: did you mean 'Zeros'?
    Print(Net.Relu(g));         // error: did you mean 'ReLU'?
    Print(g + g.Cast<double>());  // error: '+' does not apply
    Print(g + 1d);              // error: '+' does not apply
    Print(1.5 @ 2.5);           // error: '@' does not apply
    Print(g[0]);                // error: cannot be indexed with (int)
    g[0, 0] is "a";             // error: cannot be stored into
    g.Rank is 1;                // error: not a variable
    Print(g.rank);              // error: did you mean 'Rank'?
    Print(g.Sum("a"));          // error: no 'Sum' takes (string)
    Print(Point());             // error: takes 1 argument
}`)
	matchMarkers(t, diags)
}

// scopeForm accepts (size: INT) and (mode: WORD), and does not nest. Its fact describes what it saw.
type scopeForm struct{ trail.FormComponent }

func (scopeForm) Check(ctx trail.FormContext, view trail.FormView) (trail.FormFact, error) {
	if len(ctx.Enclosing()) > 0 {
		return nil, errors.New("cannot nest")
	}
	seen := []string{view.Name}
	for _, arg := range view.Args {
		if arg.Label == "mode" {
			seen = append(seen, arg.Word)
		} else if arg.Label != "size" {
			return nil, &trail.Error{Span: arg.Span, Message: "unknown key", Hint: "try size"}
		} else if checked, ok := ctx.CheckArg(arg, types.Int); ok {
			value, _ := ctx.Constant(checked)
			seen = append(seen, fmt.Sprint(value))
		}
	}
	for _, handler := range view.Handlers {
		seen = append(seen, handler.Name)
	}
	for _, member := range view.Members {
		seen = append(seen, member.Name+":"+member.Type.String())
	}
	if len(seen) > 1 {
		return nil, errors.New("saw" + strings.Join(append([]string{""}, seen...), " "))
	}
	return nil, nil
}

func TestForms(t *testing.T) {
	catalog := &trail.Catalog{Forms: []*trail.Form{
		{Keyword: "device", Head: trail.OptionalArgsHead, Body: trail.StatementsBody, Component: scopeForm{}},
		{Keyword: "once", Body: trail.StatementsBody, RunsOnce: true, Component: scopeForm{}},
		{Keyword: "screen", Body: trail.HandlersBody, Component: scopeForm{}},
		{Keyword: "effect", Position: trail.Declaration, Body: trail.MembersBody, Component: scopeForm{}},
	}}
	_, diags := checkText(t, withCatalog(t, catalog), `
Glow is effect { ink as float; Run method(n as int) { } }  // error: saw Glow ink:float Run:method(int)
Maybe method() as int { device { return 1; } }  // error: can reach its end
Surely method(n as int) as int { Print(move n); once { n is 2; } once { return n; } }
Init {
    x is 1;
    while (true) device { x++; break; }
    device (mode: Fast.Wide, size: 2 + 3) { }   // error: Fast.Wide 5
    device (size: x) { }                        // error: <nil>
    device (size: "a") { }                      // error: expected int
    device (
        colour: 1) { }                          // error: try size
    device { device { } }                       // error: cannot nest
    screen { OnFrame { oops(); } }              // error: OnFrame // error: unknown name 'oops'
    device { Print(move x); }
    Print(x);                                   // error: moved
    Print(Glow);                                // error: not a value
}`)
	matchMarkers(t, diags)
}

// loopForm gives its handlers a constant, runs Start once and the others again and again, and calls its arguments.
type loopForm struct{ trail.FormComponent }

func (loopForm) Check(ctx trail.FormContext, view trail.FormView) (trail.FormFact, error) {
	for _, arg := range view.Args {
		ctx.CheckCall(arg)
	}
	for _, h := range view.Handlers {
		h.Locals = []trail.Local{{Name: "turn", Type: types.Int}}
		ctx.CheckHandlers(h.Name != "Start", h)
	}
	return nil, nil
}

// tableForm's fact is the types of its fields. Its methods are ordinary ones.
type tableForm struct{ trail.FormComponent }

func (tableForm) Check(ctx trail.FormContext, view trail.FormView) (trail.FormFact, error) {
	columns := map[string]*types.Type{}
	for _, m := range view.Members {
		if columns[m.Name] = m.Type; m.Type.Kind == types.KindMethod {
			ctx.DeclareMethod(m)
		}
	}
	return columns, nil
}

// setColumn is the root of `row.name is value` for a Row<Table>.
type setColumn struct{ trail.RootLowering }

func (setColumn) ResultType() *types.Type { return types.Void }

func (root setColumn) Begin(ctx trail.SemanticContext, view trail.View) (trail.Fact, error) {
	name, _ := ctx.Constant(view.Args[1])
	column := view.TypeArgs[0].Decl.(*trail.TypeDecl).Fact.(map[string]*types.Type)[name.(string)]
	if column == nil {
		return nil, errors.Join(errors.New("no such column"), errors.New("none at all"))
	}
	ctx.Convert(view.Args[2], column)
	return root, nil
}

func TestHandlersAndDeclaredTypes(t *testing.T) {
	anything := []trail.Pattern{{Kind: trail.AnyType}}
	row := &trail.TypeDecl{Name: "Row", Kind: types.KindHandle, Generics: []trail.Generic{{Allowed: anything}}}
	rowOfT := []trail.Pattern{{Kind: trail.Declared, Decl: row, Args: []trail.Pattern{{Kind: trail.Parameter}}}}
	catalog := &trail.Catalog{
		Types: []*trail.TypeDecl{row},
		Features: []*trail.Feature{{
			Family: "table.set", Operator: trail.MemberSet, Generics: row.Generics, Root: setColumn{},
			Params: params(rowOfT, []trail.Pattern{exact(types.String)}, anything), Returns: exact(types.Void),
		}},
		Forms: []*trail.Form{
			{Keyword: "loop", Head: trail.OptionalArgsHead, Body: trail.HandlersBody, Component: loopForm{}},
			{Keyword: "table", Position: trail.Declaration, Body: trail.MembersBody, Component: tableForm{}},
		},
	}
	_, diags := checkText(t, withCatalog(t, catalog), `
first as Row<Stock>;
Stock is table { price as float; Empty method() as Row<Stock> { return first; } Reset method() { } }
Init {
    Stock.Empty().price is 1;
    first.price is "a";                         // error: expected float
    first.size is 1;                            // error: no such column // error: none at all
    Stock.Full();                               // error: no method 'Full'
    a, b is 1;
    while (a > 1) loop { Again { break; } }     // error: cannot leave a handler
    loop (Stock.Reset) {
        Start { Print(turn + move a); }
        Again { Print(move b); }                // error: may have been moved
    }
    loop (Stock.Empty) { }                      // error: expected method()
    Row is 2;
    Print(Row + 1);
}`)
	matchMarkers(t, diags)
}
