package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// readEmbeds gives each go:embed directive of a file to the variable that follows it.
func (l *loader) readEmbeds(u *unit, pkg *Package, file *ast.File) {
	patterns := map[*ast.ValueSpec][]string{}
	var specs []*ast.ValueSpec
	for _, group := range file.Comments {
		for _, comment := range group.List {
			directive, ok := ast.ParseDirective(comment.Pos(), comment.Text)
			if !ok || directive.Tool != "go" || directive.Name != "embed" {
				continue
			}
			args, err := directive.ParseArgs()
			spec := variableAfter(file, comment.Pos())
			switch {
			case err != nil:
				l.errorf("go-type", comment.Pos(), "%v", err)
			case spec == nil:
				l.errorf("go-type", comment.Pos(), "misplaced go:embed directive")
			case !slices.ContainsFunc(file.Imports, func(s *ast.ImportSpec) bool { return s.Path.Value == `"embed"` }):
				l.errorf("go-type", comment.Pos(), `go:embed only allowed in Go files that import "embed"`)
			default:
				if patterns[spec] == nil {
					specs = append(specs, spec)
				}
				for _, arg := range args {
					patterns[spec] = append(patterns[spec], arg.Arg)
				}
			}
		}
	}
	for _, spec := range specs {
		l.embed(u, pkg, spec, patterns[spec])
	}
}

// variableAfter returns the declaration of package variables that comes next after pos, or nil if something else does.
func variableAfter(file *ast.File, pos token.Pos) *ast.ValueSpec {
	for _, decl := range file.Decls {
		if decl.End() < pos {
			continue
		}
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.VAR {
			if i := slices.IndexFunc(decl.Specs, func(s ast.Spec) bool { return s.Pos() > pos }); i >= 0 {
				return decl.Specs[i].(*ast.ValueSpec)
			}
		}
		break
	}
	return nil
}

// embed reads the files of one variable. The go command has found those of the whole package.
func (l *loader) embed(u *unit, pkg *Package, spec *ast.ValueSpec, patterns []string) {
	var files []File
	for _, name := range u.EmbedFiles {
		if slices.ContainsFunc(patterns, func(pattern string) bool { return embeds(pattern, name) }) {
			data, err := os.ReadFile(filepath.Join(u.Dir, name))
			if err != nil {
				l.errorf("go-command", spec.Pos(), "%v", err)
			}
			files = append(files, File{name, data})
		}
	}
	t := u.info.Defs[spec.Names[0]].Type()
	switch isFS := types.TypeString(types.Unalias(t), nil) == "embed.FS"; {
	case len(spec.Names) > 1:
		l.errorf("go-type", spec.Pos(), "go:embed cannot apply to multiple vars")
	case spec.Values != nil:
		l.errorf("go-type", spec.Pos(), "go:embed cannot apply to var with initializer")
	case !isFS && !isText(t):
		l.errorf("go-type", spec.Pos(), "go:embed cannot apply to var of type %s", t)
	case !isFS && len(files) != 1:
		l.errorf("go-type", spec.Pos(), "invalid go:embed: multiple files for type %s", t)
	default:
		pkg.Embeds[pkg.Var(spec.Names[0].Name)] = files
	}
}

// isText reports whether t is a string or a slice of bytes.
func isText(t types.Type) bool {
	if slice, ok := t.Underlying().(*types.Slice); ok {
		return types.Identical(slice.Elem().Underlying(), types.Typ[types.Uint8])
	}
	return t.Underlying() == types.Typ[types.String]
}

// embeds reports whether a pattern matches a file or a folder above it. A folder
// leaves out names that start with a dot or an underscore, unless the pattern starts with "all:".
func embeds(pattern, name string) bool {
	pattern, all := strings.CutPrefix(pattern, "all:")
	for ; name != "."; name = path.Dir(name) {
		if matches, _ := path.Match(pattern, name); matches {
			return true
		}
		if !all && strings.ContainsAny(path.Base(name)[:1], "._") {
			break
		}
	}
	return false
}
