package markup

import (
	"strings"

	"github.com/morphc/morphc/internal/jsscan"
)

// textOnly reads text and placeholders up to the end tag of that name.
func (p *parser) textOnly(name string) {
	isCode, endTag := name == "html-script" || name == "html-style", "</"+name
	var in codeState
	r := p.newRun()
	for !p.atEnd() {
		switch c := p.text[p.at]; {
		case c == '<' && (in.closer() == "" && p.sees("</>") || p.sees(endTag) && endsName(p.byteAt(p.at+len(endTag)))):
			p.endRun(r)
			return
		case c == '\\' || c == '$' && in.live():
			start := p.at
			if in.live() {
				p.maybePlaceholder(&r)
			} else {
				p.at = len(p.text) - len(strings.TrimLeft(p.text[p.at:], `\`))
			}
			// An odd backslash keeps the next character from opening or ending a string.
			if p.text[p.at-1] == '\\' && (p.at-start)%2 == 1 && strings.IndexByte("'\"`$", p.peek()) >= 0 {
				p.at++
			}
		case isCode:
			p.passCode(&in)
		default:
			p.at++
		}
	}
}

func endsName(c byte) bool { return c == '>' || jsscan.IsSpace(c) }

// codeState is a place in a script or a style. That may be any language, so nothing in it is an error.
type codeState struct {
	closers  []string // of the strings, comments and braces in template literals that are open
	noRegexp int      // before this offset no regular expression can begin, which keeps the search linear
}

func (s *codeState) closer() string {
	if len(s.closers) == 0 {
		return ""
	}
	return s.closers[len(s.closers)-1]
}

func (s *codeState) inQuotes() bool { return s.closer() == "'" || s.closer() == `"` }

// live reports whether "${" opens a placeholder here.
func (s *codeState) live() bool { return len(s.closers) == 0 || len(s.closers) == 1 && s.inQuotes() }

// passCode passes at least one character, and notes what that opens or closes.
func (p *parser) passCode(s *codeState) {
	c, closer := p.peek(), s.closer()
	switch {
	case closer != "" && p.takes(closer), s.inQuotes() && p.takes("\n"): // a stray quote opens no string past its line
		s.closers = s.closers[:len(s.closers)-1]
	case closer == "`" && p.takes("${"), closer == "}" && p.takes("{"):
		s.closers = append(s.closers, "}")
	case closer != "" && closer != "}":
		p.at++
	case p.takes("//"):
		s.closers = append(s.closers, "\n")
	case p.takes("/*"):
		s.closers = append(s.closers, "*/")
	case c == '\'' || c == '"' || c == '`':
		s.closers = append(s.closers, string(rune(c)))
		p.at++
	case c == '/' && p.at >= s.noRegexp && jsscan.OperandDue(p.text[:p.at]):
		end, closed := regexpEnd(p.text, p.at)
		p.at++
		if closed {
			p.at = end
		}
		s.noRegexp = end
	default:
		p.at++
	}
}

// regexpEnd finds the end of a regular expression, or where its line, a placeholder or an end tag shows that it is none.
func regexpEnd(text string, start int) (end int, closed bool) {
	inClass := false
	for end = start + 1; end < len(text); end++ {
		switch c, rest := text[end], text[end:]; {
		case c == '\n', strings.HasPrefix(rest, "${"), strings.HasPrefix(rest, "$!{"), strings.HasPrefix(rest, "</"):
			return end, false
		case c == '\\':
			end++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			return end + 1, true
		}
	}
	return end, false
}
