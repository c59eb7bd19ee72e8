package outside_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// An excerpt is a code block after a link to the file that it comes from.
var excerpt = regexp.MustCompile("(?s)(\\]\\(([^)]+)\\):\n\n)?```(go|toml|cpp|tiny)\n(.*?)```")

func withoutIndentation(text string) string {
	return regexp.MustCompile(`(?m)^[ \t]+`).ReplaceAllString(text, "")
}

func TestTutorialsShowTheTestedCode(t *testing.T) {
	root := checkout(t)
	for _, page := range []string{"README.md", "docs/embedding.md", "docs/tutorial-language.md", "docs/tutorial-pass.md", "docs/tutorial-domain.md"} {
		blocks := excerpt.FindAllStringSubmatch(read(t, root, page), -1)
		if len(blocks) == 0 {
			t.Errorf("%s shows no code", page)
		}
		for _, block := range blocks {
			file, code := block[2], block[4]
			if file == "" {
				t.Errorf("%s does not say where this is from:\n%s", page, code)
			} else if !strings.Contains(withoutIndentation(read(t, root, filepath.Dir(page), file)), withoutIndentation(code)) {
				t.Errorf("%s shows code that is not in %s:\n%s", page, file, code)
			}
		}
	}
}

func TestTheTutorialLanguageIsUnder400Lines(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(checkout(t), "examples/tutorial/language/*.go"))
	lines := 0
	for _, file := range files {
		if !strings.HasSuffix(file, "_test.go") {
			lines += strings.Count(read(t, file), "\n")
		}
	}
	if lines == 0 || lines >= 400 {
		t.Errorf("it has %d lines", lines)
	}
}
