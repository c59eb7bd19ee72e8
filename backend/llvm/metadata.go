package llvm

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/nir"
)

// metadata numbers the module's metadata nodes.
type metadata struct {
	nodes []string
	known map[string]string
}

// node returns the reference to a node, which equal nodes share.
func (m *metadata) node(format string, args ...any) string {
	text := fmt.Sprintf(format, args...)
	if m.known[text] == "" {
		if m.known == nil {
			m.known = map[string]string{}
		}
		m.known[text] = m.add(text)
	}
	return m.known[text]
}

func (m *metadata) distinct(format string, args ...any) string {
	return m.add("distinct " + fmt.Sprintf(format, args...))
}

func (m *metadata) add(text string) string {
	m.nodes = append(m.nodes, text)
	return "!" + strconv.Itoa(len(m.nodes)-1)
}

func (m *metadata) print(out *bytes.Buffer) {
	for i, text := range m.nodes {
		fmt.Fprintf(out, "!%d = %s\n", i, text)
	}
}

// debugInfo describes functions and lines in DWARF. It claims to be C++, so
// that a debugger finds the method Shape.Area as Area or Shape::Area on both hosts.
type debugInfo struct {
	*metadata
	unit        *backend.Unit
	compileUnit string

	subprogram string // the function being printed
	home       nir.FileID
}

func newDebugInfo(u *backend.Unit, m *metadata) *debugInfo {
	d := &debugInfo{metadata: m, unit: u}
	first := nir.FileID(min(1, len(u.Module.Files())))
	if u.Main != nil {
		first = cmp.Or(u.Main.Pos.File, first)
	}
	d.compileUnit = d.distinct(`!DICompileUnit(language: DW_LANG_C_plus_plus, file: %s, producer: "morphc", emissionKind: FullDebug)`, d.file(first))
	return d
}

// named returns the named metadata that switches debug information on.
func (d *debugInfo) named() string {
	return fmt.Sprintf("!llvm.dbg.cu = !{%s}\n!llvm.module.flags = !{%s, %s}\n", d.compileUnit,
		d.node(`!{i32 7, !"Dwarf Version", i32 4}`), d.node(`!{i32 2, !"Debug Info Version", i32 3}`))
}

func (d *debugInfo) file(id nir.FileID) string {
	name := cmp.Or(d.unit.Module.FileName(id), backend.NoFile)
	return d.node("!DIFile(filename: %s, directory: %s)", quote(name), quote(d.unit.Options.Dir))
}

func (d *debugInfo) beginFunc(f *nir.Func) string {
	scopes, name := backend.SourcePath(f)
	scope := "null"
	for _, outer := range scopes {
		scope = d.node("!DINamespace(name: %s, scope: %s)", quote(outer), scope)
	}
	d.home = f.Pos.File
	d.subprogram = d.distinct("!DISubprogram(name: %s, scope: %s, file: %s, line: %d, scopeLine: %[4]d, type: %s, spFlags: DISPFlagDefinition, unit: %s)",
		quote(name), scope, d.file(d.home), f.Pos.Line, d.node("!DISubroutineType(types: !{})"), d.compileUnit)
	return d.subprogram
}

// location describes pos, which inlining may have brought from another file.
func (d *debugInfo) location(pos nir.Pos) string {
	scope := d.subprogram
	if pos.File != d.home && pos.File != 0 {
		scope = d.node("!DILexicalBlockFile(scope: %s, file: %s, discriminator: 0)", scope, d.file(pos.File))
	}
	return d.node("!DILocation(line: %d, column: %d, scope: %s)", pos.Line, pos.Col, scope)
}
