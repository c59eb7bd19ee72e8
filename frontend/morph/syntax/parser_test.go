package syntax

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/morphc/morphc/source"
)

var testGrammar = Grammar{
	Forms: []FormSyntax{
		{Keyword: "device", Head: HeadOptionalArgs, Body: BodyStatements},
		{Keyword: "screen", Head: HeadArgs, Body: BodyHandlers},
		{Keyword: "effect", Declaration: true, Body: BodyMembers},
		{Keyword: "forward", Head: HeadName},
	},
	Reserved: []string{"spare"},
}

func sourceOf(t testing.TB, text string) (*source.FileSet, *source.File) {
	t.Helper()
	files := source.NewFileSet()
	file, err := files.Add("t.mx", []byte(text))
	if err != nil {
		t.Skip(err)
	}
	return files, file
}

func parse(t testing.TB, text string) (*File, *source.Diagnostics) {
	t.Helper()
	files, file := sourceOf(t, text)
	tree, errors := testGrammar.Parse(file)
	return tree, &source.Diagnostics{Files: files, List: errors}
}

func parseBody(t *testing.T, body string) []Stmt {
	t.Helper()
	tree, errors := parse(t, "Init { "+body+" }")
	if errors.Len() > 0 {
		t.Fatalf("%.80s: %v", body, errors)
	}
	return tree.Decls[0].(*MethodDecl).Body.Stmts
}

// show prints an expression with every operation in parentheses.
func show(x Expr) string {
	switch x := x.(type) {
	case *Ident:
		return x.Name
	case *Generic:
		return fmt.Sprintf("%s{%d}", x.Name.Name, len(x.Args))
	case *IntLit:
		return fmt.Sprint(x.Value)
	case *FloatLit:
		return fmt.Sprintf("%s:%q", x.Digits, x.Suffix)
	case *StringLit:
		return fmt.Sprintf("%q", x.Value)
	case *Unary:
		return fmt.Sprintf("(%s %s)", x.Op, show(x.X))
	case *Range:
		return show(x.Low) + " to " + show(x.High)
	case *Cast:
		return fmt.Sprintf("(%s as %d)", show(x.X), len(x.Steps))
	case *Binary:
		text := show(x.X)
		for _, op := range x.Ops {
			text = fmt.Sprintf("(%s %s %s)", text, op.Op, show(op.Y))
		}
		return text
	case *Postfix:
		text := show(x.X)
		for _, link := range x.Links {
			var args []string
			for _, arg := range link.Args {
				args = append(args, show(arg))
			}
			text += fmt.Sprintf([]string{"(%[1]s)", ".%[2]s{%[3]d}", "[%[1]s]"}[link.Kind], strings.Join(args, ", "), link.Name.Name, len(link.TypeArgs))
		}
		return text
	}
	return fmt.Sprintf("%T", x)
}

func TestExpressions(t *testing.T) {
	for text, want := range map[string]string{
		"-2 ^ 2":                  "((- 2) ^ 2)",
		"2 ^ 3 ^^ 2":              "((2 ^ 3) ^^ 2)",
		"a * b + c @ d":           "((a * b) + (c @ d))",
		"a | b ~ c & d << e + f":  "(a | (b ~ (c & (d << (e + f)))))",
		"a || b && c == d <= e":   "(a || (b && (c == (d <= e))))",
		"a / b as float then int": "((a / b) as 2)",
		"~a ~ ~b":                 "((~ a) ~ (~ b))",
		"a < b > c":               "((a < b) > c)",
		"a < b > (c)":             "a{1}(c)",
		"f(a < b, c > d)":         "f((a < b), (c > d))",
		"A<B<C<int>>>()":          "A{1}()",
		"a < b >> c":              "(a < (b >> c))",
		"x.F<method() as T>(1)":   "x.F{1}(1)",
		"s[0..9, i]":              "s[0 to 9, i]",
		"value \t of p.x":         "(value of p.x{0})",
		"value + address + of":    "((value + address) + of)",
		"1.F":                     "1.F{0}",
		"007 + 1_000 + '\\n'":     "((7 + 1000) + 10)",
		"0xFFFF_FFFF_FFFF_FFFF":   "-1",
		"0b101 + 0x1f":            "(5 + 31)",
		"1_0.5e-3d + 2f + 1E9":    `((10.5e-3:'d' + 2:'f') + 1E9:'\x00')`,
		`"é\x41\0\\\'"`:           `"éA\x00\\'"`,
	} {
		if got := show(parseBody(t, "x is "+text+";")[0].(*VarDecl).Value); got != want {
			t.Errorf("%s parses as %s, want %s", text, got, want)
		}
	}
}

