package toolchain

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// bundled is a bundle with all that its objects depend on.
type bundled struct {
	*Bundle
	folder         string            // where its files go, within the work folder
	headers        map[string][]byte // by path in FS
	digest         string            // of the headers
	cflags, libs   []string
	objects        []string // by source
	unpackOnce     func() error
	visibleBundles []*bundled // itself and what it requires
}

// closure returns bundles with all that they require, each before what it requires, as linkers want.
func closure(bundles []*Bundle) []*Bundle {
	var order []*Bundle
	seen := map[*Bundle]bool{}
	var visit func([]*Bundle)
	visit = func(bundles []*Bundle) {
		for _, bundle := range slices.Backward(bundles) {
			if !seen[bundle] {
				seen[bundle] = true
				visit(bundle.Requires)
				order = append(order, bundle)
			}
		}
	}
	visit(bundles)
	slices.Reverse(order)
	return order
}

// compileBundles finds or makes the objects of bundles and of all that they require.
func (b *build) compileBundles(ctx context.Context, bundles []*Bundle) ([]*bundled, error) {
	b.enter("compiling the runtime")
	all, err := b.prepare(ctx, closure(bundles))
	if err != nil {
		return nil, err
	}
	var tasks []func() error
	for _, bundle := range all {
		for i, source := range bundle.Sources {
			tasks = append(tasks, func() (err error) {
				bundle.objects[i], err = b.compileSource(ctx, bundle, source)
				return err
			})
		}
	}
	return all, inParallel(tasks)
}

// inParallel runs tasks on all processors until one fails, and returns the error of the first that did.
func inParallel(tasks []func() error) error {
	errs := make([]error, len(tasks))
	failed, fail := context.WithCancel(context.Background())
	defer fail()
	turns := make(chan struct{}, runtime.GOMAXPROCS(0))
	var running sync.WaitGroup
	for i, task := range tasks {
		if turns <- struct{}{}; failed.Err() != nil {
			break
		}
		running.Go(func() {
			if errs[i] = task(); errs[i] != nil {
				fail()
			}
			<-turns
		})
	}
	running.Wait()
	return cmp.Or(errs...)
}

func (b *build) prepare(ctx context.Context, bundles []*Bundle) ([]*bundled, error) {
	all := make([]*bundled, len(bundles))
	for i, bundle := range bundles {
		one := &bundled{Bundle: bundle, folder: filepath.Join(b.folder, "bundle"+strconv.Itoa(i)), objects: make([]string, len(bundle.Sources))}
		one.unpackOnce = sync.OnceValue(one.unpack)
		if err := one.readHeaders(); err != nil {
			return nil, fmt.Errorf("runtime bundle %s: %w", bundle.Name, err)
		}
		if err := b.askPkgConfig(ctx, one); err != nil {
			return nil, err
		}
		all[i] = one
	}
	for _, one := range all {
		for _, visible := range closure([]*Bundle{one.Bundle}) {
			one.visibleBundles = append(one.visibleBundles, all[slices.Index(bundles, visible)])
		}
	}
	return all, nil
}

// notHeaders are the endings of the files that a source does not include.
var notHeaders = []string{".cpp", ".go", ".toml", ".md"}

func (b *bundled) readHeaders() error {
	folders := slices.Clone(b.IncludeDirs)
	for _, source := range b.Sources {
		folders = append(folders, path.Dir(source))
	}
	slices.Sort(folders)
	b.headers = map[string][]byte{}
	var parts []string
	for _, folder := range slices.Compact(folders) {
		err := fs.WalkDir(b.FS, path.Clean(folder), func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || b.headers[name] != nil || slices.Contains(notHeaders, path.Ext(name)) {
				return err
			}
			b.headers[name], err = fs.ReadFile(b.FS, name)
			parts = append(parts, name, string(b.headers[name]))
			return err
		})
		if err != nil {
			return err
		}
	}
	b.digest = digest(slices.Concat(parts, b.IncludeDirs)...)
	return nil
}

func (b *bundled) unpack() error {
	for name, text := range b.headers {
		if err := b.place(name, text); err != nil {
			return err
		}
	}
	return nil
}

func (b *bundled) path(name string) string { return filepath.Join(b.folder, filepath.FromSlash(name)) }

func (b *bundled) place(name string, text []byte) error {
	if err := os.MkdirAll(filepath.Dir(b.path(name)), 0o700); err != nil {
		return err
	}
	return os.WriteFile(b.path(name), text, 0o600)
}

