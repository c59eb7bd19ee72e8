package view

import "github.com/morphc/morphc/source"

// Node is one of the twelve body kinds, each of which has a method of [Emitter].
type Node interface {
	// Start returns the position of the node's first character.
	Start() source.Pos
	node()
}

// At is the position that every node has.
type At struct{ Pos source.Pos }

// Start returns Pos.
func (a At) Start() source.Pos { return a.Pos }

// Text is characters to show. They are final, and are not HTML.
type Text struct {
	At
	Value string
}

// Interpolation shows a value.
type Interpolation struct {
	At
	Expr    Expr
	Escaped bool // as text; otherwise it is trusted HTML
}

// Element is an element of the target.
type Element struct {
	At
	Name     string
	Attrs    []Attr
	Children []Node
	Void     bool // it has no children and no end tag
	RawText  bool // a script or a style: its children are Text and escaped Interpolation
}

// Component is a call. It passes either Args, or one input made of Attrs, AttrTags and Content.
type Component struct {
	At
	Target   Target
	Attrs    []Attr
	Args     []Expr // not nil if the call has an argument list, even an empty one
	Content  *Block // nil if the call has no children
	AttrTags []AttrTagItem
}

// Target is what a [Component] calls.
type Target struct {
	Kind TargetKind
	Expr Expr   // for Imported and Defined, just the name
	From string // for Imported, the specifier's path
}

// TargetKind says how much is known of a [Target] before it runs.
type TargetKind uint8

// The kinds of target.
const (
	Dynamic  TargetKind = iota // any value
	Imported                   // a component of the module or of another one
	Defined                    // a [Define] in scope
)

// Block is a body that its receiver shows when it wants, with values for its params.
type Block struct {
	Params   []Expr
	Children []Node
}

// IfChain shows its first branch whose condition holds.
type IfChain struct {
	At
	Branches []Branch
}

// Branch is one arm of an [IfChain].
type Branch struct {
	At
	Cond     *Expr // nil for else, which is last
	Children []Node
}

// For shows its children once for each row.
type For struct {
	At
	Loop
	Children []Node
}

// Loop is the head of a loop. It is evaluated once, outside the scope of its params.
type Loop struct {
	Source   Source
	Params   []Expr // patterns for the values of a row
	Bindings []string
	Key      *Key // nil if rows have no identity but the default one
}

// Source is where the rows of a loop come from. Exactly one of List, Object and Bound is set.
type Source struct {
	List   *Expr // an iterable: a row is an item and its index
	Object *Expr // a row is a key and its value
	// A range, whose row is a number. From and Step may be nil.
	From, Bound, Step *Expr
	Inclusive         bool
}

// Key gives the identity of a row. It never changes what is shown.
type Key struct {
	Kind  KeyKind
	Expr  Expr
	Field string // for KeyField
}

// KeyKind says how a [Key] is found.
type KeyKind uint8

// The kinds of key.
const (
	KeyFunc  KeyKind = iota // Expr is a function of the row's values, or the name of a field
	KeyField                // that property of the item
	KeyValue                // Expr is the key itself, in the scope of the params
)

// Define is a local template, in scope in itself and in the rest of the enclosing body.
type Define struct {
	At
	Name     string
	Params   []Expr
	Children []Node
	Shadows  bool // as in [Const]
}

// Const binds names for the rest of the enclosing body.
type Const struct {
	At
	Pattern  Expr
	Bindings []string
	Init     Expr
	// Shadows is set if a name is also bound further out, where the nodes before this one still find it.
	Shadows bool
}

// Hoisted is a statement that was lifted to the head of its body.
type Hoisted struct {
	At
	Code string
	End  source.Pos
	Ref  any // as in [Expr]
}

// DelegatedTag is a tag whose meaning is the host's.
type DelegatedTag struct {
	At
	Name     string
	Attrs    []Attr
	Params   []Expr
	Children []Node
	AttrTags []AttrTagItem
	Data     any // what [Delegate.Decide] returned; only that host reads it
}

// DocumentType is a declaration such as "doctype html".
type DocumentType struct {
	At
	Value string
}

// Comment is a comment of the source. It shows nothing.
type Comment struct {
	At
	Value string
	HTML  bool // written as <!-- -->
}

func (*Text) node()          {}
func (*Interpolation) node() {}
func (*Element) node()       {}
func (*Component) node()     {}
func (*IfChain) node()       {}
func (*For) node()           {}
func (*Define) node()        {}
func (*Const) node()         {}
func (*Hoisted) node()       {}
func (*DelegatedTag) node()  {}
func (*DocumentType) node()  {}
func (*Comment) node()       {}
