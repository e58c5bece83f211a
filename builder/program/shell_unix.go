//go:build unix

package program

import (
	"context"
	"os"
	"os/exec"
	"syscall"
)

func shellCommand(ctx context.Context, command string) *exec.Cmd {
	return ownSession(exec.CommandContext(ctx, "/bin/sh", "-c", command))
}

// ownSession lets one signal reach all that the command starts, and keeps it off
// the previewer's terminal.
func ownSession(cmd *exec.Cmd) *exec.Cmd {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd
}

func killTree(p *os.Process) error { return syscall.Kill(-p.Pid, syscall.SIGKILL) }

func killLeftovers(p *os.Process) { _ = killTree(p) } // usually there are none
