package markup_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/morphc/morphc/frontend/markup"
	"github.com/morphc/morphc/source"
)

// parse returns an outline of the tree, or "LINE:COLUMN code" for an error.
func parse(text string) (outline string, err error) {
	files := source.NewFileSet()
	file, err := files.Add("a.mx", []byte(text))
	if err != nil {
		return "", err
	}
	diags := source.NewDiagnostics(files)
	template := markup.Parse(file, diags)
	if template == nil {
		at := files.Position(diags.List[0].Span.Start)
		return fmt.Sprintf("%d:%d %s", at.Line, at.Column, diags.List[0].Code), nil
	}
	var out strings.Builder
	for _, s := range template.Statements {
		fmt.Fprintf(&out, "%s‹%s›%s%s;", s.Kind, s.Code, names(s.Bindings), s.Specifier)
	}
	describe(&out, template.Body)
	return out.String(), nil
}

func names(bindings []markup.Binding) (list []string) {
	for _, b := range bindings {
		list = append(list, b.Name)
	}
	return list
}

func describe(out *strings.Builder, nodes []markup.Node) {
	code := func(prefix string, e *markup.Expr) {
		if e != nil {
			out.WriteString(prefix + "‹" + e.Code + "›")
		}
	}
	for _, node := range nodes {
		switch n := node.(type) {
		case *markup.Text:
			out.WriteString("«" + n.Text + "»")
		case *markup.Placeholder:
			code(map[bool]string{true: "$", false: "$!"}[n.Escaped], &n.Expr)
		case *markup.Comment:
			out.WriteString("#")
		case *markup.Doctype:
			out.WriteString("!" + n.Doctype)
		case *markup.Tag:
			out.WriteString("(" + n.Name)
			code("", n.Dynamic)
			code("#", n.ID)
			for _, class := range n.Classes {
				code(".", &class)
			}
			if n.Var != nil {
				fmt.Fprint(out, "/", names(n.Var.Bindings))
			}
			for _, arg := range n.Args {
				code(",", &arg)
			}
			for _, param := range n.Params {
				fmt.Fprint(out, "|", names(param.Bindings))
			}
			for _, attr := range n.Attrs {
				out.WriteString(" " + attr.Name)
				code("", attr.Value)
			}
			describe(out, n.Body)
			out.WriteString(")")
		}
	}
}

