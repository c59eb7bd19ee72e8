// Package route is the contract between a package's emitters and the hosts.
//
// A host prints plain NIR itself. An instruction of a package's family goes to
// the [Route] for that family and host, whose [Emitter] speaks to the host
// through [API]. The API is the same for every host, so one emitter can serve all.
package route

import "github.com/morphc/morphc/nir"

// The loader interns every id of a manifest. Zero is no id.
type (
	// FamilyID stands for a semantic family, such as "geo.distance".
	FamilyID int32
	// HostID stands for a route id, such as "host.llvm".
	HostID int32
	// ExtensionID stands for a group of host abilities, such as "llvm.base.v1".
	ExtensionID int32
	// RuntimeFamilyID stands for a runtime family, such as "io".
	RuntimeFamilyID int32
	// SymbolID stands for a runtime symbol, such as "io.read_int".
	SymbolID int32
)

// Emitter turns one operation into host code.
type Emitter interface {
	Emit(API, OperationView) error
}

// OperationView is what an emitter may read of an instruction.
type OperationView struct {
	Family     FamilyID
	Operands   []nir.Type
	Attrs      nir.Record
	Hint       string
	Results    []nir.Type
	ResultName string
}

// Value is a host's handle for a value. It is good during one call of Emit.
type Value interface{ Type() nir.Type }

// API is what a host offers to an emitter. Each call needs the extension of
// the host that it is listed under, and the route must require that extension
// or one that builds on it.
type API interface {
	// base

	// MaterializeOperand returns operand i.
	MaterializeOperand(i int) (Value, error)
	// MaterializeAllOperands returns the operands in order.
	MaterializeAllOperands() []Value
	// Constant returns the constant of type t with those bits.
	Constant(t nir.Type, bits uint64) Value
	// HasBindableResult reports whether the operation has results.
	HasBindableResult() bool
	// BindIfNamed gives the results their values. Leaving one unbound is an error.
	BindIfNamed(results ...Value) error

	// numeric

	// Compute applies a NIR op that only computes, giving a value of type result.
	Compute(op nir.Op, result nir.Type, operands ...Value) (Value, error)

	// runtime_import

	// CallRuntime calls a symbol of one of the route's runtime families, and
	// returns its result, if any. A bool is passed where the symbol takes an i8.
	CallRuntime(symbol SymbolID, args ...Value) ([]Value, error)
	// Pack returns the address of the values, each at the start of 8 bytes of its
	// own. It is good during the operation, and carries any number of operands to the runtime.
	Pack(values ...Value) (Value, error)
	// Symbol finds the runtime symbol that an attribute names, as "family.symbol".
	Symbol(attr nir.Datum) (SymbolID, error)
	// NamedArtifactDescriptor returns the address of a named artifact's constant descriptor.
	NamedArtifactDescriptor(domain, name string) (Value, error)
}

// Route is how one semantic family reaches one host.
type Route struct {
	Extensions      []ExtensionID
	RuntimeFamilies []RuntimeFamilyID
	// Either Emitter is set, or the operation is one call of RuntimeCall on its operands.
	Emitter     Emitter
	RuntimeCall SymbolID
}

// Symbol is a native function of a runtime family.
type Symbol struct {
	ID     SymbolID
	Name   string // "family.symbol"
	Family RuntimeFamilyID
	Native string // the extern "C" name
	Sig    nir.Signature
	// Effects bounds what a call does. It has Unwinds exactly if the symbol may throw.
	Effects nir.Effects
}

// Table is the routes and runtime symbols of the loaded packages.
// A lookup that finds nothing returns zero or nil.
type Table interface {
	Family(name string) FamilyID
	Host(routeID string) HostID
	HostName(HostID) string
	Route(FamilyID, HostID) *Route
	ExtensionName(ExtensionID) string
	Symbol(SymbolID) *Symbol
	SymbolNamed(familyDotSymbol string) *Symbol
	NativeSymbol(native string) *Symbol
}
