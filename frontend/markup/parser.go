package markup

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/morphc/morphc/internal/jsscan"
	"github.com/morphc/morphc/source"
)

// Parse parses a file. At the first error, which it adds to diags, it returns nil.
func Parse(file *source.File, diags *source.Diagnostics) (template *Template) {
	p := newParser(file)
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case *source.Diagnostic:
			diags.Add(*fault)
		case *jsscan.Error:
			diags.Add(*p.fault(fault.Offset, "syntax", "%s", fault.Message))
		default:
			panic(fault)
		}
	}()
	p.checkEncoding()
	p.topLevel()
	p.template.Body = p.takeNodes(0)
	return p.template
}

// parser reads by recursive descent, and panics with a diagnostic at the first error.
type parser struct {
	template *Template
	text     string // with CRLF read as LF
	crlfs    []int  // the offsets in text of the line breaks that were CRLF
	at       int
	depth    int
	nodes    []Node // the children so far of all open tags
	attrs    []Attr // those so far of the tag being read
}

func newParser(file *source.File) *parser {
	p := &parser{template: &Template{File: file, Capitals: map[string]bool{}}, text: string(file.Text())}
	for rest, offset := p.text, 0; ; {
		line, after, found := strings.Cut(rest, "\r\n")
		if !found {
			break
		}
		p.crlfs = append(p.crlfs, offset+len(line))
		rest, offset = after, offset+len(line)+1
	}
	p.text = strings.ReplaceAll(p.text, "\r\n", "\n")
	return p
}

func (p *parser) checkEncoding() {
	if utf8.ValidString(p.text) {
		return
	}
	for offset, r := range p.text {
		if r == utf8.RuneError && !strings.HasPrefix(p.text[offset:], string(utf8.RuneError)) {
			panic(p.fault(offset, "syntax", "this byte is not UTF-8; save the file as UTF-8"))
		}
	}
}

// place returns the position in the file of an offset in p.text.
func (p *parser) place(offset int) At {
	dropped, _ := slices.BinarySearch(p.crlfs, offset)
	return At{p.template.File.Pos(offset + dropped)}
}

func (p *parser) fault(offset int, code, format string, args ...any) *source.Diagnostic {
	pos := p.place(offset).Pos
	return &source.Diagnostic{Code: code, Span: source.Span{Start: pos, End: pos}, Message: fmt.Sprintf(format, args...)}
}

func withHint(d *source.Diagnostic, hint string) *source.Diagnostic {
	d.Hint = hint
	return d
}

func (p *parser) unsupported(offset int, what string) *source.Diagnostic {
	return p.fault(offset, "unsupported", "%s is not supported", what)
}

// peek returns the next byte, or 0 at the end.
func (p *parser) peek() byte { return p.byteAt(p.at) }

func (p *parser) byteAt(offset int) byte {
	if offset < len(p.text) {
		return p.text[offset]
	}
	return 0
}

func (p *parser) atEnd() bool           { return p.at == len(p.text) }
func (p *parser) sees(text string) bool { return strings.HasPrefix(p.text[p.at:], text) }

func (p *parser) takes(text string) bool {
	if !p.sees(text) {
		return false
	}
	p.at += len(text)
	return true
}

func (p *parser) skipSpace() {
	for jsscan.IsSpace(p.peek()) {
		p.at++
	}
}

// between passes an opener, and returns the text up to the closer, which it passes too.
func (p *parser) between(opener, closer string) string {
	inside, _, found := strings.Cut(p.text[p.at+len(opener):], closer)
	if !found {
		panic(p.fault(p.at, "syntax", "this %s has no closing %s", opener, closer))
	}
	p.at += len(opener) + len(inside) + len(closer)
	return inside
}

// takeNodes removes and returns the nodes from an index on.
func (p *parser) takeNodes(from int) []Node {
	nodes := append([]Node(nil), p.nodes[from:]...)
	p.nodes = p.nodes[:from]
	return nodes
}

// topLevel reads the lines outside all tags.
func (p *parser) topLevel() {
	for p.skipSpace(); !p.atEnd(); p.skipSpace() {
		switch word := p.text[p.at : p.at+jsscan.WordLength(p.text[p.at:])]; {
		case p.sees("//") || p.sees("/*"):
			p.scriptComment()
		case p.seesMarkup():
			p.content(true)
			if p.sees("</") {
				panic(p.fault(p.at, "mismatched-tag", "this end tag closes nothing"))
			}
		case word == "import" || word == "export" || word == "static":
			p.statement(StatementKind(word))
		case word == "server" || word == "client":
			panic(withHint(p.unsupported(p.at, "a `"+word+"` block"), "`static` puts code at module scope"))
		case p.seesCodeLine():
			panic(p.codeLine())
		default:
			panic(withHint(p.fault(p.at, "concise-syntax", "a line outside all tags must begin with a tag, a comment or a statement"),
				"Marko's concise mode is not supported: put text in a tag, such as <p>"))
		}
	}
}

func (p *parser) seesCodeLine() bool { return p.sees("$ ") || p.sees("$\t") }

func (p *parser) codeLine() *source.Diagnostic {
	return withHint(p.unsupported(p.at, "a `$ code` line"), "use <const/name=value/>, or &dollar; for the sign")
}
