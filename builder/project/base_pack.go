package project

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

// openPack finds the base's templates: in a folder that is given for them, in a revision, or in a copy of the base.
func (o *baseOpener) openPack(ctx context.Context) (err error) {
	today, dir := o.current[0].Pack, o.base
	if !holdsPack(dir) {
		dir = filepath.Join(o.base, today.Name) // a second checkout
	}
	o.inFolder = holdsPack(dir) && (dir == o.base || filepath.IsLocal(today.Name))
	switch {
	case o.inFolder && today.Dir != "" && sameFile(dir, today.Dir):
		return itself(o.base)
	case o.otherPack != "":
	case o.inFolder:
		o.takePack(builder.Load(dir))
	case !isFolder(o.base) || isRevision(ctx, o.base):
		files, err := packAt(ctx, today, o.base)
		if err != nil {
			return err
		}
		if files == nil {
			o.followPack(ctx)
		} else {
			o.takePack(builder.LoadFS(files, "<"+o.base+">/"+today.Name))
		}
	}
	// Files that a flag names have an earlier version too, if the base is a checkout or a revision.
	if o.otherPack != "" || o.Pack != nil && o.namesFiles() && dir != o.base {
		if err := o.copyBase(ctx, "."); err != nil {
			return err
		}
	}
	if o.otherPack != "" {
		o.loadPack(o.otherPack)
	}
	if o.Pack != nil {
		o.Sources[0], o.Fault = o.then.OpenWith(o.Pack)
	}
	return nil
}

// loadPack loads a built-in pack, or the copy's version of a folder if it has one.
func (o *baseOpener) loadPack(name string) {
	if strings.HasPrefix(name, builtinPrefix) {
		o.takePack(openPack(name))
		return
	}
	manifest, err := o.tree.locate(filepath.Join(strings.TrimSuffix(name, builder.ManifestName), builder.ManifestName))
	if err != nil || !exists(manifest) {
		return
	}
	root, err := os.OpenRoot(filepath.Dir(manifest))
	if err != nil {
		o.takePack(nil, err)
		return
	}
	defer root.Close()
	o.takePack(builder.LoadFS(root.FS(), "<"+o.base+">/"+text.Relative(name)))
}

func (o *baseOpener) takePack(pack *builder.Pack, fault error) {
	o.Pack, o.Fault, o.BadPack = pack, fault, fault != nil
}

// followPack looks in a revision for the folder that today's pack was moved from: one whose
// manifest is gone, and had most of the same lines.
func (o *baseOpener) followPack(ctx context.Context) {
	today := o.current[0].Pack
	top, commit, err := resolve(ctx, today.Dir, o.base)
	if err != nil || commit == "" {
		return // a folder, or a fault that opening the base reports
	}
	listing, _ := git(ctx, top, nil, "ls-tree", "-r", "-z", "--name-only", commit)
	best := 0.5
	for name := range strings.SplitSeq(listing, "\x00") {
		if path.Base(name) != builder.ManifestName || exists(filepath.Join(top, name)) {
			continue
		}
		manifest, _ := git(ctx, top, nil, "cat-file", "blob", commit+":"+name) // one that is not here is not alike
		if share := sharedLines(manifest, today.Files[0].Text); share > best {
			best, o.otherPack = share, filepath.Join(top, path.Dir(name))
		}
	}
	if o.otherPack != "" {
		o.Notes = append(o.Notes, fmt.Sprintf("pack %s was moved here from %s", today.Name, text.Relative(o.otherPack)))
	}
}

// sharedLines returns the part of the shorter text's lines that the other has too.
func sharedLines(a, b string) float64 {
	lines := func(s string) []string {
		return strings.FieldsFunc(s, func(r rune) bool { return r == '\n' || r == '\r' })
	}
	short, long := lines(a), lines(b)
	if len(short) > len(long) {
		short, long = long, short
	}
	count := len(short)
	shared := slices.DeleteFunc(short, func(line string) bool { return !slices.Contains(long, line) })
	return float64(len(shared)) / float64(max(1, count))
}
