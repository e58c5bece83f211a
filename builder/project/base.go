package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Baseline is a project as it was before a change.
type Baseline struct {
	// Sources has one for each that it is compared with. Its pack is nil if the base lacks it.
	Sources []builder.Source
	// Deleted are the base's prompt files that a folder or a glob no longer has, under today's names.
	Deleted []builder.Source
	Notes   []string
}

// Base opens sources as they are in a git revision or a folder. Neither the work
// tree nor the index is touched.
func (p *Project) Base(ctx context.Context, base string, current ...builder.Source) (b Baseline, err error) {
	inFolder := false
	if current[0].HasTemplates() {
		b.Sources = make([]builder.Source, 1)
		b.Sources[0], inFolder, err = p.basePack(ctx, base, current[0].Pack)
	} else {
		inFolder = isFolder(base)
		b, err = p.baseCopy(ctx, base, current)
	}
	if gap := current[0].Process().Unguarded(); gap != "" {
		b.Notes = append(b.Notes, "the builder ran unguarded: "+gap)
	}
	if inFolder && isRevision(ctx, base) {
		b.Notes = append(b.Notes, fmt.Sprintf("%s is both a folder and a git revision, and the folder was compared; write %[1]s~0 for the revision", base))
	}
	return b, err
}

func (p *Project) basePack(ctx context.Context, base string, current *builder.Pack) (source builder.Source, inFolder bool, err error) {
	dir := base
	if !holdsPack(dir) {
		dir = filepath.Join(base, current.Name) // a second checkout
	}
	var pack *builder.Pack
	inFolder = holdsPack(dir) && (dir == base || filepath.IsLocal(current.Name))
	switch {
	case inFolder && current.Dir != "" && sameFile(dir, current.Dir):
		return source, false, itself(base)
	case inFolder:
		pack, err = builder.Load(dir)
	case !isFolder(base) || isRevision(ctx, base):
		pack, err = packAt(ctx, current, base)
	}
	if err != nil || pack == nil {
		return source, inFolder, err
	}
	then := *p
	// Tools that a flag names have an earlier version too, if the base is a checkout or a revision.
	if len(p.Tools) > 0 && dir != base {
		tree, err := p.copyOf(ctx, base, ".")
		if err != nil {
			return source, inFolder, err
		}
		then.Tools = tree.toolsOf(p.Tools)
	}
	if source, err = then.OpenWith(pack); err != nil {
		err = fmt.Errorf("in the base %s: %w", base, err)
	}
	return source, inFolder, err
}

func itself(base string) error {
	return fmt.Errorf("the folder %s is what is being checked, so it would be compared with itself; for a git revision of that name, write %[1]s~0", base)
}

// baseCopy opens prompt files, a builder or a command in a whole copy of the base.
func (p *Project) baseCopy(ctx context.Context, base string, current []builder.Source) (b Baseline, err error) {
	anchor := "."
	if file := p.BuilderFile(); file+p.File != "" && p.File != "-" {
		anchor = filepath.Dir(file + p.File)
	}
	tree, err := p.copyOf(ctx, base, anchor)
	if err != nil {
		return b, err
	}
	defer func() {
		if err != nil {
			err = fmt.Errorf("in the base %s: %w", base, err)
		}
	}()
	pack, isNew := current[0].Pack, current[0].Pack.Dir != ""
	if dir, err := tree.locate(pack.Dir); err == nil && pack.Dir != "" && holdsPack(dir) {
		isNew = false
		if pack, err = builder.Load(dir); err != nil {
			return b, err
		}
	}
	then := *p
	then.root, then.Tools = tree.dir, tree.toolsOf(p.Tools)
	b.Sources = make([]builder.Source, len(current))
	if p.Run != nil {
		b.Sources[0], b.Notes, err = then.captureIn(ctx, tree, pack, isNew)
		return b, err
	}
	if p.HasBuilder() {
		b.Sources[0], b.Notes, err = then.openBuilderIn(ctx, tree, pack)
		return b, err
	}
	then.Sets, then.Watch, then.dir = nil, tree.globs(p.Watch), tree.counterpartOf(p.dir)
	today := map[string]bool{}
	for i, source := range current {
		name := source.File.Name
		if today[name] = true; !text.OnDisk(name) {
			return b, errors.New("this text came from stdin, so there is no earlier version of it")
		}
		if b.Sources[i], err = then.openFileIn(tree, name, pack); err != nil {
			return b, err
		}
	}
	for _, name := range tree.expand(p.arguments) {
		if today[name] {
			continue
		}
		source, err := then.openFileIn(tree, name, pack)
		if err != nil {
			return b, err
		}
		source.File.Name, today[name] = name, true
		b.Deleted = append(b.Deleted, source)
	}
	return b, nil
}