func TestStatementKinds(t *testing.T) {
	for text, want := range map[string]Stmt{
		"x -1;": &VarDecl{}, "x;": &VarDecl{}, "x y;": &VarDecl{}, "f is method() { };": &VarDecl{},
		"x (1);": &ExprStmt{}, "x [1] is 2;": &Assign{}, "value of p is 1;": &Assign{}, "x--;": &IncDec{},
		"thread { }": &ExprStmt{}, "match (1) { 1then F(); }": &MatchStmt{}, "for (;;) ;": &For{},
		"parallel for (i in 0..9) { }": &ForIn{}, "try { } catch () { } catch (e) { } catch (M.T<int> e) { }": &Try{},
	} {
		if got := parseBody(t, text)[0]; fmt.Sprintf("%T", got) != fmt.Sprintf("%T", want) {
			t.Errorf("%s parses as %T, want %T", text, got, want)
		}
	}
	outer := parseBody(t, "if (a) if (b) F(); else G();")[0].(*If)
	if outer.Else != nil || outer.Branches[0].Body.(*If).Else == nil {
		t.Error("else does not join the nearest if")
	}
}

func TestForms(t *testing.T) {
	body := parseBody(t, "device { } device (prefer: fast, 2) { F(); } screen(w) { OnFrame { } OnClose { } } forward uv;")
	bare, chosen, screen, forward := body[0].(*Form), body[1].(*Form), body[2].(*Form), body[3].(*Form)
	if bare.Args != nil || chosen.Args[0].Label.Name != "prefer" || chosen.Args[1].Label != nil || len(chosen.Body.Stmts) != 1 {
		t.Errorf("arguments: %+v, %+v", bare, chosen)
	}
	if screen.Members[1].(*MethodDecl).Name.Name != "OnClose" || forward.Name.Name != "uv" {
		t.Errorf("handlers and name: %+v, %+v", screen, forward)
	}
	tree, errors := parse(t, "Glow is effect { ink as Color; Run method() { forward ink; } }")
	if effect := tree.Decls[0].(*Form); errors.Len() > 0 || effect.Declared.Name != "Glow" || len(effect.Members) != 2 {
		t.Errorf("declaration: %+v, %v", effect, errors)
	}
}

