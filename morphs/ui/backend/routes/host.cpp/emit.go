// Package hostcpp has the ui emitter for the route host.cpp.
package hostcpp

import hostllvm "github.com/morphc/morphc/morphs/ui/backend/routes/host.llvm"

// Emitter needs nothing of its own, since every host offers the same API.
type Emitter = hostllvm.Emitter
