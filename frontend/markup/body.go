package markup

import (
	"strings"

	"github.com/morphc/morphc/internal/jsscan"
)

// run is the text that is being read: what backslashes have changed, and then the source from start on.
type run struct {
	first, start int
	changed      []byte
}

func (p *parser) newRun() run { return run{first: p.at, start: p.at} }

func (p *parser) endRun(r run) {
	text := p.text[r.start:p.at]
	if r.changed != nil {
		text = string(r.changed) + text
	}
	if text != "" {
		p.nodes = append(p.nodes, &Text{p.place(r.first), text})
	}
}

// seesMarkup reports whether a "<" is next that is not text.
func (p *parser) seesMarkup() bool {
	next := p.byteAt(p.at + 1)
	return p.peek() == '<' && !jsscan.IsSpace(next) && next != '<' && next != '>'
}

// content reads children up to an end tag or the end of the file. At top level a line break ends them too.
func (p *parser) content(topLevel bool) {
	r := p.newRun()
	for !p.atEnd() {
		switch c := p.text[p.at]; {
		case c == '<' && p.sees("</"), c == '\n' && topLevel:
			p.endRun(r)
			return
		case c == '<' && p.seesMarkup():
			p.endRun(r)
			p.markup()
			r = p.newRun()
		case c == '/' && jsscan.IsSpace(p.text[p.at-1]) && (p.sees("//") || p.sees("/*")):
			p.endRun(r)
			p.scriptComment()
			r = p.newRun()
		case c == '$' && p.seesCodeLine() && p.atLineStart():
			panic(p.codeLine())
		case c == '$' || c == '\\':
			p.maybePlaceholder(&r)
		default:
			p.at++
		}
	}
	p.endRun(r)
}

func (p *parser) atLineStart() bool {
	return strings.HasSuffix(strings.TrimRight(p.text[:p.at], " \t"), "\n")
}

// maybePlaceholder reads from a "$" or a run of backslashes. Before a
// placeholder each pair of them is one, and an odd one makes its opener text.
func (p *parser) maybePlaceholder(r *run) {
	start := p.at
	for p.peek() == '\\' {
		p.at++
	}
	backslashes := p.at - start
	if !p.sees("${") && !p.sees("$!{") {
		p.at = max(p.at, start+1)
		return
	}
	if backslashes > 0 {
		r.changed, r.start = append(r.changed, p.text[r.start:start+backslashes/2]...), p.at
	}
	if backslashes%2 == 1 {
		p.at++
		return
	}
	p.endRun(*r)
	p.nodes = append(p.nodes, p.placeholder())
	*r = p.newRun()
}

func (p *parser) scriptComment() {
	comment := &Comment{At: p.place(p.at)}
	if p.takes("//") {
		comment.Comment, _, _ = strings.Cut(p.text[p.at:], "\n")
		p.at += len(comment.Comment)
	} else {
		comment.Comment = p.between("/*", "*/")
	}
	p.nodes = append(p.nodes, comment)
}

// markup reads what begins with "<".
func (p *parser) markup() {
	start := p.at
	switch {
	case p.sees("<!--"):
		p.nodes = append(p.nodes, &Comment{p.place(start), p.between("<!--", "-->"), true})
	case p.sees("<![CDATA["):
		panic(p.unsupported(start, "CDATA"))
	case p.sees("<?"):
		panic(p.unsupported(start, "`<?…?>`"))
	case p.sees("<!"):
		value := p.between("<!", ">")
		if !strings.EqualFold(value[:jsscan.WordLength(value)], "doctype") {
			panic(p.fault(start, "syntax", "`<!` must begin a comment or a doctype"))
		}
		p.nodes = append(p.nodes, &Doctype{p.place(start), value})
	default:
		tag := p.tag()
		p.nodes = append(p.nodes, tag)
	}
}
