package source

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func add(t *testing.T, s *FileSet, name, text string) *File {
	t.Helper()
	f, err := s.Add(name, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// spanOf returns the span of the first occurrence of word.
func spanOf(f *File, word string) Span {
	at := strings.Index(string(f.Text()), word)
	return Span{f.Pos(at), f.Pos(at + len(word))}
}

func TestPosition(t *testing.T) {
	s := NewFileSet()
	for _, c := range []struct{ name, text, want string }{
		{"plain", "a\nb X", "plain:2:3"},
		{"bom", "\xEF\xBB\xBFX", "bom:1:1"},
		{"crlf", "a\r\n\r\n X", "crlf:3:2"},
		{"tab", "\t\tX", "tab:1:3"},
		{"letters", "é世😀X", "letters:1:4"},
		{"long", "\n" + strings.Repeat("é世", 1000) + "X", "long:2:2001"},
	} {
		f := add(t, s, c.name, c.text)
		if got := s.Position(spanOf(f, "X").Start).String(); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
	empty := add(t, s, "empty", "")
	if got := s.Position(empty.Pos(0)).String(); got != "empty:1:1" {
		t.Errorf("end of an empty file is at %s", got)
	}
	if s.Position(NoPos).IsValid() || s.Position(empty.Pos(1)).IsValid() {
		t.Error("a position outside every file is valid")
	}
}

func TestPositionAgreesWithCounting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SampledFrom([]string{"a", "\n", "\r\n", "é", strings.Repeat("世", 90), strings.Repeat("x", 255)})
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "text"), "")
		f, _ := NewFileSet().Add("f", []byte(text))
		want := Position{"f", 1, 1}
		for offset, r := range text + "$" {
			if got := f.Position(f.Pos(offset)); got != want {
				t.Fatalf("offset %d: got %v, want %v", offset, got, want)
			}
			if want.Column++; r == '\n' {
				want.Line, want.Column = want.Line+1, 1
			}
		}
	})
}

func TestLoadRefusals(t *testing.T) {
	dir := t.TempDir()
	wide, huge := filepath.Join(dir, "wide.mx"), filepath.Join(dir, "huge.mx")
	err := errors.Join(os.WriteFile(wide, []byte("\xFF\xFEa\x00"), 0o600), os.WriteFile(huge, nil, 0o600), os.Truncate(huge, MaxFileSize+1))
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]error{dir: ErrFolder, wide: ErrUTF16, huge: ErrTooLarge, filepath.Join(dir, "none.mx"): fs.ErrNotExist} {
		_, err := NewFileSet().Load(path)
		if !errors.Is(err, want) || strings.Count(err.Error(), path) != 1 {
			t.Errorf("Load(%s) = %v, want %v and the path once", path, err, want)
		}
	}
}

func TestLinesThatEndInCRAreRefused(t *testing.T) {
	for text, want := range map[string]error{"// a\rb\r": ErrLoneCR, "// a\r\nb\r\n": nil, "a\r": nil} {
		if _, err := NewFileSet().Add("a", []byte(text)); !errors.Is(err, want) {
			t.Errorf("Add(%q) = %v, want %v", text, err, want)
		}
	}
}

func render(t *testing.T, d *Diagnostics, format Format) string {
	t.Helper()
	var out strings.Builder
	if err := d.Render(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestRender(t *testing.T) {
	s := NewFileSet()
	f := add(t, s, "a.mx", "x is 1;\r\n\tPrint(\"世\x1b\" + cont);\r\n")
	d := NewDiagnostics(s)
	d.Errorf("unknown-name", spanOf(f, "cont"), "unknown name '%s'", "cont").Hint = "did you mean 'count'?"

	const plain = "a.mx:2:15: error[unknown-name]: unknown name 'cont'\n" +
		"   2 |     Print(\"世\uFFFD\" + cont);\n" +
		"     |                   ^^^^\n" +
		"     = hint: did you mean 'count'?\n"
	if got := render(t, d, Plain); got != plain {
		t.Errorf("plain:\n%s\nwant:\n%s", got, plain)
	}
	if got := render(t, d, Color); !strings.Contains(got, "\x1b[1;31m^^^^\x1b[0m") {
		t.Errorf("the carets are not red: %q", got)
	}
	const object = `{"file":"a.mx","line":2,"column":15,"end_line":2,"end_column":19,"severity":"error",` +
		`"code":"unknown-name","message":"unknown name 'cont'","hint":"did you mean 'count'?"}` + "\n"
	if got := render(t, d, JSON); got != object {
		t.Errorf("JSON: %s", got)
	}
}

func TestRenderClipsLongLines(t *testing.T) {
	s := NewFileSet()
	f := add(t, s, "a.mx", strings.Repeat("é", 5000)+" here "+strings.Repeat("é", 5000))
	d := NewDiagnostics(s)
	d.Errorf("", spanOf(f, "here"), "look")
	lines := strings.Split(render(t, d, Plain), "\n")
	shown, _, _ := strings.Cut(lines[1], "here")
	if len(lines[1]) > 200 || utf8.RuneCountInString(shown) != strings.Index(lines[2], "^^^^") {
		t.Errorf("got\n%s\n%s", lines[1], lines[2])
	}
}

func TestSortAndErr(t *testing.T) {
	s := NewFileSet()
	f := add(t, s, "a.mx", "one two")
	d := NewDiagnostics(s)
	d.Add(Diagnostic{Severity: Warning, Span: spanOf(f, "two"), Message: "later"})
	if d.Err() != nil {
		t.Error("a warning is an error")
	}
	d.Errorf("c", spanOf(f, "one"), "earlier")
	d.Errorf("c", spanOf(f, "one"), "earlier")
	d.Sort()
	if got := d.Err().Error(); got != "a.mx:1:1: error[c]: earlier\na.mx:1:5: warning: later" {
		t.Errorf("got %q", got)
	}
}

func TestClosest(t *testing.T) {
	names := []string{"Print", "count", "Length", "TimeoutMs", "x"}
	for name, want := range map[string]string{
		"print": "Print", "cuont": "count", "Lnegth": "Length", "Timeout": "TimeoutMs", "X": "x", "y": "", "total": "",
	} {
		if got := Closest(name, slices.Values(names)); got != want {
			t.Errorf("Closest(%s) = %q, want %q", name, got, want)
		}
	}
}
