package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/internal/paths"
	"github.com/remoteclaw/promptscope/builder/text"
)

// A Baseline is a project as it was before a change.
type Baseline struct {
	// Sources has one for each that it is compared with, whose pack is nil if the base lacks it. After
	// them come the prompt files that only the base has, under the names that they would have today.
	Sources []builder.Source
	// Pack is the base's gate, which it may have though it has no prompt.
	Pack *builder.Pack
	// Fault says why the base's own pack, builder or command does not work.
	Fault error
	// BadPack means that the fault is in its pack.
	BadPack bool
	Notes   []string
}

// A baseOpener fills in a baseline. Its methods return an error where a comparison would mislead.
type baseOpener struct {
	Baseline
	base    string
	current []builder.Source
	// then is the project as the base names it, and ownEntry means that it is from the base's own entry.
	then     Project
	ownEntry bool
	// otherPack names the base's pack, if that is not today's.
	otherPack string
	// otherFiles means that the base's entry names other prompt files than today's.
	otherFiles bool
	inFolder   bool
	tree       *checkout
}

// Base opens sources as they are in a git revision or a folder, with the base's own entry
// if one is given. Neither the work tree nor the index is touched.
func (p *Project) Base(ctx context.Context, base string, entry *Entry, current ...builder.Source) (_ Baseline, err error) {
	p.owned() // before any copy is made
	o := &baseOpener{base: base, current: current, then: *p}
	o.Sources = make([]builder.Source, len(current))
	hasTemplates := current[0].HasTemplates()
	if entry != nil {
		o.then, o.ownEntry, o.otherFiles = entry.Project, true, !slices.Equal(entry.Files, p.arguments)
		o.then.resources, o.then.arguments = p.resources, entry.Files
		hasTemplates = !entry.RunsCode() && entry.Files == nil
		if entry.Pack != p.Pack || strings.HasPrefix(entry.Pack, builtinPrefix) {
			o.otherPack = entry.Pack
		}
	}
	if hasTemplates {
		err = o.openPack(ctx)
	} else {
		err = o.openCopy(ctx)
	}
	if gap := current[0].Process().Unguarded(); gap != "" {
		o.Notes = append(o.Notes, "the builder ran unguarded: "+gap)
	}
	if o.inFolder && isRevision(ctx, base) {
		const both = "%s is both a folder and a git revision, and the folder was compared; write %[1]s~0 for the revision"
		o.Notes = append(o.Notes, fmt.Sprintf(both, base))
	}
	return o.Baseline, cmp.Or(err, ctx.Err())
}

func itself(base string) error {
	return fmt.Errorf("the folder %s is what is being checked, so it would be compared with itself; for a git revision of that name, write %[1]s~0", base)
}

// dataFiles are the files of values that the base's own entry reads in the base.
func (o *baseOpener) dataFiles() []*string {
	if !o.ownEntry {
		return nil
	}
	all := []*string{&o.then.Params, &o.then.Message, &o.then.Snapshot, &o.then.Host}
	return slices.DeleteFunc(all, func(path *string) bool { return *path == "" })
}

func (o *baseOpener) namesFiles() bool { return len(o.then.Tools)+len(o.dataFiles()) > 0 }

// copyBase turns the files that the project names to those of a whole copy of the base.
func (o *baseOpener) copyBase(ctx context.Context, anchor string) (err error) {
	if o.tree, err = o.then.copyOf(ctx, o.base, anchor); err != nil {
		return err
	}
	o.then.Tools = o.tree.toolsOf(o.then.Tools)
	for _, path := range o.dataFiles() {
		if own, err := o.tree.locate(*path); err == nil && exists(own) {
			*path = own
		}
	}
	return nil
}

// openCopy opens prompt files, a builder or a command in a whole copy of the base.
func (o *baseOpener) openCopy(ctx context.Context) (err error) {
	anchor, today := ".", o.current[0].Pack
	if file := o.then.BuilderFile() + o.then.File; file != "" && file != "-" && isFolder(filepath.Dir(file)) {
		anchor = filepath.Dir(file)
	}
	o.inFolder = isFolder(o.base)
	if err := o.copyBase(ctx, anchor); err != nil {
		return err
	}
	o.then.root = o.tree.dir
	if name := cmp.Or(o.otherPack, today.Dir); name != "" {
		o.loadPack(name)
	}
	if o.Pack == nil && o.Fault == nil && o.otherPack == "" && today.Dir != "" && !o.inFolder {
		if o.followPack(ctx); o.otherPack != "" {
			o.loadPack(o.otherPack)
		}
	}
	switch pack := cmp.Or(o.Pack, today); {
	case o.Fault != nil:
	case o.then.Run != nil:
		err = o.openCommands(ctx, pack)
	case o.then.HasBuilder():
		err = o.openBuilder(ctx, pack)
	default:
		err = o.openFiles(pack)
	}
	if err != nil {
		return fmt.Errorf("in the base %s: %w", o.base, err)
	}
	return nil
}

