package web

import (
	"regexp"
	"strings"

	"github.com/morphc/morphc/internal/jsscan"
)

// Astro's compiler finds the end of an expression without a real JavaScript scanner, and goes
// wrong without a word. It passes one character too many after a short escape, reads the quotes,
// braces and slashes of a regular expression as code, and takes "a <b" for a tag.

var hexEscapes = strings.NewReplacer(`\\`, `\x5C`, `\"`, `\x22`, `\'`, `\x27`, "\\`", `\x60`, `\$`, `\x24`,
	`\n`, `\x0A`, `\r`, `\x0D`, `\t`, `\x09`, `\b`, `\x08`, `\f`, `\x0C`, `\v`, `\x0B`, `\0`, `\x00`, `\/`, `\x2F`)

// respellForAstro returns code of the same meaning that has none of those.
func respellForAstro(code string) string {
	if !strings.ContainsAny(code, `\/<`) {
		return code
	}
	var out strings.Builder
	done := 0
	s := jsscan.Scanner{Text: code, Leaf: func(t jsscan.Token) {
		text := t.Text
		switch {
		case t.Kind == jsscan.String || t.Kind == jsscan.TemplateText:
			text = hexEscapes.Replace(text)
		case t.Kind == jsscan.Regex:
			text = respellRegex(text)
		case t.Is("<") && t.End < len(code) && strings.IndexByte(" <=", code[t.End]) < 0:
			text = "< "
		}
		out.WriteString(code[done:t.Start] + text)
		done = t.End
	}}
	s.Rest()
	return out.String() + code[done:]
}

// respellRegex makes a regular expression from a string.
func respellRegex(literal string) string {
	end := strings.LastIndexByte(literal, '/')
	return `new RegExp("` + hexEscapes.Replace(stringEscaper.Replace(literal[1:end])) + `", "` + literal[end+1:] + `")`
}

// respellExport helps Astro to find the end of an export, which it moves out of the component. It would
// stop at the first line break or semicolon, or if that is in brackets other than parentheses at their end.
// After an arrow or the word function it would go on until it has seen braces.
func respellExport(code string) string {
	code = apartFromSlashes(rejoined(code, func(s *jsscan.Scanner, t jsscan.Token) string {
		switch {
		case t.Is("="):
			return "= " + initializer(s)
		case s.Peek().Kind != jsscan.End && !awaitsBraces.MatchString(t.Text): // a pattern, or a list of names
			return onOneLine(s, t)
		}
		return t.Text
	}))
	if awaitsBraces.MatchString(code) && !strings.HasSuffix(code, "}") {
		return strings.TrimSuffix(code, ";") + "; {}"
	}
	return code
}

var awaitsBraces = regexp.MustCompile(`=>|\b(function|interface)\b`)

// rejoined returns what spell makes of each token, with no line break between them. spell may take more tokens.
func rejoined(code string, spell func(*jsscan.Scanner, jsscan.Token) string) string {
	var out strings.Builder
	s := jsscan.Scanner{Text: code}
	for t, done := s.Next(), 0; t.Kind != jsscan.End; t = s.Next() {
		if t.Newline {
			out.WriteString(" ")
		} else {
			out.WriteString(code[done:t.Start])
		}
		out.WriteString(spell(&s, t))
		done = s.At
	}
	return out.String()
}

func onOneLine(_ *jsscan.Scanner, t jsscan.Token) string {
	if t.Kind != jsscan.Group || !strings.Contains(t.Text, "\n") {
		return t.Text
	}
	last := len(t.Text) - 1
	return t.Text[:1] + rejoined(t.Text[1:last], onOneLine) + t.Text[last:]
}

// initializer takes the value of a variable, and puts it in parentheses if Astro might stop inside it.
func initializer(s *jsscan.Scanner) string {
	var value jsscan.Extent
	for next := s.Peek(); next.Kind != jsscan.End && !next.Is(",") && !next.Is(";"); next = s.Peek() {
		value.Add(s.Next())
	}
	code := s.Text[value.First.Start:value.Last.End]
	if strings.ContainsAny(code, "\n;/") && (value.Count > 1 || s.Peek().Is(",")) {
		return "(" + code + ")"
	}
	return code
}

// apartFromSlashes breaks the line after a division that another slash follows. Astro would take
// the two for a regular expression, and miss the brackets between them.
func apartFromSlashes(code string) string {
	var out strings.Builder
	done := 0
	s := jsscan.Scanner{Text: code, Leaf: func(t jsscan.Token) {
		if !t.Is("/") {
			return
		}
		rest := strings.TrimPrefix(code[t.End:], "=")
		if next := strings.IndexAny(rest, "/\n"); next >= 0 && rest[next] == '/' {
			end := len(code) - len(rest)
			out.WriteString(code[done:end] + "\n")
			done = end
		}
	}}
	s.Rest()
	return out.String() + code[done:]
}
