package emit

import (
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/frontend/tsx/walk"
	"github.com/morphc/morphc/lowering/mx"
)

// group is statements of a component's body that must run together: a variable's declaration,
// all that changes it, and whatever looks at it in between.
type group struct {
	statements []tsx.Node
	variables  []*tsx.Binding
	returns    bool
}

// mutators are the standard methods that change their object.
var mutators = strings.Fields("push pop shift unshift splice sort reverse fill copyWithin set add delete clear")

// usage is what a statement does with variables.
type usage struct {
	mentions, changes map[*tsx.Binding]bool
	returns           bool
	mutates           bool // it may change any object that it mentions
	makes             bool // it may make an object
}

// rootOf returns the variable that a.b[c] starts from, or nil.
func rootOf(e tsx.Expr) *tsx.Binding {
	for {
		switch x := e.(type) {
		case *tsx.Name:
			return x.Binding
		case *tsx.Member:
			e = x.Object
		case *tsx.Chain:
			e = x.Value
		case *tsx.Assign:
			e = x.Target
		default:
			return nil
		}
	}
}

func usageOf(c *mx.Component, statement tsx.Node) usage {
	u := usage{mentions: map[*tsx.Binding]bool{}, changes: map[*tsx.Binding]bool{}, returns: len(mx.Returns(statement)) > 0}
	_, declares := statement.(*tsx.Declare)
	mutates := isCallForEffect(statement) // some object, perhaps under another name
	c.Mentions(statement, func(n tsx.Node) {
		walk.Targets(walk.Target(n), func(target tsx.Expr) {
			_, isMember := target.(*tsx.Member)
			u.changes[rootOf(target)], mutates = true, mutates || isMember
		})
		switch n := n.(type) {
		case *tsx.Name:
			u.mentions[n.Binding] = true
		case *tsx.Array, *tsx.Object, *tsx.New:
			u.makes = true
		case *tsx.Block:
			mutates = mutates || slices.ContainsFunc(n.Body, isCallForEffect)
		case *tsx.If:
			mutates = mutates || isCallForEffect(n.Then) || isCallForEffect(n.Else)
		case *tsx.ForEach:
			mutates = mutates || isCallForEffect(n.Body)
		case *tsx.Loop:
			mutates = mutates || isCallForEffect(n.Body)
		case *tsx.Call:
			u.makes = true
			if method, ok := n.Callee.(*tsx.Member); ok && slices.Contains(mutators, method.Key.Name) {
				u.changes[rootOf(method.Object)], mutates = true, true
			}
		}
	})
	u.mutates = mutates && !declares
	return u
}

// isCallForEffect reports whether a statement is a call whose result is dropped, other than a log.
func isCallForEffect(statement tsx.Node) bool {
	call, ok := statement.(*tsx.Call)
	if !ok {
		return false
	}
	root := rootOf(call.Callee)
	return root == nil || root.Name != "console" || !root.Owner.Module.Library
}

// groups partitions the statements that unpack a component's props, and those of its body.
func groups(c *mx.Component, props []tsx.Node) (list []*group) {
	statements := slices.Concat(props, c.Derived)
	usages, leader := make([]usage, len(statements)), make([]int, len(statements))
	home := map[*tsx.Binding]int{} // the statement that declares, or first sets, each variable
	var variables []*tsx.Binding
	claim := func(b *tsx.Binding, i int) {
		if _, known := home[b]; !known {
			home[b], variables = i, append(variables, b)
		}
	}
	for i, statement := range statements {
		usages[i], leader[i] = usageOf(c, statement), i
		if declare, ok := statement.(*tsx.Declare); ok {
			for _, b := range declaredBy(declare.Target) {
				claim(b, i)
			}
		}
		for _, b := range c.Fn.Scope.Bindings {
			if b.Kind == tsx.Var && usages[i].changes[b] {
				claim(b, i)
			}
		}
	}
	// Props and state belong to others, so only an object that the body makes can be mutated by it.
	holdsOwn := map[*tsx.Binding]bool{}
	for _, b := range variables {
		u := usages[home[b]]
		holdsOwn[b] = home[b] >= len(props) && (u.makes || b.Assigned)
		for source := range u.mentions {
			holdsOwn[b] = holdsOwn[b] || holdsOwn[source]
		}
	}
	for i, u := range slices.Backward(usages) {
		for b := range u.mentions {
			if at := home[b]; u.mutates && holdsOwn[b] && at < i {
				u.changes[b] = true
				usages[at].mutates = usages[at].mutates || !usages[at].makes // b is another name for something
			}
		}
	}
	for joined := true; joined; {
		joined = false
		join := func(a, b int) {
			from, to := leader[a], leader[b]
			for i := range leader {
				if leader[i] == from && from != to {
					leader[i], joined = to, true
				}
			}
		}
		for i, u := range usages {
			for b := range u.mentions {
				if at, derived := home[b]; derived && (u.changes[b] || at < i && slices.Contains(leader[i:], leader[at])) {
					join(i, at)
				}
			}
			// A group runs where it ends, so an early return inside its span must be part of it.
			for before := range i {
				if u.returns && usages[before].returns && slices.Contains(leader[i:], leader[before]) {
					join(i, before)
				}
			}
		}
	}
	byLeader := map[int]*group{}
	for i, statement := range statements {
		if byLeader[leader[i]] == nil {
			byLeader[leader[i]] = &group{}
			list = append(list, byLeader[leader[i]])
		}
		g := byLeader[leader[i]]
		g.statements, g.returns = append(g.statements, statement), g.returns || usages[i].returns
	}
	for _, b := range variables {
		g := byLeader[leader[home[b]]]
		g.variables = append(g.variables, b)
	}
	return list
}
