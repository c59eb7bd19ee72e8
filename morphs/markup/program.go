package markup

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/morphc/morphc/backend/web"
	syntax "github.com/morphc/morphc/frontend/markup"
	resolve "github.com/morphc/morphc/lowering/markup"
	"github.com/morphc/morphc/lowering/view"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/lang"
	"github.com/morphc/morphc/source"
)

// program is one template, or all those of a folder.
type program struct {
	folder    string // "" for one template
	files     *source.FileSet
	templates []template
}

type template struct {
	parsed *syntax.Template
	ir     *view.IR // for the default host
}

var _ lang.FileEmitter = (*program)(nil)

func (p *program) Lower(context.Context) (*nir.Module, error) {
	return nil, errors.New("markup becomes no native code: use morphc compile with --emit=html, react, solid or astro")
}

// hostNamed returns nil for facts.
func hostNamed(kind string) *web.Host {
	hosts := web.Hosts()
	if i := slices.IndexFunc(hosts, func(h *web.Host) bool { return h.Name == kind }); i >= 0 {
		return hosts[i]
	}
	return nil
}

func (p *program) Emit(kind string, w io.Writer) error {
	if p.folder != "" {
		return errors.New("a folder of templates needs a folder to write to")
	}
	code, err := p.text(kind, p.templates[0])
	if err == nil {
		_, err = w.Write(code)
	}
	return err
}

// text returns a template's code without a source map, or its facts.
func (p *program) text(kind string, t template) ([]byte, error) {
	if kind == emitFacts {
		facts, err := json.Marshal(t.parsed)
		return append(facts, '\n'), err
	}
	out, err := p.print(hostNamed(kind), t)
	if err != nil {
		return nil, err
	}
	return out.Code, nil
}

// print returns a refusal as diagnostics.
func (p *program) print(host *web.Host, t template) (*web.Output, error) {
	diags, ir := source.NewDiagnostics(p.files), t.ir
	if host != web.Hosts()[0] {
		if ir = resolve.Resolve(t.parsed, host, diags); ir == nil {
			return nil, diags
		}
	}
	out, err := host.Print(ir)
	if refusal, ok := errors.AsType[*view.Refusal](err); ok {
		diags.Add(refusal.Diagnostic())
		return nil, diags
	}
	return out, err
}

// EmitFiles returns each template's code and source map. Those of a folder keep their places under path.
func (p *program) EmitFiles(kind, path string) (outputs []lang.Output, err error) {
	refusals := source.NewDiagnostics(p.files)
	sources := map[string]string{} // of each output
	for _, t := range p.templates {
		from, target := t.parsed.File.Name(), path
		if p.folder != "" {
			if target, err = p.placeUnder(path, kind, from); err != nil {
				return nil, err
			}
		}
		if other, taken := sources[target]; taken {
			return nil, fmt.Errorf("%s and %s would both become %s", other, from, target)
		}
		sources[target] = from
		files, err := p.filesOf(kind, t, target)
		if refused, ok := errors.AsType[*source.Diagnostics](err); ok {
			refusals.Add(refused.List...)
		} else if err != nil {
			return nil, err
		}
		outputs = append(outputs, files...)
	}
	return outputs, refusals.Err()
}

func (p *program) placeUnder(folder, kind, template string) (string, error) {
	name, err := filepath.Rel(p.folder, template)
	if kind == emitFacts {
		return filepath.Join(folder, name+".json"), err
	}
	return filepath.Join(folder, hostNamed(kind).OutputName(name)), err
}

func (p *program) filesOf(kind string, t template, path string) ([]lang.Output, error) {
	if kind == emitFacts {
		facts, err := p.text(kind, t)
		return []lang.Output{{Path: path, Data: facts}}, err
	}
	out, err := p.print(hostNamed(kind), t)
	if err != nil {
		return nil, err
	}
	from, err := relativePath(filepath.Dir(path), t.parsed.File.Name())
	if err != nil {
		return nil, err
	}
	code, sourceMap, err := out.Mapped(filepath.Base(path), from)
	return []lang.Output{{Path: path + ".map", Data: sourceMap}, {Path: path, Data: code}}, err
}

// relativePath is the way from a folder to a file, with slashes.
func relativePath(folder, file string) (string, error) {
	folder, folderErr := filepath.Abs(folder)
	file, fileErr := filepath.Abs(file)
	way, err := filepath.Rel(folder, file)
	return filepath.ToSlash(way), errors.Join(folderErr, fileErr, err)
}
