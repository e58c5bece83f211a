package find

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/gitcmd"
	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/text"
)

// Open returns a file as the places of its text name it, or nil if it is private or no text.
func (s *Sources) Open(path string) *text.File { return s.open(path) }

// withholds reports whether a file, which another version of the project may have read, is private in this one.
func (l *library) withholds(name string) bool {
	path := filepath.Join(l.workingDir, name)
	return holdsData(path) && isFile(path) && l.open(path) == nil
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
	// Without git, nothing is ignored.
	_, _ = gitcmd.Output(context.Background(), empty, nil, "init", "--bare", "--template=")
	ignored, _ = checkIgnore(path, "--git-dir="+empty, "--work-tree="+root)
	return ignored
}

// checkIgnore asks in the file's own folder, which may be a submodule's.
func checkIgnore(path string, options ...string) (bool, error) {
	question := []string{"-c", "core.fsmonitor=false", "check-ignore", "--quiet", "./" + filepath.Base(path)}
	_, err := gitcmd.Output(context.Background(), filepath.Dir(path), nil, slices.Concat(options, question)...)
	if failure, ok := errors.AsType[*gitcmd.Error](err); ok && failure.Code == 1 {
		return false, nil
	}
	return err == nil, err
}