var cases = []struct{ text, want string }{
	// Tags.
	{`<.a#b.c-${x}/>`, "(div#‹\"b\"›.‹\"a\"›.‹`c-${x}`›)"},
	{`<${a.b}(1, ...c)/><h${n}></>`, "(‹a.b›,‹1›,‹...c›)(‹`h${n}`›)"},
	{`<${a}>x</${a}>`, "(‹a›«x»)"},
	{`<for |{ a, b: [c = 1, , ...d], "e": f }, ...g| of = x></for>`, "(for|[a c d f]|[g] of‹x›)"},
	{`<const/{a, b = c}=d><br>`, "(const/[a b] value‹d›)(br)"},
	{`<!DOCTYPE html><p.a>x</p.a >`, `!DOCTYPE html(p.‹"a"›«x»)`},
	// Where a value ends.
	{`<a b=1 + 2 c=x ? y : z, d=e .f ...g h/>`, "(a b‹1 + 2› c‹x ? y : z› d‹e .f› ‹g› h)"},
	{`<a b=n < 3 c=n >= 3 d=(n > 3) e=x => y/>`, "(a b‹n < 3› c‹n >= 3› d‹n > 3› e‹x => y›)"},
	{`<a b=typeof x c=new X (1) d=x in y e=x in=y f=i++ g=x.new h/>`, "(a b‹typeof x› c‹new X (1)› d‹x in y› e‹x› in‹y› f‹i++› g‹x.new› h)"},
	{"<a b=/[/>]'/g c=x / 2 /* > */ d // >\n e=`>${`}`}`/>", "(a b‹/[/>]'/g› c‹x / 2› d e‹`>${`}`}`›)"},
	{`<a onClick(e) { if (e) /}/.test(e) } b=async () => {} c=function () {} d=(x, y)/>`,
		"(a onClick‹function (e) { if (e) /}/.test(e) }› b‹async () => {}› c‹function () {}› d‹(x, y)›)"},
	{`<a b=1 >x</a>`, "(a b‹1›«x»)"},
	// Text.
	{`<p>a < b > {c} $ d http://e \n</p>`, `(p«a < b > {c} $ d http://e \n»)`},
	{`<p>\${a} \\${b} \\\$!{c} $!{d}</p>`, `(p«${a} \»$‹b›« \$!{c} »$!‹d›)`},
	{"<p>a /* b */ c // d\ne<!-- f -->${ g // }\n}</p>", "(p«a »#« c »#«\ne»#$‹g›)"},
	{"<b/> x\n  <i/>\n// c\n", "(b)« x»(i)#"},
	{"<title><b> // ${x}</title>", "(title«<b> // »$‹x›)"},
	{"<html-script>${a} '\\'${b}' `${c}` // ${d}\n/* ${e} */ \"</>\"${f}</>", "(html-script$‹a›« '\\'»$‹b›«' `${c}` // ${d}\n/* ${e} */ \"</>\"»$‹f›)"},
	// Statements.
	{"import A, { b as c, d } from './a.mx'\nimport * as e from \"f\"; // g\n<p/>", "import‹import A, { b as c, d } from './a.mx'›[A c d]./a.mx;import‹import * as e from \"f\";›[e]f;#(p)"},
	{"static const a = 1 +\n 2\n .b, c = [\n]\n<p/>", "static‹const a = 1 +\n 2\n .b, c = [\n]›[a c];(p)"},
	{"static { // x\n let a; async function* b() {}\n class C {}\n f(), g = function h() {} }", "static‹let a; async function* b() {}\n class C {}\n f(), g = function h() {}›[a b C];"},
	{"export function f()\n{}\nexport { x } from 'y'\nexport interface Input { a: Array<string> }", "export‹export function f()\n{}›[f];export‹export { x } from 'y'›[]y;interface‹export interface Input { a: Array<string> }›[];"},

	// What is not closed points at its opener.
	{"<p>\n<b>", "2:1 syntax"}, {"<p a=1", "1:1 syntax"}, {"<p>${a</p>", "1:4 syntax"}, {"<p>${f(a}</p>", "1:7 syntax"},
	{`<p a="b>`, "1:6 syntax"}, {"<p a=`b>", "1:6 syntax"}, {"<p a=/b>", "1:6 syntax"}, {"<p><!-- a", "1:4 syntax"},
	{"<p> /* a</p>", "1:5 syntax"}, {"<for|a of=b>", "1:5 syntax"}, {"<title>a", "1:1 syntax"}, {"static {\n<p/>", "1:8 syntax"},
	{"<p>${}</p>", "1:4 syntax"}, {"<p>${a +}</p>", "1:8 syntax"}, {"<p>${a b}</p>", "1:8 syntax"}, {"<p a=/>", "1:6 syntax"},
	{"<p>a <3</p>", "1:6 syntax"}, {"<p>é\xff</p>", "1:5 syntax"}, {"import a", "1:1 syntax"}, {"<!x>", "1:1 syntax"},
	{"<p><b></p>", "1:7 mismatched-tag"}, {"<p/></p>", "1:5 mismatched-tag"}, {"<p><br></br></p>", "1:8 mismatched-tag"},
	{"div.a", "1:1 concise-syntax"}, {"<p/>\n  -- hi", "2:3 concise-syntax"}, {"${x}", "1:1 concise-syntax"},
	{"<if=a > b>c</if>", "1:7 ambiguous-gt"},
	{"<let/a=1/>", "1:1 unsupported"}, {"<style>a{}</style>", "1:1 unsupported"}, {"server {}", "1:1 unsupported"},
	{"<p>\n  $ f()\n</p>", "2:3 unsupported"}, {"<input value:=a>", "1:13 unsupported"}, {"<p><![CDATA[]]></p>", "1:4 unsupported"},
	{"<?xml?>", "1:1 unsupported"}, {"export default 1", "1:1 unsupported"}, {"export { a as default }", "1:1 unsupported"},
	{"export type A = 1", "1:1 unsupported"}, {"import type A from 'a'", "1:1 unsupported"},
	{"<p#a#b/>", "1:5 bad-attribute"}, {"<p a(b)/>", "1:4 bad-attribute"},
	{"<const/1=a/>", "1:8 bad-binding"}, {"<for|a: T| of=b/>", "1:7 bad-binding"}, {"<for|...a, b| of=c/>", "1:10 bad-binding"},
	{strings.Repeat("<b>", 2001), "1:6001 syntax"}, {"<p a=" + strings.Repeat("(", 100_000), "1:2006 syntax"},
}

func TestParse(t *testing.T) {
	for _, c := range cases {
		for _, text := range []string{c.text, "\uFEFF" + strings.ReplaceAll(c.text, "\n", "\r\n")} {
			if got, err := parse(text); got != c.want || err != nil {
				t.Errorf("%.200q: %v\n got %s\nwant %s", text, err, got, c.want)
			}
		}
	}
}

// FuzzParse wants no panic, and the same tree or error with CRLF and a byte order mark.
func FuzzParse(f *testing.F) {
	for _, c := range cases {
		f.Add(c.text[:min(len(c.text), 200)])
	}
	paths, _ := filepath.Glob("../../tests/markup/testdata/cases/*.mx")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		want, err := parse(text)
		if err != nil || strings.Contains(text, "\r") || strings.HasPrefix(text, "\uFEFF") {
			return
		}
		if got, err := parse("\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")); got != want || err != nil {
			t.Errorf("with CRLF: %s, %v\nwithout: %s", got, err, want)
		}
	})
}
