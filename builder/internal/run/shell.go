// Package run runs the user's own commands: a prompt builder, or a summarizer.
package run

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/environ"
	"github.com/remoteclaw/promptscope/builder/internal/run/guard"
	"github.com/remoteclaw/promptscope/builder/internal/standin"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A launcher starts the user's code: a shell command, or else a program with arguments.
type launcher struct {
	// name stands for it in errors.
	name, shell string
	args, env   []string
	// changes are the pack's, and come ahead of env.
	changes environ.Changes
	dir     string
	// guard is nil for a command that runs as it is.
	guard *guard.Guard
	// ports are open to it in spite of the guard.
	ports []int
	// preamble is sent ahead of all else.
	preamble []byte
	// setUp returns the first line for one of our own workers, and explain words what it has thrown.
	setUp   func(*Runner) ([]byte, error)
	explain func(string) string
	// saysLoaded means that the worker answers the set-up, once the builder is loaded.
	saysLoaded bool
}

// isOurs reports whether it starts one of our own workers, which mark each line that is no log.
func (l launcher) isOurs() bool { return l.setUp != nil }

// in returns the launcher with a runner's folder and environment, for one process and its stand-in.
func (l launcher) in(r *Runner, server *standin.Server, changes environ.Changes) launcher {
	l.changes = changes
	l.dir, l.guard, l.ports = r.Dir, r.Guard, []int{server.Port()}
	l.env = slices.Concat(l.env, r.Env, server.Env(), []string{"PROMPTSCOPE_PARAMS=" + strings.Join(r.Params, "\n")})
	return l
}

var compiles = text.LazyRegexp(`\b(?:go|cargo|dotnet) run\b`)

// compileTime is allowed on top of the time limit, for a command that builds itself first.
func (l launcher) compileTime() time.Duration {
	if compiles().MatchString(l.shell) {
		return 10 * time.Minute
	}
	return 0
}

func shellLauncher(command string) launcher {
	return launcher{name: "the command `" + command + "`", shell: command}
}

func (l launcher) command(ctx context.Context) *exec.Cmd {
	var cmd *exec.Cmd
	if l.args == nil {
		cmd = shellCommand(ctx, l.shell)
	} else {
		cmd = ownSession(exec.CommandContext(ctx, l.args[0], l.args[1:]...))
	}
	cmd.Dir, cmd.WaitDelay = l.dir, time.Second
	cmd.Env = append(l.changes.Apply(cmd.Environ()), l.env...)
	cmd.Cancel = func() error { return killTree(cmd.Process) }
	return cmd
}

// start starts a command. Wait returns once it has ended, with all that it has started.
func (l launcher) start(cmd *exec.Cmd) (wait func() error, err error) {
	if l.guard != nil {
		err = l.guard.Start(cmd, l.ports...)
	} else {
		err = cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	endLeftovers := watchOver(cmd.Process)
	return func() error {
		defer endLeftovers()
		return cmd.Wait()
	}, nil
}

// Shell runs a command in the system shell and returns what it prints. The
// input goes to its stdin, never through the shell. Whatever the command
// started is ended with it. The error holds the end of its stderr.
func Shell(ctx context.Context, command string, input []byte, timeout time.Duration) (*text.File, error) {
	return runOnce(ctx, shellLauncher(command), input, &tailBuffer{}, timeout)
}

func runOnce(ctx context.Context, launch launcher, input []byte, stderr *tailBuffer, timeout time.Duration) (*text.File, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("timed out: over the time limit of %s", timeout))
	defer cancel()

	stdout := &limitedBuffer{overflow: stop}
	cmd := launch.command(ctx)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(input), stdout, stderr
	wait, err := launch.start(cmd)
	if err == nil {
		err = wait()
	}
	switch {
	case err != nil && ctx.Err() != nil:
		err = context.Cause(ctx)
	case errors.Is(err, exec.ErrWaitDelay):
		err = errors.New("it left a process running that holds its output open")
	case err == nil:
		return text.Decode("<exec>", stdout.data)
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		err = &builder.ThrownError{Message: err.Error()}
	}
	return nil, fmt.Errorf("%s failed: %w%s", launch.name, err, stderr.quoted())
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
