package project

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/gitcmd"
	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/text"
)

func git(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	out, err := gitcmd.Output(ctx, dir, env, args...)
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
// revision means there. For a submodule, seen from outside it, that is the commit
// that the outer repository's revision records; it is "" if that has no such submodule.
func resolve(ctx context.Context, dir, revision string) (top, commit string, err error) {
	if top, err = git(ctx, dir, nil, "rev-parse", "--show-toplevel"); err != nil {
		return "", "", fmt.Errorf("%s is in no git repository (%w)", text.Relative(dir), err)
	}
	top = paths.Real(top)
	outer, _ := git(ctx, top, nil, "rev-parse", "--show-superproject-working-tree")
	if _, fromInside := paths.Within(top, paths.Real(".")); outer == "" || fromInside {
		if commit, err = commitOf(ctx, dir, revision); err != nil {
			return "", "", fmt.Errorf("%q is no git revision here; a shallow clone has to fetch it first", revision)
		}
		return top, commit, nil
	}
	outer, commit, err = resolve(ctx, outer, revision)
	if err != nil || commit == "" {
		return top, "", err
	}
	path, _ := paths.Within(outer, top)
	entry, err := git(ctx, outer, nil, "ls-tree", commit, "--", filepath.ToSlash(path))
	fields := strings.Fields(entry)
	if err != nil || len(fields) < 3 || fields[1] != "commit" {
		return top, "", err
	}
	if commit, err = commitOf(ctx, top, fields[2]); err != nil {
		const missing = "%s has the submodule %s at %.12s, which is not here; fetch it in the submodule first"
		return "", "", fmt.Errorf(missing, revision, text.Relative(top), fields[2])
	}
	return top, commit, nil
}
