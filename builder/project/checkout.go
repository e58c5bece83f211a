package project

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A checkout is the base's counterpart of a folder of the work tree.
type checkout struct {
	// dir stands for workTree. Both are real, absolute paths.
	dir, workTree string
	temporary     bool
}

// locate returns the base's counterpart of a path.
func (c *checkout) locate(path string) (string, error) {
	// The last element may be a symlink, which the base has its own version of.
	absolute := filepath.Join(paths.Real(filepath.Dir(path)), filepath.Base(path))
	relative, ok := within(c.workTree, absolute)
	if !ok {
		return "", fmt.Errorf("%s is outside %s, so the base has no version of it", text.Relative(path), c.workTree)
	}
	return filepath.Join(c.dir, relative), nil
}

// copyOf returns the folder base, or else a temporary copy of that revision of the
// repository that holds anchor.
func (p *Project) copyOf(ctx context.Context, base, anchor string) (*checkout, error) {
	c := &checkout{dir: paths.Real(base), workTree: paths.Real(".")}
	if isFolder(base) {
		if top, err := git(ctx, ".", nil, "rev-parse", "--show-toplevel"); err == nil {
			// A second checkout has the working directory at the same depth.
			if below, _ := within(paths.Real(top), c.workTree); isFolder(filepath.Join(c.dir, below)) {
				c.workTree = paths.Real(top)
			}
		}
		if c.dir == c.workTree {
			return nil, itself(base)
		}
		p.remember(c)
		return c, nil
	}
	top, commit, err := resolve(ctx, anchor, base)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "promptscope-base-")
	if err != nil {
		return nil, err
	}
	c = &checkout{dir: filepath.Join(paths.Real(scratch), "tree"), workTree: top, temporary: true}
	p.remember(c)
	return c, checkOut(ctx, top, commit, c.dir, scratch)
}

func (p *Project) remember(c *checkout) {
	owned := p.owned()
	owned.mu.Lock()
	defer owned.mu.Unlock()
	owned.checkouts = append(owned.checkouts, c)
}

// checkOut writes a commit and its submodules to a folder, through an index of its own.
func checkOut(ctx context.Context, repository, commit, dir, scratch string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil || commit == "" {
		return err
	}
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(scratch, commit), "GIT_LFS_SKIP_SMUDGE=1"}
	plain := []string{"-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + scratch}
	for _, args := range [][]string{{"read-tree", commit}, {"checkout-index", "--all", "--prefix=" + filepath.ToSlash(dir) + "/"}} {
		if _, err := git(ctx, repository, env, append(plain, args...)...); err != nil {
			return err
		}
	}
	listing, err := git(ctx, repository, nil, "ls-tree", "-r", "-d", "-z", commit)
	for line := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 3 && fields[1] == "commit" && exists(filepath.Join(repository, name, ".git")) {
			err = cmp.Or(err, checkOut(ctx, filepath.Join(repository, name), fields[2], filepath.Join(dir, name), scratch))
		}
	}
	return err
}

var dependencyFolders = []string{"node_modules", ".venv"}

// borrowDependencies links the work tree's installed dependencies into a temporary
// copy. With a command, whose imports cannot be seen, it refuses whatever could
// lead back to the work tree's own sources.
func (c *checkout) borrowDependencies(command string) error {
	if command != "" {
		if err := c.checkCommand(command); err != nil {
			return err
		}
	}
	if !c.temporary {
		return nil // the user's folder is not ours to change
	}
	var borrowed []string
	err := filepath.WalkDir(c.dir, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		relative, _ := within(c.dir, dir)
		for _, name := range dependencyFolders {
			if isFolder(filepath.Join(c.workTree, relative, name)) && !exists(filepath.Join(dir, name)) {
				borrowed = append(borrowed, filepath.Join(relative, name))
			}
		}
		return nil
	})
	for _, folder := range borrowed {
		theirs := filepath.Join(c.workTree, folder)
		err = cmp.Or(err, os.Symlink(theirs, filepath.Join(c.dir, folder)))
		if command != "" {
			err = cmp.Or(err, c.checkInstalled(theirs))
		}
	}
	return err
}

// isOwnSource reports whether a path is in the work tree, and is no dependency.
func (c *checkout) isOwnSource(path string) bool {
	relative, ok := within(c.workTree, paths.Real(path))
	_, inBase := within(c.dir, paths.Real(path))
	_, baseIsAbove := within(c.dir, c.workTree)
	return ok && (!inBase || baseIsAbove) &&
		!slices.ContainsFunc(strings.Split(filepath.ToSlash(relative), "/"), func(name string) bool { return slices.Contains(dependencyFolders, name) })
}

func readsWorkTree(path, how string) error {
	return fmt.Errorf("the base's builder would read the work tree's own %s, %s, and so hide the change; give a second checkout with its own dependencies as BASE",
		text.Relative(path), how)
}

// mentioned returns an absolute path in s that leads to the work tree's own sources.
func (c *checkout) mentioned(s string) string {
	wd, _ := os.Getwd()
	s = strings.ReplaceAll(s, wd, strings.ReplaceAll(wd, " ", "\x00")) // keep its name whole
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`"'=,;:()<>|&`, r) }) {
		word = strings.ReplaceAll(word, "\x00", " ")
		if filepath.IsAbs(word) && exists(word) && c.isOwnSource(word) {
			return word
		}
	}
	return ""
}

func (c *checkout) checkCommand(command string) error {
	if path := c.mentioned(command); path != "" {
		return readsWorkTree(path, "which the command names by its absolute path")
	}
	for _, variable := range []string{"PYTHONPATH", "NODE_PATH"} {
		if path := c.mentioned(os.Getenv(variable)); path != "" {
			return readsWorkTree(path, "through "+variable)
		}
	}
	if active := os.Getenv("VIRTUAL_ENV"); active != "" {
		return c.checkInstalled(active)
	}
	return nil
}

// checkInstalled looks for workspace packages and editable installs.
func (c *checkout) checkInstalled(folder string) error {
	found, _ := doublestar.Glob(os.DirFS(folder), "{*,@*/*,lib/*/site-packages/*.pth,lib/*/site-packages/__editable__*.py}")
	for _, name := range found {
		path := filepath.Join(folder, name)
		if target := paths.Real(path); target != path && c.isOwnSource(target) {
			return readsWorkTree(target, "through the link "+text.Relative(path))
		}
		if !strings.Contains(name, "site-packages") {
			continue
		}
		content, _ := os.ReadFile(path) // what cannot be read leads nowhere
		if target := c.mentioned(string(content)); target != "" {
			return readsWorkTree(target, "through "+text.Relative(path))
		}
	}
	return nil
}

// checkBaseImports holds what the base's builder has really imported to the base.
func (p *Project) checkBaseImports() error {
	owned := p.owned()
	owned.mu.Lock()
	defer owned.mu.Unlock()
	for _, c := range owned.checkouts {
		for _, runner := range owned.runners {
			if _, isBase := within(c.dir, runner.Dir); !isBase {
				continue
			}
			if i := slices.IndexFunc(runner.Imports(), c.isOwnSource); i >= 0 {
				return readsWorkTree(runner.Imports()[i], "which it imports")
			}
		}
	}
	return nil
}

// toolsOf returns the base's versions of some files of tools. One that the base lacks
// is new; one that can have no version there stands on both sides.
func (c *checkout) toolsOf(paths []string) (then []string) {
	for _, path := range paths {
		if old, err := c.locate(path); err != nil || path == "-" {
			then = append(then, path)
		} else if exists(old) {
			then = append(then, old)
		}
	}
	return then
}
