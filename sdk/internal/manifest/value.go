package manifest

import (
	"fmt"
	"iter"
	"strconv"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/morphc/morphc/source"
)

// Value is the value of a key, or an item of a list. The getters of a value
// that is absent or of another type return zero.
type Value struct {
	owner *entry
	kind  unstable.Kind // Invalid if absent; Table for inline tables too
	span  source.Span
	text  string
	items []Value
	table *Table

	reported bool // it is missing or of the wrong type, so more errors would be noise
}

func (v *Value) makeTable() {
	v.kind = unstable.Table
	v.table = &Table{diags: v.owner.table.diags, owner: v.owner, span: v.span}
}

// Present reports whether the manifest has the value.
func (v *Value) Present() bool { return v.kind != unstable.Invalid }

// IsTable reports whether v is a table.
func (v *Value) IsTable() bool { return v.kind == unstable.Table }

// Key returns the key that v, or the list around it, stands under.
func (v *Value) Key() string { return v.owner.key }

// Place returns "FILE:LINE:COL" for v.
func (v *Value) Place() string {
	return v.owner.table.diags.Files.Position(v.span.Start).String()
}

// Errorf reports an error at v, naming its table and key. The result lets the
// caller set a hint.
func (v *Value) Errorf(code, format string, args ...any) *source.Diagnostic {
	if v.reported {
		return &source.Diagnostic{}
	}
	t := v.owner.table
	where := v.owner.key
	if v.IsTable() && v == &v.owner.value {
		where = "[" + v.table.Path() + "]"
	} else if t.owner != nil {
		where = "[" + t.Path() + "] " + where
	}
	return t.diags.Errorf(code, v.span, "%s: "+format, append([]any{where}, args...)...)
}

// maxHinted is how many errors get a suggestion, since each compares a name with all others.
const maxHinted = 50

// Suggest returns the hint for an error at v about a name that may be misspelt, or "".
func (v *Value) Suggest(name string, candidates iter.Seq[string]) string {
	if v.owner.table.diags.Len() > maxHinted {
		return ""
	}
	if meant := source.Closest(name, candidates); meant != "" {
		return fmt.Sprintf("did you mean %q?", meant)
	}
	return ""
}

// is reports whether v has that kind, and complains if it has another.
func (v *Value) is(kind unstable.Kind, description string) bool {
	if v.kind != kind && v.Present() {
		v.Errorf(CodeKey, "must be %s", description)
		v.reported = true
	}
	return v.kind == kind
}

// Text returns a string.
func (v *Value) Text() string {
	if !v.is(unstable.String, "a string") {
		return ""
	}
	return v.text
}

// Bool returns a boolean.
func (v *Value) Bool() bool { return v.is(unstable.Bool, "true or false") && v.text == "true" }

// Int returns an integer.
func (v *Value) Int() int64 {
	if !v.is(unstable.Integer, "an integer") {
		return 0
	}
	n, _ := strconv.ParseInt(v.text, 0, 64) // the decoder has accepted it, and Go's syntax includes TOML's
	return n
}

// List returns the items of a list.
func (v *Value) List() []*Value {
	v.is(unstable.Array, "a list")
	items := make([]*Value, len(v.items))
	for i := range items {
		items[i] = &v.items[i]
	}
	return items
}

// Texts returns a list of strings.
func (v *Value) Texts() []string {
	var texts []string
	for _, item := range v.List() {
		texts = append(texts, item.Text())
	}
	return texts
}

// Table returns a table. For want of one it returns an empty table that requires nothing.
func (v *Value) Table() *Table {
	if !v.is(unstable.Table, "a table") {
		return &Table{diags: v.owner.table.diags, owner: v.owner, span: v.span, absent: true}
	}
	v.table.opened = true
	return v.table
}
