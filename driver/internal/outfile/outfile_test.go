//go:build unix

package outfile_test

import (
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/morphc/morphc/driver/internal/outfile"
)

func read(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}

func TestWriteKeepsLinksAndPipes(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("real", []byte("old"), 0o600), os.Symlink("real", "link"), syscall.Mkfifo("pipe", 0o600)); err != nil {
		t.Fatal(err)
	}
	piped := make(chan string)
	go func() { piped <- read("pipe") }()
	if err := errors.Join(outfile.Write("link", []byte("new")), outfile.Write("pipe", []byte("text"))); err != nil {
		t.Fatal(err)
	}
	if got := <-piped; got != "text" || read("real") != "new" {
		t.Errorf("the pipe got %q and the linked file %q", got, read("real"))
	}
}

func TestOneFileThatCannotBeWrittenKeepsAllAsTheyWere(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := outfile.Write("first", []byte("old")); err != nil {
		t.Fatal(err)
	}
	for second, want := range map[string]string{
		".":             "cannot write .: it is a folder",
		"absent/second": "cannot write absent/second: no such file",
		"./first":       "cannot write ./first: another output is the same file",
	} {
		err := outfile.Together(func(files *outfile.Set) error {
			return errors.Join(files.Write("first", []byte("new")), files.Write(second, nil))
		})
		left, _ := os.ReadDir(".")
		if err == nil || !strings.HasPrefix(err.Error(), want) || read("first") != "old" || len(left) != 1 {
			t.Errorf("%s: got %v, the text %q and the files %v", second, err, read("first"), left)
		}
	}
}
