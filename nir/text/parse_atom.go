package text

import (
	"math"

	"github.com/morphc/morphc/nir"
)

// maxNesting is how deep lists and records may nest.
const maxNesting = 2000

func (p *parser) string() string { return p.name(p.take(tokString, "a string")) }

func (p *parser) int(low, high int64) int64 {
	at := p.take(tokNumber, "an integer")
	bits, ok := parseInt(nir.I64, p.text(at))
	n := int64(bits)
	if wrapped := n < 0 && p.src[at.start] != '-'; !ok || wrapped || n < low || n > high {
		fail(at, "literal", "expected an integer from %d to %d, found '%s'", low, high, clip(p.text(at)))
	}
	return n
}

// offset reads the +8 or -8 that may follow an address.
func (p *parser) offset() int64 {
	if p.accept("+") || p.tok.kind == tokNumber && p.src[p.tok.start] == '-' {
		return p.int(math.MinInt64, math.MaxInt64)
	}
	return 0
}

func (p *parser) typ() nir.Type {
	if p.tok.kind == tokOpaque {
		return p.opaqueType(p.next())
	}
	for t := nir.Bool; t <= nir.Ptr; t++ {
		if p.accept(t.String()) {
			return t
		}
	}
	p.unexpected("a type")
	return nir.Void
}

func (p *parser) opaqueType(at token) nir.Type {
	t := p.module.OpaqueType(p.name(at))
	if !t.IsOpaque() {
		fail(at, "limit", "a module has at most %d opaque types", len(p.module.OpaqueTypes()))
	}
	return t
}

func (p *parser) symbol(at token) nir.Symbol {
	s := p.module.Lookup(p.spelling(at))
	if s == nil {
		p.unknown(at, "symbol", func(yield func(string) bool) {
			// A hint for each of many broken functions would take quadratic time.
			if p.failed {
				return
			}
			for s := range p.symbols {
				if !yield(s.Name()) {
					return
				}
			}
		})
	}
	return s
}

func (p *parser) funcName() *nir.Func {
	at := p.take(tokSymbol, "a function")
	f, ok := p.symbol(at).(*nir.Func)
	if !ok {
		fail(at, "invalid-nir", "%s is a global, not a function", clip(p.text(at)))
	}
	return f
}

// position reads FILE:LINE:COLUMN, where FILE counts in the file table.
func (p *parser) position() nir.Pos {
	if !p.hasFiles {
		fail(p.tok, "syntax", "a position needs a 'files' line to refer to")
	}
	file := p.int(0, int64(len(p.module.Files())))
	p.expect(":")
	line := p.int(0, math.MaxUint32)
	p.expect(":")
	return nir.Pos{File: nir.FileID(file), Line: uint32(line), Col: uint16(p.int(0, math.MaxUint16))}
}

// ownPosition returns the position of something written without one.
func (p *parser) ownPosition(at token) nir.Pos {
	if p.hasFiles {
		return nir.Pos{}
	}
	where := p.file.Position(p.file.Pos(int(at.start)))
	return p.module.Pos(where.File, where.Line, where.Column)
}

func (p *parser) atLiteral() bool {
	return p.tok.kind == tokNumber || p.tok.kind == tokWord && isLiteralWord(p.text(p.tok))
}

func (p *parser) literal(at token, t nir.Type) uint64 {
	bits, ok := parseLiteral(t, p.text(at))
	if !ok {
		fail(at, "literal", "'%s' is not a constant of type %s", clip(p.text(at)), p.module.TypeName(t))
	}
	return bits
}

func (p *parser) datum(depth int) nir.Datum {
	switch {
	case depth > maxNesting:
		fail(p.tok, "limit", "data may nest at most %d deep", maxNesting)
	case p.is("{"):
		return p.record(depth)
	case p.is("["):
		list := nir.List{}
		p.list("[", func() { list = append(list, p.datum(depth+1)) }, "]")
		return list
	case p.tok.kind == tokString:
		return nir.String(p.string())
	case p.tok.kind == tokSymbol:
		return p.funcName()
	case p.accept("null"):
	case !p.atLiteral():
		p.unexpected("a number, a string, a function, a list or a record")
	case looksWhole(p.text(p.tok)):
		return nir.Int(p.literal(p.next(), nir.I64))
	default:
		return nir.Float(math.Float64frombits(p.literal(p.next(), nir.F64)))
	}
	return nil
}

func (p *parser) record(depth int) nir.Record {
	record := nir.Record{}
	p.list("{", func() {
		name := p.name(p.takeName("the name of a field"))
		p.expect(":")
		record = append(record, nir.Field{Name: name, Value: p.datum(depth + 1)})
	}, "}")
	return record
}
