package markup

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/morphc/morphc/backend/web"
	syntax "github.com/morphc/morphc/frontend/markup"
	resolve "github.com/morphc/morphc/lowering/markup"
	"github.com/morphc/morphc/sdk/lang"
	"github.com/morphc/morphc/source"
)

// language joins the parser, the resolver and the hosts for the driver.
type language struct{}

var _ lang.FolderLanguage = language{}

const emitFacts = "facts"

func (language) Info() lang.Info {
	info := lang.Info{Name: "markup", Extensions: []string{".mx", ".marko"}, Claims: isMarkup}
	for _, host := range web.Hosts() {
		info.Emits = append(info.Emits, host.Name)
	}
	info.Emits, info.DefaultEmit = append(info.Emits, emitFacts), info.Emits[0]
	return info
}

// isMarkup tells a template from the Morph programs and the components that are also .mx files.
func isMarkup(text []byte) bool {
	hasLine := func(start string) bool {
		return bytes.HasPrefix(bytes.TrimLeft(text, " \t\r\n"), []byte(start)) || bytes.Contains(text, []byte("\n"+start))
	}
	return hasLine("<") && !hasLine("export default")
}

func (language) Check(ctx context.Context, _ *lang.Env, entry *source.File, diags *source.Diagnostics) lang.Program {
	return check(ctx, "", []*source.File{entry}, diags)
}

func (language) ClaimsFolder(folder string) bool {
	paths, _ := templatesIn(folder)
	return slices.ContainsFunc(paths, func(path string) bool {
		file, err := source.NewFileSet().Load(path)
		return filepath.Ext(path) == ".marko" || err == nil && isMarkup(file.Text())
	})
}

func (language) CheckFolder(ctx context.Context, env *lang.Env, folder string, diags *source.Diagnostics) lang.Program {
	paths, err := templatesIn(folder)
	if err != nil {
		diags.Errorf("unreadable", source.Span{}, "%v", err)
	} else if len(paths) == 0 {
		diags.Errorf("unreadable", source.Span{}, "%s has no .mx or .marko file", folder)
	}
	var files []*source.File
	for _, path := range paths {
		file, err := env.Files.Load(path)
		if err != nil {
			diags.Errorf("unreadable", source.Span{}, "%v", err)
			continue
		}
		files = append(files, file)
	}
	return check(ctx, folder, files, diags)
}

// templatesIn lists the templates in a folder and below it, apart from hidden ones and installed packages.
func templatesIn(folder string) (paths []string, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		switch skip := path != "." && (strings.HasPrefix(filepath.Base(path), ".") || filepath.Base(path) == "node_modules"); {
		case err != nil:
		case skip && entry.IsDir():
			return fs.SkipDir
		case !skip && !entry.IsDir() && web.IsTemplate(path):
			paths = append(paths, filepath.Join(folder, path))
		}
		return err
	})
	return paths, err
}

// check resolves for the default host. All hosts claim the same tags, so that finds every error but their refusals.
func check(ctx context.Context, folder string, files []*source.File, diags *source.Diagnostics) lang.Program {
	p := &program{folder: folder, files: diags.Files}
	for _, file := range files {
		if ctx.Err() != nil {
			return nil
		}
		if parsed := syntax.Parse(file, diags); parsed != nil {
			p.templates = append(p.templates, template{parsed, resolve.Resolve(parsed, web.Hosts()[0], diags)})
		}
	}
	if diags.HasErrors() {
		return nil
	}
	return p
}
