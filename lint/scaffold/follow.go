package scaffold

import (
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// This file has an update follow a builder whose params were removed or renamed.

// try makes some edits, and undoes them unless the pack still loads.
func (d *draft) try(edits func() bool) bool {
	before := d.lines
	if edits() {
		if _, err := d.load(d.String()); err == nil {
			return true
		}
	}
	d.setLines(before)
	return false
}

// drop removes a field. A toggle that then sets nothing goes too, unless a when names it.
func (d *draft) drop(gone field) (toggles []string, ok bool) {
	for _, name := range d.togglesWithin(gone) {
		if d.try(func() bool { d.removeToggle(name); return true }) {
			toggles = append(toggles, name)
		}
	}
	return toggles, d.try(func() bool {
		return d.editFields(gone, func(f field) bool { return d.remove(f.in, f.key) })
	})
}

func (d *draft) noteDropped(gone field, toggles []string) {
	d.dropped = append(d.dropped, gone)
	d.Changes = append(d.Changes, "dropped the param "+gone.String()+", which the builder does not take")
	for _, name := range toggles {
		d.Changes = append(d.Changes, "dropped the toggle "+name)
	}
}

var unknownParam = text.LazyRegexp(`it takes no param (\S+);`)

// dropUnknownParam acts on a builder's refusal of a param, unless the pack has several of that name.
func (d *draft) dropUnknownParam(message string) bool {
	refused := unknownParam().FindStringSubmatch(message)
	if refused == nil || !d.updates {
		return false
	}
	named := slices.DeleteFunc(distinct(d.fields()), func(f field) bool { return f.name() != refused[1] })
	if len(named) != 1 {
		return false
	}
	toggles, ok := d.drop(named[0])
	if ok {
		d.noteDropped(named[0], toggles)
		d.restart()
	}
	return ok
}

// dropIdleParams drops each param that no source file names, and without which every variant's prompt is the same.
// Both must hold, since a builder may hand its params on to a package, and a toggle may be meant for later.
func (d *draft) dropIdleParams(ctx context.Context, runs []sweep.Run) error {
	sources := d.sourceText()
	if sources == "" {
		return d.reload(ctx)
	}
	for _, f := range distinct(d.fields()) {
		isNamed := regexp.MustCompile(`(^|\W)` + regexp.QuoteMeta(f.name()) + `($|\W)`).MatchString
		isSet := len(f.path) == 1 || d.togglesWithin(f) != nil
		if f.path[0] == "$env" || !isSet || !slices.ContainsFunc(d.fields(), f.is) || isNamed(sources) {
			continue
		}
		before := d.lines
		if toggles, ok := d.drop(f); ok && d.reload(ctx) == nil && d.stillGives(ctx, runs) {
			d.noteDropped(f, toggles)
		} else {
			d.setLines(before)
		}
	}
	return d.reload(ctx)
}

// sourceText is all the code that a --builder has loaded.
func (d *draft) sourceText() string {
	if d.project.Builder == "" {
		return ""
	}
	var all strings.Builder
	for _, path := range d.source.Files.Paths() {
		if file, err := readUserFile(path); err == nil && !strings.HasSuffix(path, builder.ManifestName) {
			all.WriteString(file.Text + "\n")
		}
	}
	return all.String()
}

func (d *draft) stillGives(ctx context.Context, runs []sweep.Run) bool {
	return !slices.ContainsFunc(runs, func(run sweep.Run) bool {
		variant := maps.Clone(run.Variant)
		maps.DeleteFunc(variant, func(toggle, _ string) bool { return d.source.Pack.Toggle(toggle) == nil })
		prompt, err := d.source.Draft(ctx, variant)
		sameTool := func(a, b builder.Tool) bool { return a.Definition == b.Definition }
		return err != nil || prompt.Text != run.Prompt.Text || !slices.EqualFunc(prompt.Tools, run.Prompt.Tools, sameTool)
	})
}

// A renaming is a field that has another name now.
type renaming struct {
	old  field
	name string
}

// renamings takes a field for renamed if it is the only one that has left its map, and the only new one there is of its kind.
func (d *draft) renamings(before []field) (found []renaming) {
	added := slices.DeleteFunc(distinct(d.fields()), func(f field) bool { return slices.ContainsFunc(before, f.is) })
	beside := func(fields []field, f field) []field {
		return slices.DeleteFunc(slices.Clone(fields), func(other field) bool { return !f.isBeside(other) })
	}
	for _, gone := range d.dropped {
		news := beside(added, gone)
		if len(news) != 1 || len(beside(d.dropped, gone)) != 1 || gone.value == nil || news[0].value == nil {
			continue
		}
		if gone.value.Tag == news[0].value.Tag {
			found = append(found, renaming{gone, news[0].name()})
		}
	}
	return found
}

// follow renames a field, and the toggles that are named after it, so that the user's samples and options stay.
func (d *draft) follow(r renaming) bool {
	toggles := d.togglesWithin(r.old)
	renameField := func(f field) bool { return d.rename(f.key, r.name) }
	if !d.try(func() bool { return d.editFields(r.old, renameField) }) {
		return false
	}
	d.Changes = append(d.Changes, "renamed the param "+r.old.String()+" to "+r.name)
	for _, old := range toggles {
		words := strings.Split(old, ".")
		if i := slices.Index(words, r.old.name()); i >= 0 {
			words[i] = r.name
			d.try(func() bool { return d.renameToggle(old, strings.Join(words, ".")) })
		}
	}
	return true
}

func (d *document) renameToggle(old, name string) bool {
	for key := d.toggleKey(old); key != nil; key = d.toggleKey(old) {
		if !d.rename(key, name) {
			return false
		}
	}
	return true
}
