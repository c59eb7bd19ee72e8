package interp

import (
	"fmt"
	"math"
	"reflect"

	"github.com/morphc/morphc/nir"
)

// Adapt makes a [HostFunc] of an ordinary Go function that fits sig, such as
// [math.Log] for (f64) -> f64. An integer of either sign fits the type of its
// width, a bool also fits i8, and an address is a uint64. The function may take
// a *[Machine] first, and may return an error last.
func Adapt(function any, sig nir.Signature) (HostFunc, error) {
	switch raw := function.(type) {
	case HostFunc:
		return raw, nil
	case func(*Machine, []uint64) (uint64, error):
		return raw, nil
	}
	fn := reflect.ValueOf(function)
	if fn.Kind() != reflect.Func || fn.IsNil() {
		return nil, fmt.Errorf("a %T is not a function", function)
	}
	params, results := typesOf(fn.Type().NumIn(), fn.Type().In), typesOf(fn.Type().NumOut(), fn.Type().Out)
	wantsMachine := len(params) > 0 && params[0] == reflect.TypeFor[*Machine]()
	if wantsMachine {
		params = params[1:]
	}
	mayFail := len(results) > 0 && results[len(results)-1] == reflect.TypeFor[error]()
	if mayFail {
		results = results[:len(results)-1]
	}
	if len(results) > 1 || !allFit(params, sig.Params) || !allFit(results, sig.Results) {
		return nil, fmt.Errorf("a %T does not fit the parameters %v and the results %v", function, sig.Params, sig.Results)
	}
	return func(m *Machine, args []uint64) (uint64, error) {
		var in []reflect.Value
		if wantsMachine {
			in = append(in, reflect.ValueOf(m))
		}
		for i, t := range params {
			in = append(in, fromBits(args[i], t))
		}
		out := fn.Call(in)
		if mayFail && !out[len(results)].IsNil() {
			return 0, out[len(results)].Interface().(error)
		}
		if len(results) == 0 {
			return 0, nil
		}
		return sig.Results[0].Wrap(toBits(out[0])), nil
	}, nil
}

func typesOf(n int, at func(int) reflect.Type) []reflect.Type {
	list := make([]reflect.Type, n)
	for i := range list {
		list[i] = at(i)
	}
	return list
}

func allFit(goTypes []reflect.Type, nirTypes []nir.Type) bool {
	if len(goTypes) != len(nirTypes) {
		return false
	}
	for i, t := range nirTypes {
		if !fits(reflect.Zero(goTypes[i]), t) {
			return false
		}
	}
	return true
}

func fits(v reflect.Value, t nir.Type) bool {
	switch {
	case v.Kind() == reflect.Bool:
		return t == nir.Bool || t == nir.I8
	case v.CanFloat():
		return t.IsFloat() && t.Bits() == v.Type().Bits()
	case t.IsPointer():
		return v.Kind() == reflect.Uint64
	}
	return (v.CanInt() || v.CanUint()) && t.IsInt() && t.Bits() == v.Type().Bits()
}

func fromBits(bits uint64, t reflect.Type) reflect.Value {
	var v any = bits // converting it to a narrower integer truncates, as wanted
	switch t.Kind() {
	case reflect.Bool:
		v = bits != 0
	case reflect.Float32:
		v = math.Float32frombits(uint32(bits))
	case reflect.Float64:
		v = math.Float64frombits(bits)
	}
	return reflect.ValueOf(v).Convert(t)
}

func toBits(v reflect.Value) uint64 {
	switch {
	case v.CanInt():
		return uint64(v.Int())
	case v.CanUint():
		return v.Uint()
	case v.Kind() == reflect.Float32:
		return uint64(math.Float32bits(float32(v.Float())))
	case v.Kind() == reflect.Float64:
		return math.Float64bits(v.Float())
	case v.Bool():
		return 1
	}
	return 0
}
