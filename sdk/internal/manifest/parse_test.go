package manifest

import (
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"pgregory.net/rapid"

	"github.com/morphc/morphc/source"
)

func TestParseAcceptsWhatTheDecoderDoes(t *testing.T) {
	lines := []string{
		"[a]", "[b]", "[a.b]", "[a.b.a]", `["a"]`, "[[a]]", "[[a.b]]", "[a", `a = "x"`, "b = true", `"\u0061" = false`,
		"a = []", "a = [{}]", "b = {}", "a = { b = {} }", "b = { a = true, a = true }", "a.b = true", "b.a = []",
		"b = 1", "b = 1__0", "a = [99999999999999999999]", "a = 2020-13-01", `a = "\q"`, "b = \"\xff\"", "# \x01", "a = tru",
	}
	rapid.Check(t, func(t *rapid.T) {
		for range 50 {
			text := []byte(strings.Join(rapid.SliceOfN(rapid.SampledFrom(lines), 1, 4).Draw(t, "lines"), "\n"))
			err := toml.Unmarshal(text, &map[string]any{})
			if table := Parse("m.toml", text, source.NewDiagnostics(source.NewFileSet())); (table == nil) != (err != nil) {
				t.Fatalf("Parse gives %v, and the decoder %v, for\n%s", table, err, text)
			}
		}
	})
}
