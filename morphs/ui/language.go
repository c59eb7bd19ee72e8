package ui

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/lowering/js"
	"github.com/morphc/morphc/lowering/mx"
	hostllvm "github.com/morphc/morphc/morphs/ui/backend/routes/host.llvm"
	"github.com/morphc/morphc/morphs/ui/internal/api"
	"github.com/morphc/morphc/morphs/ui/internal/emit"
	"github.com/morphc/morphc/morphs/ui/internal/plan"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/lang"
	"github.com/morphc/morphc/source"
)

// Language is TSX whose entry is a component.
type Language struct{}

var (
	marksApp = regexp.MustCompile(`^(export\s+default\b|export\s*\{[^}]*\bas\s+default\b|(import\b.*|\}\s*)from\s*['"]morph['"])`)
	marksJSX = regexp.MustCompile(`</[\w.-]*>|/>`)
)

// isApp sees every Morph file too, so it tries the pattern only on lines that could start a match.
func isApp(text []byte) bool {
	rest := text
	for line := range bytes.Lines(text) {
		if strings.IndexByte("ei}", line[0]) >= 0 && marksApp.Match(rest) {
			return true
		}
		rest = rest[len(line):]
	}
	return false
}

// Info claims an .mx file that has a default export or imports 'morph'.
func (Language) Info() lang.Info {
	return lang.Info{Name: "components", Extensions: []string{".mx"}, Emits: []string{"facts", "plan", "features", "api"}, Claims: isApp}
}

// Base is the language that this is a dialect of.
func (Language) Base() string { return "tsx" }

// TakesOver tells an app from a console program.
func (Language) TakesOver(entry *source.File) bool {
	extension := strings.ToLower(filepath.Ext(entry.Name()))
	return extension == ".mx" || slices.Contains([]string{".tsx", ".jsx"}, extension) && (isApp(entry.Text()) || marksJSX.Match(entry.Text()))
}

// Check reads an app and plans it, which finds the faults of its styles too.
func (Language) Check(_ context.Context, env *lang.Env, entry *source.File, diags *source.Diagnostics) lang.Program {
	config := readConfig(filepath.Dir(entry.Name()), diags)
	cpp := &mx.Cpp{Folder: filepath.Dir(entry.Name()), Diags: diags}
	read := tsx.Load(tsx.Config{
		Files: env.Files, Library: env.Library, Assets: []string{".css"}, KeepGoing: true, Foreign: cpp, Cache: syntaxCache(env),
	}, entry, diags)
	if read == nil {
		return nil
	}
	graph := mx.Read(read, diags)
	window := plan.Build(graph, config.Window, diags)
	if config.adjust(diags); diags.HasErrors() {
		return nil
	}
	return &app{env, config, graph, cpp.Files, window}
}

// syntaxCache returns the one that lasts over the checks of `morphc dev`, and otherwise nil.
func syntaxCache(env *lang.Env) *tsx.Cache {
	cache, kept := env.Memo[Language{}].(*tsx.Cache)
	if !kept && env.Memo != nil {
		cache = &tsx.Cache{}
		env.Memo[Language{}] = cache
	}
	return cache
}

type app struct {
	env    *lang.Env
	config config
	graph  *mx.Graph
	cpp    []*mx.CppFile
	plan   *plan.Window
}

func (a *app) Lower(ctx context.Context) (*nir.Module, error) {
	program, err := emit.Program(a.graph, a.plan, emit.Options{HasCpp: len(a.cpp) > 0})
	if err != nil {
		return nil, err
	}
	m, err := a.lower(ctx, program, "main")
	if err != nil {
		return nil, err
	}
	if len(a.cpp) > 0 {
		native, err := a.native()
		if err != nil {
			return nil, err
		}
		m.Artifacts = append(m.Artifacts, native.Artifact(hostllvm.Domain))
	}
	text, err := a.plan.Marshal()
	var defines nir.List
	for _, feature := range a.plan.Features {
		defines = append(defines, nir.String(feature))
	}
	m.Artifacts = append(m.Artifacts,
		&nir.Artifact{Domain: hostllvm.Domain, Name: hostllvm.PlanArtifact, Value: nir.String(text)},
		&nir.Artifact{Domain: hostllvm.Domain, Name: nir.DefinesArtifact, Value: defines})
	return m, err
}

// lower makes the NIR of an emitted program, which starts in an export of morph/jsx.ts.
func (a *app) lower(ctx context.Context, program *tsx.Program, main string) (*nir.Module, error) {
	return js.Lower(ctx, js.Config{Files: a.env.Files, Routes: a.env.Routes, Library: a.env.Library, Main: program.JSX.Export(main)}, program)
}

func (a *app) Emit(kind string, w io.Writer) error {
	if kind == "api" {
		headers := api.Headers(a.graph, a.plan)
		_, err := fmt.Fprintf(w, "%s\n%s", headers[1].Data, headers[0].Data)
		return err
	}
	if kind == "features" {
		_, err := fmt.Fprintln(w, strings.Join(a.plan.Features, "\n"))
		return err
	}
	text, err := a.plan.Marshal()
	if kind == "facts" {
		text, err = json.Marshal(a.graph.Describe(a.env.Files))
	}
	var indented bytes.Buffer
	if err == nil {
		err = json.Indent(&indented, bytes.TrimSpace(text), "", "  ")
	}
	if err == nil {
		_, err = fmt.Fprintln(w, &indented)
	}
	return err
}
