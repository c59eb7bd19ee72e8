package api

import (
	"bytes"
	"fmt"
	"path/filepath"

	"github.com/morphc/morphc/lowering/mx"
	"github.com/morphc/morphc/sdk/lang"
	"github.com/morphc/morphc/source"
)

const nativeHeader = "morph_native.h"

// handOver is one line, so that the compiler reports a fault in it at the import.
const handOver = `static_assert(::morph::detail::can_import(&::%[1]s), "%[1]s cannot be imported: it must be a function that takes ` +
	`(by value or const reference) and returns numbers, bool, strings, morph::Value or std::vectors of those"); ` +
	`[[maybe_unused]] static const bool morph_import_%[2]d = ::morph::detail::import_function<&::%[1]s>(%[3]s, %[4]s);`

// Unit returns a file with the code that hands its functions to the app. An error in the user's text
// is reported at its own line, and one about an imported function at the import.
func Unit(file *mx.CppFile, files *source.FileSet) lang.NativeSource {
	var unit bytes.Buffer
	lineOf := func(name string, line int) { fmt.Fprintf(&unit, "\n#line %d %s\n", line, literal(name)) }
	fmt.Fprintf(&unit, "#include %q", nativeHeader)
	lineOf(file.Name(), 1)
	unit.Write(file.Text())
	unit.WriteByte('\n') // in case the text ends in a backslash
	for i, f := range file.Functions {
		at := files.Position(f.Pos())
		lineOf(at.File, at.Line)
		fmt.Fprintf(&unit, handOver, f.Name, i, literal(file.Key(f.Name)), literal(f.Name))
	}
	lineOf(file.Name(), bytes.Count(bytes.TrimSpace(file.Text()), []byte("\n"))+1) // where a missing brace is reported
	unit.WriteString("static_assert(true);")
	return lang.NativeSource{Folder: filepath.Dir(file.Name()), Text: unit.Bytes()}
}
