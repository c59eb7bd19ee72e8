package facts

import (
	"slices"

	"github.com/morphc/morphc/source"
)

// Node is an [Expr] or a [Stmt].
type Node interface{ Pos() source.Pos }

// Walk visits root and, wherever visit returns true, the nodes inside, in source
// order. It does not enter the bodies of lambdas or of called methods, and it
// uses no stack however long a chain is.
func Walk(root Node, visit func(Node) bool) {
	stack := []Node{root}
	for len(stack) > 0 {
		last := len(stack) - 1
		n := stack[last]
		if stack = stack[:last]; visit(n) {
			stack = appendChildren(stack, n)
			slices.Reverse(stack[last:])
		}
	}
}

// present appends those of nodes that are not nil.
func present[T Node](list []Node, nodes ...T) []Node {
	for _, n := range nodes {
		if node := Node(n); node != nil && node != Node((*Block)(nil)) && node != Node((*Declare)(nil)) && node != Node((*Const)(nil)) {
			list = append(list, node)
		}
	}
	return list
}

func appendChildren(list []Node, n Node) []Node {
	switch n := n.(type) {
	case *Field:
		return append(list, n.X)
	case *Index:
		return append(list, n.X, n.Index)
	case *Slice:
		return append(list, n.X, n.Low, n.High)
	case *Length:
		return append(list, n.X)
	case *Deref:
		return append(list, n.X)
	case *AddressOf:
		return append(list, n.X)
	case *Unary:
		return append(list, n.X)
	case *Binary:
		return append(list, n.X, n.Y)
	case *Convert:
		return append(list, n.X)
	case *Call:
		return present(present(list, n.Recv), n.Args...)
	case *CallValue:
		return present(append(list, n.X), n.Args...)
	case *New:
		return present(list, n.Args...)
	case *Record:
		return present(list, n.Fields...)
	case *ArrayLit:
		return present(list, n.Elems...)
	case *Closure:
		return present(list, n.Recv)
	case *Await:
		return append(list, n.X)
	case *Another:
		return append(list, n.X)
	case *MatchValue:
		return append(list, &n.Match)
	case *Trail:
		return present(list, n.Args...)
	}
	return appendStmtChildren(list, n)
}

func appendStmtChildren(list []Node, n Node) []Node {
	switch n := n.(type) {
	case *Block:
		return present(list, n.Stmts...)
	case *Declare:
		return present(list, n.Value)
	case *Assign:
		return append(list, n.Place, n.Value)
	case *Step:
		return append(list, n.Place)
	case *AtomicUpdate:
		return append(list, n.Value)
	case *Eval:
		return append(list, n.X)
	case *If:
		for _, arm := range n.Arms {
			list = append(list, arm.Cond, arm.Body)
		}
		return present(list, n.Else)
	case *Loop:
		return present[Node](list, n.Init, n.Cond, n.Step, n.Body)
	case *ForRange:
		return append(list, n.Low, n.High, n.Body)
	case *ForEach:
		return append(list, n.X, n.Body)
	case *ParallelFor:
		return append(list, n.Low, n.High)
	case *Switch:
		list = append(list, n.X)
		for _, section := range n.Sections {
			list = present[Node](list, section.Label, section.Body)
		}
	case *Match:
		list = present(list, n.Subjects...)
		for _, arm := range n.Arms {
			list = present[Node](list, arm.Cond, arm.Body, arm.Value)
		}
	case *Try:
		list = append(list, n.Body)
		for _, clause := range n.Catches {
			list = append(list, clause.Body)
		}
		return present(list, n.Finally)
	case *Throw:
		return append(list, n.X)
	case *Return:
		return present(list, n.X)
	case *Form:
		return present(present(list, n.Args...), n.Bodies...)
	}
	return list
}
