package mx

import (
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/frontend/tsx/walk"
	"github.com/morphc/morphc/lowering/view"
	"github.com/morphc/morphc/source"
)

var tags = strings.Fields(`html body div p pre h1 h2 h3 h4 h5 h6 header footer nav section article aside main blockquote figure figcaption
	hr ul ol li dl dt dd form fieldset legend table caption thead tbody tfoot tr td th details summary dialog
	span text a label strong b em i small code kbd samp mark sub sup ins u del s q br button input img select option textarea`)

// Events gives the DOM name of each handler's event.
var Events = map[string]string{
	"onClick": "click", "onDoubleClick": "dblclick", "onMouseDown": "mousedown", "onMouseUp": "mouseup",
	"onMouseEnter": "mouseenter", "onMouseLeave": "mouseleave", "onKeyDown": "keydown", "onKeyUp": "keyup",
	"onInput": "input", "onChange": "change", "onFocus": "focus", "onBlur": "blur",
}

// attributes has those of every element under "", and what some tags add.
var attributes = map[string][]string{
	"":         {"id", "className", "class", "style", "disabled", "tabIndex", "href", "role"},
	"input":    {"value", "placeholder", "type", "maxLength", "minLength"},
	"img":      {"src", "alt", "width", "height"},
	"button":   {"type"},
	"select":   {"value"},
	"option":   {"value"},
	"textarea": {"value", "placeholder", "maxLength", "minLength"},
}

func (r *reader) readViews(s *Source) {
	for _, statement := range Statements(s.Module.Body.Body) {
		if declare, ok := statement.(*tsx.Declare); ok {
			InspectOwn(declare, func(n tsx.Node) {
				if JSX(n) != nil {
					r.live[n] = nil
				}
			})
		}
	}
	walk.Inspect(s.Module.Body, func(n tsx.Node) bool {
		if call := JSX(n); call != nil && !r.inTree[call] {
			r.readView(call)
		}
		r.checkKeysOfMap(n)
		return true
	})
}

func (r *reader) readView(call *tsx.Call) {
	component, live := r.live[call]
	v := &View{Expr: call, Live: live, Key: keyIn(call)}
	v.Nodes = (&viewReader{r, live}).jsx(call, !live)
	if r.Views = append(r.Views, v); component != nil {
		component.Views = append(component.Views, v)
	}
}

func propsOf(call *tsx.Call) []*tsx.Property {
	if object, ok := call.Args[1].(*tsx.Object); ok {
		return object.Properties
	}
	return nil
}

func keyIn(call *tsx.Call) tsx.Expr {
	for _, p := range propsOf(call) {
		if p.Key.Name == "key" {
			return p.Value
		}
	}
	return nil
}

// mapCallback returns the parts of `list.map(callback)`.
func mapCallback(n tsx.Node) (row Row, ok bool) {
	if call, isCall := n.(*tsx.Call); isCall && len(call.Args) == 1 && !call.Optional {
		if member, isMember := call.Callee.(*tsx.Member); isMember && member.Key.Name == "map" && !member.Optional {
			row.List = member.Object
			row.Callback, ok = call.Args[0].(*tsx.Function)
		}
	}
	return row, ok
}

func (r *reader) checkKeysOfMap(n tsx.Node) {
	row, ok := mapCallback(n)
	if !ok {
		return
	}
	for _, statement := range Returns(row.Callback.Body) {
		for _, item := range outcomes(statement.Value) {
			if keyIn(item) == nil {
				r.warnf("mx-list-key", item, "this item of a list has no key, so its position is its identity")
			}
		}
	}
}

// viewReader turns the JSX of one view into view IR.
type viewReader struct {
	*reader
	live bool
}

func expr(e tsx.Expr) view.Expr { return view.Expr{Pos: e.Pos(), Ref: e} }

