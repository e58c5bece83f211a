package project

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/internal/scratch"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A checkout is the base's counterpart of a folder of the work tree.
type checkout struct {
	// dir stands for workTree. Both are real, absolute paths.
	dir, workTree string
	// scratch holds a temporary copy. It is nil for a folder of the user's.
	scratch *scratch.Folder
}

// locate returns the base's counterpart of a path.
func (c *checkout) locate(path string) (string, error) {
	// The last element may be a symlink, which the base has its own version of.
	absolute := filepath.Join(paths.Real(filepath.Dir(path)), filepath.Base(path))
	relative, ok := paths.Within(c.workTree, absolute)
	if !ok {
		return "", fmt.Errorf("%s is outside %s, so the base has no version of it", text.Relative(path), c.workTree)
	}
	return filepath.Join(c.dir, relative), nil
}

// counterpartOf returns the base's version of a working directory, or else its top.
func (c *checkout) counterpartOf(dir string) string {
	if own, err := c.locate(cmp.Or(dir, ".")); err == nil && isFolder(own) {
		return own
	}
	return c.dir
}

// copyOf returns the folder base, or else a temporary copy of that revision of the
// repository that holds anchor.
func (p *Project) copyOf(ctx context.Context, base, anchor string) (*checkout, error) {
	c := &checkout{dir: paths.Real(base), workTree: paths.Real(".")}
	if isFolder(base) {
		if top, err := git(ctx, ".", nil, "rev-parse", "--show-toplevel"); err == nil {
			// A second checkout has the working directory at the same depth.
			if below, _ := paths.Within(paths.Real(top), c.workTree); isFolder(filepath.Join(c.dir, below)) {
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
	folder, err := scratch.New()
	if err != nil {
		return nil, err
	}
	// The copy has the name of the work tree's folder, which a builder may print.
	c = &checkout{dir: filepath.Join(folder.Path, "tree", filepath.Base(top)), workTree: top, scratch: folder}
	p.remember(c)
	if err := checkOut(ctx, top, commit, c.dir, folder.Path); err != nil {
		return nil, err
	}
	return c, cmp.Or(c.keepLinksInside(), c.addRepository(ctx, commit))
}

// keepLinksInside turns each link that leads back to the work tree to the copy's own file.
func (c *checkout) keepLinksInside() error {
	return filepath.WalkDir(c.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type()&fs.ModeSymlink == 0 {
			return err
		}
		relative, _ := paths.Within(c.dir, path)
		target, err := os.Readlink(path)
		if err != nil {
			return err
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(c.workTree, filepath.Dir(relative), target)
		}
		if own, err := c.locate(target); err == nil && !paths.IsDependencies(target) {
			target = own
		}
		return cmp.Or(os.Remove(path), os.Symlink(target, path))
	})
}

// addRepository makes the copy a repository of its own, on the work tree's branch, since a
// builder may ask whether it is in one. It borrows the objects, and writes none.
func (c *checkout) addRepository(ctx context.Context, commit string) error {
	objects, err := git(ctx, c.workTree, nil, "rev-parse", "--path-format=absolute", "--git-path", "objects")
	if err != nil || commit == "" {
		return err
	}
	head, _ := git(ctx, c.workTree, nil, "symbolic-ref", "-q", "HEAD") // it may be on no branch
	files := map[string]string{"HEAD": commit, "objects/info/alternates": objects, "refs/heads/.keep": ""}
	if head != "" {
		files["HEAD"], files[head] = "ref: "+head, commit
	}
	for name, content := range files {
		path := filepath.Join(c.dir, ".git", name)
		err = cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content+"\n"), 0o600))
	}
	return cmp.Or(err, os.Rename(filepath.Join(c.scratch.Path, commit), filepath.Join(c.dir, ".git", "index")))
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
			return fmt.Errorf("cannot copy the base (%w); a partial clone has to fetch its files first, or give a second checkout as BASE", err)
		}
	}
	listing, err := git(ctx, repository, nil, "ls-tree", "-r", "-d", "-z", commit)
	for line := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		switch fields := strings.Fields(about); {
		case len(fields) != 3 || fields[1] != "commit":
		case exists(filepath.Join(repository, name, ".git")):
			err = cmp.Or(err, checkOut(ctx, filepath.Join(repository, name), fields[2], filepath.Join(dir, name), scratch))
		default: // where it is an empty folder today, both sides lack it
			if entries, missing := os.ReadDir(filepath.Join(repository, name)); missing != nil || len(entries) > 0 {
				err = cmp.Or(err, fmt.Errorf("the base has the submodule %s, which is not checked out here; give a second checkout as BASE", name))
			}
		}
	}
	return err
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

// writable adds the base's counterparts to the paths that a builder may write.
func (c *checkout) writable(allowed []string) (all []string) {
	for _, path := range allowed {
		all = append(all, path)
		if _, holdsWorkTree := paths.Within(paths.Real(path), c.workTree); holdsWorkTree {
			all = append(all, c.dir)
		} else if own, err := c.locate(path); err == nil {
			if c.scratch != nil && isFolder(path) {
				_ = os.MkdirAll(own, 0o700) // git may ignore it
			}
			if exists(own) {
				all = append(all, own)
			}
		}
	}
	return all
}

// globs returns the base's counterparts of some globs.
func (c *checkout) globs(patterns []string) (then []string) {
	for _, pattern := range patterns {
		fixed, rest := doublestar.SplitPattern(filepath.ToSlash(pattern))
		if dir, err := c.locate(filepath.Join(fixed, "x")); err == nil {
			then = append(then, Literal(filepath.Dir(dir))+"/"+rest)
		}
	}
	return then
}

// expand returns the base's prompt files in some folders and globs, by the names that they would have today.
func (c *checkout) expand(args []string) (names []string) {
	for _, arg := range args {
		then := c.globs([]string{arg})
		if isFolder(arg) {
			dir, _ := c.locate(filepath.Join(arg, "x")) // outside the base, it has none
			then = []string{filepath.Dir(dir)}
		}
		if len(then) == 0 || !filepath.IsAbs(then[0]) {
			continue
		}
		found, _ := Expand(then) // the base may have none
		for _, file := range found.Files {
			relative, _ := paths.Within(c.dir, file)
			name, _ := filepath.Rel(paths.Real("."), filepath.Join(c.workTree, relative))
			names = append(names, filepath.ToSlash(name))
		}
	}
	return names
}
