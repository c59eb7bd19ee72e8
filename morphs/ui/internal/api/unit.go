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

const cannotCross = " cannot be imported: it must be a function that takes (by value or const reference) and returns " +
	"numbers, bool, strings, morph::Value or std::vectors of those"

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
		fmt.Fprintf(&unit, "static_assert(::morph::detail::can_import(&::%s),\n%s);\n", f.Name, literal(f.Name+cannotCross))
		fmt.Fprintf(&unit, "[[maybe_unused]] static const bool morph_import_%d =", i)
		lineOf(at.File, at.Line)
		fmt.Fprintf(&unit, "::morph::detail::import_function<&::%s>(%s, %s);", f.Name, literal(file.Key(f.Name)), literal(f.Name))
	}
	// A missing brace is reported at the last line. A main would take the place of the app's, so it must clash.
	lineOf(file.Name(), bytes.Count(bytes.TrimSpace(file.Text()), []byte("\n"))+1)
	unit.WriteString("namespace main = ::morph;  // the app has a main of its own")
	return lang.NativeSource{Folder: filepath.Dir(file.Name()), Text: unit.Bytes()}
}
