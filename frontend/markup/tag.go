package markup

import (
	"strconv"
	"strings"

	"github.com/morphc/morphc/internal/jsscan"
)

// tag reads a tag with its body and its end tag.
func (p *parser) tag() *Tag {
	start := p.at
	tag := &Tag{At: p.place(start)}
	p.at++
	name := p.tagName(tag)
	written := p.text[start+1 : p.at]
	p.tagParts(tag, start)
	if p.takes("/>") {
		return tag
	}
	p.at++
	if IsVoid(tag.Name) || tag.Name == "const" {
		return tag
	}
	if p.depth++; p.depth > jsscan.MaxDepth {
		panic(p.fault(start, "syntax", "tags are nested more than %d deep", jsscan.MaxDepth))
	}
	first := len(p.nodes)
	if IsTextOnly(tag.Name) {
		p.textOnly(tag.Name)
	} else {
		p.content(false)
	}
	tag.Body = p.takeNodes(first)
	p.depth--
	if p.atEnd() {
		panic(p.fault(start, "syntax", "this <%s> has no end tag", name))
	}
	p.endTag(tag, name, written)
	return tag
}

// endTag reads </>, or an end tag that repeats the name with or without its shorthands.
func (p *parser) endTag(tag *Tag, name, written string) {
	start := p.at
	if p.takes("</" + written + ">") {
		return
	}
	found := strings.TrimRight(p.between("</", ">"), " \t\n")
	if found == "" || found == name || found == written {
		return
	}
	found, _, _ = strings.Cut(found, "\n")
	line := p.template.File.Position(tag.Pos).Line
	fault := p.fault(start, "mismatched-tag", "</%s> does not close the <%s> of line %d", found, name, line)
	if IsVoid(found) || found == "const" {
		fault.Hint = "<" + found + "> takes no end tag"
	}
	panic(fault)
}

// tagName reads the name and the shorthands, and returns the name as an end tag repeats it.
func (p *parser) tagName(tag *Tag) string {
	start := p.at
	name, dynamic := p.namePart()
	switch {
	case dynamic != nil:
		tag.Dynamic = dynamic
	case name == "" && (p.peek() == '.' || p.peek() == '#'):
		name, tag.Name = "div", "div"
	case !isTagName(name):
		panic(withHint(p.fault(start-1, "syntax", "this < is not followed by the name of a tag"), "as text, write it &lt;"))
	default:
		tag.Name = name
		p.refuseTag(name, start-1)
	}
	for mark := p.peek(); mark == '.' || mark == '#'; mark = p.peek() {
		at := p.at
		p.at++
		text, value := p.namePart()
		if text == "" {
			panic(p.fault(at, "syntax", "a name must follow this %c", mark))
		}
		if value == nil {
			value = &Expr{p.place(at), `"` + literalEscaper.Replace(text) + `"`, '"'}
		}
		switch {
		case mark == '.':
			tag.Classes = append(tag.Classes, *value)
		case tag.ID != nil:
			panic(p.fault(at, "bad-attribute", "a tag can have only one #id"))
		default:
			tag.ID = value
		}
	}
	return name
}

func isTagName(name string) bool {
	name = strings.TrimPrefix(name, "@")
	if name == "" || name[0] == '-' || name[0] >= '0' && name[0] <= '9' {
		return false
	}
	for part := range strings.SplitSeq(name, "-") {
		if jsscan.WordLength(part) < len(part) {
			return false
		}
	}
	return true
}

// refuseTag comes before the rest of the tag is read, because that need not be in our syntax.
func (p *parser) refuseTag(name string, start int) {
	switch name {
	case "let", "effect", "lifecycle", "await", "return", "id", "log", "debug", "server", "client":
		panic(p.unsupported(start, "`<"+name+">`"))
	case "script", "style":
		panic(withHint(p.unsupported(start, "`<"+name+">`"), "<html-"+name+"> renders that element"))
	case "import", "export", "static":
		panic(withHint(p.unsupported(start, "`<"+name+">`"), "write it as a statement, without < and >"))
	}
}

