package project

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"testing/fstest"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/gitcmd"
	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/text"
)

// committed returns a folder as a git revision has it. Files come from the
// object store as they are opened; the work tree and the index are not touched.
func committed(ctx context.Context, dir, revision string) (fs.FS, error) {
	tree := &gitTree{ctx: ctx, dir: dir, entries: fstest.MapFS{}}
	_, commit, err := resolve(ctx, dir, revision)
	if err != nil || commit == "" {
		return tree, err
	}
	listing, err := git(ctx, dir, nil, "ls-tree", "-r", "-l", "-z", commit)
	if err != nil {
		return nil, err
	}
	for line := range strings.SplitSeq(listing, "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 4 && fields[1] == "blob" {
			size, _ := strconv.Atoi(fields[3])
			tree.entries[name] = &fstest.MapFile{Sys: blob{id: fields[2], size: size, isLink: fields[0] == "120000"}}
		}
	}
	return tree, nil
}

// packAt returns a pack's folder as a git revision has it. It is nil if the revision has no pack there.
func packAt(ctx context.Context, pack *builder.Pack, revision string) (fs.FS, error) {
	if pack.Dir == "" {
		return nil, fmt.Errorf("pack %s is built in, so git has no earlier version of it", pack.Name)
	}
	tree, err := committed(ctx, pack.Dir, revision)
	if err != nil {
		return nil, err
	}
	if _, err := fs.Stat(tree, builder.ManifestName); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var names []string
	for _, file := range pack.Files {
		names = append(names, paths.Real(file.Name))
	}
	return tree, checkUnfiltered(ctx, pack.Dir, names)
}

type gitTree struct {
	ctx context.Context
	dir string
	// entries has the names; a file's data is fetched when it is opened.
	entries fstest.MapFS
}

type blob struct {
	id     string
	size   int
	isLink bool
}

func (t *gitTree) Open(name string) (fs.File, error) {
	name, err := t.resolve(name)
	if entry := t.entries[name]; err == nil && entry != nil && entry.Data == nil {
		entry.Data, err = t.read(entry.Sys.(blob))
	}
	if err != nil {
		return nil, err
	}
	return t.entries.Open(name)
}

func (t *gitTree) read(b blob) ([]byte, error) {
	if b.size > text.MaxSize {
		return nil, fmt.Errorf("%w of 16 MiB", text.ErrTooLarge)
	}
	return gitcmd.Output(t.ctx, t.dir, nil, "cat-file", "blob", b.id)
}

// resolve follows symlinks, as long as they stay in the folder.
func (t *gitTree) resolve(name string) (string, error) {
	const maxLinks = 40
	done, rest := ".", name
	for links := 0; rest != ""; {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		here := path.Join(done, part)
		entry := t.entries[here]
		if entry == nil || !entry.Sys.(blob).isLink {
			done = here
			continue
		}
		target, err := t.read(entry.Sys.(blob))
		if err != nil {
			return "", err
		}
		done, rest = ".", path.Join(done, string(target), rest)
		links++
		if links > maxLinks || path.IsAbs(string(target)) || !fs.ValidPath(rest) {
			return "", errors.New("a symlink loops, or leads outside the pack's folder")
		}
	}
	return done, nil
}
