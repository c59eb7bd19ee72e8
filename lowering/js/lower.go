// Package js lowers TypeScript and JavaScript to NIR.
//
// Types are inferred by the lowering itself, so that what is proved and what is
// emitted cannot disagree. Each function is lowered with the types known so far,
// which may widen those of others; a function whose inputs have widened is
// lowered again. When nothing changes, one last round makes the module.
//
// What is not proved is left to the library: objects with shapes, coercions and
// the standard classes are TypeScript over the primitives of this package.
package js

import (
	"context"
	"fmt"
	"io/fs"

	"github.com/morphc/morphc/frontend/tsx"
	"github.com/morphc/morphc/nir"
	"github.com/morphc/morphc/sdk/route"
	"github.com/morphc/morphc/source"
)

// Config is what lowering needs besides the program.
type Config struct {
	Files   *source.FileSet
	Routes  route.Table
	Library []fs.FS // as the program was read with; each may have a layout.d.ts
	// Main is the library function that the program starts in, and whose result
	// is its exit status. If it is nil, that is main of runtime.ts.
	Main *tsx.Binding
}

// program is what is known of the whole program.
type program struct {
	Config
	*tsx.Program
	diags  *source.Diagnostics
	layout *layout

	queue   []*instance
	changed bool

	numSites  int
	functions map[*tsx.Function]*site // those that have one closure
	records   map[string]*site        // by their keys
	classes   map[*tsx.Class]*class
	globals   map[*tsx.Binding]*cell
	reached   map[*tsx.Binding]*cell // holds true once code that can run names the library's binding
	adapters  map[any]*instance
	entries   []*instance // main, and what native code calls
	roots     []*instance // those, and the adapters
	builtins  builtins
}

// Lower makes a program's NIR. A fault in the library is returned as *source.Diagnostics.
func Lower(ctx context.Context, config Config, checked *tsx.Program) (*nir.Module, error) {
	p := &program{
		Config: config, Program: checked, diags: source.NewDiagnostics(config.Files), layout: readLayouts(config.Library),
		functions: map[*tsx.Function]*site{}, records: map[string]*site{}, classes: map[*tsx.Class]*class{},
		globals: map[*tsx.Binding]*cell{}, reached: map[*tsx.Binding]*cell{}, adapters: map[any]*instance{},
		builtins: builtins{byClass: map[*tsx.Class]*builtin{}, names: map[string]kinds{}},
	}
	if p.Main == nil {
		p.Main = p.runtimeBinding("main")
	}
	p.addEntry("main", nil, repInt32, (*function).main)
	for {
		for p.publish(); len(p.queue) > 0; p.publish() {
			for ; len(p.queue) > 0; p.queue = p.queue[1:] {
				if err := ctx.Err(); err != nil {
					return nil, err
				}
				p.analyze(p.queue[0])
			}
		}
		p.guardRecursion()
		if len(p.queue) > 0 {
			continue
		}
		p.changed = false
		m, err := p.emit()
		if p.diags.HasErrors() {
			p.diags.Sort()
			return nil, p.diags
		}
		if !p.changed {
			return m, err
		}
	}
}

func (p *program) schedule(in *instance) {
	p.changed = true
	if !in.stale {
		in.stale, p.queue = true, append(p.queue, in)
	}
}

// analyze lowers a function, for what that adds to the types alone, until its own inputs stand still.
func (p *program) analyze(in *instance) {
	for in.stale && !in.active {
		in.stale, in.active = false, true
		p.lowerInto(newOutput(p), in)
		in.active = false
	}
}

func (p *program) emit() (*nir.Module, error) {
	out := newOutput(p)
	out.final = true
	for _, in := range p.entries {
		out.function(in)
	}
	for ; len(out.pending) > 0; out.pending = out.pending[1:] {
		out.pending[0]()
	}
	return out.module, out.err
}

// guardRecursion has a function in each cycle of direct calls check the stack. Adapters cover the other cycles.
func (p *program) guardRecursion() {
	const onPath, done = 1, 2
	state := map[*instance]int{}
	var visit func(*instance)
	visit = func(in *instance) {
		state[in] = onPath
		for _, callee := range in.callees {
			switch {
			case callee.throwsOnly(): // making an error recurses only through the user's code
			case state[callee] == 0:
				visit(callee)
			case state[callee] == onPath && !callee.guarded:
				callee.guarded = true
				p.schedule(callee)
			}
		}
		state[in] = done
	}
	for _, in := range p.roots {
		if state[in] == 0 {
			visit(in)
		}
	}
}

func (p *program) runtimeBinding(name string) *tsx.Binding {
	b := p.Runtime[name]
	if b == nil {
		panic(fmt.Sprintf("js: the library's runtime.ts does not export %s", name))
	}
	return b
}

// entry returns what a map has for key, and makes that on first use.
func entry[K comparable, V any](m *map[K]V, key K, create func() V) V {
	v, known := (*m)[key]
	if !known {
		v = create()
		if *m == nil {
			*m = map[K]V{}
		}
		(*m)[key] = v
	}
	return v
}
