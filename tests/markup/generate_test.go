package markup_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// hostile is data that tries to stop being text.
var hostile = []string{
	`<img src=x onerror=alert(1)>`, `"><img src=x>`, `' onmouseover='x`, `" onmouseover="x`, `</script><img src=x>`,
	`</textarea><img src=x>`, `</title><img src=x>`, `</style><img src=x>`, `--><img src=x>`, `<!--`, `<script>alert(1)</script>`,
	`&lt;b&gt; &amp`, `https://a.example/?a&b="><img src=x>`, "${x} `y` \\", `{x}`, "two  spaces\tand\na line", `é😀`, `plain`, `$&`,
}

// generator writes random templates that mean the same to Marko and to the host.
type generator struct {
	*rand.Rand
	host    string
	out     strings.Builder
	values  []string // expressions in scope
	defines []string
	names   int
	inPre   int
}

// generate returns a template and some inputs for it.
func generate(seed uint64, host string) (string, []any) {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1)), host: host}
	g.values = []string{"input.a", "input.b", "input.c", "input.any", "input.list[0]", "input.map.k"}
	g.put(g.pick("", "// a comment\n", "static const UNUSED = /[`'\"]/\n"), `import Box from "./box.mx";`, "\n")
	for range 1 + g.IntN(3) {
		g.element(4)
		g.put(g.pick("\n", "\n\n", "\n", " text ${input.n}\n"))
	}
	return g.out.String(), []any{g.input(), g.input(), g.input()}
}

// box is the template that generated ones import.
const box = "<section title=input.title><h2>${input.title}</h2><${input.content}/><if=input.note><aside><${input.note}/></aside></if></section>\n"

func (g *generator) input() any {
	text := func() string { return g.pick(hostile...) }
	scalar := func() any { return []any{text(), text(), 0, 7, -1.5, true, false, nil, ""}[g.IntN(9)] }
	return map[string]any{
		"a": text(), "b": scalar(), "c": scalar(), "any": []any{scalar(), []any{text(), 1}}[g.IntN(2)],
		"list": []any{text(), scalar(), text()}[:g.IntN(4)], "map": map[string]any{"k": scalar(), text(): text()}, "n": g.IntN(4),
		"attrs": []any{nil, map[string]any{"title": scalar(), "data-s": text(), "class": []any{text(), map[string]any{"on": scalar()}}}}[g.IntN(2)],
		"tag":   []any{"em", "h3", nil}[g.IntN(3)],
	}
}

func (g *generator) put(pieces ...string) {
	for _, piece := range pieces {
		g.out.WriteString(piece)
	}
}

func (g *generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) space() string { return g.pick("", "", "", " ", "\n", "\n  ", " \n\t", "  ") }

// expr returns an expression that can stand as an attribute's value.
func (g *generator) expr() string {
	v, w := g.pick(g.values...), g.pick(g.values...)
	return g.pick(v, v, v, v+" || "+w, v+" ? "+w+` : "no"`, "`<${"+v+"}>}`", "(input.n > 1)", "input.n < 2", "!"+v, "input.n + 1",
		`String(`+v+`).replace(/[>'"]/g, "/")`, `[`+v+`, '}'].join("")`, "("+v+" /* > */ ?? 0)", "typeof "+v,
		v+` + "\n\\"`, "`${"+v+"}\\t`", "(1 <input.n)", `/^https?:\/\/|[{<]a{1}\}/.test(`+v+`)`, "("+v+" // it's }\n)")
}

func (g *generator) body(depth int) {
	values, defines := len(g.values), len(g.defines)
	for range 1 + g.IntN(3) {
		g.put(g.space())
		g.child(depth - 1)
	}
	g.put(g.space())
	g.values, g.defines = g.values[:values], g.defines[:defines]
}

// scoped writes a body in which some more names are bound.
func (g *generator) scoped(depth int, names ...string) {
	g.values = append(g.values, names...)
	g.body(depth)
	g.values = g.values[:len(g.values)-len(names)]
}

func (g *generator) child(depth int) {
	kind := g.IntN(20)
	if depth <= 0 {
		kind = g.IntN(7)
	}
	switch kind {
	case 0, 1, 2:
		g.put(g.pick("word", "two  words", "a\n  b", "&amp; &copy; &#x3C;", "1 < 2 > 0", "{x}", "US$5", `a\${no}`, `a\b`, "http://a.example", "`'\"", "é😀", "&nbsp;;"))
	case 3, 4, 5:
		g.put("${", g.expr(), "}")
	case 6:
		g.put(g.pick("<!-- <b> -->", " /* c */", " // c\n", "<br>", "<hr/>"))
	case 7, 8, 9, 10:
		g.element(depth)
	case 11, 12:
		g.chain(depth)
	case 13, 14:
		g.loop(depth)
	case 15:
		name := g.name("c")
		g.put("<const/", name, "=", g.expr(), "/>")
		g.values = append(g.values, name)
	case 16, 17:
		g.call(depth)
	case 18:
		g.textOnly()
	default:
		g.special(depth)
	}
}

