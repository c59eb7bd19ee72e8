// Package backend holds what the native hosts share.
//
// A module reaches a host in two steps. [Route] replaces each operation that a
// package owns by the plain NIR that its emitter asks for. [Drive] then walks
// the module and calls one method of the host's [Emitter] for each instruction.
// The hosts themselves are backend/llvm and backend/cpp.
package backend
