package main

import (
	stderrors "errors"
	"fmt"
	"reflect"
	"strings"
	"time"
	"unique"
)

type table struct {
	name  string
	rows  [][]byte
	self  *table
	err   error
	apply func(string) string
	where *int
}

var (
	cells  = [...]int{2: 5}
	first  = &table{name: "first", rows: [][]byte{[]byte("ab"), nil}, err: stderrors.New("static"), apply: strings.ToUpper, where: &cells[2]}
	second = table{self: first, apply: func(s string) string { return s + "!" }}
	byName = map[string]*table{"first": first, "second": &second}
	_      = note("blank")
	unread = note("unread")
	notes  []string
)

func note(s string) int { notes = append(notes, s); return 0 }

var padded = struct{ a, _ int }{1, 2}

func initializers() {
	fmt.Println(padded, struct{ _, b int }{len(notes), 4})
	first.rows[0][0], *first.where = 'x', 6
	fmt.Println(notes, cells, string(second.self.rows[0]), first.err, first.apply("a"), byName["second"].apply("b"))
}

type pair[K comparable, V any] struct {
	Key   K `json:"key"`
	value V
}

func local[T any]() any {
	type inner struct{ v T }
	return pair[inner2, inner]{}
}

type inner2 = int

type hidden int

func (hidden) String() string { return "hidden" }

type shown int

func (*shown) String() string { return "shown" }

var (
	tagged = func(struct {
		n int "tag"
	}) int {
		return 1
	}
	untagged = []func(struct{ n int }) int{func(struct{ n int }) int { return 2 }}
)

func types() {
	for _, f := range append(untagged, (func(struct{ n int }) int)(tagged)) {
		fmt.Println(f(struct{ n int }{}))
	}
	for _, v := range []any{
		pair[time.Month, []byte]{}, local[rune](), make(chan (<-chan error)), func(int, ...any) (a, b string) { return },
		struct {
			fmt.Stringer
			a int "tag"
		}{},
		new(interface {
			m()
			M()
		}),
	} {
		fmt.Printf("%T %d\n", v, reflect.TypeOf(v).Size())
	}
	// Only reflect puts these in interfaces.
	holder := &struct {
		H []hidden
		S shown
	}{H: []hidden{1}}
	fmt.Println(*holder, reflect.ValueOf(holder).Elem().Field(1).Addr().Interface())
}

type scale float32

func (s scale) Apply(b byte, values big, x float64) (big, float64) {
	values[0] += int(b)
	return values, x * float64(s)
}

func reflection() {
	method := reflect.ValueOf(scale(2)).MethodByName("Apply")
	results := method.Call([]reflect.Value{reflect.ValueOf(byte(1)), reflect.ValueOf(big{1}), reflect.ValueOf(1.5)})
	values, x := method.Interface().(func(byte, big, float64) (big, float64))(3, big{}, 4)
	fmt.Println(results[0].Index(0), results[1], values[0], x)

	swap := func(in []reflect.Value) []reflect.Value { return []reflect.Value{in[1], in[0]} }
	var typed func(int8, string) (string, int8)
	reflect.ValueOf(&typed).Elem().Set(reflect.MakeFunc(reflect.TypeOf(typed), swap))
	fmt.Println(typed(1, "a"))
	u := reflect.TypeFor[uint16]()
	made := reflect.MakeFunc(reflect.FuncOf([]reflect.Type{u, u}, []reflect.Type{u, u}, false), swap)
	fmt.Println(made.Call([]reflect.Value{reflect.ValueOf(uint16(1)), reflect.Zero(u)})[1])

	record := reflect.StructOf([]reflect.StructField{{Name: "A", Type: reflect.ArrayOf(3, reflect.TypeFor[string]())}})
	m := reflect.MakeMap(reflect.MapOf(record, u))
	m.SetMapIndex(reflect.Zero(record), reflect.Zero(u))
	fmt.Println(m.Type(), m, reflect.SliceOf(reflect.TypeFor[hidden]()) == reflect.TypeOf([]hidden{}))
}

type sealed interface{ seal() int }

type wax struct{ n int }

func (w wax) seal() int { return w.n }

// An unexported method belongs to its package, wherever it is promoted to.
func hiddenMethods() {
	type letter struct{ wax }
	type stamped struct{ time.Time }
	for _, v := range []any{wax{1}, &wax{2}, letter{wax{3}}, struct{ wax }{wax{4}}, &struct{ wax }{wax{5}}, time.Time{}, &time.Time{}, &stamped{}} {
		if s, ok := v.(sealed); ok {
			fmt.Print(s.seal(), " ")
		}
		_, isForeign := v.(interface{ unixSec() int64 })
		fmt.Println(isForeign, reflect.TypeOf(v).Implements(reflect.TypeFor[sealed]()), reflect.TypeOf(v).PkgPath())
	}
	for _, t := range []reflect.Type{reflect.TypeFor[time.Time](), reflect.TypeFor[*time.Time]()} {
		_, found := reflect.StructOf([]reflect.StructField{{Name: "Time", Type: t, Anonymous: true}}).MethodByName("After")
		fmt.Println(found)
	}
}

// unique calls the hash in a descriptor, which is not the code that reflect.MakeFunc has for that signature.
func handles() {
	type key struct {
		zone string
		wide bool
	}
	a, b := unique.Make(key{"a", true}), unique.Make(key{"b", true})
	fmt.Println(a == unique.Make(key{"a", true}), a == b, b.Value())
}
