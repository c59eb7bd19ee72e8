package tsx

import (
	"bytes"
	"errors"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"
	"github.com/grafana/sobek/ast"
	"github.com/grafana/sobek/file"
	"github.com/grafana/sobek/parser"

	"github.com/morphc/morphc/source"
)

// JSX becomes calls of these. They start with a letter that is never shown, so no program binds them.
const (
	unseenLetter = "\u3164"
	jsxFactory   = unseenLetter + "jsx"
	jsxFragment  = unseenLetter + "Fragment"
)

// Imports are kept as written, so that one that is never used is checked too.
const tsconfig = `{"compilerOptions": {"alwaysStrict": true, "verbatimModuleSyntax": true, "useDefineForClassFields": true}}`

var loaders = map[string]api.Loader{
	".ts": api.LoaderTS, ".mts": api.LoaderTS, ".tsx": api.LoaderTSX, ".mx": api.LoaderTSX,
	".js": api.LoaderJSX, ".mjs": api.LoaderJSX, ".jsx": api.LoaderJSX,
}

func loaderOf(name string) api.Loader {
	if loader, known := loaders[strings.ToLower(filepath.Ext(name))]; known {
		return loader
	}
	return api.LoaderTSX
}

// erased is a file without its types, and the way back to what the user wrote.
type erased struct {
	file     *source.File
	program  *ast.Program
	code     []byte
	mapping  *sourcemap.Consumer // nil if no code is left
	lines    []int               // where each line of code starts
	original []int               // the same for the file
	wide     map[int][]int       // for a line of the file, the offset of each UTF-16 column; nil if it is ASCII
}

// parse has esbuild check the syntax and erase the types, and parses what is left. It returns nil after errors.
func parse(f *source.File) (*erased, []source.Diagnostic) {
	result := api.Transform(string(f.Text()), api.TransformOptions{
		Loader: loaderOf(f.Name()), Target: api.ESNext, Charset: api.CharsetASCII, TsconfigRaw: tsconfig,
		JSXFactory: jsxFactory, JSXFragment: jsxFragment, JSXSideEffects: true, LegalComments: api.LegalCommentsNone,
		Sourcemap: api.SourceMapExternal, SourcesContent: api.SourcesContentExclude,
	})
	e := &erased{file: f, code: result.Code, lines: lineStarts(result.Code), original: lineStarts(f.Text()), wide: map[int][]int{}}
	var problems []source.Diagnostic
	for _, message := range result.Errors {
		problems = append(problems, e.syntaxError(message))
	}
	if problems != nil {
		return nil, problems
	}
	e.mapping, _ = sourcemap.Parse("", result.Map) // it refuses only a map with no mappings
	var err error
	if e.program, err = e.parseCode(); err != nil {
		return nil, []source.Diagnostic{e.newerSyntax(err)}
	}
	return e, nil
}

func (e *erased) syntaxError(message api.Message) source.Diagnostic {
	d := source.Diagnostic{Code: "parse-error", Message: message.Text, Span: spanAt(e.file.Pos(0))}
	where := message.Location
	if where == nil {
		return d
	}
	size := len(e.file.Text())
	start := min(e.original[min(where.Line, len(e.original))-1]+where.Column, size)
	d.Span = source.Span{Start: e.file.Pos(start), End: e.file.Pos(min(start+where.Length, size))}
	switch {
	case strings.HasPrefix(message.Text, "With statements"):
		d.Code, d.Message = "mx-js-syntax", "the with statement is not supported"
	case strings.HasSuffix(message.Text, "has already been declared") && strings.HasPrefix(strings.TrimSpace(where.LineText), "import"):
		d.Code = "mx-import-ambiguous"
	}
	return d
}

// newerSyntax names what esbuild took and the parser did not.
func (e *erased) newerSyntax(err error) source.Diagnostic {
	list, _ := errors.AsType[parser.ErrorList](err)
	if len(list) == 0 {
		return source.Diagnostic{Code: "mx-transpile", Span: spanAt(e.file.Pos(0)), Message: err.Error()}
	}
	first := list[0]
	offset := min(first.Offset, len(e.code))
	start := bytes.LastIndexByte(e.code[:offset], '\n') + 1
	d := source.Diagnostic{Code: "mx-js-syntax", Span: spanAt(e.pos(file.Idx(offset + 1)))}
	before := strings.Fields(string(e.code[start:offset]))
	switch word := strings.Join(before[max(len(before)-1, 0):], ""); {
	case bytes.HasPrefix(e.code[offset:], []byte("@")):
		d.Message = "decorators are not supported"
	case word == "using" || word == "accessor":
		d.Message = "the keyword " + word + " is not supported"
	case first.Message == nestingError:
		d.Code, d.Message = "mx-transpile", tooDeep
	default:
		d.Message = "this syntax is not supported: " + first.Message
	}
	return d
}
