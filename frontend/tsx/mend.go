package tsx

import (
	"bytes"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/grafana/sobek/ast"
	"github.com/grafana/sobek/file"
	"github.com/grafana/sobek/parser"
)

// The parser refuses two things that are valid, and this file gets round them. It counts each
// else if as a level of nesting; and it leaves a BadExpression for the a = 1 of ([a = 1] = []).
const (
	nestingError = "Maximum nesting depth exceeded"
	defaultError = "Invalid destructuring binding target"
)

// longestChain is how many else ifs the parser is given in one statement, if it cannot take them all.
const longestChain = 500

// parseCode parses what esbuild has written, and so has checked.
func (e *erased) parseCode() (*ast.Program, error) {
	program, err := e.parseAt(0, string(e.code))
	if list, _ := errors.AsType[parser.ErrorList](err); !slices.ContainsFunc(list, isError(nestingError)) {
		return program, err
	}
	code, cuts := e.cutChains()
	program, stillRefused := e.parseAt(0, code)
	if stillRefused != nil {
		return nil, err
	}
	eachNode(program, func(node any) {
		if list, isList := node.([]ast.Statement); isList {
			joinChains(list, cuts)
		}
	})
	return program, nil
}

func isError(message string) func(*parser.Error) bool {
	return func(err *parser.Error) bool { return err.Message == message }
}

// parseAt parses text as if it stood at that offset of the code.
func (e *erased) parseAt(offset int, text string) (*ast.Program, error) {
	var files file.FileSet
	if offset > 0 {
		files.AddFile("", strings.Repeat(" ", offset-1))
	}
	program, err := parser.ParseFile(&files, "", text, parser.IgnoreRegExpErrors, parser.IsModule, parser.WithDisableSourceMaps)
	list, _ := errors.AsType[parser.ErrorList](err)
	if len(list) == 0 {
		return program, err
	}
	if list = slices.DeleteFunc(list, isError(defaultError)); len(list) > 0 {
		return nil, list
	}
	eachNode(program, func(node any) {
		if pattern, isPattern := node.(*ast.ArrayPattern); isPattern {
			for i, element := range pattern.Elements {
				if bad, isBad := element.(*ast.BadExpression); isBad {
					pattern.Elements[i] = e.parseElement(bad)
				}
			}
		}
	})
	return program, nil
}

// parseElement parses an element of a pattern again, as the only one of an array.
// The end that the parser gave it may lack closing parentheses.
func (e *erased) parseElement(bad *ast.BadExpression) ast.Expression {
	from, to := int(bad.From)-1, int(bad.To)-1
	to += max(bytes.IndexAny(e.code[to:], ",]"), 0)
	program, err := e.parseAt(from-1, "["+string(e.code[from:to])+"]")
	if err != nil {
		return bad
	}
	return program.Body[0].(*ast.ExpressionStatement).Expression.(*ast.ArrayLiteral).Value[0]
}

// cutChains returns the code with an else blanked out here and there in each long chain, and the ifs that follow those.
// esbuild starts a line with each link, and indents those of one chain alike.
func (e *erased) cutChains() (string, map[file.Idx]bool) {
	code, cuts, links := slices.Clone(e.code), map[file.Idx]bool{}, map[int]int{}
	indexOf := func(rest []byte) file.Idx { return file.Idx(len(code) - len(rest) + 1) }
	for _, start := range e.lines {
		line := bytes.TrimLeft(code[start:], " ")
		indent := len(code) - len(line) - start
		if line = bytes.TrimPrefix(line, []byte("} ")); bytes.HasPrefix(line, []byte("if (")) {
			links[indent] = 0
		}
		test, isLink := bytes.CutPrefix(line, []byte("else if ("))
		at := indexOf(line) + file.Idx(len("else "))
		// What only looks like a test, in the text of a template, has no place of its own in the source map.
		if !isLink || e.pos(at) == e.pos(indexOf(bytes.TrimLeft(test, "("))) {
			continue
		}
		if links[indent]++; links[indent]%longestChain == 0 {
			copy(line, "    ")
			cuts[at] = true
		}
	}
	return string(code), cuts
}

// joinChains gives each if that was cut off to the nearest one before it that has no else.
func joinChains(list []ast.Statement, cuts map[file.Idx]bool) {
	var open []*ast.IfStatement
	for i, s := range list {
		if link, isIf := s.(*ast.IfStatement); isIf && cuts[link.If] {
			open[len(open)-1].Alternate, open = link, open[:len(open)-1]
			list[i] = &ast.EmptyStatement{Semicolon: link.If}
		}
		for ; s != nil; s = lastPartOf(s) {
			if link, isIf := s.(*ast.IfStatement); isIf && link.Alternate == nil {
				open = append(open, link)
			}
		}
	}
}

// lastPartOf returns the statement that another ends with, or nil.
func lastPartOf(statement ast.Statement) ast.Statement {
	switch s := statement.(type) {
	case *ast.IfStatement:
		if s.Alternate != nil {
			return s.Alternate
		}
		return s.Consequent
	case *ast.LabelledStatement:
		return s.Statement
	case *ast.WhileStatement:
		return s.Body
	case *ast.ForStatement:
		return s.Body
	case *ast.ForInStatement:
		return s.Body
	case *ast.ForOfStatement:
		return s.Body
	}
	return nil
}

// eachNode visits each node and each list of the parser's tree once, before what is in it.
func eachNode(program *ast.Program, visit func(any)) {
	seen := map[any]bool{}
	for work := []reflect.Value{reflect.ValueOf(program)}; len(work) > 0; {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		switch kind := v.Kind(); {
		case !v.IsValid() || !v.CanInterface():
		case kind == reflect.Interface:
			work = append(work, v.Elem())
		case kind == reflect.Pointer && !v.IsNil() && !seen[v.Interface()]:
			seen[v.Interface()] = true
			visit(v.Interface())
			work = append(work, v.Elem())
		case kind == reflect.Slice:
			visit(v.Interface())
			for i := range v.Len() {
				work = append(work, v.Index(i))
			}
		case kind == reflect.Struct:
			for i := range v.NumField() {
				work = append(work, v.Field(i))
			}
		}
	}
}
