package tsx

import (
	"bufio"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/morphc/morphc/source"
)

// Dump writes the user's modules as an indented tree, for --emit=facts.
func Dump(w io.Writer, files *source.FileSet, p *Program) error {
	d := &dumper{Writer: bufio.NewWriter(w), files: files}
	for _, m := range p.Modules {
		fmt.Fprintf(d, "module %s\n", m.File.Name())
		for _, in := range m.Imports {
			fmt.Fprintf(d, "  import %q\n", in.Specifier)
		}
		for _, name := range m.ExportNames() {
			fmt.Fprintf(d, "  export %s\n", name)
		}
		d.value("body", reflect.ValueOf(m.Body), 1)
	}
	return d.Flush()
}

type dumper struct {
	*bufio.Writer
	files *source.FileSet
}

// maxIndent keeps the dump of a long sum in proportion to it.
const maxIndent = 40

func (d *dumper) line(depth int, format string, args ...any) {
	fmt.Fprintf(d, strings.Repeat("  ", min(depth, maxIndent))+format+"\n", args...)
}

func (d *dumper) where(n Node) string {
	at := d.files.Position(n.Pos())
	return fmt.Sprintf("%d:%d", at.Line, at.Column)
}

func (d *dumper) value(label string, v reflect.Value, depth int) {
	if v.IsZero() {
		return
	}
	switch x := v.Interface().(type) {
	case At, *Module, *Label:
	case *Binding:
		d.line(depth, "%s: %s", label, x.Name)
	case *Scope:
		for _, b := range x.Bindings {
			d.line(depth, "%s %s %s%s%s", b.Kind, b.Name, d.where(b), mark(b.Assigned, " assigned"), mark(b.Captured, " captured"))
			d.value("hoisted", reflect.ValueOf(b.Function), depth+1)
		}
	case *Name:
		d.line(depth, "%s: %s %s%s", label, x.Binding.Name, d.where(x), mark(x.Checked, " checked"))
	case *Literal:
		d.line(depth, "%s: %s", label, x)
	case Node:
		fields := reflect.ValueOf(x).Elem()
		d.line(depth, "%s: %s %s", label, fields.Type().Name(), d.where(x))
		d.fields(fields, depth+1)
	default:
		switch v = reflect.Indirect(v); v.Kind() {
		case reflect.Slice:
			for i := range v.Len() {
				d.value(label, v.Index(i), depth)
			}
		case reflect.Struct:
			d.line(depth, "%s:", label)
			d.fields(v, depth+1)
		default:
			d.line(depth, "%s: %#v", label, x)
		}
	}
}

func (d *dumper) fields(v reflect.Value, depth int) {
	for field, value := range v.Fields() {
		if field.Type != reflect.TypeFor[*Class]() { // a member leads back to its class
			d.value(strings.ToLower(field.Name), value, depth)
		}
	}
}

func mark(on bool, text string) string {
	if on {
		return text
	}
	return ""
}

// String returns the literal as a program would write it.
func (l *Literal) String() string {
	switch v := l.Value.(type) {
	case nil:
		return "undefined"
	case Null:
		return "null"
	case string:
		return `"` + v + `"`
	}
	return fmt.Sprint(l.Value)
}
