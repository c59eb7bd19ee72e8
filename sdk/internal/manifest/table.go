package manifest

import (
	"slices"
	"strings"

	"github.com/morphc/morphc/source"
)

// description is the key that every table may have, for its readers.
const description = "description"

// maxUnindexed is how many keys are searched faster than a map of them is built.
// Every command reads all manifests, and nearly all their tables are this small.
const maxUnindexed = 32

// Table is a TOML table.
type Table struct {
	diags   *source.Diagnostics
	owner   *entry // nil at the top level
	span    source.Span
	entries []*entry          // in the order of the file
	index   map[string]*entry // only past maxUnindexed entries
	lacks   []string          // the keys asked for in vain, which an unknown key may be a misspelling of

	opened bool // a getter has returned it, so its keys are judged
	absent bool
}

type entry struct {
	table *Table
	key   string
	span  source.Span // of the key
	value Value
	known bool

	assigned bool // by "=", and not by a header
}

func (t *Table) newEntry(key string, span source.Span) *entry {
	e := &entry{table: t, key: key, span: span}
	e.value = Value{owner: e, span: span}
	return e
}

// define returns the entry for key, adding it if it is new.
func (t *Table) define(key string, span source.Span) *entry {
	if e := t.find(key); e != nil {
		return e
	}
	added := t.newEntry(key, span)
	t.entries = append(t.entries, added)
	if len(t.entries) > maxUnindexed {
		if t.index == nil {
			t.index = map[string]*entry{}
		}
		for _, e := range t.entries[len(t.index):] {
			t.index[e.key] = e
		}
	}
	return added
}

func (t *Table) find(key string) *entry {
	if t.index != nil {
		return t.index[key]
	}
	for _, e := range t.entries {
		if e.key == key {
			return e
		}
	}
	return nil
}

// innermostTable returns the table that a dotted key through e continues in.
func (e *entry) innermostTable() *Table {
	v := &e.value
	if len(v.items) > 0 {
		v = &v.items[len(v.items)-1]
	}
	if v.table == nil {
		v.makeTable()
	}
	return v.table
}

// Path returns the table's dotted name.
func (t *Table) Path() string {
	var keys []string
	for ; t.owner != nil; t = t.owner.table {
		keys = append(keys, t.owner.key)
	}
	slices.Reverse(keys)
	return strings.Join(keys, ".")
}

// Has reports whether the table has a key. That does not make the key known.
func (t *Table) Has(key string) bool { return t.find(key) != nil }

// Optional returns the value of a key that may be absent.
func (t *Table) Optional(key string) *Value {
	e := t.find(key)
	if e == nil {
		t.lacks = append(t.lacks, key)
		e = t.newEntry(key, t.span)
	}
	e.known = true
	return &e.value
}

// Required returns the value of a key, and reports it if it is absent.
func (t *Table) Required(key string) *Value {
	v := t.Optional(key)
	if !v.Present() {
		if !t.absent {
			v.Errorf(CodeKey, "is required but missing")
		}
		v.reported = true
	}
	return v
}

// Values returns the values of all keys but the description, in the order of
// the file. That does not make them known.
func (t *Table) Values() []*Value { return t.values("") }

func (t *Table) values(prefix string) (values []*Value) {
	for _, e := range t.entries {
		if strings.HasPrefix(e.key, prefix) && (e.key != description || e.value.IsTable()) {
			values = append(values, &e.value)
		}
	}
	return values
}

// Prefixed returns the values of the keys that start with prefix, in the order of the file.
func (t *Table) Prefixed(prefix string) []*Value {
	values := t.values(prefix)
	for _, v := range values {
		v.owner.known = true
	}
	return values
}

// All returns the values of a table whose keys are the author's choice.
func (t *Table) All() []*Value { return t.Prefixed("") }

// HasPlainKey reports whether some key has a value that is not a table.
func (t *Table) HasPlainKey() bool {
	return slices.ContainsFunc(t.entries, func(e *entry) bool { return !e.value.IsTable() })
}

// ReportUnknown reports each key that nothing has asked for, in t and in the
// tables below it that have been read.
func (t *Table) ReportUnknown() {
	for _, e := range t.entries {
		switch {
		case e.known:
			e.value.reportUnknown()
		case e.key == description && !e.value.IsTable():
			e.value.Text()
		default:
			t.reportUnknownEntry(e)
		}
	}
}

func (v *Value) reportUnknown() {
	if v.table != nil && v.table.opened {
		v.table.ReportUnknown()
	}
	for i := range v.items {
		v.items[i].reportUnknown()
	}
}

func (t *Table) reportUnknownEntry(e *entry) {
	what := "key"
	if e.value.IsTable() {
		what = "table"
	}
	d := e.value.Errorf(CodeKey, "unknown %s", what)
	d.Span, d.Hint = e.span, e.value.Suggest(e.key, slices.Values(t.lacks))
}
