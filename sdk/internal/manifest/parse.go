// Package manifest reads TOML documents whose keys keep their order and place.
//
// The getters of a [Table] are its schema: each reports a key that is missing
// or of the wrong type, and [Table.ReportUnknown] reports the keys that no
// getter asked for. Nothing stops at the first error.
package manifest

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/morphc/morphc/source"
)

// The codes of the diagnostics that this package reports.
const (
	CodeSyntax = "manifest-syntax"
	CodeKey    = "manifest-key"
)

// maxSize bounds a document. The decoder's time grows with the square of the tables in one.
const maxSize = 256 << 10

// Parse adds a file to diags.Files and returns its top-level table, or nil
// after reporting that it is not TOML.
func Parse(name string, text []byte, diags *source.Diagnostics) *Table {
	if len(text) > maxSize {
		diags.Errorf(CodeSyntax, source.Span{}, "cannot read %s: it is larger than the limit of %d KiB for a manifest", name, maxSize>>10)
		return nil
	}
	file, err := diags.Files.Add(name, text)
	if err != nil {
		diags.Errorf(CodeSyntax, source.Span{}, "%v", err)
		return nil
	}
	b := &builder{file: file}
	root := &Table{diags: diags, span: b.span(unstable.Range{})}
	current := root
	var parser unstable.Parser
	for parser.Reset(file.Text()); parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			b.keyValue(current, node)
		} else {
			current = b.header(root, node)
		}
	}
	// Only the parser keeps order, and only the decoder above it knows TOML's rules
	// on redefinition and numbers. Few manifests have either, so few are read twice.
	if !b.doubtful && parser.Error() == nil {
		return root
	}
	if err := toml.Unmarshal(file.Text(), &map[string]any{}); err != nil {
		diags.Errorf(CodeSyntax, errorSpan(file, err), "bad TOML: %s", strings.TrimPrefix(err.Error(), "toml: "))
		return nil
	}
	return root
}

func errorSpan(file *source.File, err error) source.Span {
	at := file.Pos(0)
	if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := decodeErr.Position()
		start := file.Offset(file.LineStart(min(line, file.LineCount())))
		at = file.Pos(min(start+column-1, len(file.Text())))
	}
	return source.Span{Start: at, End: at}
}

// builder turns the expressions of a document into tables.
type builder struct {
	file *source.File
	// doubtful is set by anything that the parser accepts and TOML might not.
	doubtful bool
}

func (b *builder) span(r unstable.Range) source.Span {
	return source.Span{Start: b.file.Pos(int(r.Offset)), End: b.file.Pos(int(r.Offset + r.Length))}
}

// walk follows a dotted key from t, making tables on the way. It returns the
// entry for the last segment, whose value has no kind yet if it is new.
func (b *builder) walk(t *Table, node *unstable.Node) *entry {
	var e *entry
	for keys := node.Key(); keys.Next(); {
		if e != nil {
			b.doubtful = b.doubtful || node.Kind != unstable.Table || e.assigned
			t = e.innermostTable()
		}
		key := keys.Node()
		e = t.define(string(key.Data), b.span(key.Raw))
	}
	b.doubtful = b.doubtful || e.value.Present()
	return e
}

func (b *builder) header(root *Table, node *unstable.Node) *Table {
	e := b.walk(root, node)
	if node.Kind == unstable.ArrayTable {
		e.value.kind, b.doubtful = unstable.Array, true
		e.value.items = append(e.value.items, Value{owner: e, span: e.span})
	}
	return e.innermostTable()
}

func (b *builder) keyValue(t *Table, node *unstable.Node) {
	e := b.walk(t, node)
	e.value, e.assigned = b.value(e, node.Value()), true
}

func (b *builder) value(owner *entry, node *unstable.Node) Value {
	v := Value{owner: owner, kind: node.Kind, span: owner.span}
	if node.Raw.Length > 0 {
		v.span = b.span(node.Raw)
	}
	switch node.Kind {
	case unstable.Array:
		for items := node.Children(); items.Next(); {
			v.items = append(v.items, b.value(owner, items.Node()))
		}
	case unstable.InlineTable:
		v.makeTable()
		for pairs := node.Children(); pairs.Next(); {
			b.keyValue(v.table, pairs.Node())
		}
	default:
		v.text = string(node.Data)
		b.doubtful = b.doubtful || node.Kind != unstable.String && node.Kind != unstable.Bool
	}
	return v
}