func (o *baseOpener) openFiles(pack *builder.Pack) error {
	p := &o.then
	p.Sets, p.Watch, p.dir = nil, o.tree.globs(p.Watch), o.tree.counterpartOf(p.dir)
	names, err := o.counterparts()
	o.Sources = make([]builder.Source, len(names))
	for i, name := range names {
		if name == "" || o.Fault != nil {
			continue
		}
		if p.File, err = o.tree.locate(name); err != nil {
			return err
		}
		if !exists(p.File) {
			continue
		}
		if o.tree.isOwnSource(p.File) {
			return readsWorkTree(paths.Real(p.File), "through a link")
		}
		if err := o.tree.checkUnfiltered([]string{p.File}); err != nil {
			return err
		}
		if o.Sources[i], o.Fault = p.OpenWith(pack); o.Fault == nil && i >= len(o.current) {
			o.Sources[i].File.Name = name
		}
	}
	return err
}

// counterparts names the base's prompt file for each of today's sources, and then those that are left.
// Where the entry points at other files, each that it has gained stands against one that it has lost.
func (o *baseOpener) counterparts() (names []string, err error) {
	for _, source := range o.current {
		name := cmp.Or(source.File, &text.File{}).Name
		if source.File != nil && !text.OnDisk(name) {
			return nil, errors.New("this text came from stdin, so there is no earlier version of it")
		}
		names = append(names, name)
	}
	had := o.tree.expand(o.then.arguments)
	var lost []string
	for _, name := range had {
		if !slices.Contains(names, name) && !slices.Contains(lost, name) {
			lost = append(lost, name)
		}
	}
	for i, name := range names {
		if !o.otherFiles || slices.Contains(had, name) {
			continue
		}
		if names[i] = ""; len(lost) > 0 {
			names[i], lost = lost[0], lost[1:]
		}
	}
	return append(names, lost...), nil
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

// openBuilder leaves the source without a pack if the copy lacks the builder.
func (o *baseOpener) openBuilder(ctx context.Context, pack *builder.Pack) error {
	p := &o.then
	today, name := p.builderFunction()
	if err := p.moveInto(ctx, o.tree, p.Exec+p.Worker); err != nil {
		return err
	}
	if p.Builder != "" {
		file, err := o.tree.locate(today)
		if err != nil {
			return err
		}
		if p.Builder = file + "#" + name; !exists(file) {
			return o.openWrapper(ctx, pack, today, file)
		}
	}
	o.Sources[0], o.Fault = p.OpenWith(pack)
	return nil
}

// openWrapper copies a new file into the base, since it may only be a wrapper around a builder that the base has.
func (o *baseOpener) openWrapper(ctx context.Context, pack *builder.Pack, today, file string) error {
	if o.tree.scratch == nil || !exists(today) {
		return nil
	}
	content, err := os.ReadFile(today)
	if err == nil {
		err = cmp.Or(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, content, 0o600))
	}
	if err != nil {
		return err
	}
	source, err := o.then.OpenWith(pack)
	if err != nil {
		return err
	}
	if _, err := source.Prompt(ctx, nil); err != nil || len(source.Files.Paths()) < 2 {
		o.then.Release(source)
		return ctx.Err()
	}
	o.Sources[0] = source
	o.Notes = append(o.Notes, text.Relative(today)+" is new, so it was run on the base's versions of what it imports")
	return nil
}

// openCommands leaves the source without a pack if they fail in the copy and the gate is
// new, since the change may be the one that adds their script.
func (o *baseOpener) openCommands(ctx context.Context, pack *builder.Pack) error {
	p := &o.then
	if err := p.moveInto(ctx, o.tree, p.Run...); err != nil {
		return err
	}
	p.Sets = nil // a request's number means nothing on the other side
	if o.Sources[0], o.Fault = p.OpenWith(pack); o.Fault == nil {
		o.Sources[0], o.Fault = p.Capture(ctx, o.Sources[0], nil)
	}
	if o.Fault != nil && o.Pack == nil && pack.Dir != "" {
		o.Sources[0], o.Fault = builder.Source{}, nil
		o.Notes = append(o.Notes, "the base has no "+builder.ManifestName+", and the command gives no prompts there")
	}
	return nil
}

// WithoutCopies names each file of a temporary copy of the base as the work tree does.
func (p *Project) WithoutCopies(message string) string {
	owned := p.owned()
	owned.mu.Lock()
	defer owned.mu.Unlock()
	for _, c := range owned.checkouts {
		if c.scratch != nil {
			top := text.Relative(c.workTree)
			below := strings.TrimPrefix(top+"/", "./")
			from, absolute := text.Relative(c.dir), filepath.ToSlash(c.dir)
			message = strings.NewReplacer(from+"/", below, absolute+"/", below, from, top, c.dir, top).Replace(message)
		}
	}
	return message
}

// Head opens a source as git HEAD has it. It has no pack if HEAD lacks it.
func (p *Project) Head(ctx context.Context, source builder.Source) (builder.Source, error) {
	later := *p
	later.Sets = nil
	base, err := later.Base(ctx, "HEAD~0", nil, source) // never a folder
	if err == nil && base.Fault != nil {
		err = errors.New("in HEAD: " + later.WithoutCopies(base.Fault.Error()))
	}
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