func (b *build) askPkgConfig(ctx context.Context, bundle *bundled) error {
	for _, lib := range bundle.Libs {
		bundle.libs = append(bundle.libs, "-l"+lib)
	}
	if len(bundle.PkgConfig) == 0 {
		return nil
	}
	var cflags, libs []byte
	program, err := b.find(ctx, pkgConfig())
	if err == nil {
		cflags, err = run(ctx, program.path, append([]string{"--cflags", "--"}, bundle.PkgConfig...)...)
	}
	if err == nil {
		libs, err = run(ctx, program.path, append([]string{"--libs", "--"}, bundle.PkgConfig...)...)
	}
	switch {
	case err == nil:
		bundle.cflags, bundle.libs = strings.Fields(string(cflags)), append(strings.Fields(string(libs)), bundle.libs...)
	case len(bundle.Libs) > 0:
	case errors.As(err, new(*toolError)):
		return b.lacks(bundle.Bundle, "the pkg-config package "+strings.Join(bundle.PkgConfig, " and "))
	default:
		return err
	}
	return nil
}

func (b *build) lacks(bundle *Bundle, what string) *MissingError {
	problem := fmt.Sprintf("runtime bundle %s needs %s, which was not found", bundle.Name, what)
	if b.job.Target != "" {
		// This machine's packages would not help.
		return &MissingError{What: problem + " for the target " + b.job.Target}
	}
	return &MissingError{problem, install(bundle.DebianPackages...)}
}

// missingHeader matches what clang and GCC say of a header that is not there.
var missingHeader = regexp.MustCompile(`fatal error: (?:'(.+)' file not found|(.+): No such file or directory)`)

// explainCompile puts a compiler's complaint of a missing header in the user's terms.
func (b *build) explainCompile(err error, bundle *Bundle) error {
	if header := said(err, missingHeader); header != nil {
		return b.lacks(bundle, "the header "+header[0])
	}
	return err
}

// bundleCompiler returns the C++ compiler, and its flags for every source of a bundle.
// Bundles are always optimized, and for the baseline processor, so that all programs share them.
func (b *build) bundleCompiler(ctx context.Context, bundle *bundled) (*tool, []string, error) {
	compiler, err := b.find(ctx, cxxCompiler())
	if err != nil {
		return nil, nil, err
	}
	target, err := b.targetFlags(compiler)
	level := "-O2"
	if bundle.Small {
		level = "-Os"
	}
	flags := slices.Concat(target, cxxFlags(compiler), []string{"-c", level, "-fPIE"})
	for _, visible := range bundle.visibleBundles {
		flags = append(flags, visible.cflags...)
	}
	return compiler, append(flags, b.userFlags("MORPHC_CXXFLAGS")...), err
}

// compileSource returns the object of one source, from the cache if it is there.
func (b *build) compileSource(ctx context.Context, bundle *bundled, source string) (string, error) {
	compiler, flags, err := b.bundleCompiler(ctx, bundle)
	if err != nil {
		return "", err
	}
	text, err := fs.ReadFile(bundle.FS, source)
	if err != nil {
		return "", fmt.Errorf("runtime bundle %s: %w", bundle.Name, err)
	}
	inputs := []string{compiler.path, compiler.banner, source, string(text)}
	for _, visible := range bundle.visibleBundles {
		inputs = append(inputs, visible.digest)
	}
	for _, macro := range b.job.Defines {
		if bytes.Contains(text, []byte(macro)) {
			flags = append(flags, "-D"+macro)
		}
	}
	c, err := b.cache()
	if err != nil {
		c = &cache{b.folder} // the build still works, but keeps nothing
	}
	return c.obtain(ctx, digest(append(inputs, flags...)...)+".o", func(object string) error {
		includes, err := bundle.layOut(source, text)
		if err == nil {
			_, err = run(ctx, compiler.path, slices.Concat(includes, flags, []string{bundle.path(source), "-o", object})...)
		}
		return b.explainCompile(err, bundle.Bundle)
	})
}

// layOut writes a source and the headers that it may include, and returns the flags that find them.
func (b *bundled) layOut(source string, text []byte) (includes []string, err error) {
	for _, visible := range b.visibleBundles {
		if err := visible.unpackOnce(); err != nil {
			return nil, err
		}
		for _, folder := range visible.IncludeDirs {
			includes = append(includes, "-I"+visible.path(folder))
		}
	}
	return includes, b.place(source, text)
}