func (r *viewReader) jsx(call *tsx.Call, isItem bool) []view.Node {
	r.inTree[call] = true
	props := slices.DeleteFunc(slices.Clone(propsOf(call)), func(p *tsx.Property) bool {
		if p.Key.Name == "key" && !isItem {
			r.warnf("mx-key-misuse", r.keyOf(p), "key means nothing outside a list").Hint = "put it on the root of what map returns"
		}
		return p.Key.Name == "key"
	})
	switch tag, isElement := Text(call.Args[0]); {
	case tag == "morph-window":
		r.Window = r.windowConfig(props)
	case tag == "html", libraryName(call.Args[0], "morph/jsx") == "Fragment":
	case isElement:
		return []view.Node{r.element(call, tag, props)}
	default:
		return []view.Node{r.component(call, props)}
	}
	return r.children(call.Args[2:])
}

func (r *viewReader) children(list []tsx.Expr) (nodes []view.Node) {
	for _, child := range list {
		nodes = append(nodes, r.child(child)...)
	}
	return nodes
}

func (r *viewReader) child(e tsx.Expr) []view.Node {
	at := view.At{Pos: e.Pos()}
	if text, ok := Text(e); ok {
		return []view.Node{&view.Text{At: at, Value: text}}
	}
	if call := JSX(e); call != nil {
		return r.jsx(call, false)
	}
	if spread, ok := e.(*tsx.Spread); ok {
		e = spread.Value
	}
	if row, ok := mapCallback(e); ok && r.live && row.root() != nil {
		return []view.Node{r.list(row)}
	}
	if !r.live || !showsJSX(e) {
		return []view.Node{&view.Interpolation{At: at, Expr: expr(e), Escaped: true}}
	}
	if choice, ok := e.(*tsx.Conditional); ok {
		return chain(at, expr(choice.Test), r.child(choice.Then), r.child(choice.Else))
	}
	logic := e.(*tsx.Binary)
	test, itself := expr(logic.Left), []view.Node{&view.Interpolation{At: at, Expr: expr(logic.Left), Escaped: true}}
	if logic.Op == "&&" {
		return chain(at, test, r.child(logic.Right), itself)
	}
	if logic.Op == "??" {
		test.Ref = Defined{logic.Left}
	}
	return chain(at, test, itself, r.child(logic.Right))
}

// showsJSX reports whether a branch of an expression is JSX or a list of it.
func showsJSX(e tsx.Expr) bool {
	isView := func(e tsx.Expr) bool {
		row, isMap := mapCallback(e)
		return JSX(e) != nil || isMap && row.root() != nil || showsJSX(e)
	}
	switch e := e.(type) {
	case *tsx.Conditional:
		return isView(e.Then) || isView(e.Else)
	case *tsx.Binary:
		return (e.Op == "&&" || e.Op == "||" || e.Op == "??") && isView(e.Right)
	}
	return false
}

func chain(at view.At, test view.Expr, then, otherwise []view.Node) []view.Node {
	return []view.Node{&view.IfChain{At: at, Branches: []view.Branch{{At: at, Cond: &test, Children: then}, {At: at, Children: otherwise}}}}
}

// root returns the JSX of a callback that is nothing but `(item, i) => <jsx/>`. Any other callback
// just runs again, and gives snapshots.
func (row Row) root() *tsx.Call {
	fn := row.Callback
	plain := len(fn.Params) <= 2 && fn.Rest == nil && fn.This == nil && fn.Self == nil && len(fn.Body.Body) == 1 &&
		(fn.Body.Scope == nil || len(fn.Body.Scope.Bindings) == 0) &&
		!slices.ContainsFunc(fn.Scope.Bindings, func(b *tsx.Binding) bool { return b.Assigned })
	if !plain {
		return nil
	}
	if only, ok := fn.Body.Body[0].(*tsx.Return); ok {
		return JSX(only.Value)
	}
	return nil
}

