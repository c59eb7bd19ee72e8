package ui

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/morphc/morphc/morphs/ui/internal/api"
	"github.com/morphc/morphc/sdk/lang"
)

// nativeConfig is `native` in morph.config.json. Its folders start from that file's.
type nativeConfig struct {
	IncludeDirs []string `json:"include_dirs"`
	LibraryDirs []string `json:"library_dirs"`
	Libraries   []string `json:"libraries"`
	CFlags      []string `json:"cflags"`
	LDFlags     []string `json:"ldflags"`
}

var nativeKeys = []string{"include_dirs", "library_dirs", "libraries", "cflags", "ldflags"}

// headers returns the two generated headers, and then those that they include.
func (a *app) headers() ([]lang.Output, error) {
	const folder = "interop/include/"
	list := api.Headers(a.graph, a.plan)
	names, err := fs.Glob(files, folder+"*.h")
	for _, name := range names {
		text, readErr := files.ReadFile(name)
		list, err = append(list, lang.Output{Path: strings.TrimPrefix(name, folder), Data: text}), errors.Join(err, readErr)
	}
	return list, err
}

// native returns the app's own C++, with all that compiling and linking it takes.
func (a *app) native() (n lang.Native, err error) {
	if len(a.cpp) == 0 {
		return n, nil
	}
	if n.Headers, err = a.headers(); err != nil {
		return n, err
	}
	for _, file := range a.cpp {
		n.Sources = append(n.Sources, api.Unit(file, a.env.Files))
	}
	base, err := filepath.Abs(a.config.folder)
	located := func(folder string) string {
		if filepath.IsAbs(folder) {
			return folder
		}
		return filepath.Join(base, folder)
	}
	settings := a.config.Native
	for _, folder := range settings.IncludeDirs {
		n.CompileFlags = append(n.CompileFlags, "-I", located(folder))
	}
	for _, folder := range settings.LibraryDirs {
		n.LinkFlags = append(n.LinkFlags, "-L", located(folder), "-Xlinker", "-rpath", "-Xlinker", located(folder))
	}
	for _, library := range settings.Libraries {
		n.LinkFlags = append(n.LinkFlags, "-l"+library)
	}
	n.CompileFlags, n.LinkFlags = slices.Concat(n.CompileFlags, settings.CFlags), slices.Concat(n.LinkFlags, settings.LDFlags)
	return n, err
}

// EmitFiles writes, beside morph_api.h, the headers that it includes.
func (a *app) EmitFiles(kind, path string) ([]lang.Output, error) {
	if kind != "api" {
		var text strings.Builder
		err := a.Emit(kind, &text)
		return []lang.Output{{Path: path, Data: []byte(text.String())}}, err
	}
	list, err := a.headers()
	for i := range list {
		list[i] = lang.Output{Path: filepath.Join(filepath.Dir(path), list[i].Path), Data: api.ForEditor(list[i])}
	}
	list[0].Path = path
	return list, err
}
