package plan

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // to check images
	_ "image/png"  // likewise
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/lowering/mx"
	"github.com/morphc/morphc/lowering/view"
	"github.com/morphc/morphc/morphs/ui/internal/style"
	"github.com/morphc/morphc/morphs/ui/internal/tailwind"
	"github.com/morphc/morphc/source"
)

// element is an element that is being planned.
type element struct {
	*host
	node  *Node
	known *style.Element
	hints style.Declarations // an image's width and height, which any rule overrides
}

func (h *host) Element(n *view.Element) error {
	e := element{h, h.add("element", n), &style.Element{Tag: n.Name, Parent: h.parent}, style.Declarations{}}
	if e.node.Tag, e.node.Attrs = n.Name, map[string]string{}; n.Name == "body" && h.parent == nil {
		e.known.Parent = h.html
	}
	e.known.Focusable = n.Name == "input" || n.Name == "button"
	// Whatever a spread may override is bound, so that the runtime sees all of it in order.
	spreads := slices.ContainsFunc(n.Attrs, func(a view.Attr) bool { return a.Kind == view.SpreadAttr })
	for _, attr := range n.Attrs {
		e.attribute(attr, spreads)
	}
	h.cascade(e.node, e.known, e.hints)
	e.node.Children = h.children(n.Children, e.known)
	return nil
}

func (e *element) attribute(attr view.Attr, bound bool) {
	value := attr.Value.Ref.(tsx.Expr)
	text, static := constantText(value)
	switch attr.Name {
	case "":
		e.known.ID.Open, e.known.Classes.Open, e.known.Focusable, e.known.Disableable = true, true, true, true
		e.mayCompute("")
		e.embedAll(value)
	case "id":
		e.known.ID = namesIn(value)
	case "class":
		e.known.Classes = namesIn(value)
		e.checkClasses(value)
	case "tabindex":
		e.known.Focusable = true
	case "disabled":
		e.known.Disableable, static = true, false
	case "src":
		if e.embedAll(value); static {
			e.checkImage(text, value.Pos())
		}
	case "width", "height":
		if static = static && e.hints.SetText(attr.Name, text, nil) == nil; !static {
			e.mayCompute(attr.Name)
		}
	case "style":
		if e.inline(value, bound) {
			return
		}
		static = false
	}
	switch {
	case attr.Kind == view.EventAttr && !bound:
		e.node.Handlers = append(e.node.Handlers, e.value(attr.Event, value))
	case attr.Kind == view.SpreadAttr:
		e.node.Bindings = append(e.node.Bindings, e.value("...", value))
	case static && !bound:
		e.node.Attrs[attr.Name] = text
	default:
		e.node.Bindings = append(e.node.Bindings, e.value(attr.Name, value))
	}
}

// constantText returns the text of a string or of a plain number.
func constantText(e tsx.Expr) (string, bool) {
	if literal, ok := e.(*tsx.Literal); ok {
		if n, ok := literal.Value.(float64); ok && n > -1e15 && n < 1e15 && (n == 0 || n*n > 1e-12) {
			return strconv.FormatFloat(n+0, 'f', -1, 64), true
		}
	}
	return mx.Text(e)
}

// inline plans a style attribute, and reports whether it is an object that could be taken apart.
func (e *element) inline(value tsx.Expr, bound bool) bool {
	if _, isText := mx.Text(value); isText {
		e.diags.Errorf("mx-style-value", mx.Span(value.Pos()), "style takes an object").Hint = "write style={{ color: 'red' }}"
	}
	object, apart := value.(*tsx.Object)
	if !apart {
		e.mayCompute("")
		return false
	}
	apart = !bound && !slices.ContainsFunc(object.Properties, func(p *tsx.Property) bool { return p.Key.Name == "" })
	e.node.Inline = style.Declarations{}
	var computed []string // the longhands that bindings set so far
	for _, p := range object.Properties {
		property := style.Hyphenated(p.Key.Name)
		longhands := style.Longhands(property)
		text, static := constantText(p.Value)
		parsed := style.Declarations{}
		if p.Key.Name != "" && longhands == nil {
			d := e.diags.Errorf("mx-style-prop", mx.Span(mx.KeyPos(e.diags.Files, p)), "there is no style property '%s'", p.Key.Name)
			d.Hint = mx.DidYouMean(p.Key.Name, camelCased(style.Properties()))
		} else if err := parsed.SetText(property, text, e.index.Variables); static && text != "" && p.Key.Name != "" && err != nil {
			e.diags.Errorf("mx-style-value", mx.Span(p.Value.Pos()), "%v", err)
		}
		// Bindings are laid over the constants, so a constant that overrides one must be bound too.
		if apart && static && !slices.ContainsFunc(longhands, func(name string) bool { return slices.Contains(computed, name) }) {
			maps.Copy(e.node.Inline, parsed)
		} else if e.mayCompute(property); apart {
			e.node.Bindings, computed = append(e.node.Bindings, e.value("style:"+property, p.Value)), append(computed, longhands...)
		}
	}
	if !apart {
		e.mayCompute("")
	}
	return apart
}

