package driver_test

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/morphc/morphc/driver"
	"github.com/morphc/morphc/driver/drivertest"
	"github.com/morphc/morphc/internal/testtool"
	"github.com/morphc/morphc/morphs"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/nir/interp"
	"github.com/morphc/morphc/sdk"
	"github.com/morphc/morphc/sdk/lang"
)

// stages returns each way in which a module can enter the compiler.
func stages(ctx context.Context, c *driver.Compiler, output string) map[string]func(*nir.Module) error {
	failure := func(_ any, err error) error { return err }
	var options driver.Options
	return map[string]func(*nir.Module) error{
		"Optimize": func(m *nir.Module) error { return failure(c.Optimize(ctx, m, options)) },
		"Emit":     func(m *nir.Module) error { return failure(c.Emit(m, "llvm", options)) },
		"Machine":  func(m *nir.Module) error { return failure(c.Machine(m, interp.Config{})) },
		"Object":   func(m *nir.Module) error { return c.Object(ctx, m, "", output, options) },
		"Library":  func(m *nir.Module) error { return failure(c.Library(ctx, m, "", output, options)) },
		"Build":    func(m *nir.Module) error { return c.Build(ctx, m, "", output, options) },
		"Run":      func(m *nir.Module) error { return failure(c.Run(ctx, m, "", options, driver.Process{})) },
		"interpret": func(m *nir.Module) error {
			return failure(c.Run(ctx, m, driver.Interpreter, options, driver.Process{}))
		},
	}
}

func newMain(m *nir.Module) *nir.Builder {
	main := m.NewFunc("main", nir.Signature{Results: []nir.Type{nir.I32}})
	main.Linkage = nir.Exported
	return nir.NewBuilder(main)
}

func TestAModuleThatIsNotFinishedIsAnErrorAtEveryStage(t *testing.T) {
	compiler := must(driver.New(driver.Config{Packages: morphs.Standard()}))
	for mistake, build := range map[string]func(*nir.Builder){
		"no return": func(*nir.Builder) {},
		"no body":   func(b *nir.Builder) { b.Return(b.Call(b.Module().NewFunc("f", b.Sig)).Result()) },
		"no Finish": func(b *nir.Builder) {
			n := b.Declare("n", nir.I32)
			b.Set(n, b.Int(nir.I32, 7))
			b.FallTo(b.NewBlock("next"))
			b.Return(b.Get(n))
		},
	} {
		for name, stage := range stages(t.Context(), compiler, filepath.Join(t.TempDir(), "out")) {
			m := nir.NewModule()
			build(newMain(m))
			if err := stage(m); !errors.As(err, new(*nir.Error)) {
				t.Errorf("%s with %s: got %v", name, mistake, err)
			}
		}
	}
}

func TestACancelledContextStopsEveryLongStage(t *testing.T) {
	testtool.Find(t, "clang-19", "clang")
	compiler, dir := must(driver.New(driver.Config{Packages: morphs.Standard()})), t.TempDir()
	endless := driver.Input{Path: "endless.mx", Text: []byte("Init method() { while (true) { } }")}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := compiler.Compile(ctx, endless, driver.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("Compile: got %v", err)
	}
	m := must(compiler.Compile(t.Context(), endless, driver.Options{}))
	for name, stage := range stages(ctx, compiler, filepath.Join(dir, "out")) {
		if name == "Emit" || name == "Machine" {
			continue // they take no context
		}
		if err := stage(m.Clone()); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if written := must(filepath.Glob(filepath.Join(dir, "*"))); written != nil {
		t.Errorf("wrote %v", written)
	}

	soon, stop := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer stop()
	if _, err := compiler.Run(soon, m, driver.Interpreter, driver.Options{}, driver.Process{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a running program: got %v", err)
	}
}

func TestALanguageThatMisusesTheBuilderIsAnInternalError(t *testing.T) {
	careless := lang.Direct{Name: "careless", Compile: func(u *lang.Unit) error {
		b := newMain(u.Module)
		b.Return(b.Binary(nir.OpAdd, b.Int(nir.I32, 1), b.Float(nir.F64, 2)))
		return b.Finish()
	}}
	got := drivertest.New(append(morphs.Standard(), sdk.LanguagePackage(careless))...).Command("x", "compile", "--lang=careless", "-")
	if got.Status != 3 || !strings.Contains(got.Stderr, "@main: `add` in block entry") {
		t.Errorf("%+v", got)
	}
}
