// Package gitcmd runs git the same way inside a hook as outside one, and never lets it fetch.
package gitcmd

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
)

// An Error is what git has said on failing. Code is its exit code, or 0 if it has not run.
type Error struct {
	Code int
	said string
}

func (e *Error) Error() string { return "git: " + e.said }

// Output runs git in a folder, with some more variables in its environment.
func Output(ctx context.Context, dir string, env []string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = slices.Concat(slices.DeleteFunc(cmd.Environ(), isForHook), env, []string{"GIT_NO_LAZY_FETCH=1"})
	out, err := cmd.Output()
	if err == nil || ctx.Err() != nil {
		return out, ctx.Err()
	}
	failure := &Error{said: cmp.Or(strings.TrimSpace(stderr.String()), err.Error())}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		failure.Code = exit.ExitCode()
	}
	return nil, failure
}

// isForHook tells the variables that a hook has for the top of its work tree, and that are wrong anywhere else.
func isForHook(entry string) bool {
	name, _, _ := strings.Cut(entry, "=")
	return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
}
