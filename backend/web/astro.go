package web

import (
	"maps"
	"slices"
	"strings"

	"github.com/morphc/morphc/lowering/view"
)

var astroHost = &Host{
	Name: "astro", Extension: ".astro", library: loadLibrary("astro"), isPage: true,
	tags: map[string]func(*view.DelegatedTag) any{"html-comment": decideComment},
	emitter: func(p *printer) emitter {
		a := &astro{aliases: map[string]string{}}
		a.jsx = jsx{printer: p, dialect: a, keepsSpace: true}
		p.respell = respellForAstro
		return a
	},
}

// astro prints an Astro 5 component, whose bodies are slots.
type astro struct {
	jsx
	aliases map[string]string // see [astro.alias]
	aliased bool              // the start tag being printed has an alias for its name
	inGuard bool
}

func (a *astro) component() error {
	for _, name := range []string{"Astro", "Fragment"} {
		if a.ir.Bound[name] {
			return a.refuse(a.ir.File.Pos(0), "a binding named `"+name+"`")
		}
	}
	s := split(a.ir.Body, false)
	a.put("const input = ", a.helper("__mxInput"), "(Astro);")
	if err := a.drive(s.declarations); err != nil {
		return err
	}
	a.put("\n---\n")
	defer a.put("\n")
	inline := s.isInline()
	for i := range s.shown {
		if i > 0 && !inline && !isComment(s.shown[i]) && !is[*view.DocumentType](s.shown[i-1]) {
			a.childLine()
		}
		if err := a.drive(s.shown[i : i+1]); err != nil {
			return err
		}
	}
	if s.inner == nil {
		return nil
	}
	return a.innerScope(s.inner)
}

func (a *astro) Done() (*Output, error) {
	statements, err := a.statements()
	if err != nil {
		return nil, err
	}
	m := module{prologue: "---\n", statements: statements, respellExport: respellExport}
	for _, name := range slices.Sorted(maps.Keys(a.aliases)) {
		m.aliases += "const " + name + " = " + a.aliases[name] + ";\n"
	}
	return a.finish(m)
}

// alias returns a capitalized name for a value, which Astro needs to take it for a tag.
func (a *astro) alias(name, value string) string {
	for name = "Mx" + strings.ToUpper(name[:1]) + name[1:]; a.taken(name); {
		name += "_"
	}
	a.aliases[name] = value
	return name
}

// guarded prints children, inside a guard if they are exposed.
func (a *astro) guarded(children func() error) error {
	if a.exposedBy == "" || a.inGuard {
		return children()
	}
	name := a.alias("guard", a.helper("__mxGuard"))
	a.put("<", name, ">")
	a.inGuard = true
	err := children()
	a.inGuard = false
	a.put("</", name, ">")
	return err
}

func (a *astro) Text(n *view.Text) error       { return a.text(n) }
func (a *astro) IfChain(n *view.IfChain) error { return a.conditional(n) }
func (a *astro) Hoisted(n *view.Hoisted) error { return a.hoisted(n) }
func (a *astro) Define(n *view.Define) error   { return a.refuse(n.Pos, "`<define>`") }

func (a *astro) Constant(n *view.Const) error {
	a.constant(n)
	return nil
}

func (a *astro) Interpolation(n *view.Interpolation) error {
	if n.Escaped {
		return a.asText(n)
	}
	return a.setHTML(n, func() { a.wrapped("__mxText", n.Expr) })
}

// setHTML prints a node as a string that Astro does not escape.
func (a *astro) setHTML(n view.Node, value func()) error {
	a.mark(n.Start())
	a.put("<Fragment set:html={")
	value()
	a.put("} />")
	return nil
}

func (a *astro) Element(n *view.Element) error {
	if n.Name == "slot" {
		return a.refuse(n.Pos, "an element named `slot`")
	}
	if err := a.refuseInteraction(n); err != nil {
		return err
	}
	if a.isBareTag(n) {
		return a.element(n)
	}
	return a.withValuesNamed(n.Attrs, func(attrs []view.Attr) error {
		named := *n
		named.Attrs = attrs
		return a.element(&named)
	})
}

func (a *astro) element(n *view.Element) error {
	tag := n.Name
	if a.aliased = a.misreads(n); a.aliased {
		tag = a.alias(tag, `"`+tag+`"`)
	}
	if err := a.startTag(tag, n); err != nil {
		return err
	}
	defer a.leave(a.enter(n))
	children := keptChildren(n)
	switch {
	case n.RawText:
		a.put(" is:inline set:html={")
		a.rawText(n)
		a.put("} />")
	case len(children) > 0 && (n.Name == "title" || n.Name == "textarea"):
		return a.oneString(n, children)
	case len(children) == 0 && !n.Void:
		a.put(">")
		defer a.put("</", tag, ">")
		if takesContent(n) {
			return a.passedContent(n.Attrs)
		}
	case len(children) > 0 && !slices.Contains([]string{"", "svg", "math", "select"}, a.exposedBy):
		// Only its end tag ends this element, and Astro leaves the "<" of one in a value.
		a.put(">")
		defer a.put("</", tag, ">")
		return a.guarded(func() error { return a.children(children) })
	default:
		return a.endTag(tag, children)
	}
	return nil
}

// misreads reports whether Astro's parser would go wrong in an element, if it saw its name.
// It takes some bodies for text, and after a component in a <select> or <noscript> it finds no end tag.
func (a *astro) misreads(n *view.Element) bool {
	switch n.Name {
	case "iframe", "noscript", "noembed", "noframes", "xmp":
		return hasBody(n) || takesContent(n)
	case "select":
		return a.exposedBy != "" || holdsCall(n.Children) || takesContent(n)
	}
	return false
}

func (a *astro) prop(n *view.Element, attr view.Attr) (prop, error) {
	// Astro renders a custom element or an alias as a component, on which a bare name is "true".
	bare := !strings.Contains(n.Name, "-") && !a.aliased
	p := prop{name: attr.Name, helper: "__mxAttr", wrapsStatic: !isPlain(attr.Text) || !bare && attr.Text == "", bare: bare}
	switch attr.Name {
	case "slot", "className":
		return p, a.refuseName(attr)
	case "class":
		p.helper = "__mxClassAttr"
	case "style":
		p.helper = "__mxStyleAttr"
	}
	return p, nil
}

func (a *astro) ForLoop(n *view.For) error {
	a.mark(n.Pos)
	a.put("{")
	a.mapHead(n.Loop, "map")
	defer a.put(")}")
	return a.arrowBody(n.Children)
}

func (a *astro) DelegatedTag(n *view.DelegatedTag) error {
	if _, ok := n.Data.(commentTag); !ok {
		return a.refuseTag(n)
	}
	return a.setHTML(n, func() { a.comment(n.Children) })
}

func (a *astro) DocumentType(n *view.DocumentType) error {
	a.mark(n.Pos)
	a.put("<!", n.Value, ">")
	return nil
}

// Comment prints nothing: in an Astro page it would render.
func (a *astro) Comment(*view.Comment) error { return nil }