var (
	literalEscaper  = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	templateEscaper = strings.NewReplacer(`\`, `\\`, "`", "\\`")
)

// namePart reads a tag's name or a shorthand. If that has placeholders, it also returns the code that makes it.
func (p *parser) namePart() (text string, dynamic *Expr) {
	start, literal := p.at, p.at
	var code strings.Builder
	for c := p.peek(); !p.atEnd() && !jsscan.IsSpace(c) && strings.IndexByte("/>(|=#.,<", c) < 0 && !p.sees(":="); c = p.peek() {
		if !p.sees("${") {
			p.at++
			continue
		}
		code.WriteString(templateEscaper.Replace(p.text[literal:p.at]))
		alone := p.at == start
		expr := p.placeholder().Expr
		code.WriteString("${" + expr.Code + "}")
		dynamic, literal = nil, p.at
		if alone {
			dynamic = &expr
		}
	}
	if code.Len() > 0 && (dynamic == nil || literal < p.at) {
		dynamic = &Expr{At: p.place(start), Code: "`" + code.String() + templateEscaper.Replace(p.text[literal:p.at]) + "`"}
	}
	return p.text[start:p.at], dynamic
}

// tagParts reads what follows the name, and stops at the ">" or "/>".
func (p *parser) tagParts(tag *Tag, start int) {
	p.attrs = p.attrs[:0]
	for {
		p.skipBlank()
		switch c, inHead := p.peek(), len(p.attrs) == 0; {
		case p.atEnd() || c == '<':
			panic(p.fault(start, "syntax", "this tag has no closing >"))
		case c == '>' || p.sees("/>"):
			tag.Attrs = append([]Attr(nil), p.attrs...)
			return
		case c == ',':
			p.at++
		case c == '/' && inHead && tag.Var == nil:
			p.at++
			tag.Var = p.tagVar()
		case c == '(' && inHead && tag.Args == nil:
			at := p.at
			if method := p.method(); method != nil {
				p.attrs = append(p.attrs, Attr{p.place(at), "value", method})
			} else {
				tag.Args = p.args()
			}
		case c == '|' && inHead && tag.Params == nil:
			tag.Params = p.params()
		case c == '=' && inHead:
			at := p.place(p.at)
			p.at++
			p.attrs = append(p.attrs, Attr{at, "value", p.value()})
		default:
			p.attrs = append(p.attrs, p.attr())
		}
	}
}

func (p *parser) attr() Attr {
	start := p.at
	attr := Attr{At: p.place(start)}
	if p.takes("...") {
		attr.Value = p.value()
		return attr
	}
	for c := p.peek(); c > ' ' && strings.IndexByte("=>,/()[]{}<|\"'`", c) < 0 && !p.sees(":="); c = p.peek() {
		p.at++
	}
	attr.Name = p.text[start:p.at]
	p.skipSpace()
	switch {
	case p.sees(":="):
		panic(p.unsupported(p.at, "`:=`"))
	case attr.Name == "":
		panic(p.fault(start, "syntax", "%s cannot begin an attribute", strconv.QuoteRune(rune(p.text[start]))))
	case p.takes("="):
		attr.Value = p.value()
	case p.sees("("):
		if attr.Value = p.method(); attr.Value == nil {
			panic(p.fault(start, "bad-attribute", "an attribute takes no arguments: write %s=value, or give the method a body", attr.Name))
		}
	}
	return attr
}

// value reads the code after "=" or "...".
func (p *parser) value() *Expr {
	start, s := p.at, p.scanner()
	extent := s.Value()
	p.at = s.At
	p.checkGreaterThan()
	expr := p.expr(extent, start)
	return &expr
}

// checkGreaterThan refuses <if=a > b>, whose first ">" would quietly end the tag.
func (p *parser) checkGreaterThan() {
	after := strings.TrimLeft(p.text[p.at:], " \t")
	gt := len(p.text) - len(after)
	if gt == p.at || !strings.HasPrefix(after, ">") {
		return
	}
	for i := gt + 1; i < len(p.text) && p.text[i] != '\n' && p.text[i] != '<' && !strings.HasPrefix(p.text[i:], "${"); i++ {
		if p.text[i] == '>' {
			panic(withHint(p.fault(gt, "ambiguous-gt", "this > ends the tag, but looks like a comparison"),
				"put the comparison in parentheses, or remove the space before the >"))
		}
	}
}
