// Package llvm is the host that prints LLVM IR, for LLVM 15 and later.
//
// NIR has no undefined arithmetic, so nothing printed here can be poison: no
// nsw, nuw, inbounds or fast-math flag appears, and shifts, divisions and
// float conversions are guarded.
package llvm

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/backend/internal/list"
	"github.com/morphc/morphc/nir"
)

// Emit prints a verified module of plain NIR as LLVM IR.
func Emit(m *nir.Module, options backend.Options) ([]byte, error) {
	return backend.Drive(m, options, &printer{})
}

// printer is the [backend.Emitter] of this host.
type printer struct {
	*backend.Unit
	out      bytes.Buffer
	symbols  map[nir.Symbol]string
	private  backend.Scope
	files    map[nir.FileID]string // the constants that name files for traps
	declared map[string]bool       // the runtime functions and intrinsics in trailer
	trailer  bytes.Buffer          // what the functions turned out to need
	metadata metadata
	debug    *debugInfo // nil without Options.Debug

	function
}

func (p *printer) printf(format string, args ...any) { fmt.Fprintf(&p.out, format, args...) }

func (p *printer) BeginModule(u *backend.Unit) {
	p.Unit = u
	p.symbols, p.files, p.declared = map[nir.Symbol]string{}, map[nir.FileID]string{}, map[string]bool{}
	if u.Options.Debug {
		p.debug = newDebugInfo(u, &p.metadata)
	}
	p.printf("target triple = %s\n\n", quote(u.Target.Triple))
	for _, g := range u.Module.Globals() {
		p.global(g)
	}
	for _, f := range u.Module.Funcs() {
		if f.Linkage == nir.Imported {
			p.printf("declare %s %s(%s)%s\n", p.resultType(f.Sig.Results), p.symbol(f), list.Of(f.Sig.Params, p.paramType), attributes(f))
		}
	}
	if u.Main != nil {
		p.entry()
	}
}

// entry keeps @main out of line: it has no debug information of its own to inline into.
func (p *printer) entry() {
	p.printf("\ndefine %s @%s() #0 {\n", p.resultType([]nir.Type{nir.I32}), backend.EntrySymbol)
	if results := p.Main.Sig.Results; len(results) == 0 {
		p.printf("  call void %s() noinline\n  ret i32 0\n}\n", p.symbol(p.Main))
	} else {
		p.printf("  %%status = call %s %s() noinline\n  ret i32 %%status\n}\n", p.resultType(results), p.symbol(p.Main))
	}
}

func (p *printer) EndModule() []byte {
	p.printf("\n%s\n", p.trailer.Bytes())
	// Endless recursion must overflow the stack, so calls keep their frames,
	// and a large frame must touch the guard page instead of stepping over it.
	p.printf(`attributes #0 = { uwtable "disable-tail-calls"="true" "probe-stack"="inline-asm"`)
	if cpu := p.Options.CPU; cpu != "" && cpu != "native" {
		p.printf(` "target-cpu"=%s`, quote(cpu))
	}
	p.printf(" }\n")
	if p.debug != nil {
		p.printf("\n%s", p.debug.named())
	}
	p.metadata.print(&p.out)
	return p.out.Bytes()
}

func (p *printer) symbol(s nir.Symbol) string {
	name, ok := p.symbols[s]
	if !ok {
		if name = "@" + s.Name(); !p.IsShared(s) {
			name = p.privateName(s.Name())
		}
		p.symbols[s] = name
	}
	return name
}

func (p *printer) privateName(want string) string {
	return "@" + backend.PrivatePrefix + p.private.Take(backend.Identifier(want))
}

// external returns a function that the host's own code calls, and declares it
// unless the module has. A call states its own type, so the two need not agree.
func (p *printer) external(result, name, params, attributes string) string {
	if !p.declared[name] {
		p.declared[name] = true
		if s := p.Module.Lookup(name); s == nil || !p.IsShared(s) {
			fmt.Fprintf(&p.trailer, "declare %s @%s(%s)%s\n", result, name, params, attributes)
		}
	}
	return "@" + name
}

// fileName returns the address of a file's name as a C string, or null.
func (p *printer) fileName(id nir.FileID) string {
	if id == 0 {
		return "null"
	}
	if p.files[id] == "" {
		p.files[id] = p.privateName("file")
		text := p.Module.FileName(id) + "\x00"
		fmt.Fprintf(&p.trailer, "%s = private unnamed_addr constant [%d x i8] c%s, align 1\n", p.files[id], len(text), quote(text))
	}
	return p.files[id]
}

// attributes lists what is promised of f. It uses the older spellings of
// memory effects, which every version from 15 on reads.
func attributes(f *nir.Func) string {
	promises := backend.PromisesOf(f)
	var text strings.Builder
	for _, attribute := range []struct {
		holds bool
		name  string
	}{
		{f.Is(nir.Cold), "cold"},
		{f.Is(nir.NoReturn), "noreturn"},
		{f.Is(nir.NoInline), "noinline"},
		{f.Linkage == nir.Exported, "nobuiltin"}, // an exported sqrt is not C's
		{promises.NoUnwind, "nounwind"},
		{promises.Returns, "willreturn"},
		{promises.ReadNone, "readnone"},
		{promises.ReadOnly && !promises.ReadNone, "readonly"},
	} {
		if attribute.holds {
			text.WriteString(" " + attribute.name)
		}
	}
	return text.String()
}

// quote returns any bytes as an LLVM string.
func quote(text string) string {
	const hex = "0123456789ABCDEF"
	quoted := append(make([]byte, 0, len(text)+2), '"')
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted = append(quoted, '\\', hex[c>>4], hex[c&15])
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(append(quoted, '"'))
}
