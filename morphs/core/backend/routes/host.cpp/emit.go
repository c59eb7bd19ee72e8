// Package hostcpp has the core package's emitters for the route host.cpp.
package hostcpp

import hostllvm "github.com/morphc/morphc/morphs/core/backend/routes/host.llvm"

// Input emits the instruction of an Input trail. The route API is the same for
// both hosts, and so is the emitter.
type Input = hostllvm.Input
