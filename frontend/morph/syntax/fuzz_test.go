package syntax

import (
	"io"
	"testing"

	"github.com/morphc/morphc/source"
)

func addSeeds(f *testing.F) {
	f.Add("module M; const N is 0x1F; E enum { A, B } extern(\"f\") method F(x as int32) as double;")
	f.Add("C abstract class<T:I> inherits B { n private is 'a'; constructor method() { base(1.5e3f); } abstract F method(); }")
	f.Add("F { for (i in 0..9) if (a<b>(c)) x[i, 1..2]++; else try { throw \"\\x41\"; } catch (E e) { } finally { } }")
	f.Add("F { x is match (a, b) { 1, _ then -value of p as maybe int then T; default then [thread { }]; }; /* c */ } // d")
	f.Add("S is effect { } F { device (k: v) { forward n; } screen(w) { On { } } switch (x) { case 1: break; default: } }")
}

// FuzzLexer checks that lexemes are in order, are not empty and lie in the file.
func FuzzLexer(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string) {
		_, file := sourceOf(t, text)
		end := file.Pos(0)
		for _, l := range newParser(testGrammar, file).lexemes {
			if l.start < end || !file.Contains(l.end) || (l.start == l.end) != (l.kind == EOF) {
				t.Fatalf("lexeme %+v after position %d", l, end)
			}
			end = l.end
		}
	})
}

// FuzzParser checks that text is never skipped silently and that every error can be shown.
func FuzzParser(f *testing.F) {
	addSeeds(f)
	f.Fuzz(func(t *testing.T, text string) {
		files, file := sourceOf(t, text)
		tree, fileErrors := testGrammar.Parse(file)
		entry, entryErrors := testGrammar.ParseEntry(file)
		if tree.Damaged && len(fileErrors) == 0 || entry.Damaged && len(entryErrors) == 0 {
			t.Fatal("damage without an error")
		}
		all := &source.Diagnostics{Files: files, List: append(fileErrors, entryErrors...)}
		for _, e := range all.List {
			if !file.Contains(e.Span.Start) || !file.Contains(e.Span.End) {
				t.Fatalf("%+v is outside the file", e)
			}
		}
		if err := all.Render(io.Discard, source.Plain); err != nil {
			t.Fatal(err)
		}
	})
}
