package web

import (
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

// respellExport helps Astro to find the end of an export, which it moves out of the component.
// It would stop at a line break outside brackets, and after an arrow go on until it has seen braces.
func respellExport(code string) string {
	var out strings.Builder
	s := jsscan.Scanner{Text: code}
	for t, done := s.Next(), 0; t.Kind != jsscan.End; t, done = s.Next(), t.End {
		if t.Newline {
			out.WriteString(" " + t.Text)
		} else {
			out.WriteString(code[done:t.End])
		}
	}
	if strings.Contains(code, "=>") && !strings.HasSuffix(code, "}") {
		return strings.TrimSuffix(out.String(), ";") + "; {}"
	}
	return out.String()
}
