package tsx

import (
	"bytes"
	"errors"
	"path/filepath"
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"
	"github.com/grafana/sobek/ast"
	"github.com/grafana/sobek/file"
	"github.com/grafana/sobek/parser"

	"github.com/morphc/morphc/source"
)

// JSX becomes calls of these. They start with a letter that is never shown, so no program binds them.
const (
	jsxFactory  = "\u3164jsx"
	jsxFragment = "\u3164Fragment"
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

// lineStarts splits text as JavaScript and source maps do.
func lineStarts(text []byte) []int {
	starts := []int{0}
	for i, c := range string(text) {
		if c == '\n' || c == '\u2028' || c == '\u2029' || c == '\r' && !bytes.HasPrefix(text[i+1:], []byte("\n")) {
			starts = append(starts, i+utf8.RuneLen(c))
		}
	}
	return starts
}

func (e *erased) lookup(idx file.Idx) (name string, line, column int, ok bool) {
	if e.mapping == nil {
		return "", 0, 0, false
	}
	offset := max(int(idx)-1, 0)
	line = sort.SearchInts(e.lines, offset+1)
	_, name, line, column, ok = e.mapping.Source(line, offset-e.lines[line-1])
	return name, line, column, ok && line <= len(e.original)
}

// pos returns the place in the file that a place in the code came from.
func (e *erased) pos(idx file.Idx) source.Pos {
	_, line, column, ok := e.lookup(idx)
	if !ok {
		return e.file.Pos(len(bytes.TrimRight(e.file.Text(), " \t\r\n"))) // it is past the last mapping
	}
	if offsets := e.columns(line); offsets != nil {
		column = offsets[min(column, len(offsets)-1)]
	}
	return e.file.Pos(min(e.original[line-1]+column, len(e.file.Text())))
}

func (e *erased) columns(line int) []int {
	offsets, known := e.wide[line]
	if known {
		return offsets
	}
	text := e.file.Text()
	if line < len(e.original) {
		text = text[:e.original[line]]
	}
	if text = text[e.original[line-1]:]; utf8.RuneCount(text) != len(text) {
		for i, c := range string(text) {
			for range utf16.RuneLen(c) {
				offsets = append(offsets, i)
			}
		}
	}
	e.wide[line] = offsets
	return offsets
}

// spelling returns the name that the user wrote. esbuild numbers one that hides another.
func (e *erased) spelling(id *ast.Identifier) string {
	name := id.Name.String()
	if original, _, _, _ := e.lookup(id.Idx); original != "" && strings.Contains(name, original) {
		return original
	}
	return name
}

func spanAt(p source.Pos) source.Span { return source.Span{Start: p, End: p} }
