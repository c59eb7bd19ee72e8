package facts

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/morphc/morphc/sdk/types"
)

// Dump writes a program as text, for people to read: a statement a line, and
// each expression as kind(operands):type. Lambdas follow the methods.
func Dump(w io.Writer, p *Program) error {
	d := &dumper{funcs: append([]*Func{p.Setup}, p.Funcs...)}
	for i := 0; i < len(d.funcs); i++ {
		d.function(d.funcs[i], i)
	}
	_, err := d.out.WriteTo(w)
	return err
}

type dumper struct {
	out   bytes.Buffer
	funcs []*Func // grows as lambdas are met
}

func (d *dumper) function(f *Func, index int) {
	name := funcName(f)
	if f.Lambda {
		name += "#" + strconv.Itoa(index)
	}
	fmt.Fprintf(&d.out, "method %s(%s) as %s", name, joined(f.Params, declared), f.Result)
	if f.Captures != nil {
		fmt.Fprintf(&d.out, " captures(%s)", joined(f.Captures, func(v *Var) string { return v.Name }))
	}
	fmt.Fprintln(&d.out, flags(map[string]bool{"virtual": f.Virtual, "async": f.Async, "extern " + f.Extern: f.Extern != ""}))
	if f.Body != nil {
		for _, s := range f.Body.Stmts {
			d.line(s, 1)
		}
	}
	fmt.Fprintln(&d.out)
}

// line writes a statement. One that holds others has each of its parts on a line of its own.
func (d *dumper) line(n Node, depth int) {
	d.out.WriteString(strings.Repeat("  ", depth))
	parts := appendChildren(nil, n)
	if _, ok := n.(Expr); ok || !slices.ContainsFunc(parts, func(part Node) bool { _, ok := part.(Expr); return !ok }) {
		d.inline(n)
		d.out.WriteByte('\n')
		return
	}
	fmt.Fprintln(&d.out, d.label(n))
	for _, part := range parts {
		d.line(part, depth+1)
	}
}

// inline writes a node on the current line. Its stack holds nodes and the text between them.
func (d *dumper) inline(root Node) {
	for stack := []any{root}; len(stack) > 0; {
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		n, ok := top.(Node)
		if !ok {
			d.out.WriteString(top.(string))
			continue
		}
		d.out.WriteString(d.label(n))
		if e, ok := n.(Expr); ok {
			stack = append(stack, ":"+e.Type().String())
		}
		parts := appendChildren(nil, n)
		if len(parts) > 0 {
			stack = append(stack, ")")
		}
		for i, part := range slices.Backward(parts) {
			stack = append(stack, part, [...]string{"(", ", "}[min(i, 1)])
		}
	}
}

var opNames = [...]string{
	Add: "add", Sub: "sub", Mul: "mul", Div: "div", Rem: "rem", Pow: "pow", Root: "root", And: "and", Or: "or", Xor: "xor",
	Shl: "shl", Shr: "shr", UShr: "ushr", Eq: "eq", Ne: "ne", Lt: "lt", Le: "le", Gt: "gt", Ge: "ge",
	AndAlso: "and_also", OrElse: "or_else", Concat: "concat", Neg: "neg", Not: "not", Complement: "complement",
}

func (d *dumper) label(n Node) string {
	switch n := n.(type) {
	case *Const:
		return constText(n)
	case *Ref:
		return n.Var.Name + flags(map[string]bool{"bare": n.Bare})
	case *Field:
		return "field " + n.X.Type().Fields[n.Index].Name
	case *Unary:
		return opNames[n.Op]
	case *Binary:
		return opNames[n.Op]
	case *Convert:
		return [...]string{Implicit: "convert", Cast: "cast", CastOrNull: "cast_or_null"}[n.Mode]
	case *Call:
		return "call " + funcName(n.Func) + flags(map[string]bool{"dispatch": n.Dispatch, "in place": n.InPlace})
	case *Closure:
		return "closure " + d.mention(n.Func) + flags(map[string]bool{"dispatch": n.Dispatch})
	case *Thread:
		return d.mention(n.Func)
	case *Trail:
		return "trail " + n.Feature.Family
	}
	return d.stmtLabel(n)
}

func (d *dumper) stmtLabel(n Node) string {
	switch n := n.(type) {
	case *Block:
		return "block" + flags(map[string]bool{"unsafe": n.Unsafe})
	case *Declare:
		return "declare " + declared(n.Var) + " "
	case *Step:
		return fmt.Sprintf("step %+d", n.By)
	case *AtomicUpdate:
		return "atomic " + opNames[n.Op] + " " + n.Var.Name
	case *ForRange:
		return "for_range " + declared(n.Var)
	case *ForEach:
		return "for_each " + declared(n.Var)
	case *ParallelFor:
		return d.mention(n.Body)
	case *Match:
		return "match" + flags(map[string]bool{"exhaustive": n.Exhaustive})
	case *Try:
		return "try catching(" + joined(n.Catches, caught) + ")" + flags(map[string]bool{"finally": n.Finally != nil})
	case *Form:
		return "form " + n.Form.Keyword
	}
	return strings.ToLower(strings.TrimPrefix(fmt.Sprintf("%T", n), "*facts."))
}

// mention names f, and queues it to be written if it is a lambda.
func (d *dumper) mention(f *Func) string {
	if !f.Lambda {
		return funcName(f)
	}
	d.funcs = append(d.funcs, f)
	return fmt.Sprintf("%s#%d", f.Name, len(d.funcs)-1)
}

func funcName(f *Func) string {
	name := f.Name
	if f.Owner != nil {
		name = f.Owner.String() + "." + name
	}
	if f.TypeArgs != nil {
		name += "<" + joined(f.TypeArgs, (*types.Type).String) + ">"
	}
	return name
}

func constText(c *Const) string {
	switch {
	case c.T == types.String:
		return strconv.Quote(c.Text)
	case c.T == types.Bool:
		return strconv.FormatBool(c.Int != 0)
	case c.T.Kind == types.KindEnum:
		return c.T.Members[c.Int]
	case c.T == types.Float:
		return strconv.FormatFloat(c.Float, 'g', -1, 32)
	case c.T == types.Double:
		return strconv.FormatFloat(c.Float, 'g', -1, 64)
	}
	return strconv.FormatInt(c.Int, 10)
}

func declared(v *Var) string {
	return v.Name + " as " + v.Type.String() + flags(map[string]bool{
		"global": v.Global, "read-only": v.ReadOnly, "atomic": v.Atomic, "written": v.Written,
		"by reference": v.ByRef, "in memory": v.InMemory, "captured": v.Captured, "escapes": v.Escapes,
	})
}

func caught(c Catch) string {
	switch {
	case c.Var != nil:
		return declared(c.Var)
	case c.Type != nil:
		return c.Type.String()
	}
	return "anything"
}

// flags lists in brackets the words that hold, or returns "" if none does.
func flags(words map[string]bool) string {
	var set []string
	for word, holds := range words {
		if holds {
			set = append(set, word)
		}
	}
	if set == nil {
		return ""
	}
	slices.Sort(set)
	return " [" + strings.Join(set, ", ") + "]"
}

func joined[T any](items []T, spell func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = spell(item)
	}
	return strings.Join(words, ", ")
}
