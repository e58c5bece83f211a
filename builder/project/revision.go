package project

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

func gitBytes(ctx context.Context, dir string, env []string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr = dir, &stderr
	// In a hook these are set for the top of the work tree, and wrong below it.
	cmd.Env = append(slices.DeleteFunc(cmd.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "GIT_DIR=") || strings.HasPrefix(v, "GIT_WORK_TREE=")
	}), env...)
	out, err := cmd.Output()
	if err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("git: %s", cmp.Or(strings.TrimSpace(stderr.String()), err.Error())))
	}
	return out, nil
}

func git(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	out, err := gitBytes(ctx, dir, env, args...)
	return strings.TrimSuffix(string(out), "\n"), err
}

func commitOf(ctx context.Context, dir, revision string) (string, error) {
	return git(ctx, dir, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
}

func isRevision(ctx context.Context, name string) bool {
	_, err := commitOf(ctx, ".", name)
	return err == nil
}

// resolve returns the top of the repository that holds dir, and the commit that a
// revision means there.
func resolve(ctx context.Context, dir, revision string) (top, commit string, err error) {
	if top, err = git(ctx, dir, nil, "rev-parse", "--show-toplevel"); err != nil {
		return "", "", fmt.Errorf("%s is in no git repository (%w)", text.Relative(dir), err)
	}
	top = realPath(top)
	if commit, err = commitOf(ctx, dir, revision); err != nil {
		return "", "", fmt.Errorf("%q is no git revision here; a shallow clone has to fetch it first", revision)
	}
	return top, commit, nil
}
