package kernel

import (
	"errors"
	"slices"

	"github.com/morphc/morphc/nir"
)

// Domain is the domain of the kernels' artifacts.
const Domain = "tensor"

// ElementAttr is the attribute that names the type of an instruction's elements.
const ElementAttr = "element"

// Elements are the types that a tensor can hold.
var Elements = []nir.Type{nir.F32, nir.F64, nir.I64}

// Number returns the number by which the runtime knows a type of element.
func Number(element nir.Type) int { return slices.Index(Elements, element) }

// ElementAttrs returns the attributes of an instruction on elements of that type.
func ElementAttrs(element nir.Type) nir.Record {
	return nir.Record{{Name: ElementAttr, Value: nir.String(element.String())}}
}

// ElementOf returns the type of element that the attributes name, or Void.
func ElementOf(attrs nir.Record) nir.Type {
	name, _ := attrs.Get(ElementAttr).(nir.String)
	for _, t := range Elements {
		if t.String() == string(name) {
			return t
		}
	}
	return nir.Void
}

// Use is what a fused instruction carries.
type Use struct {
	Kernel string  // the name of the artifact
	Sites  []int64 // by step, where its errors come from
}

// Attrs returns u as the attributes of an instruction.
func (u Use) Attrs() nir.Record {
	return nir.Record{{Name: "kernel", Value: nir.String(u.Kernel)}, {Name: "sites", Value: listOf(u.Sites)}}
}

// UseOf reads what [Use.Attrs] wrote.
func UseOf(attrs nir.Record) (Use, error) {
	name, _ := attrs.Get("kernel").(nir.String)
	sites, ok := numbersOf[int64](attrs.Get("sites"))
	if !ok || name == "" {
		return Use{}, errors.New(`a fused instruction needs the attributes "kernel", a name, and "sites", a list of numbers`)
	}
	return Use{string(name), sites}, nil
}

func listOf[N ~int | ~int64](numbers []N) nir.List {
	list := make(nir.List, len(numbers))
	for i, n := range numbers {
		list[i] = nir.Int(n)
	}
	return list
}

func numbersOf[N ~int | ~int64](d nir.Datum) (numbers []N, ok bool) {
	list, ok := d.(nir.List)
	for _, item := range list {
		n, isInt := item.(nir.Int)
		numbers, ok = append(numbers, N(n)), ok && isInt
	}
	return numbers, ok
}
