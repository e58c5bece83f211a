package find

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
)

// IsPrivate reports whether the file of a passage from another version of the project is a private one in this version.
func (r *Reach) IsPrivate(name string) bool {
	path := filepath.Join(r.library.workingDir, name)
	return holdsData(path) && isFile(path) && r.library.open(path) == nil
}

// isPrivate reports whether a file holds data that git ignores, or that lies outside the
// project. Passwords are kept in such files, so none of their text may reach a pack or a report.
func isPrivate(root, path string) bool {
	if !holdsData(path) {
		return false
	}
	root, path = paths.Real(root), paths.Real(path)
	_, inProject := paths.Within(root, path)
	return !inProject || isIgnored(root, path)
}

// holdsData is false for code, and for what is a template or Markdown by its name.
func holdsData(path string) bool {
	isPlain := slices.Contains([]string{".txt", ".text", ".xml"}, strings.ToLower(filepath.Ext(path)))
	return paths.LanguageOf(path) == paths.Text && (paths.IsData(path) || isPlain || !paths.IsProse(path))
}

func isIgnored(root, path string) bool {
	ignored, err := checkIgnore(path)
	if err == nil || paths.Above(path, ".gitignore") == "" {
		return ignored
	}
	// A folder that is no repository yet has said all the same what is not to be committed.
	empty, err := os.MkdirTemp("", "promptscope-git-")
	if err != nil {
		return false
	}
	defer os.RemoveAll(empty)
	_ = git(empty, "init", "--bare", "--template=").Run() // without git, nothing is ignored
	ignored, _ = checkIgnore(path, "--git-dir="+empty, "--work-tree="+root)
	return ignored
}

// checkIgnore asks in the file's own folder, which may be a submodule's.
func checkIgnore(path string, options ...string) (bool, error) {
	args := append(options, "-c", "core.fsmonitor=false", "check-ignore", "--quiet", "./"+filepath.Base(path))
	err := git(filepath.Dir(path), args...).Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return false, nil
	}
	return err == nil, err
}

func git(dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(context.Background(), "git", args...)
	cmd.Dir = dir
	// In a hook these are set for the top of the work tree, and wrong anywhere else.
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"}, name)
	})
	return cmd
}
