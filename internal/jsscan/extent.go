package jsscan

import "strings"

// Extent is a stretch of tokens at one level of brackets, without the comments around it.
type Extent struct {
	First, Last Token
	Count       int
	Comma       bool // one of the tokens is a comma
	Stray       int  // the offset of a name or a string that follows an operand with no operator between, or 0
}

// Add makes t the last token.
func (e *Extent) Add(t Token) {
	if e.Count++; e.Count == 1 {
		e.First = t
	} else if (t.Kind == Word || t.Kind == String) && e.Last.Kind != Operator && !e.Last.Is("async") && e.Stray == 0 {
		e.Stray = t.Start
	}
	e.Last, e.Comma = t, e.Comma || t.Is(",")
}

// Rest takes all the tokens that are left.
func (s *Scanner) Rest() (e Extent) {
	for t := s.Next(); t.Kind != End; t = s.Next() {
		e.Add(t)
	}
	return e
}

// Item takes the tokens before the next comma, and the comma.
func (s *Scanner) Item() (e Extent, comma bool) {
	for t := s.Next(); t.Kind != End; t = s.Next() {
		if t.Is(",") {
			return e, true
		}
		e.Add(t)
	}
	return e, false
}

// Value takes the value of an attribute, and stops right after its last token.
func (s *Scanner) Value() (e Extent) {
	for {
		end := s.At
		s.SkipBlank()
		rest, spaced := s.Text[s.At:], s.At > end
		switch {
		case rest == "", rest[0] == ',', strings.HasPrefix(rest, "/>"), s.atEndTag():
		case rest[0] == '>' && (!spaced || !strings.HasPrefix(rest, ">=")):
		case spaced && e.Count > 0 && !s.Pending() && !continuesValue(rest) && (!e.Last.Is("async") || e.Count > 1):
		default:
			e.Add(s.Next())
			continue
		}
		s.At = end
		return e
	}
}

// continuesValue reports whether text, after an operand and whitespace, is more of the same expression.
func continuesValue(text string) bool {
	if after, ok := cutWordOperator(text); ok {
		// "in" is also the name of an attribute.
		operand := strings.TrimLeft(after, " \t\n")
		return operand != "" && strings.IndexByte("=>,/", operand[0]) < 0
	}
	return text[0] == '(' || text[0] == '{' || startsWithBinary(text)
}

func cutWordOperator(text string) (after string, ok bool) {
	word := text[:WordLength(text)]
	after = text[len(word):]
	return after, (word == "in" || word == "instanceof") && after != "" && after[0] != '-'
}

func startsWithBinary(text string) bool {
	switch text[:min(2, len(text))] {
	case "!=":
		return true
	case "++", "--", "..":
		return false
	}
	return strings.IndexByte("+-*/%&|^<>=?:.", text[0]) >= 0
}

// Statement takes the tokens up to the first line break that no operator bridges.
func (s *Scanner) Statement() (e Extent) {
	for {
		end := s.At
		newline := s.SkipBlank()
		rest := s.Text[s.At:]
		// A line that begins with "<" is a tag, whatever came before.
		if rest == "" || newline && (rest[0] == '<' || !s.Pending() && !s.continuesStatement(rest)) {
			s.At = end
			return e
		}
		e.Add(s.Next())
	}
}

func (s *Scanner) continuesStatement(text string) bool {
	if s.last.Kind == End || s.last.Is(";") {
		return false
	}
	_, isWord := cutWordOperator(text)
	return isWord || startsWithBinary(text) || text[0] == '{' && !s.last.Opens('{')
}

// SplitDeclarations returns the statements of code, if each declares variables, a function or a class.
func SplitDeclarations(code string) (declarations []string, ok bool) {
	lines := Scanner{Text: code}
	for lines.SkipBlank(); lines.At < len(code); lines.SkipBlank() {
		line := lines.Statement()
		s := Scanner{Text: code[:line.Last.End], At: line.First.Start}
		for first := s.Next(); first.Kind != End; first = s.Next() {
			endsInBody := first.Is("function") || first.Is("class") || first.Is("async") && s.Peek().Is("function")
			if first.Is(";") {
				continue
			}
			if !endsInBody && !first.Is("const") && !first.Is("let") && !first.Is("var") {
				return nil, false
			}
			last := first
			for !last.Is(";") && (!endsInBody || !last.Opens('{')) && s.Peek().Kind != End {
				last = s.Next()
			}
			declarations = append(declarations, code[first.Start:last.End])
		}
	}
	return declarations, true
}
