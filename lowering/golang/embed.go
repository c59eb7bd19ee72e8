package golang

import (
	"cmp"
	"crypto/sha256"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/golang"
)

// embedded returns the value of a go:embed variable of type t.
func (l *lowerer) embedded(t types.Type, files []golang.File) *blob {
	value := new(blob)
	switch {
	case isString(t):
		l.setText(value, 0, string(files[0].Data))
	case is[*types.Slice](t):
		size := int64(len(files[0].Data))
		value.setSlice(0, address{object: &object{blob: blob{bytes: files[0].Data}, size: size}}, size)
	default: // an embed.FS points to a slice of files
		entry, entries := l.program.Package("embed").Type("file").Type(), &object{readOnly: true}
		files = withFolders(files)
		for _, file := range files {
			r := l.record(&entries.blob, entries.size, entry)
			l.setText(r.data, r.field("name").at, file.Name)
			l.setText(r.data, r.field("data").at, string(file.Data))
			sum := sha256.Sum256(file.Data)
			r.data.setBytes(r.field("hash").at, sum[:r.field("hash").size()])
			entries.size = r.end()
		}
		header := &object{size: 3 * wordSize, readOnly: true}
		header.setSlice(0, address{object: entries}, int64(len(files)))
		value.point(0, address{object: header})
	}
	return value
}

// withFolders adds the folders, whose names end in a slash, and sorts by folder and then by name, as package embed expects.
func withFolders(files []golang.File) []golang.File {
	all, seen := slices.Clone(files), map[string]bool{".": true}
	for _, file := range files {
		for folder := path.Dir(file.Name); !seen[folder]; folder = path.Dir(folder) {
			all, seen[folder] = append(all, golang.File{Name: folder + "/"}), true
		}
	}
	slices.SortFunc(all, func(a, b golang.File) int {
		x, y := strings.TrimSuffix(a.Name, "/"), strings.TrimSuffix(b.Name, "/")
		return cmp.Or(strings.Compare(path.Dir(x), path.Dir(y)), strings.Compare(path.Base(x), path.Base(y)))
	})
	return all
}
