//go:build unix

package program

import (
	"context"
	"os"
	"os/exec"
	"syscall"
)

// A session of its own lets one signal reach all that the command starts, and
// keeps it off the previewer's terminal.
func shellCommand(ctx context.Context, command string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", command)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd
}

func killTree(p *os.Process) error { return syscall.Kill(-p.Pid, syscall.SIGKILL) }

func killLeftovers(p *os.Process) { _ = killTree(p) } // usually there are none