func (r *viewReader) list(row Row) view.Node {
	node := &view.For{At: view.At{Pos: row.List.Pos()}, Children: r.jsx(row.root(), true)}
	node.Source.List = &view.Expr{Pos: row.List.Pos(), Ref: row}
	for _, param := range row.Callback.Params {
		node.Params = append(node.Params, expr(param))
	}
	if key := keyIn(row.root()); key != nil {
		node.Key = &view.Key{Kind: view.KeyValue, Expr: expr(key)}
	}
	return node
}

func (r *viewReader) element(call *tsx.Call, tag string, props []*tsx.Property) view.Node {
	e := &view.Element{At: view.At{Pos: call.Pos()}, Name: tag, Void: slices.Contains([]string{"br", "hr", "img", "input"}, tag)}
	known := slices.Contains(tags, tag)
	switch {
	case !known:
		r.errorf("mx-tag", call, "there is no element <%s>", tag).Hint = DidYouMean(tag, tags)
	case tag == "select" || tag == "textarea":
		r.warnf("mx-tag-stub", call, "<%s> is only a stub: it shows its content, and takes no input", tag)
	case e.Void && len(call.Args) > 2:
		r.errorf("mx-tag", call, "<%s> cannot have children", tag)
	}
	for _, p := range props {
		attr := r.attribute(tag, p, known)
		if i := slices.IndexFunc(e.Attrs, func(a view.Attr) bool { return a.Name == attr.Name && a.Name != "" }); i >= 0 {
			if e.Attrs = slices.Delete(e.Attrs, i, i+1); attr.Name == "class" {
				r.warnf("mx-dup-class", tsx.At(attr.Pos), "this element has both class and className; the last one counts")
			}
		}
		e.Attrs = append(e.Attrs, attr)
	}
	if tag == "img" && !slices.ContainsFunc(e.Attrs, func(a view.Attr) bool { return a.Name == "src" || a.Name == "" }) {
		r.errorf("mx-img-src", call, "<img> needs a src")
	}
	e.Children = r.children(call.Args[2:])
	return e
}

func (r *viewReader) attribute(tag string, p *tsx.Property, check bool) view.Attr {
	name := p.Key.Name
	attr := view.Attr{At: view.At{Pos: r.keyOf(p).Pos()}, Kind: view.DynamicAttr, Name: strings.ToLower(name), Value: expr(p.Value)}
	known := slices.Concat(attributes[""], attributes[tag], sortedKeys(Events))
	switch {
	case p.Kind == tsx.SpreadProperty:
		attr.Kind = view.SpreadAttr
	case Events[name] != "":
		if attr.Kind, attr.Event = view.EventAttr, Events[name]; r.isNoFunction(p.Value) {
			r.errorf("mx-event-value", p.Value, "%s takes a function", name).Hint = "write " + name + "={() => ...}"
		}
	case check && !slices.Contains(known, name) && !strings.HasPrefix(name, "data-") && !strings.HasPrefix(name, "aria-"):
		r.errorf("mx-prop", tsx.At(attr.Pos), "<%s> has no attribute '%s'", tag, name).Hint = DidYouMean(name, known)
	case name == "className":
		attr.Name = "class"
	}
	if text, ok := Text(p.Value); ok && attr.Kind == view.DynamicAttr {
		attr.Kind, attr.Text = view.StaticAttr, text
	}
	return attr
}

// isNoFunction reports whether e is plainly something else than a function or undefined.
func (r *reader) isNoFunction(e tsx.Expr) bool {
	switch e := e.(type) {
	case *tsx.Literal:
		return e.Value != nil && e.Value != tsx.Null{}
	case *tsx.Template, *tsx.Array, *tsx.Object, *tsx.Update:
		return true
	case *tsx.Name:
		value := r.constants[r.resolve(e.Binding)]
		_, isCycle := value.(*tsx.Name)
		return value != nil && !isCycle && r.isNoFunction(value)
	case *tsx.Call:
		name, ok := e.Callee.(*tsx.Name)
		return JSX(e) != nil || ok && r.signals[name.Binding] != nil && r.signals[name.Binding].Setter == name.Binding
	}
	return false
}

