//go:build !unix

package toolchain

import "os/exec"

// stopWithChildren has nothing to add here: the console sends Ctrl-C to every process.
func stopWithChildren(*exec.Cmd) {}
