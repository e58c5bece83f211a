// Package program runs the user's own commands: a prompt builder, or a summarizer.
package program

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/remoteclaw/promptscope/builder/text"
)

const (
	// outputName stands for the file in findings about a command's output.
	outputName = "<exec>"
	stderrKept = 8 << 10
)

// Shell runs a command in the system shell and returns what it prints. The
// input goes to its stdin, never through the shell. Whatever the command
// started is ended with it. The error holds the end of its stderr.
func Shell(ctx context.Context, command string, input []byte, timeout time.Duration) (*text.File, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("timed out: over the time limit of %s", timeout))
	defer cancel()

	stdout, stderr := &limitedBuffer{overflow: stop}, &tailBuffer{}
	cmd := shellCommand(ctx, command)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(input), stdout, stderr
	cmd.Cancel = func() error { return killTree(cmd.Process) }
	cmd.WaitDelay = time.Second
	err := cmd.Run()
	if cmd.Process != nil {
		killLeftovers(cmd.Process)
	}
	switch {
	case err != nil && ctx.Err() != nil:
		err = context.Cause(ctx)
	case errors.Is(err, exec.ErrWaitDelay):
		err = errors.New("it left a process running that holds its output open")
	case err == nil:
		return text.Decode(outputName, stdout.data)
	}
	return nil, fmt.Errorf("the command `%s` failed: %w%s", command, err, stderr.quoted())
}

type limitedBuffer struct {
	data     []byte
	overflow context.CancelCauseFunc
}

func (b *limitedBuffer) Write(p []byte) (int, error) {
	if len(b.data)+len(p) > text.MaxSize {
		err := fmt.Errorf("its output is %w of 16 MiB", text.ErrTooLarge)
		b.overflow(err)
		return 0, err
	}
	b.data = append(b.data, p...)
	return len(p), nil
}

type tailBuffer struct{ data []byte }

func (b *tailBuffer) Write(p []byte) (int, error) {
	b.data = append(b.data, p...)
	if extra := len(b.data) - stderrKept; extra > 0 {
		b.data = append(b.data[:0], b.data[extra:]...)
	}
	return len(p), nil
}

func (b *tailBuffer) quoted() string {
	said := strings.TrimSpace(strings.ToValidUTF8(string(b.data), "\ufffd"))
	if said == "" {
		return ""
	}
	return "\n  | " + strings.ReplaceAll(strings.ReplaceAll(said, "\r\n", "\n"), "\n", "\n  | ")
}
