package walk

import (
	"maps"
	"reflect"
	"slices"

	"github.com/morphc/morphc/frontend/tsx"
)

// Copier copies the user's part of a program, and shares the library's. Each binding, function
// and label has one copy, however it is reached.
type Copier struct {
	replace func(tsx.Node) tsx.Node
	copies  map[any]any
}

// NewCopier returns a copier that asks replace about each node, and copies it if the answer is nil.
func NewCopier(replace func(tsx.Node) tsx.Node) *Copier {
	return &Copier{replace, map[any]any{}}
}

// Node returns what stands for n in the new program.
func (c *Copier) Node(n tsx.Node) tsx.Node {
	if n == nil {
		return nil
	}
	if made, ok := c.copies[n]; ok {
		return made.(tsx.Node)
	}
	if replacement := c.replace(n); replacement != nil {
		return replacement
	}
	return c.Shallow(n)
}

// Shallow copies n itself, whatever replace would say. Its parts go through [Copier.Node].
func (c *Copier) Shallow(n tsx.Node) tsx.Node { return c.object(reflect.ValueOf(n)).(tsx.Node) }

// Binding returns the copy of b. Its Function is set when its scope is copied.
func (c *Copier) Binding(b *tsx.Binding) *tsx.Binding {
	if b.Owner.Module.Library {
		return b
	}
	if c.copies[b] == nil {
		made := *b
		c.copies[b] = &made
	}
	return c.copies[b].(*tsx.Binding)
}

// Scope returns the copy of a scope.
func (c *Copier) Scope(s *tsx.Scope) *tsx.Scope {
	made := &tsx.Scope{}
	for _, b := range s.Bindings {
		made.Bindings = append(made.Bindings, c.Binding(b))
		if b.Function != nil {
			c.Binding(b).Function = c.Node(b.Function).(*tsx.Function)
		}
	}
	return made
}

// Again calls build, in which the given trees get a second copy, with bindings of its own.
func (c *Copier) Again(scope *tsx.Scope, trees []tsx.Node, build func()) {
	saved := map[any]any{}
	forget := func(key any) { saved[key] = c.copies[key]; delete(c.copies, key) }
	forgetScope := func(s *tsx.Scope) {
		for _, b := range s.Bindings {
			forget(b)
		}
	}
	forgetScope(scope)
	for _, tree := range trees {
		Inspect(tree, func(n tsx.Node) bool { forget(n); Scopes(n, forgetScope); return true })
	}
	build()
	for key := range saved {
		delete(c.copies, key)
	}
	maps.DeleteFunc(saved, func(_, made any) bool { return made == nil })
	maps.Copy(c.copies, saved)
}

func (c *Copier) object(pointer reflect.Value) any {
	key := pointer.Interface()
	if made, ok := c.copies[key]; ok {
		return made
	}
	made := reflect.New(pointer.Type().Elem())
	switch key.(type) {
	case *tsx.Function, *tsx.Class, *tsx.Label: // the others are reached once
		c.copies[key] = made.Interface()
	}
	made.Elem().Set(pointer.Elem())
	c.deepen(made.Elem())
	return made.Interface()
}

// deepen replaces what v refers to by copies.
func (c *Copier) deepen(v reflect.Value) {
	switch v.Kind() {
	case reflect.Slice:
		if !v.IsNil() {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		}
		for i := range v.Len() {
			c.deepen(v.Index(i))
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() {
				c.deepen(field)
			}
		}
	case reflect.Interface, reflect.Pointer:
		if !v.IsNil() {
			v.Set(reflect.ValueOf(c.reference(v)))
		}
	}
}

func (c *Copier) reference(v reflect.Value) any {
	switch x := v.Interface().(type) {
	case *tsx.Module:
		return x
	case *tsx.Binding:
		return c.Binding(x)
	case *tsx.Scope:
		return c.Scope(x)
	case tsx.Node:
		return c.Node(x)
	default:
		if v.Kind() == reflect.Interface {
			return x // the value of a literal
		}
		return c.object(v)
	}
}

// Rebind works out again who owns and who captures each binding of a module's body, after its code
// has been moved between functions. Nothing comes to run at most once that did not before.
func Rebind(body *tsx.Function) {
	var own func(n tsx.Node, fn *tsx.Function)
	own = func(n tsx.Node, fn *tsx.Function) {
		switch n := n.(type) {
		case *tsx.Function:
			n.Once, n.Captures, fn = n.Once && fn == body, nil, n
		case *tsx.Class:
			n.Once = n.Once && fn == body
		}
		Scopes(n, func(s *tsx.Scope) {
			for _, b := range s.Bindings {
				b.Owner, b.Once = fn, b.Once && fn == body
			}
		})
		Children(n, func(child tsx.Node) { own(child, fn) })
	}
	own(body, body)
	capture(body, nil)
}

// capture notes the uses in n, which is inside the functions of path.
func capture(n tsx.Node, path []*tsx.Function) {
	switch n := n.(type) {
	case *tsx.Function:
		path = append(path, n)
	case *tsx.Name:
		if b := n.Binding; b.Owner != path[len(path)-1] {
			b.Captured, b.Early = true, b.Early || n.Checked
			for i := len(path) - 1; !b.Once && path[i] != b.Owner && !slices.Contains(path[i].Captures, b); i-- {
				path[i].Captures = append(path[i].Captures, b)
			}
		}
	}
	Children(n, func(child tsx.Node) { capture(child, path) })
}
