// Package hostcpp has the tensor package's emitter for the route host.cpp.
package hostcpp

import hostllvm "github.com/morphc/morphc/morphs/tensor/backend/routes/host.llvm"

// Emitter is that of host.llvm: the route API is the same for both hosts.
type Emitter = hostllvm.Emitter
