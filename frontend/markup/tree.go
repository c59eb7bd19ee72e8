// Package markup parses templates in the HTML mode of Marko's syntax.
//
// The tree records what was written. It gives no tag a meaning, beyond knowing
// which ones have no body and which have only text in theirs.
package markup

import "github.com/morphc/morphc/source"

// Template is a parsed file. All its text has LF line breaks.
type Template struct {
	File       *source.File `json:"-"`
	Statements []Statement
	Body       []Node
	// Capitals has each word of the embedded code that begins with a capital letter.
	Capitals map[string]bool `json:"-"`
}

// Node is a [*Tag], [*Text], [*Placeholder], [*Comment] or [*Doctype].
type Node interface{ Start() source.Pos }

// At is the position of a node's first character.
type At struct{ Pos source.Pos }

// Start returns Pos.
func (a At) Start() source.Pos { return a.Pos }

// Text is a run of text. Its backslashes are applied; its whitespace and references are as written.
type Text struct {
	At
	Text string
}

// Placeholder is ${e} or $!{e}.
type Placeholder struct {
	At
	Expr    Expr
	Escaped bool
}

// Comment is a comment in any of the three forms, without its delimiters.
type Comment struct {
	At
	Comment string
	HTML    bool
}

// Doctype is <!doctype html>, without "<!" and ">".
type Doctype struct {
	At
	Doctype string
}

// Tag is <name#id.class/var(args)|params|=default attrs> with its body.
type Tag struct {
	At
	Name    string    // "" if it is Dynamic; that of an attribute tag begins with "@"
	Dynamic *Expr     `json:",omitzero"`
	ID      *Expr     `json:",omitzero"` // a shorthand is given as a string or a template literal
	Classes []Expr    `json:",omitzero"`
	Var     *Pattern  `json:",omitzero"`
	Args    []Expr    `json:",omitzero"` // not nil if there are parentheses
	Params  []Pattern `json:",omitzero"` // not nil if there are bars
	Attrs   []Attr    `json:",omitzero"` // the default one is named "value"
	Body    []Node    `json:",omitzero"`
}

// Attr is an attribute.
type Attr struct {
	At
	Name  string // "" for a spread
	Value *Expr  // nil if there is just a name; a method is given as a function
}

// Expr is embedded code, without the comments and parentheses around it.
// One with a comma operator is in parentheses.
type Expr struct {
	At
	Code string
	// Literal is the first character of the code if all of it is one string, object or array, and otherwise 0.
	Literal byte `json:"-"`
}

// Pattern is code that binds names.
type Pattern struct {
	Expr
	Bindings []Binding
}

// Binding is a name where it is bound.
type Binding struct {
	At
	Name string
}

// StatementKind says how a statement begins.
type StatementKind string

// The kinds of statement.
const (
	Import    StatementKind = "import"
	Export    StatementKind = "export"
	Static    StatementKind = "static"
	Interface StatementKind = "interface" // export interface Input
)

// Statement is code outside all tags.
type Statement struct {
	At
	End      source.Pos
	Kind     StatementKind
	Code     string // for Static, without the keyword and its braces
	Bindings []Binding
	// Specifier is the module that it names, and SpecifierEnd the offset of its closing quote in Code.
	Specifier    string `json:",omitzero"`
	SpecifierEnd int    `json:"-"`
}

// IsVoid reports whether elements of this name have no body and no end tag.
func IsVoid(name string) bool {
	switch name {
	case "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr":
		return true
	}
	return false
}

// IsTextOnly reports whether the body of a tag of this name holds just text and placeholders.
func IsTextOnly(name string) bool {
	switch name {
	case "title", "textarea", "html-comment", "html-script", "html-style":
		return true
	}
	return false
}
