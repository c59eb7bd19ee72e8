//go:build unix

package toolchain

import (
	"os/exec"
	"syscall"
)

// stopWithChildren makes cancelling cmd end what it has started too: GCC leaves
// the work to children that outlive it. SIGTERM lets each remove its files.
func stopWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
}
