package kit

import "github.com/morphc/morphc/nir"

// String is the shape of immutable bytes: their address and their number.
// The address of an empty string may be null, so the zero value is "".
var String = Tuple(Scalar(nir.Ptr), Scalar(nir.I64))

// Strings holds the constant strings of a module, each once.
type Strings struct {
	module  *nir.Module
	globals map[string]*nir.Global
}

// NewStrings returns an empty pool for m.
func NewStrings(m *nir.Module) *Strings { return &Strings{m, map[string]*nir.Global{}} }

// Global returns the read-only bytes of text.
func (s *Strings) Global(text string) *nir.Global {
	g := s.globals[text]
	if g == nil {
		g = s.module.NewGlobal("kit.text", int64(len(text)), 1)
		g.Init, g.ReadOnly = []byte(text), true
		s.globals[text] = g
	}
	return g
}

// Constant returns text as a value of f.
func (s *Strings) Constant(f *Func, text string) Value {
	if text == "" {
		return f.ZeroOf(String)
	}
	return Value{f.Addr(s.Global(text)), f.I64(int64(len(text)))}
}

// Set puts text in d, as a [String] at an offset.
func (s *Strings) Set(d *Data, at int64, text string) {
	if text != "" {
		d.SetAddress(at, s.Global(text))
		d.SetInt(at+String.Offset(1), wordSize, int64(len(text)))
	}
}

// FillTable makes table a read-only array of strings.
func (s *Strings) FillTable(table *nir.Global, texts []string) {
	table.Size, table.Align, table.ReadOnly = int64(len(texts))*String.Size, String.Align, true
	var data Data
	for i, text := range texts {
		s.Set(&data, int64(i)*String.Size, text)
	}
	data.Fill(s.module, table)
}

// Concat joins strings, with one allocation.
func (f *Func) Concat(parts ...Value) Value {
	starts, length := make([]*nir.Value, len(parts)), parts[0][1]
	for i := 1; i < len(parts); i++ {
		starts[i], length = length, f.Binary(nir.OpAdd, length, parts[i][1])
	}
	bytes := f.Alloc(length, nir.NoScan)
	f.MemCopy(bytes, parts[0][0], parts[0][1])
	for i := 1; i < len(parts); i++ {
		f.MemCopy(f.PtrAdd(bytes, starts[i]), parts[i][0], parts[i][1])
	}
	return Value{bytes, length}
}
