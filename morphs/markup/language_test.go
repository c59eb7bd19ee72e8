package markup

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/morphc/morphc/source"
)

func TestWhichFilesAreMarkup(t *testing.T) {
	for text, want := range map[string]bool{
		"<p/>": true, "  <p/>": true, "import A from './a.mx'\r\n<A/>": true,
		"Init method() { Print(1\n    < 2); }":              false,
		"export default function App() { return (\n<p/>) }": false,
	} {
		if isMarkup([]byte(text)) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

// FuzzCompile wants each text to give output or diagnostics, on every host.
func FuzzCompile(f *testing.F) {
	paths, _ := filepath.Glob("../../tests/markup/testdata/*/*.mx")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		diags := source.NewDiagnostics(source.NewFileSet())
		file, err := diags.Files.Add("a.mx", text)
		if err != nil {
			return
		}
		checked, ok := language{}.Check(t.Context(), nil, file, diags).(*program)
		if ok == diags.HasErrors() {
			t.Fatalf("accepted: %v; errors: %v", ok, diags)
		}
		for _, kind := range (language{}).Info().Emits {
			if !ok {
				return
			}
			_, err := checked.EmitFiles(kind, "out")
			if _, refused := errors.AsType[*source.Diagnostics](errors.Join(err, checked.Emit(kind, io.Discard))); err != nil && !refused {
				t.Errorf("%s: %v", kind, err)
			}
		}
	})
}
