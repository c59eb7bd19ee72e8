package sdk

import (
	"io/fs"
	"path"
	"reflect"

	"github.com/morphc/morphc/sdk/internal/manifest"
)

// component returns the registered value that a table names, as the interface T
// that the table needs. It is nil after an error.
func component[T any](u *unit, t *manifest.Table) T {
	file := t.Required("source")
	if name := file.Text(); fs.ValidPath(name) && path.Ext(name) == ".go" {
		u.Sources = append(u.Sources, Source{Path: name, Place: file.Place()})
	} else {
		file.Errorf(codeValue, "%q is not the path of a Go file inside the package's folder", name)
	}
	class := t.Required("component_class")
	value := u.registered(class)
	typed, ok := value.(T)
	if !ok && value != nil {
		want := reflect.TypeFor[T]()
		class.Errorf(codeIncompatible, "%q is a %T, which does not implement %v", class.Text(), value, want).
			Hint = missingMethod(reflect.TypeOf(value), want)
	}
	return typed
}

// missingMethod explains why have does not implement the interface want.
func missingMethod(have, want reflect.Type) string {
	if reflect.PointerTo(have).Implements(want) {
		return "register a pointer to it"
	}
	for method := range want.Methods() {
		if _, ok := have.MethodByName(method.Name); !ok {
			return "it has no method " + method.Name
		}
	}
	return "a method of it has another signature"
}

// sourceIn checks that a table's source lies directly in a folder.
func sourceIn(t *manifest.Table, folder string) {
	if file := t.Optional("source"); file.Present() && path.Dir(file.Text()) != folder {
		file.Errorf(codeLayout, "%q must be directly in the folder %s/", file.Text(), folder)
	}
}

// refuseKeys reports those of keys that the table has, with the reason why it may not.
func refuseKeys(t *manifest.Table, reason string, keys ...string) {
	for _, key := range keys {
		if t.Has(key) {
			t.Optional(key).Errorf(codeValue, "%s", reason)
		}
	}
}
