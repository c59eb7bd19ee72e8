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

// inBuild is a macro that is defined wherever morphc compiles the C++, and not in an editor.
const inBuild = "MORPH_IN_BUILD"

// ForEditor returns a header to be kept among the user's. Their #include may find it first, when it
// is out of date, so in a build it gives way to that build's own.
func ForEditor(header lang.Output) []byte {
	return fmt.Appendf(nil, "#ifdef %s\n#include <%s>\n#else\n%s#endif\n", inBuild, header.Path, header.Data)
}

const cannotCross = " cannot be imported: it must be a function that takes (by value or const reference) and returns " +
	"numbers, bool, strings, morph::Value or std::vectors of those"

// Unit returns a file with the code that hands its functions to the app. An error in the user's text
// is reported at its own line, and one about an imported function at the import.
func Unit(file *mx.CppFile, files *source.FileSet) lang.NativeSource {
	var unit bytes.Buffer
	lineOf := func(name string, line int) { fmt.Fprintf(&unit, "\n#line %d %s\n", line, literal(name)) }
	fmt.Fprintf(&unit, "#define %s\n#include %q\n", inBuild, nativeHeader)
	unit.WriteString("[[maybe_unused]] static const auto& morph_library = ::morph::detail::own();")
	lineOf(file.Name(), 1)
	unit.Write(file.Text())
	unit.WriteByte('\n') // in case the text ends in a backslash
	defined := parameterLists(file.Text())
	for i, f := range file.Functions {
		// The compiler quotes the line with the fault, so each is short.
		at := files.Position(f.Pos())
		line := func(format string, args ...any) { lineOf(at.File, at.Line); fmt.Fprintf(&unit, format, args...) }
		like := "void"
		if lists := defined[f.Name]; len(lists) == 1 {
			line("void morph_like_%d%s;", i, lists[0])
			like = fmt.Sprintf("decltype(morph_like_%d)", i)
		}
		line("using morph_%d = ::morph::detail::Defined<%s>; constexpr auto morph_function_%[1]d =", i, like)
		line("morph_%d::among(&::%s);  // it must be a global function, with no overloads and no template", i, f.Name)
		line("static_assert(::morph::detail::can_import(morph_function_%d),\n%s);\n", i, literal(f.Name+cannotCross))
		fmt.Fprintf(&unit, "[[maybe_unused]] static const bool morph_import_%d =", i)
		line("::morph::detail::import_function<morph_function_%d>(%s, %s);", i, literal(file.Key(f.Name)), literal(f.Name))
	}
	// A missing brace is reported at the last line. A main would take the place of the app's, so it must clash.
	lineOf(file.Name(), bytes.Count(bytes.TrimSpace(file.Text()), []byte("\n"))+1)
	unit.WriteString("namespace main = ::morph;  // the app has a main of its own")
	return lang.NativeSource{Folder: filepath.Dir(file.Name()), Text: unit.Bytes()}
}
