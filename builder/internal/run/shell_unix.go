//go:build unix

package run

import (
	"context"
	"os"
	"os/exec"
	"strconv"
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

// watchOver has a process and its children end even if this one is killed: a shell waits for
// a pipe that only we hold. The result ends whatever is left of them.
func watchOver(p *os.Process) (endLeftovers func()) {
	watcher := ownSession(exec.Command("/bin/sh", "-c", `read -r _; kill -9 "-$0"`, strconv.Itoa(p.Pid)))
	_, err := watcher.StdinPipe()
	watching := err == nil && watcher.Start() == nil
	return func() {
		_ = killTree(p) // usually there are none
		if watching {
			_ = watcher.Process.Kill()
			_ = watcher.Wait()
		}
	}
}
