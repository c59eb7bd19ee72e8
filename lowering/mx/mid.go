package mx

import (
	"regexp"
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/frontend/tsx/walk"
)

// MidProp is the attribute that tags an instance, so that C++ can name it. Like key, it is no prop.
const MidProp = "mid"

var midName = regexp.MustCompile(`^[A-Za-z]+$`)

// Mid returns the tag that an attribute's value gives, in capitals, or "" if it gives none.
func Mid(value tsx.Expr) string {
	if text, _ := Text(value); midName.MatchString(text) {
		return strings.ToUpper(text)
	}
	return ""
}

// readMids notes each tag on its component, and refuses those that would not name just one instance.
func (r *reader) readMids(s *Source) {
	listed := map[tsx.Node]bool{}
	walk.Inspect(s.Module.Body, func(n tsx.Node) bool {
		if !listed[n] && repeats(n) {
			walk.Children(n, func(child tsx.Node) {
				walk.Inspect(child, func(inner tsx.Node) bool { listed[inner] = true; return true })
			})
		}
		if call := JSX(n); call != nil {
			for _, p := range propsOf(call) {
				if _, isElement := Text(call.Args[0]); p.Key.Name == MidProp && !isElement {
					r.readMid(call, p, listed[n])
				}
			}
		}
		return true
	})
}

// repeats reports whether what is in n is made for each item of something.
func repeats(n tsx.Node) bool {
	switch n := n.(type) {
	case *tsx.Loop, *tsx.ForEach:
		return true
	case *tsx.Call:
		method, isMethod := n.Callee.(*tsx.Member)
		return isMethod && slices.Contains([]string{"map", "flatMap", "forEach", "from"}, method.Key.Name)
	}
	return false
}

func (r *reader) readMid(call *tsx.Call, p *tsx.Property, inList bool) {
	var component *Component
	if name, isName := call.Args[0].(*tsx.Name); isName {
		component = r.componentOf(name.Binding)
	}
	switch mid := Mid(p.Value); {
	case mid == "":
		r.errorf("mx-mid-value", p.Value, "a mid is a string of the letters A to Z, written out").Hint = `write mid="left"`
	case inList:
		r.errorf("mx-mid-list", r.keyOf(p), "a mid names one instance, so it cannot be in a list").Hint = "keep the items' state in a store"
	case component == nil:
		r.errorf("mx-mid-component", r.keyOf(p), "a mid goes on a component that is known while compiling")
	case slices.Contains(component.Mids, mid):
		r.errorf("mx-mid-duplicate", p.Value, "another <%s> has the mid %s, whatever its case", component.Name, mid)
	default:
		component.Mids = append(component.Mids, mid)
	}
}
