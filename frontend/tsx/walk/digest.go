package walk

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"reflect"
	"strconv"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/source"
)

// Digest is equal for two programs that do the same, given the same library, and that name the
// same lines in their errors. Columns do not count.
func Digest(p *tsx.Program, files *source.FileSet) string {
	hash := sha256.New()
	d := digester{bufio.NewWriter(hash), files, map[any]int{}}
	for _, m := range p.Modules {
		d.value(reflect.ValueOf(m.Body))
	}
	_ = d.Flush() // a hash takes all that it is given
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}

type digester struct {
	*bufio.Writer
	files *source.FileSet
	seen  map[any]int // each pointer, by the order in which it was first met
}

func (d digester) word(text string) {
	_, _ = d.WriteString(strconv.Itoa(len(text)) + ":" + text)
}

func (d digester) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Slice:
		d.word(strconv.Itoa(v.Len()))
		for i := range v.Len() {
			d.value(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanInterface() {
				d.value(field)
			}
		}
	case reflect.Interface:
		if d.word(fmt.Sprintf("%T", v.Interface())); !v.IsNil() {
			d.value(v.Elem())
		}
	case reflect.Pointer:
		d.pointer(v)
	default:
		if at, isPlace := v.Interface().(tsx.At); isPlace {
			d.word(strconv.Itoa(d.files.Position(at.Pos()).Line))
		} else {
			d.word(fmt.Sprint(v))
		}
	}
}

func (d digester) pointer(v reflect.Value) {
	if v.IsNil() {
		d.word("nil")
		return
	}
	key := v.Interface()
	if number, known := d.seen[key]; known {
		d.word("#" + strconv.Itoa(number))
		return
	}
	d.seen[key] = len(d.seen)
	if m, isModule := key.(*tsx.Module); isModule {
		if d.word(m.File.Name()); m.Foreign {
			d.word(string(m.File.Text()))
		}
	} else if b, isBinding := key.(*tsx.Binding); isBinding && b.Owner.Module.Library {
		d.word(b.Name)
		d.pointer(reflect.ValueOf(b.Owner.Module))
	} else {
		d.word("new")
		d.value(v.Elem())
	}
}
