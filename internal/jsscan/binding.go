package jsscan

// maxPatternDepth is low because a pattern is read once more for each level.
const maxPatternDepth = 50

// isName reports whether t can name a variable.
func isName(t Token) bool {
	switch t.Text {
	case "break", "catch", "continue", "debugger", "default", "enum", "export", "false", "finally", "for", "if", "import",
		"null", "super", "switch", "this", "true", "try", "while", "with",
		"arguments", "eval", "implements", "interface", "package", "private", "protected", "public", "static":
		return false
	}
	return t.Kind == Word
}

// Binder collects the names that patterns and declarations bind.
type Binder struct {
	Names []Token
	Bad   *Token // the first token that does not fit in a pattern
}

func (b *Binder) reject(t Token) {
	if b.Bad == nil {
		b.Bad = &t
	}
}

// Pattern binds t, a name or a destructuring group that s has read.
func (b *Binder) Pattern(s *Scanner, t Token) {
	switch {
	case isName(t):
		b.Names = append(b.Names, t)
	case s.depth > maxPatternDepth:
		fail(t.Start, "a pattern is nested more than %d deep", maxPatternDepth)
	case t.Opens('[') || t.Opens('{'):
		for inner, more := s.Inside(t), true; more; {
			more = b.element(inner, t.Opens('{'))
		}
	default:
		b.reject(t)
	}
}

// Param binds all that s holds: a pattern, with "..." before it or a default after it.
func (b *Binder) Param(s *Scanner) { b.element(s, false) }

// element binds one item of a list, and reports whether a comma ended it.
func (b *Binder) element(s *Scanner, keyed bool) bool {
	t := s.Next()
	if t.Kind == End || t.Is(",") {
		return t.Kind != End
	}
	if t.Is("...") {
		t = s.Next()
	} else if keyed && s.Peek().Is(":") {
		s.Next()
		t = s.Next()
	}
	b.Pattern(s, t)
	rest, comma := s.Item()
	if rest.Count > 0 && (!rest.First.Is("=") || rest.Count == 1) {
		b.reject(rest.First)
	}
	return comma
}

// Declarations binds what the statements in s declare at their own level.
func (b *Binder) Declarations(s *Scanner) {
	var last Token
	declaring := false // in the list of a const, let or var
	for {
		pending, t := s.Pending(), s.Next()
		starts := last.Kind == End || last.Is(";") || last.Is("export") || t.Newline && !pending && !t.Is(",") || last.Opens('{') && !declaring
		switch {
		case t.Kind == End:
			return
		case t.Is("const") || t.Is("let") || t.Is("var") || declaring && t.Is(","):
			declaring, t = true, s.Next()
			b.Pattern(s, t)
		case starts && t.Is("async"):
			t = Token{}
		case starts && (t.Is("function") || t.Is("class")):
			if declaring, t = false, s.Next(); t.Is("*") {
				t = s.Next()
			}
			b.Pattern(s, t)
		case t.Is(";") || starts && t.Kind == Word:
			declaring = false
		}
		last = t
	}
}

// Import binds the names of an import declaration, which s holds after its keyword.
func (b *Binder) Import(s *Scanner) {
	for t := s.Next(); t.Kind != End && t.Kind != String; t = s.Next() {
		switch {
		case t.Opens('{'):
			for inner, more := s.Inside(t), true; more; {
				var item Extent
				if item, more = inner.Item(); item.Count > 0 {
					b.Pattern(s, item.Last)
				}
			}
		case t.Is("*"):
			s.Next() // as
		case t.Is(","), t.Is("from") && s.Peek().Kind == String:
		default:
			b.Pattern(s, t)
		}
	}
}

// Specifier returns the string that names the module of an import or export declaration, which s holds.
func Specifier(s *Scanner) (Token, bool) {
	for last, t := (Token{}), s.Next(); t.Kind != End; last, t = t, s.Next() {
		if t.Kind == String && (last.Is("from") || last.Is("import")) {
			return t, true
		}
	}
	return Token{}, false
}
