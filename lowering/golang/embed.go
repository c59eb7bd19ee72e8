package golang

import (
	"cmp"
	"crypto/sha256"
	"go/types"
	"path"
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/golang"
	"github.com/morphc/morphc/lowering/kit"
)

// embedded returns the value of a go:embed variable of type t.
func (l *lowerer) embedded(t types.Type, files []golang.File) *kit.Data {
	value := new(kit.Data)
	switch {
	case isString(t):
		l.strings.Set(value, 0, string(files[0].Data))
	case is[*types.Slice](t):
		size := int64(len(files[0].Data))
		setSlice(value, 0, kit.Pointer{Object: &kit.Object{Data: kit.Data{Bytes: files[0].Data}, Size: size}}, size)
	default: // an embed.FS points to a slice of files
		entry, entries := l.program.Package("embed").Type("file").Type(), &kit.Object{ReadOnly: true}
		files = withFolders(files)
		for _, file := range files {
			r := l.record(&entries.Data, entries.Size, entry)
			l.strings.Set(r.data, r.field("name").at, file.Name)
			l.strings.Set(r.data, r.field("data").at, string(file.Data))
			sum := sha256.Sum256(file.Data)
			r.data.SetBytes(r.field("hash").at, sum[:r.field("hash").size()])
			entries.Size = r.end()
		}
		header := &kit.Object{Size: 3 * wordSize, ReadOnly: true}
		setSlice(&header.Data, 0, kit.Pointer{Object: entries}, int64(len(files)))
		value.SetPointer(0, kit.Pointer{Object: header})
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