// openFileIn returns a source with no pack if the copy lacks the file.
func (p Project) openFileIn(tree *checkout, name string, pack *builder.Pack) (source builder.Source, err error) {
	if p.File, err = tree.locate(name); err != nil || !exists(p.File) {
		return source, err
	}
	if tree.isOwnSource(p.File) {
		return source, readsWorkTree(paths.Real(p.File), "through a link")
	}
	if err := tree.checkUnfiltered([]string{p.File}); err != nil {
		return source, err
	}
	return p.OpenWith(pack)
}

// moveInto has the project's code run in a copy of the base, and keeps it from today's sources.
func (p *Project) moveInto(ctx context.Context, tree *checkout, commands ...string) error {
	if _, err := tree.locate(cmp.Or(p.dir, ".")); err != nil && p.Builder == "" {
		return err
	}
	for _, command := range commands {
		if err := tree.checkCommand(command); err != nil {
			return err
		}
	}
	p.dir, p.Watch, p.AllowWrite = tree.counterpartOf(p.dir), tree.globs(p.Watch), tree.writable(p.AllowWrite)
	p.base, p.env = tree, tree.environment(ctx, p.BuilderFile())
	return tree.borrowDependencies(strings.Join(commands, ""))
}

// openBuilderIn returns a source with no pack if the copy lacks the builder.
func (p Project) openBuilderIn(ctx context.Context, tree *checkout, pack *builder.Pack) (source builder.Source, notes []string, err error) {
	today, name := p.builderFunction()
	if err := p.moveInto(ctx, tree, p.Exec+p.Worker); err != nil {
		return source, nil, err
	}
	if p.Builder == "" {
		source, err = p.OpenWith(pack)
		return source, nil, err
	}
	file, err := tree.locate(today)
	if p.Builder = file + "#" + name; err != nil || exists(file) {
		source, openErr := p.OpenWith(pack)
		return source, nil, cmp.Or(err, openErr)
	}
	// A new file may only be a wrapper around a builder that the base has.
	content, err := os.ReadFile(today)
	if err != nil || tree.scratch == nil || os.MkdirAll(filepath.Dir(file), 0o700) != nil || os.WriteFile(file, content, 0o600) != nil {
		return source, nil, err
	}
	if source, err = p.OpenWith(pack); err != nil {
		return source, nil, err
	}
	if _, err := source.Prompt(ctx, nil); err != nil || len(source.Files.Paths()) < 2 {
		p.Release(source)
		return builder.Source{}, nil, ctx.Err()
	}
	return source, []string{text.Relative(today) + " is new, so it was run on the base's versions of what it imports"}, nil
}

// Head opens a source as git HEAD has it. It has no pack if HEAD lacks it.
func (p *Project) Head(ctx context.Context, source builder.Source) (builder.Source, error) {
	later := *p
	later.Sets = nil
	base, err := later.Base(ctx, "HEAD~0", source) // never a folder
	if err != nil {
		return builder.Source{}, err
	}
	if then := base.Sources[0]; then.Program != nil {
		if _, err := then.Prompt(builder.Urgent(ctx), nil); err != nil {
			return then, err
		}
	}
	return base.Sources[0], p.checkBaseImports()
}

func sameFile(a, b string) bool { return paths.Real(a) == paths.Real(b) }