func (g *generator) element(depth int) {
	name := g.pick("div", "span", "b", "section", "my-tag", "pre")
	if name == "my-tag" && g.host == "html" {
		name = "nav" // Marko takes an unknown name for a component
	}
	g.put("<", name, g.pick("", "", "", ".a", "#i.a.b", ".n-${input.n}"))
	for _, i := range g.Perm(6)[:g.IntN(4)] {
		g.put(g.pick(" ", " ", "\n  "), []string{
			"title=" + g.pick(g.expr(), `"a \"q\" &amp; <b>"`, `''`),
			"data-x" + g.pick("", "="+g.expr(), " = "+g.expr()),
			"class=" + g.pick(`"c"`, "input.a", "{ on: "+g.expr()+", 'o-ff': false }", "[input.a, ['x', null]]"),
			"style=" + g.pick(`"color:red"`, `{ "margin-top": input.n, color: input.b && "red" }`, `["top:0", { "--v": input.n }]`),
			"aria-label=" + g.expr(),
			"...input.attrs",
		}[i])
	}
	if g.put(">"); name == "pre" {
		g.put(g.pick("x", "\nx", "\n\nx")) // React keeps a line break that data begins with, and Marko does not
		g.inPre++
		defer func() { g.inPre-- }()
	}
	g.body(depth)
	g.put(g.pick("</"+name+">", "</>"))
}

// gap returns what may stand between two branches. Marko allows only what its whitespace rules drop.
func (g *generator) gap() string {
	if g.inPre > 0 {
		return ""
	}
	return g.pick("", "\n", "<!-- c -->")
}

func (g *generator) chain(depth int) {
	g.put("<if=", g.expr(), ">")
	g.body(depth)
	g.put("</if>")
	for range g.IntN(3) {
		g.put(g.gap(), g.pick("<else-if=", "<else if="), g.expr(), ">")
		g.body(depth)
		g.put("</>")
	}
	if g.IntN(2) == 0 {
		g.put(g.gap(), "<else>")
		g.body(depth)
		g.put("</else>")
	}
}

func (g *generator) loop(depth int) {
	names := []string{g.name("x"), g.name("i")}
	head := g.pick("of=input.list", "of=input.list by=(x, i) => String(i)", "of=input.none", "in=input.map", "to=input.n", "from=1 until=input.n", "from=3 to=input.n step=-2")
	if names = names[:1+g.IntN(2)]; strings.Contains(head, "input.n") {
		names = names[:1]
	}
	g.put("<for|", strings.Join(names, ", "), "| ", head, ">")
	g.scoped(depth, names...)
	g.put("</for>")
}

func (g *generator) call(depth int) {
	switch kind := g.IntN(4); {
	case kind == 0 && g.host != "astro":
		name, param := g.name("Def"), g.name("p")
		g.put("<define/", name, "|", param, "|><i>")
		g.scoped(depth, param)
		g.put("</i></define><", name, "(", g.expr(), ")/>")
		g.defines = append(g.defines, name)
	case kind == 1 && len(g.defines) > 0:
		g.put("<", g.pick(g.defines...), "(", g.expr(), ")/>")
	case kind == 2 && g.host != "astro":
		g.put("<${input.tag} title=", g.expr(), ">")
		g.body(depth)
		g.put("</>")
	default:
		g.put("<Box title=", g.expr(), g.pick("", "", " ...input.attrs"), ">")
		if g.IntN(2) == 0 {
			g.put(g.pick("", "\n  "), "<@note>")
			g.body(depth)
			g.put("</@note>")
		}
		g.body(depth)
		g.put("</Box>")
	}
}

func (g *generator) textOnly() {
	v := g.pick(g.values...)
	g.put(g.pick("<textarea>a  <b> ${input.a}</textarea>", "<textarea value="+v+"/>", "<textarea>\n\nx</textarea>",
		"<html-script>f('${input.n}', `${x}`, ${JSON.stringify("+v+" ?? 0)}) // ${y}\n</html-script>",
		"<html-style>a > b { content: \"${"+v+"}\" }</html-style>"))
}

// special writes what only some hosts have.
func (g *generator) special(depth int) {
	switch kind := g.IntN(3); {
	case kind == 0 && (g.host == "html" || g.host == "astro"):
		g.put("<html-comment>a ${input.a}\n b</html-comment>$!{input.n && `<u>${input.n}</u>`}")
	case kind == 1 && (g.host == "html" || g.host == "solid"):
		g.put("<try>")
		g.body(depth)
		g.put("${input.n > 1 ? (() => { throw new Error(input.a) })() : ''}<@catch|e|><s>${e.message}</s></@catch></try>")
	default:
		g.put("<div>$!{`<u>${input.n}</u>`}</div>")
	}
}
