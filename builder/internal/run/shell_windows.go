package run

import (
	"context"
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// cmd.exe reads its own command line, so Go's quoting must stay out of it.
func shellCommand(ctx context.Context, command string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + command + `"`}
	return cmd
}

func killTree(p *os.Process) error {
	return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Pid)).Run()
}

// Windows loses track of a tree once its root has ended.
func watchOver(*os.Process) (endLeftovers func()) { return func() {} }

func ownSession(cmd *exec.Cmd) *exec.Cmd { return cmd }
