package view

// Attr is an attribute of an element, or a property of a call's input.
// No two in a list have one name, and a later one wins over an earlier spread.
type Attr struct {
	At
	Kind  AttrKind
	Name  string // "" for a spread
	Value Expr   // for DynamicAttr, EventAttr and SpreadAttr
	Text  string // for StaticAttr: the final characters
	Event string // for EventAttr: the DOM name, such as "keydown"
}

// AttrKind says which fields of an [Attr] hold its value.
type AttrKind uint8

// The kinds of attribute.
const (
	StaticAttr  AttrKind = iota
	BooleanAttr          // just a name
	DynamicAttr
	EventAttr // a handler; only elements have them
	SpreadAttr
)

// AttrTagItem is an [*AttrTag], an [*AttrTagChain] or an [*AttrTagLoop].
type AttrTagItem interface{ attrTagItem() }

// AttrTag is a named part of a call's input. Several may have one name.
type AttrTag struct {
	At
	Name     string
	Attrs    []Attr
	Content  *Block // nil if it has no children
	AttrTags []AttrTagItem
}

// AttrTagChain is an if-chain over attribute tags.
type AttrTagChain struct {
	At
	Branches []AttrTagBranch
}

// AttrTagBranch is one arm of an [AttrTagChain].
type AttrTagBranch struct {
	At
	Cond     *Expr // nil for else, which is last
	AttrTags []AttrTagItem
}

// AttrTagLoop is a loop over attribute tags.
type AttrTagLoop struct {
	At
	Loop
	AttrTags []AttrTagItem
}

func (*AttrTag) attrTagItem()      {}
func (*AttrTagChain) attrTagItem() {}
func (*AttrTagLoop) attrTagItem()  {}
