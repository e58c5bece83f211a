package project

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/program"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Baseline is a project as it was before a change.
type Baseline struct {
	// Sources has one for each that it is compared with. Its pack is nil if the base lacks it.
	Sources []builder.Source
	Notes   []string
}

// Base opens sources as they are in a git revision or a folder. Neither the work
// tree nor the index is touched.
func (p *Project) Base(ctx context.Context, base string, current ...builder.Source) (b Baseline, err error) {
	inFolder := false
	if current[0].Can().RenderSections {
		b.Sources = make([]builder.Source, 1)
		b.Sources[0], inFolder, err = p.basePack(ctx, base, current[0].Pack)
	} else {
		inFolder = isFolder(base)
		b.Sources, err = p.baseCopy(ctx, base, current)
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
		pack, err = PackAt(ctx, current, base)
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

// baseCopy opens prompt files, or a builder, in a whole copy of the base.
func (p *Project) baseCopy(ctx context.Context, base string, current []builder.Source) ([]builder.Source, error) {
	anchor := "."
	if file := p.BuilderFile(); file+p.File != "" && p.File != "-" {
		anchor = filepath.Dir(file + p.File)
	}
	tree, err := p.copyOf(ctx, base, anchor)
	if err != nil {
		return nil, err
	}
	pack := current[0].Pack
	if dir, err := tree.locate(pack.Dir); err == nil && pack.Dir != "" && holdsPack(dir) {
		if pack, err = builder.Load(dir); err != nil {
			return nil, fmt.Errorf("in the base %s: %w", base, err)
		}
	}
	sources := make([]builder.Source, len(current))
	for i, source := range current {
		then := *p
		then.Watch = nil
		if file := source.Can().Document; file != nil {
			then.File = file.Name
		}
		found, err := then.moveTo(tree)
		if found && err == nil {
			sources[i], err = then.OpenWith(pack)
		}
		if err != nil {
			return nil, fmt.Errorf("in the base %s: %w", base, err)
		}
	}
	return sources, nil
}

// moveTo points the project at a copy, and reports whether that has its file.
func (p *Project) moveTo(tree *checkout) (found bool, err error) {
	p.root, p.Tools = tree.dir, tree.toolsOf(p.Tools)
	if p.File != "" {
		if !text.OnDisk(p.File) {
			return false, errors.New("this text came from stdin, so there is no earlier version of it")
		}
		p.File, err = tree.locate(p.File)
		return exists(p.File), err
	}
	if p.dir, err = tree.locate("."); err != nil && p.Builder == "" {
		return false, err
	}
	if !isFolder(p.dir) {
		p.dir = tree.dir
	}
	if err := tree.borrowDependencies(p.Exec + p.Worker); err != nil {
		return false, err
	}
	if p.Builder == "" {
		return true, nil
	}
	file, name := p.builderFunction()
	file, err = tree.locate(file)
	p.Builder = file + "#" + name
	return exists(file), err
}

// AtHead opens a pack or a prompt file as git HEAD has it, for a caller that opens
// its sources by itself. The source has no pack if HEAD lacks it.
func AtHead(ctx context.Context, source builder.Source, reopen func(*builder.Pack) (builder.Source, error)) (builder.Source, error) {
	switch can := source.Can(); {
	case can.RunCode:
		return source, fmt.Errorf("under %s, this previewer was not told how to run HEAD's builder", can.Label)
	case can.Document != nil:
		p := Project{File: can.Document.Name}
		defer p.Close()
		base, err := p.Base(ctx, "HEAD", source)
		return append(base.Sources, builder.Source{})[0], err
	}
	pack, err := PackAt(ctx, source.Pack, "HEAD")
	if err != nil || pack == nil {
		return builder.Source{}, err
	}
	return reopen(pack)
}

// Head opens a source as git HEAD has it. It has no pack if HEAD lacks it.
func (p *Project) Head(ctx context.Context, source builder.Source) (builder.Source, error) {
	later := *p
	later.Sets = nil
	base, err := later.Base(ctx, "HEAD~0", source) // never a folder
	if err != nil {
		return builder.Source{}, err
	}
	if then := base.Sources[0]; then.Pack != nil && then.Can().RunCode {
		if _, err := then.Prompt(program.Urgent(ctx), nil); err != nil {
			return then, err
		}
	}
	return base.Sources[0], p.checkBaseImports()
}

func sameFile(a, b string) bool { return paths.Real(a) == paths.Real(b) }

// within returns a real path from a folder that holds it.
func within(dir, path string) (string, bool) {
	relative, err := filepath.Rel(dir, path)
	return relative, err == nil && filepath.IsLocal(relative)
}
