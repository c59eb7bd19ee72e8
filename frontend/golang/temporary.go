package golang

import (
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// Temporary is what go/ssa made an allocation for, in the words of its comment.
type Temporary string

// The temporaries that lowering tells apart.
const (
	ForNew       Temporary = "new"
	ForMake      Temporary = "makeslice" // the array of a make with a constant capacity
	ForArguments Temporary = "varargs"   // the array behind a variadic call
)

// IsTemporary reports whether v is the allocation of such a temporary.
func (p *Program) IsTemporary(v ssa.Value, t Temporary) bool {
	alloc, ok := v.(*ssa.Alloc)
	return ok && alloc.Comment == string(t) && !p.namesakes[alloc.Pos()]
}

// noteNamesakes finds the variables that have the name of a temporary, as go/ssa gives those the same comment.
func (p *Program) noteNamesakes(info *types.Info) {
	for name := range info.Defs {
		switch Temporary(name.Name) {
		case ForNew, ForMake, ForArguments:
			p.namesakes[name.Pos()] = true
		}
	}
}
