package golang

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// languageVersion is the only release whose standard library the runtime overlay fits.
const languageVersion = "go1.26"

// buildTags choose the standard library's portable code over its assembly.
var buildTags = []string{"purego", "math_big_pure_go"}

// listed is what `go list` says of a package.
type listed struct {
	ImportPath, Name, Dir string
	Standard              bool

	GoFiles, IgnoredGoFiles, SFiles, EmbedFiles []string

	ImportMap      map[string]string
	DefaultGODEBUG string
	Module         *struct{ GoVersion string }
	Error          *struct{ Pos, Err string }
}

const listedFields = "ImportPath,Name,Dir,Standard,GoFiles,IgnoredGoFiles,SFiles,EmbedFiles,ImportMap,DefaultGODEBUG,Module,Error"

// installation is what `go env` says.
type installation struct{ GOROOT, GOVERSION, GOOS, GOARCH, GOFLAGS string }

func goCommand(ctx context.Context, folder string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Stderr = folder, &stderr
	cmd.Env = append(cmd.Environ(), "CGO_ENABLED=0")
	out, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return nil, fmt.Errorf("a Go program needs the go command, version %s, on PATH", languageVersion[len("go"):])
	case err != nil && stderr.Len() > 0:
		return nil, errors.New(strings.TrimSpace(stderr.String()))
	}
	return out, err
}

// findInstallation describes the Go that builds in folder, and refuses one that does not fit.
func findInstallation(ctx context.Context, folder, target string) (found installation, err error) {
	out, err := goCommand(ctx, folder, "env", "-json", "GOROOT", "GOVERSION", "GOOS", "GOARCH", "GOFLAGS")
	if err != nil {
		return found, err
	}
	if err := json.Unmarshal(out, &found); err != nil {
		return found, fmt.Errorf("cannot read the output of go env: %w", err)
	}
	const only = "morphc builds Go programs only for linux/amd64, "
	switch release, _, _ := strings.Cut(found.GOVERSION, " "); {
	case version.Lang(release) != languageVersion:
		err = fmt.Errorf("the go command is %s, and morphc supports only %s", found.GOVERSION, languageVersion)
	case found.GOOS != "linux" || found.GOARCH != "amd64":
		err = fmt.Errorf(only+"and the go command is set to %s/%s", found.GOOS, found.GOARCH)
	case target == "" && (runtime.GOOS != "linux" || runtime.GOARCH != "amd64"):
		err = fmt.Errorf(only+"and this machine is %s/%s", runtime.GOOS, runtime.GOARCH)
	case target != "" && (!strings.HasPrefix(target, "x86_64-") || !strings.Contains(target, "-linux")):
		err = fmt.Errorf(only+"and the target is %s", target)
	}
	return found, err
}

// tags returns ours, with those of GOFLAGS, which a -tags flag would otherwise override.
func (i installation) tags() []string {
	var theirs string
	for flag := range strings.FieldsSeq(i.GOFLAGS) {
		if list, ok := strings.CutPrefix(strings.TrimLeft(flag, "-"), "tags="); ok {
			theirs = list
		}
	}
	return append(strings.FieldsFunc(theirs, func(r rune) bool { return r == ',' }), buildTags...)
}

// list returns the package that pattern names, last, after all that it depends on.
func (l *loader) list(ctx context.Context, folder, pattern string) (packages []*listed, err error) {
	out, err := goCommand(ctx, folder, "list", "-e", "-deps", "-buildvcs=false", "-pgo=off",
		"-json="+listedFields, "-tags="+strings.Join(l.installation.tags(), ","), pattern)
	for decoder := json.NewDecoder(bytes.NewReader(out)); err == nil && decoder.More(); {
		packages = append(packages, new(listed))
		err = decoder.Decode(packages[len(packages)-1])
	}
	if err == nil && len(packages) == 0 {
		err = errors.New("the go command found no package")
	}
	return packages, err
}

// listProgram lists the folder or the entry file. The go command reads only files on disk
// that end in .go, so any other entry is copied to one.
func (l *loader) listProgram(ctx context.Context) (packages []*listed, err error) {
	folder, pattern := l.Folder, "."
	if l.Entry != nil {
		folder, pattern = filepath.Dir(l.Entry.Name()), "./"+filepath.Base(l.Entry.Name())
		if text, err := os.ReadFile(l.Entry.Name()); err != nil || filepath.Ext(pattern) != ".go" || !bytes.HasSuffix(text, l.Entry.Text()) {
			copies, err := os.MkdirTemp("", "morphc-go-")
			if err != nil {
				return nil, err
			}
			defer os.RemoveAll(copies)
			pattern = filepath.Join(copies, "main.go")
			if err := os.WriteFile(pattern, l.Entry.Text(), 0o600); err != nil {
				return nil, err
			}
		}
	}
	if l.installation, err = findInstallation(ctx, folder, l.Target); err != nil {
		return nil, err
	}
	return l.list(ctx, folder, pattern)
}