// Each case has exactly one error, at the first '$', which is not part of the text.
func TestErrors(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"F { x $= 1; }", "assign with 'is'"},
		{"F { xs[0] $+= 1; }", "xs[0] is xs[0] + ..."},
		{"F { x $-= 1; }", "no '-='"},
		{"F { if (x $= 1) { } else { } }", "compare with '=='"},
		{"F { if (x $is 1) { } }", "compare with '=='"},
		{"F { int x $= 1; }", "name is value"},
		{"F { x as int $is 1; }", "not both"},
		{"F { G()\n $G(); }", "on line 1 at column 8"},
		{"F { x is 1 $}", "expected ';'"},
		{"F { G(xs[1..$]); }", "both its ends"},
		{"F { G(xs[$..1]); }", "both its ends"},
		{"F { match (x) { 1 $=> G(); } }", "pattern then"},
		{"F { x is new $Box(); }", "no 'new'"},
		{"F { for (int $i = 0; i < 3; i++) { G(); } G(); }", "for (x in xs)"},
		{"F { if (x as int $== 1) G(); }", "parentheses"},
		{"F { x is i$++; }", "statement of its own"},
		{"F { r is 0$..9; }", "not a value"},
		{"F { $1 + 2; }", "not a statement"},
		{"F { $xs.Clear; }", "add '()'"},
		{"F { $a.b == 2; }", "'==' compares"},
		{"F { G($n: 1); }", "no labels"},
		{"F { $try { } }", "needs a 'catch'"},
		{"F { x is $#; }", "stray character '#'"},
		{"F { x is $“a; }", "double quotes"},
		{"F { x is $\"abc;\n G(); }", "not closed"},
		{"F { x is \"a$\\q\"; }", "unknown escape"},
		{"F { x is \"$\\x4\"; }", "unknown escape"},
		{"F { x is $'ab'; }", "exactly one byte"},
		{"F { x is $9223372036854775808; }", "does not fit"},
		{"F { x is $0x1_0000_0000_0000_0000; }", "does not fit"},
		{"F { x is $1__0; }", "malformed number"},
		{"F { x is $0b12; }", "malformed number"},
		{"F { $/* never", "never closed"},
		{"F {\n G();$\n", "'{' on line 1"},
		{"F {\n G();\nG $method() { }\nH method() { }", "'}' missing"},
		{"F { } $} G(); H(); }", "closes nothing"},
		{"Print$(1); Print(2);", "belong in a method"},
		{"$class Box { }", "name comes first"},
		{"F method($in as int) { }", "reserved word"},
		{"F method($spare as int) { }", "reserved word"},
		{"F { forward $is 1; }", "'forward' is a reserved word"},
		{"F { device $as int; }", "'device' is a reserved word"},
		{"F { screen$++; }", "'screen' is a reserved word"},
		{"F { Print($effect); }", "'effect' is a reserved word"},
		{"F method(int $x) { }", "name as Type"},
		{"xs as int$[];", "Array<int>"},
		{"x is 1; $module M;", "come before"},
		{"$virtual F method() { }", "cannot be 'virtual'"},
		{"public $private F method() { }", "cannot go with"},
		{"F { $private x is 1; }", "local variable cannot be"},
		{"x $const is 1;", "before the name"},
		{"C class { $atomic n is 0; }", "field cannot be 'atomic'"},
		{"C class { $constexpr F method() { } }", "cannot be 'constexpr'"},
		{"S struct { $virtual F method() { } }", "cannot be 'virtual'"},
		{"$abstract S struct { }", "cannot be 'abstract'"},
		{"C class { virtual $F method<T>() { } }", "generic method"},
		{"I interface { $F method<T>(); }", "generic method"},
		{"I interface { $n is 0; }", "only methods"},
		{"I interface { $F method() { } }", "has no body"},
		{"C abstract class { abstract $F method() { } }", "has no body"},
		{"$F method();", "needs a body"},
		{"extern method f() ${ }", "has no body"},
		{"extern($\"a b\") method f();", "C function"},
		{"$constructor method() { }", "has constructors"},
		{"C class { $constructor method() as int { } }", "neither a result"},
		{"E enum { $}", "expected a name"},
		{"$device { }", "expected a declaration"},
		{"C class { G is $effect { } }", "cannot be declared here"},
	} {
		_, errors := parse(t, strings.Replace(c.text, "$", "", 1))
		if errors.Len() != 1 {
			t.Errorf("%s: want one error, got:\n%v", c.text, errors)
			continue
		}
		got := errors.List[0]
		if offset := int(got.Span.Start) - 1; offset != strings.Index(c.text, "$") || !strings.Contains(got.Message+" "+got.Hint, c.want) {
			t.Errorf("%s: got %v (%s), want %q", c.text, errors, got.Hint, c.want)
		}
	}
}

func TestRecoveryFindsEachError(t *testing.T) {
	tree, errors := parse(t, `Box class {
    n is ;
    Get method( as int { return n; }
    Set method() { n is * 2; }
}
Init method() {
    if (a b) { G(); } else { G(); }
    Each(method() { x is ); });
    switch (x) { case 1: G(; case 2: G(,); }
    G();
}`)
	var lines []int
	for _, e := range errors.List {
		lines = append(lines, errors.Files.Position(e.Span.Start).Line)
	}
	if !slices.Equal(lines, []int{2, 3, 4, 7, 8, 9, 9}) || !tree.Damaged {
		t.Errorf("got\n%v", errors)
	}
}

