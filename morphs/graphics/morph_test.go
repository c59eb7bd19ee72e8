package graphics_test

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/morphs/core"
	"github.com/morphc/morphc/morphs/graphics"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/sdktest"
)

func TestPackage(t *testing.T) { sdktest.CheckPackage(t, graphics.Package(), ".", core.Package()) }

// edited returns the package with one text replaced in all its files.
func edited(t *testing.T, old, replacement string) sdk.Package {
	pkg, files := graphics.Package(), fstest.MapFS{}
	err := fs.WalkDir(pkg.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(pkg.FS, name)
		files[name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(string(text), old, replacement))}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	pkg.FS = files
	return pkg
}

func TestWhatRoutesAndTypesNeedMustExist(t *testing.T) {
	for _, c := range []struct{ old, replacement, want string }{
		{"llvm.runtime_import.v1", "llvm.runtime_import.v9", `lacks the extension "llvm.runtime_import.v9"`},
		{"cpp.runtime_import.v1", "cpp.shaders.v1", `lacks the extension "cpp.shaders.v1"`},
		{`required_runtime_families = ["graphics"]`, `required_runtime_families = ["vulkan"]`, `unknown runtime family "vulkan"`},
		{"\nset_vec2 = ", "\nset_pair = ", `"graphics.material.set_vec2"`},
		{`converts_from = ["Color"]`, `converts_from = ["Vector3"]`, "the same predeclared field types"},
		{`converts_from = ["Color"]`, `converts_from = ["Colour"]`, `unknown type "Colour"`},
	} {
		_, err := sdk.Load([]sdk.Package{core.Package(), edited(t, c.old, c.replacement)})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s: got %v, want an error with %s", c.replacement, err, c.want)
		}
	}
}

func TestRoutesMustRequireWhatTheEmitterUses(t *testing.T) {
	const program = "export func @main() {\n%s = op graphics.sampler.create(true, false) -> ptr\nret\n}\n"
	for _, c := range []struct{ old, replacement, want string }{
		{".runtime_import.v1", ".base.v1", "runtime_import"},
		{`required_runtime_families = ["graphics"]`, `required_runtime_families = ["print"]`, "required_runtime_families"},
	} {
		for _, host := range []string{"llvm", "cpp"} {
			var out strings.Builder
			status := driver.Main([]string{"compile", "--lang=nir", "--passes=", "--emit=" + host, "-"}, driver.Config{
				Packages: []sdk.Package{core.Package(), edited(t, c.old, c.replacement)},
				Stdin:    strings.NewReader(program), Stdout: &out, Stderr: &out,
			})
			if status != 1 || !strings.Contains(out.String(), c.want) {
				t.Errorf("with %s on %s: got status %d and %s", c.replacement, host, status, &out)
			}
		}
	}
}
