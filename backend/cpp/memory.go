package cpp

import (
	"fmt"
	"math"
	"strings"

	"github.com/morphc/morphc/backend"
	"github.com/morphc/morphc/backend/internal/list"
	"github.com/morphc/morphc/nir"
)

func (p *printer) Slot(in *nir.Instr) {
	bytes := take(&p.scope, p.variable(in.Result()).name+"_bytes", "")
	p.slots = append(p.slots, fmt.Sprintf("alignas(8) u8 %s[%d];", bytes, max(in.Imm, 1)))
	p.define(in, "nir::slot(%s)", bytes)
}

func (p *printer) Alloc(in *nir.Instr) {
	p.define(in, "nir::%s(%s)", strings.TrimPrefix(backend.Allocator(in), "morph_"), p.value(in.Arg(0)))
}

func (p *printer) MemCopy(in *nir.Instr) { p.do("nir::memcopy(%s);", list.Of(in.Args(), p.value)) }

func (p *printer) MemFill(in *nir.Instr) { p.do("nir::memfill(%s);", list.Of(in.Args(), p.value)) }

// access returns the arguments of an access: the base, the offset, and any values.
func (p *printer) access(in *nir.Instr) string {
	offset := fmt.Sprint(in.Imm)
	if in.Imm == math.MinInt64 {
		offset = "i64(1ull << 63)" // its digits are not a signed literal
	}
	args := p.value(in.Arg(0)) + ", " + offset
	if in.NumArgs() > 1 {
		args += ", " + list.Of(in.Args()[1:], p.value)
	}
	return args
}

func (p *printer) Load(in *nir.Instr) {
	types := typeName(in.Result().Type())
	if class := p.classes[in.Class]; class != "" {
		types += ", " + class
	}
	p.define(in, "nir::load<%s>(%s)", types, p.access(in))
}

func (p *printer) Store(in *nir.Instr) {
	if class := p.classes[in.Class]; class != "" {
		p.do("nir::store<%s>(%s);", class, p.access(in))
	} else {
		p.do("nir::store(%s);", p.access(in))
	}
}

func (p *printer) AtomicLoad(in *nir.Instr) {
	p.define(in, "nir::atomic_load<%s>(%s)", typeName(in.Result().Type()), p.access(in))
}

func (p *printer) AtomicStore(in *nir.Instr) { p.do("nir::atomic_store(%s);", p.access(in)) }

func (p *printer) AtomicUpdate(in *nir.Instr) { p.define(in, "nir::%s(%s)", in.Op(), p.access(in)) }

func (p *printer) AtomicCAS(in *nir.Instr) { p.define(in, "nir::atomic_cas(%s)", p.access(in)) }