func camelCased(names []string) []string {
	for i, name := range names {
		words := strings.Split(name, "-")
		for j := 1; j < len(words); j++ {
			words[j] = strings.ToUpper(words[j][:1]) + words[j][1:]
		}
		names[i] = strings.Join(words, "")
	}
	return names
}

// namesIn works out what words an attribute's expression can give.
func namesIn(e tsx.Expr) (names style.Names) {
	if text, ok := constantText(e); ok {
		return style.Names{Always: strings.Fields(text)}
	}
	either := func(list ...tsx.Expr) {
		for _, e := range list {
			some := namesIn(e)
			names.Sometimes, names.Open = slices.Concat(names.Sometimes, some.Always, some.Sometimes), names.Open || some.Open
		}
	}
	switch e := e.(type) {
	case *tsx.Literal:
	case *tsx.Conditional:
		either(e.Then, e.Else)
	case *tsx.Template:
		either(e.Values...)
		for i, text := range e.Texts {
			words := strings.Fields(text)
			// A word that touches a value may be only a part of a name.
			if i > 0 && strings.TrimLeft(text, " \t\n") == text && (text != "" || i < len(e.Values)) {
				words, names.Open = words[min(1, len(words)):], true
			}
			if i < len(e.Values) && text != "" && strings.TrimRight(text, " \t\n") == text {
				words, names.Open = words[:max(0, len(words)-1)], true
			}
			names.Always = append(names.Always, words...)
		}
	default:
		names.Open = true
	}
	return names
}

// checkClasses warns of the classes that look like Tailwind's and mean nothing.
func (e *element) checkClasses(value tsx.Expr) {
	for _, class := range slices.Concat(e.known.Classes.Always, e.known.Classes.Sometimes) {
		if !e.index.Mentions(class) && tailwind.InFamily(class) {
			d := e.diags.Errorf("mx-tailwind-class", mx.Span(value.Pos()), "'%s' is no supported Tailwind class, and is in no sheet", class)
			d.Severity, d.Hint = source.Warning, mx.DidYouMean(class, tailwind.Classes())
		}
	}
}

func (e *element) checkImage(name string, at source.Pos) {
	if err := e.embed(name, at); err != nil {
		e.diags.Errorf("mx-img-src", mx.Span(at), "cannot use the image '%s': %v", name, err)
	}
}

// embedAll gives a computed src every image that a string of the program names.
func (e *element) embedAll(value tsx.Expr) {
	if _, static := mx.Text(value); static || e.node.Tag != "img" {
		return
	}
	for _, text := range e.graph.Program.Texts {
		if slices.Contains([]string{".png", ".jpg", ".jpeg"}, strings.ToLower(filepath.Ext(text))) {
			if err := e.embed(text, value.Pos()); !errors.Is(err, os.ErrNotExist) {
				e.checkImage(text, value.Pos())
			}
		}
	}
}

// embed reads an image from beside the module that has a position, or else beside the entry.
func (e *element) embed(name string, at source.Pos) error {
	const largestSide = 16384
	readIn := func(folder string) ([]byte, error) {
		e.diags.Files.Consult(filepath.Join(folder, name))
		return os.ReadFile(filepath.Join(folder, name))
	}
	data, err := readIn(filepath.Dir(e.diags.Files.File(at).Name()))
	if errors.Is(err, os.ErrNotExist) {
		data, err = readIn(e.graph.Folder)
	}
	if err != nil {
		return errors.Unwrap(err)
	}
	if known, taken := e.Images[name]; taken {
		if !bytes.Equal(known, data) {
			return errors.New("another module means a different file by that name")
		}
		return nil
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat):
		return errors.New("it is not a PNG or JPEG")
	case err != nil:
		return err
	case max(config.Width, config.Height) > largestSide || min(config.Width, config.Height) < 1:
		return fmt.Errorf("its sides must be from 1 to %d pixels", largestSide)
	case config.ColorModel == color.CMYKModel:
		return errors.New("it is CMYK; save it as RGB")
	}
	if _, _, err := image.Decode(bytes.NewReader(data)); err != nil {
		return err
	}
	e.Images[name] = data
	return nil
}
