package sdk

import (
	"strings"

	"github.com/morphc/morphc/sdk/internal/manifest"
	"github.com/morphc/morphc/sdk/trail"
)

// operators are the values of the key "operator", from [trail.Add] on, with their operand counts.
var operators = []struct {
	name     string
	operands int
	orMore   bool
}{
	{"add", 2, false}, {"sub", 2, false}, {"mul", 2, false}, {"div", 2, false},
	{"neg", 1, false}, {"matmul", 2, false}, {"index", 2, true}, {"index_set", 3, true},
	{"slice", 3, false}, {"slice_set", 4, false}, {"member_set", 3, false},
}

// loadSurface reads how programs write the feature, and what it returns.
func (f *family) loadSurface() {
	t := f.table
	variadic := t.Optional("variadic")
	if f.Variadic = variadic.Bool(); f.Variadic && len(f.Params) == 0 {
		variadic.Errorf(codeValue, "there is no parameter to repeat")
	}
	at, spelling := f.readSurface()
	if at != nil {
		f.loader.surfaces.declare(f.unit, at, spelling+f.spellParams(), true)
	}
	if at != nil || t.Has("returns") {
		f.Returns = f.pattern(t.Required("returns"), allowVoid)
	} else {
		f.Returns = voidPattern
	}
}

// readSurface returns the key that gives the surface and its spelling, or nil if there is none.
func (f *family) readSurface() (*manifest.Value, string) {
	const oneSurface = "a family has one surface: symbol, operator, or receiver with method or property"
	t := f.table
	symbol, operator := t.Optional("symbol"), t.Optional("operator")
	method, property := t.Optional("method"), t.Optional("property")
	switch {
	case symbol.Present():
		refuseKeys(t, oneSurface, "operator", "receiver", "method", "property")
		if f.Symbol = symbol.Text(); !isDotted(f.Symbol) || strings.Count(f.Symbol, ".") > 1 {
			symbol.Errorf(codeValue, "%q is not a callable name", f.Symbol).Hint = `write it like "Load" or "Mesh.Load"`
		}
		return symbol, f.Symbol
	case operator.Present():
		refuseKeys(t, oneSurface, "receiver", "method", "property")
		f.readOperator(operator)
		return operator, operator.Text()
	case property.Present():
		refuseKeys(t, oneSurface, "method")
		if f.Property = identifier(property); len(f.Params) > 0 {
			property.Errorf(codeValue, "a property has no parameters")
		}
		return property, f.readReceiver() + "." + f.Property
	case method.Present() || t.Optional("receiver").Present():
		method = t.Required("method")
		f.Method = identifier(method)
		return method, f.readReceiver() + "." + f.Method
	}
	return nil, ""
}

func (f *family) readReceiver() string {
	receiver := f.pattern(f.table.Required("receiver"), allowClasses)
	f.Receiver = &receiver
	return "(" + f.spellOne(receiver) + ")"
}

func (f *family) readOperator(at *manifest.Value) {
	var names []string
	for i, op := range operators {
		names = append(names, "operator."+op.name)
		if names[i] != at.Text() {
			continue
		}
		f.Operator = trail.Add + trail.Operator(i)
		switch n := len(f.Params); {
		case op.orMore && n < op.operands:
			at.Errorf(codeValue, "%s takes at least %d parameters, not %d", names[i], op.operands, n)
		case !op.orMore && (n != op.operands || f.Variadic):
			at.Errorf(codeValue, "%s takes exactly %d parameters", names[i], op.operands)
		}
		return
	}
	at.Errorf(codeUnknown, "unknown operator %q", at.Text()).Hint = "the operators are " + strings.Join(names, ", ")
}

// spellParams writes the signature so that two that no call can tell apart read the same.
func (f *family) spellParams() string {
	var generics, params []string
	for _, g := range f.Generics {
		generics = append(generics, f.spell(g.Allowed))
	}
	for _, p := range f.Params {
		params = append(params, f.spell(p.Accepts))
	}
	text := "(" + strings.Join(params, ", ")
	if f.Variadic {
		text += "..."
	}
	if len(generics) > 0 {
		text = "<" + strings.Join(generics, ", ") + ">" + text
	}
	return text + ")"
}