func (r *viewReader) component(call *tsx.Call, props []*tsx.Property) view.Node {
	node := &view.Component{At: view.At{Pos: call.Pos()}, Target: view.Target{Expr: expr(call.Args[0])}}
	callee := r.callee(call.Args[0])
	if callee != nil {
		node.Target.Kind, node.Target.Expr.Code = view.Imported, callee.Name
	}
	for _, p := range props {
		attr := view.Attr{At: view.At{Pos: p.Value.Pos()}, Kind: view.DynamicAttr, Name: p.Key.Name, Value: expr(p.Value)}
		if p.Kind == tsx.SpreadProperty {
			attr.Kind = view.SpreadAttr
		} else if callee != nil && !callee.AnyProps && attr.Name != MidProp && !slices.Contains(callee.Props, attr.Name) {
			r.warnf("mx-component-prop", r.keyOf(p), "%s never takes the prop '%s'", callee.Name, attr.Name).Hint = DidYouMean(attr.Name, callee.Props)
		}
		if JSX(p.Value) != nil && r.live {
			r.reader.live[p.Value] = nil
		}
		node.Attrs = append(node.Attrs, attr)
	}
	// An only child that is a plain value is passed as that value: text, or a function.
	if children := call.Args[2:]; len(children) == 1 && r.isPlain(children[0]) {
		node.Attrs = append(node.Attrs, view.Attr{At: node.At, Kind: view.DynamicAttr, Name: "children", Value: expr(children[0])})
	} else if len(children) > 0 {
		node.Content = &view.Block{Children: r.children(children)}
	}
	return node
}

func (r *viewReader) isPlain(e tsx.Expr) bool {
	_, isSpread := e.(*tsx.Spread)
	row, isMap := mapCallback(e)
	return JSX(e) == nil && !isSpread && (!isMap || row.root() == nil)
}

// mayBeText reports whether a string is plainly one of the values that e can have.
func (r *reader) mayBeText(e tsx.Expr, seen map[*tsx.Binding]bool) bool {
	switch e := e.(type) {
	case *tsx.Template:
		return true
	case *tsx.Conditional:
		return r.mayBeText(e.Then, seen) || r.mayBeText(e.Else, seen)
	case *tsx.Binary:
		return e.Op == "+" || slices.Contains([]string{"||", "??", "&&"}, e.Op) && r.mayBeText(e.Right, seen)
	case *tsx.Name:
		if seen[e.Binding] {
			return false
		}
		seen[e.Binding] = true
		return r.mayBeText(r.constants[e.Binding], seen) || r.mayBeText(r.defaults[e.Binding], seen)
	}
	_, isText := Text(e)
	return isText
}

// callee returns the component that a tag names, if that is known while compiling.
func (r *reader) callee(tag tsx.Expr) *Component {
	name, ok := tag.(*tsx.Name)
	if ok && r.mayBeText(name, map[*tsx.Binding]bool{}) {
		r.errorf("mx-component-unknown", tag, "'%s' can be a string, and a tag cannot be computed", name.Binding.Name).Hint =
			"choose between elements: big ? <h1>…</h1> : <h2>…</h2>"
	} else if ok && r.isNoFunction(name) {
		r.errorf("mx-component-unknown", tag, "'%s' is not a component", name.Binding.Name)
	} else if ok {
		return r.componentOf(name.Binding)
	}
	for i, d := range r.diags.List {
		if d.Span.Start == tag.Pos() && d.Severity == source.Error && (d.Code == "mx-undefined" || d.Code == "mx-js-global") {
			word := identifier.Find(r.textAt(tag.Pos()))
			r.diags.List[i].Code, r.diags.List[i].Message = "mx-component-unknown", "there is no component '"+string(word)+"'"
		}
	}
	return nil
}
