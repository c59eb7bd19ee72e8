package nir

import (
	"math"
	"slices"

	"github.com/morphc/morphc/source"
)

// Module is a whole program, or a library.
// A program starts at its exported function @main, which takes nothing and
// returns nothing or an i32 exit status.
type Module struct {
	Artifacts []*Artifact
	// Libraries are the native libraries that imported functions need, as for -l.
	Libraries []string

	funcs    []*Func
	globals  []*Global
	symbols  map[string]Symbol
	nextID   int32
	families []*Family
	files    names
	classes  names
	opaques  names
}

// NewModule returns an empty module.
func NewModule() *Module { return &Module{symbols: map[string]Symbol{}} }

// Symbol is a *Func or a *Global: something with a name and a distinct address.
type Symbol interface {
	Name() string
	// ID returns a small number, below [Module.NumSymbols], that no other symbol of the module has or had.
	ID() int
	isSymbol()
}

// Linkage says who else sees a symbol.
type Linkage uint8

// Exported and imported functions follow the C calling convention and return
// at most one value; bool, i8 and i16 cross as unsigned.
const (
	Internal Linkage = iota // only this module; passes may change or remove it
	Exported                // defined here under its own name, for others
	Imported                // defined by a runtime family or a C library
)

// Funcs returns the functions in order of creation. Do not change the slice.
func (m *Module) Funcs() []*Func { return m.funcs }

// Globals returns the globals in order of creation. Do not change the slice.
func (m *Module) Globals() []*Global { return m.globals }

// NumSymbols is above the id of every function and global.
func (m *Module) NumSymbols() int { return int(m.nextID) }

func (m *Module) newID() int32 {
	m.nextID++
	return m.nextID - 1
}

// Lookup returns the symbol with that name, or nil.
func (m *Module) Lookup(name string) Symbol { return m.symbols[name] }

// Func returns the function with that name, or nil.
func (m *Module) Func(name string) *Func {
	f, _ := m.symbols[name].(*Func)
	return f
}

// RemoveSymbols deletes the functions and globals for which dead is true.
// Nothing that stays may refer to them.
func (m *Module) RemoveSymbols(dead func(Symbol) bool) {
	remove := func(s Symbol) bool {
		if !dead(s) {
			return false
		}
		delete(m.symbols, s.Name())
		return true
	}
	m.funcs = slices.DeleteFunc(m.funcs, func(f *Func) bool { return remove(f) })
	m.globals = slices.DeleteFunc(m.globals, func(g *Global) bool { return remove(g) })
}

// Pos is a place in a source file. The zero Pos is unknown.
type Pos struct {
	Line uint32
	Col  uint16
	File FileID
}

// FileID stands for a file name of the module, counted from 1.
type FileID uint16

// Pos returns the position of a line and column, both counted from 1.
// A column too large to store is unknown.
func (m *Module) Pos(file string, line, col int) Pos {
	if col > math.MaxUint16 {
		col = 0
	}
	return Pos{Line: uint32(line), Col: uint16(col), File: m.File(file)}
}

// PosAt returns the position of a place in some files. It is unknown if at is in none of them.
func (m *Module) PosAt(files *source.FileSet, at source.Pos) Pos {
	position := files.Position(at)
	if !position.IsValid() {
		return Pos{}
	}
	return m.Pos(position.File, position.Line, position.Column)
}

// Site packs the file and line into the number by which running code reports them.
func (p Pos) Site() int64 { return int64(p.File)<<32 | int64(p.Line) }

// File returns the id of a file name.
func (m *Module) File(name string) FileID { return FileID(m.files.intern(name, math.MaxUint16)) }

// FileName returns the name that id stands for; "" for 0.
func (m *Module) FileName(id FileID) string { return m.files.name(int(id)) }

// Files returns the file names; id n is element n-1.
func (m *Module) Files() []string { return m.files.list }

// AliasClass is a front end's promise about a load or store: accesses of two
// different classes never touch the same byte while both values matter.
type AliasClass uint16

// AnyClass promises nothing.
const AnyClass AliasClass = 0

// MayAlias reports whether accesses of classes c and d can overlap.
func (c AliasClass) MayAlias(d AliasClass) bool { return c == d || c == AnyClass || d == AnyClass }

// Class returns the alias class with that name, or AnyClass once ids run out.
func (m *Module) Class(name string) AliasClass {
	return AliasClass(m.classes.intern(name, math.MaxUint16))
}

// ClassName returns the name of c; "" for AnyClass.
func (m *Module) ClassName(c AliasClass) string { return m.classes.name(int(c)) }

// Classes returns the names of the alias classes; class n is element n-1.
func (m *Module) Classes() []string { return m.classes.list }

// OpaqueType returns the opaque type with that name. Its values are handles,
// held as pointers: code can pass, store, compare and bitcast them.
func (m *Module) OpaqueType(name string) Type {
	return Ptr + Type(m.opaques.intern(name, math.MaxUint16-int(Ptr)))
}

// OpaqueTypes returns the names of the opaque types in order of declaration.
func (m *Module) OpaqueTypes() []string { return m.opaques.list }

// TypeName names any type of the module.
func (m *Module) TypeName(t Type) string {
	if t.IsOpaque() {
		return m.opaques.name(int(t - Ptr))
	}
	return t.String()
}
