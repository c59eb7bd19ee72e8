// Package dot draws control-flow graphs in the language of Graphviz.
package dot

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/analysis"
	"github.com/morphc/morphc/nir/text"
)

// Write draws each function of m that has a body in a box of its own. Edges
// that close a cycle are bold, unwind edges dashed, and failures grey.
func Write(w io.Writer, m *nir.Module) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "digraph nir {")
	fmt.Fprintln(out, "\tgraph [fontname=monospace, labeljust=l];")
	fmt.Fprintln(out, "\tnode [shape=box, fontname=monospace, fontsize=10];")
	fmt.Fprintln(out, "\tedge [fontname=monospace, fontsize=10];")
	for i, f := range m.Funcs() {
		if f.Entry() != nil {
			writeFunc(out, f, "f"+strconv.Itoa(i))
		}
	}
	fmt.Fprintln(out, "}")
	return out.Flush()
}

func writeFunc(out io.Writer, f *nir.Func, id string) {
	names, dom := text.NewNames(f), nir.NewDomTree(f)
	fmt.Fprintf(out, "\tsubgraph cluster_%s {\n\t\tlabel=%s;\n", id, line(names.Signature()))
	for b := range f.Blocks() {
		fmt.Fprintf(out, "\t\t%s_%d [label=%s", id, b.ID(), line(names.Header(b)))
		for in := range b.Instrs() {
			fmt.Fprintf(out, "\n\t\t\t+ %s", line("  "+names.Instr(in)))
		}
		if analysis.IsFailure(b) {
			fmt.Fprint(out, ", color=gray50, fontcolor=gray40")
		}
		fmt.Fprintln(out, "];")
		for _, e := range b.Succs() {
			fmt.Fprintf(out, "\t\t%s_%d -> %s_%d [label=%q, style=%s];\n", id, b.ID(), id, e.To().ID(), edgeLabel(e), edgeStyle(e, dom))
		}
	}
	fmt.Fprintln(out, "\t}")
}

// line quotes s as one left-justified line of a label. Graphviz reads both escapes and entities there.
func line(s string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(s) + `\l"`
}

func edgeLabel(e *nir.Edge) string {
	switch in := e.Instr(); {
	case e.IsUnwind():
		return "unwind"
	case in.Op() == nir.OpBranch:
		return strconv.FormatBool(e.Index() == 0)
	case in.Op() == nir.OpSwitch && e.Index() == 0:
		return "otherwise"
	case in.Op() == nir.OpSwitch:
		return strconv.FormatInt(in.Arg(0).Type().Signed(e.Case), 10)
	}
	return ""
}

func edgeStyle(e *nir.Edge, dom *nir.DomTree) string {
	switch {
	case e.IsUnwind():
		return "dashed"
	case analysis.Retreats(e, dom):
		return "bold"
	}
	return "solid"
}
