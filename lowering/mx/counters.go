package mx

import (
	"slices"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/frontend/tsx/walk"
)

// Counters returns the variables at the top of a module that change only by counting up.
func (s *Source) Counters() []*tsx.Binding {
	var counted []*tsx.Binding
	other := map[*tsx.Binding]bool{}
	walk.Inspect(s.Module.Body, func(n tsx.Node) bool {
		_, declares := n.(*tsx.Declare)
		walk.Targets(walk.Target(n), func(target tsx.Expr) {
			switch name, isName := target.(*tsx.Name); {
			case declares || !isName || name.Binding.Owner != s.Module.Body:
			case !countsUp(n, name.Binding):
				other[name.Binding] = true
			case !slices.Contains(counted, name.Binding):
				counted = append(counted, name.Binding)
			}
		})
		return true
	})
	return slices.DeleteFunc(counted, func(b *tsx.Binding) bool { return other[b] })
}

// countsUp reports whether a change of x is x++, x += 1 or x = x + 1.
func countsUp(change tsx.Node, x *tsx.Binding) bool {
	isOne := func(e tsx.Expr) bool {
		literal, isLiteral := e.(*tsx.Literal)
		return isLiteral && literal.Value == 1.0
	}
	switch change := change.(type) {
	case *tsx.Update:
		return change.Op == "+"
	case *tsx.Assign:
		if sum, isBinary := change.Value.(*tsx.Binary); isBinary && change.Op == "" && sum.Op == "+" {
			left, isName := sum.Left.(*tsx.Name)
			return isName && left.Binding == x && isOne(sum.Right)
		}
		return change.Op == "+" && isOne(change.Value)
	}
	return false
}
