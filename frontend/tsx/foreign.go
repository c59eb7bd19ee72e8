package tsx

import (
	"fmt"

	"github.com/grafana/sobek/ast"
)

// Foreign lets a program import names from files in another language.
type Foreign interface {
	// Claims reports whether a file is one of those.
	Claims(path string) bool
	// Module returns the text of a module at the top of the library that exports the names.
	Module(in *Import, path string, names []ForeignName) string
}

// ForeignName is a name that an import asks of a foreign file.
type ForeignName struct {
	At
	Name string
}

// importForeign makes a module for one statement, since such a file cannot be asked what it exports.
func (r *reader) importForeign(s ast.Statement, in *Import, path string) {
	var wanted []string
	switch s := s.(type) {
	case *ast.ImportDeclaration:
		for _, n := range namesIn(s, in) {
			wanted = append(wanted, n.name)
		}
	case *ast.ExportDeclaration:
		if s.NamedExports == nil {
			wanted = append(wanted, "*")
			break
		}
		for _, n := range s.NamedExports.ExportsList {
			wanted = append(wanted, n.IdentifierName.String())
		}
	}
	var names []ForeignName
	for _, name := range wanted {
		if name == "*" || name == defaultName {
			r.errorf("mx-import-type", in.At, "what '%s' defines can be imported only by name", in.Specifier).Hint =
				"write: import { f } from '" + in.Specifier + "'"
			return
		}
		names = append(names, ForeignName{r.wordAfter(r.at(s.Idx0()), name), name})
	}
	key := fmt.Sprintf("%sforeign%d.ts", libraryPrefix, len(r.modules))
	file, err := r.Files.Add(key, []byte(r.Foreign.Module(in, path, names)))
	if err != nil {
		r.errorf("mx-import-missing", in.At, "%v", err)
		return
	}
	in.Module = r.add(file, key, true)
	in.Module.Foreign = true
}
