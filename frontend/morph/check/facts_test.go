package check_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/morphc/morphc/frontend/morph/facts"
	"github.com/morphc/morphc/sdk/types"
)

func dump(t *testing.T, p *facts.Program) string {
	t.Helper()
	var text strings.Builder
	if err := facts.Dump(&text, p); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func wantInDump(t *testing.T, p *facts.Program, wanted ...string) {
	t.Helper()
	text := dump(t, p)
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

func TestDump(t *testing.T) {
	const want = `method setup() as void
  declare limit as int [global] (3:int)

method Init() as void
  declare sum as double [written] (0.5:double)
  for_range i as int [read-only]
    0:int
    limit:int
    block
      if
        gt(i:int, 1:int):bool
        block
          assign(sum:double, add(sum:double, convert(i:int):double):double)
  eval(call Print(cast(sum:double):string):void)

`
	if got := dump(t, accept(t, "limit is 3; Init { sum is 0.5 as double; for (i in 0..limit) if (i > 1) sum is sum + i; Print(sum); }")); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestReferenceParametersAreALeastFixedPoint(t *testing.T) {
	wantInDump(t, accept(t, `
Ping method(a as int) { Pong(a); }
Pong method(b as int) { Ping(b); }
Tick method(c as int) { Tock(c); }
Tock method(d as int) { Tick(d); Last(d); }
Last method(e as int) { other is e; f is method() { other++; }; }
Copies method(g as int, h as byte) { Last((g)); Last(h); }
Spot struct { x is 0; }
Moves method(s as Spot) { s is Spot(); }
Box class { virtual Set method(v as int) { v is 1; } constructor method(w as int) { w++; } }
Init { k is 0; Ping(k); m is 0; Tick(m); atomic n is 0; Last(n); }`),
		"Ping(a as int)", "Pong(b as int)", "Copies(g as int, h as byte)", "declare k as int (",
		"Tick(c as int [by reference, escapes, in memory, written])",
		"Last(e as int [by reference, captured, escapes, written])",
		"declare m as int [escapes, in memory, written]", "call Tick(m [bare]:int)", "call Last(n:int)",
		"Moves(s as Spot [written])", "Set(v as int [written])", "constructor(w as int [written])")
}

func TestCapturesPassThroughOuterLambdas(t *testing.T) {
	wantInDump(t, accept(t, `
Box class { n is 0; Run method(a as int, b as int) { f is method(c as int) { thread { Print(b + c + n); } Print(a); }; } }
Init { }`),
		"(c as int [captured]) as void captures(b, this, a)", "() as void captures(b, c, this)")
}

func TestStructReceivers(t *testing.T) {
	wantInDump(t, accept(t, `
Spot struct { x is 0; Grow method() { x++; } }
Line struct { from is Spot; }
Init { a is Line(); a.from.Grow(); const b is Spot(); b.Grow(); c is Spot(); (c as Spot).Grow(); d is Line(); d.from.x is 1; }`),
		"declare a as Line [in memory, written]", "call Spot.Grow [in place](field from(a:Line):Spot)",
		"call Spot.Grow(b:Spot)", "declare c as Spot (", "call Spot.Grow(c:Spot)", "declare d as Line [written]")
}

func funcNamed(t *testing.T, p *facts.Program, owner, name string) *facts.Func {
	t.Helper()
	i := slices.IndexFunc(p.Funcs, func(f *facts.Func) bool { return f.Name == name && f.Owner != nil && f.Owner.Name == owner })
	if i < 0 {
		t.Fatalf("no %s.%s", owner, name)
	}
	return p.Funcs[i]
}

func TestDispatch(t *testing.T) {
	p := accept(t, `
Face interface { Fixed method(); Loose method(); }
A class inherits Face { Fixed method() { } virtual Loose method() { } ToString method() as string { return ""; } }
B class inherits A { Fixed method() { } override Loose method() { } private ToString method() as string { return ""; } }
C class inherits B, Face { Mark method() { } }
Init { }`)
	b, c := funcNamed(t, p, "B", "Fixed").Owner, funcNamed(t, p, "C", "Mark").Owner
	for _, test := range []struct {
		class           *types.Type
		via, name, want string
	}{{b, "Face", "Fixed", "A"}, {b, "Face", "Loose", "B"}, {c, "Face", "Fixed", "B"}, {c, "A", "Loose", "B"}} {
		if got := p.World.Dispatch(test.class, funcNamed(t, p, test.via, test.name)); got != funcNamed(t, p, test.want, test.name) {
			t.Errorf("%s.%s on a %s runs that of %s, want %s", test.via, test.name, test.class, got.Owner, test.want)
		}
	}
	if got := p.World.ToString(c); got != funcNamed(t, p, "A", "ToString") {
		t.Errorf("the text of a C comes from %+v", got)
	}
}

func TestLibraryIsCheckedOnlyAsNeeded(t *testing.T) {
	cfg := standard(t)
	p, diags := checkText(t, cfg, "Init { }")
	if p == nil {
		t.Fatal(diags)
	}
	for _, file := range cfg.Files.Files() {
		if strings.Contains(file.Name(), "modules/") {
			t.Errorf("%s was read", file.Name())
		}
	}
	array := p.World.LibraryType("Array", types.Int)
	if add := p.World.LibraryMethod(array, "Add"); add.Body == nil || add.Params[0].Type != types.Int || len(array.Fields) == 0 {
		t.Errorf("Add of %s is %+v", array, add)
	}
	if errors := p.World.Errors(); len(errors) < 10 || errors[0].Name != "Error" || !errors[1].Inherits(errors[0]) {
		t.Errorf("the errors are %v", errors)
	}
}