func TestRepairedErrorsLeaveTheTreeWhole(t *testing.T) {
	tree, errors := parse(t, "F {\n x = 1;\n x += 2\n G(x);\n}")
	if errors.Len() != 3 || tree.Damaged || len(tree.Decls[0].(*MethodDecl).Body.Stmts) != 3 {
		t.Errorf("damaged: %v\n%v", tree.Damaged, errors)
	}
}

func TestErrorsAreCapped(t *testing.T) {
	for _, line := range []string{"# ", "x is ;", "x = 1;"} {
		tree, errors := parse(t, strings.Repeat(line, 5000))
		if errors.Len() != maxErrors+1 || !tree.Damaged {
			t.Errorf("%q: %d diagnostics", line, errors.Len())
		}
	}
}

func TestNestingLimit(t *testing.T) {
	for _, c := range [][5]string{
		{"x is ", "(", "1", ")", ";"}, {"x is ", "[", "1", "]", ";"}, {"x is ", "!", "b", "", ";"},
		{"x is ", "F(", "1", ")", ";"}, {"x as ", "A<", "int", ">", ";"}, {"x as ", "maybe ", "int", "", ";"},
		{"F ", "{", "", "}", ""}, {"F {", "if (c) {", "", "}", "}"}, {"F {", "while (c) ", ";", "", "}"},
		{"F {", "switch (c) { default: ", "", "}", "}"}, {"F {", "match (c) { 1 then ", ";", "}", "}"},
	} {
		for depth, want := range map[int]int{MaxDepth - 2: 0, MaxDepth + 1: 1, 100_000: 1} {
			_, errors := parse(t, c[0]+strings.Repeat(c[1], depth)+c[2]+strings.Repeat(c[3], depth)+c[4])
			if errors.Len() != want || want == 1 && errors.List[0].Code != "too-deep" {
				t.Errorf("%q %d deep: %v", c[1], depth, errors)
			}
		}
	}
}

func TestLongInputIsFlat(t *testing.T) {
	const n = 100_000
	value := func(text string) Expr { return parseBody(t, "x is "+text+";")[0].(*VarDecl).Value }
	got := []int{
		len(value("a" + strings.Repeat(" + a * a", n)).(*Binary).Ops),
		len(value("a" + strings.Repeat(" < a", n)).(*Binary).Ops),
		len(value("a" + strings.Repeat(".b()", n/2)).(*Postfix).Links),
		len(value("a as T" + strings.Repeat(" then T", n-1)).(*Cast).Steps),
		len(parseBody(t, strings.Repeat("if (a) F(); else ", n)+";")[0].(*If).Branches),
	}
	if !slices.Equal(got, []int{n, n, n, n, n}) {
		t.Errorf("lengths %v", got)
	}
}

func TestEntries(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "",
		"1 + 2":                               "ExprStmt",
		"x - 1;":                              "ExprStmt",
		"x":                                   "ExprStmt",
		"x is 1; x.y":                         "VarDecl ExprStmt",
		"module M; x as int":                  "VarDecl",
		"F is method() { }":                   "MethodDecl",
		"P struct { } F { } if (a) G()":       "TypeDecl MethodDecl If",
		"match (x) { default then F(); }":     "MatchStmt",
		"match (x) { default then 1; } + 2":   "ExprStmt",
		"F method()":                          "incomplete",
		"F method() {\n G();":                 "incomplete",
		"x is (1 +":                           "incomplete",
		"try { }":                             "incomplete",
		"match (x) { 1 then 2;":               "incomplete",
		"/* note":                             "incomplete",
		"x is ); {":                           "incomplete",
		"x is ); { }":                         "error",
		"\"open":                              "error",
		"1 + 2; 3":                            "error",
		"match (x) { default then 1 +; } + 2": "error",
	} {
		_, file := sourceOf(t, text)
		entry, errors := testGrammar.ParseEntry(file)
		var kinds []string
		for _, s := range entry.Decls {
			kinds = append(kinds, strings.TrimPrefix(fmt.Sprintf("%T", s), "*syntax."))
		}
		got := strings.Join(kinds, " ")
		if entry.Incomplete {
			got = "incomplete"
		} else if len(errors) > 0 {
			got = "error"
		}
		if got != want {
			t.Errorf("%q: got %s, want %s: %v", text, got, want, errors)
		}
	}
}
