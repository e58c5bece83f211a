package review

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

const maxDiffsPerSection = 24

// A SectionChange is a section whose text differs.
type SectionChange struct {
	ID string `json:"id"`
	// File is set where prompt files are compared.
	File string `json:"file,omitempty"`
	// Status is "added", "removed" or "changed".
	Status string `json:"status"`
	// Diff is a unified diff of the rendered text. It shows each changed line of
	// the sources once, in the first variant that has it.
	Diff string `json:"diff"`
}

func compareSections(ctx context.Context, before, after builder.Source) ([]SectionChange, error) {
	if !after.Can().RenderSections {
		return compareOutputs(ctx, before, after)
	}
	var ids []string
	old, now := map[string]*builder.SectionSpec{}, map[string]*builder.SectionSpec{}
	for i, spec := range after.Pack.Sections {
		ids, now[spec.ID] = append(ids, spec.ID), &after.Pack.Sections[i]
	}
	for i, spec := range before.Pack.Sections {
		old[spec.ID] = &before.Pack.Sections[i]
		if now[spec.ID] == nil {
			ids = append(ids, spec.ID)
		}
	}
	changes := []SectionChange{}
	for _, id := range ids {
		c := comparison{id: id, sides: [2]sectionSide{{before, old[id]}, {after, now[id]}}, shown: map[shownLine]bool{}}
		if err := c.run(ctx); err != nil {
			return nil, err
		}
		switch {
		case old[id] == nil:
			changes = append(changes, SectionChange{id, "", added, c.out.String()})
		case now[id] == nil:
			changes = append(changes, SectionChange{id, "", removed, c.out.String()})
		case c.diffs > 0:
			changes = append(changes, SectionChange{id, "", changed, c.out.String()})
		}
	}
	return changes, nil
}

type sectionSide struct {
	source builder.Source
	spec   *builder.SectionSpec
}

// A comparison follows one section through every variant of both packs.
type comparison struct {
	id    string
	sides [2]sectionSide
	shown map[shownLine]bool
	diffs int
	// byText is for output, whose lines move from variant to variant.
	byText bool
	out    strings.Builder
}

type shownLine struct {
	file *text.File
	line int
	text string
}

func (c *comparison) run(ctx context.Context) error {
	for _, own := range []int{1, 0} {
		side := c.sides[own]
		if side.spec == nil {
			continue
		}
		for v := range sweep.Across(side.source, c.toggles(side.source.Pack)) {
			if err := c.compare(v, own); err != nil || ctx.Err() != nil || c.diffs > maxDiffsPerSection {
				return errors.Join(err, ctx.Err())
			}
		}
	}
	return nil
}

// toggles returns those of a pack that either side's section reads.
func (c *comparison) toggles(pack *builder.Pack) []int {
	var indexes []int
	for _, side := range c.sides {
		if side.spec == nil {
			continue
		}
		for _, t := range side.spec.Toggles {
			name := side.source.Pack.Toggles[t].Name
			indexes = append(indexes, slices.IndexFunc(pack.Toggles, func(t builder.Toggle) bool { return t.Name == name }))
		}
	}
	return indexes
}

func (c *comparison) compare(v builder.Variant, own int) error {
	var texts [2]text.Traced
	for i, side := range c.sides {
		if side.spec == nil {
			continue
		}
		if !hasOptions(side.source.Pack, v) {
			// A new channel has no text before. That is discoveries only where it brings a file.
			mine, err := c.sides[own].source.Section(c.sides[own].spec, v)
			if err != nil || !bringsFile(mine.Traced, c.sides[own].source.Pack, side.source.Pack) {
				return err
			}
			continue
		}
		section, err := side.source.Section(side.spec, v)
		if err != nil {
			return err
		}
		texts[i] = section.Traced
	}
	c.show(texts, c.describe(v, own))
	return nil
}

func (c *comparison) show(texts [2]text.Traced, variant string) {
	if texts[0].Text != texts[1].Text && c.showsNewLines(texts) {
		c.diffs++
		if c.diffs > maxDiffsPerSection {
			c.out.WriteString("(more variants differ)\n")
			return
		}
		label := strings.TrimSpace(c.id + " " + variant)
		c.out.WriteString(udiff.Unified("before: "+label, "after: "+label, asLines(lint.Mask(texts[0].Text)), asLines(lint.Mask(texts[1].Text))))
	}
}

func (c *comparison) describe(v builder.Variant, own int) string {
	pack, read := c.sides[own].source.Pack, builder.Variant{}
	for _, t := range c.sides[own].spec.Toggles {
		if option, ok := v[pack.Toggles[t].Name]; ok {
			read[pack.Toggles[t].Name] = option
		}
	}
	return pack.Describe(read)
}

// showsNewLines reports whether the two texts differ at a line of the sources
// that no earlier diff has shown.
func (c *comparison) showsNewLines(texts [2]text.Traced) bool {
	isNew, shift := false, 0
	note := func(in text.Traced, start, end int) {
		for line := range text.Lines(in.Text[min(start, len(in.Text)):min(end, len(in.Text))]) {
			from := in.SpanAt(start + line.Start).From
			key := shownLine{file: from.File, line: from.Line()}
			if c.byText {
				key = shownLine{text: line.Text}
			}
			isNew, c.shown[key] = isNew || !c.shown[key], true
		}
	}
	for _, edit := range udiff.Lines(asLines(texts[0].Text), asLines(texts[1].Text)) {
		note(texts[0], edit.Start, edit.End)
		note(texts[1], edit.Start+shift, edit.Start+shift+len(edit.New))
		shift += len(edit.New) - (edit.End - edit.Start)
	}
	return isNew
}

func asLines(s string) string {
	if s == "" {
		return ""
	}
	return s + "\n"
}

func hasOptions(pack *builder.Pack, v builder.Variant) bool {
	return !slices.ContainsFunc(pack.Toggles, func(t builder.Toggle) bool {
		option, ok := v[t.Name]
		return ok && !slices.Contains(t.Options, option)
	})
}

// bringsFile reports whether a text draws on a file that the other pack lacks.
func bringsFile(in text.Traced, pack, other *builder.Pack) bool {
	return slices.ContainsFunc(in.Spans, func(span text.Span) bool {
		return slices.Contains(pack.Files[1:], span.From.File) &&
			!slices.ContainsFunc(other.Files, func(f *text.File) bool { return inPack(f, other) == inPack(span.From.File, pack) })
	})
}

func inPack(file *text.File, pack *builder.Pack) string {
	return strings.TrimPrefix(file.Name, strings.TrimSuffix(pack.Files[0].Name, builder.ManifestName))
}

// compareOutputs compares prompts that something else built, variant by variant.
func compareOutputs(ctx context.Context, before, after builder.Source) ([]SectionChange, error) {
	runs, err := sweep.Runs(ctx, after, nil)
	if err != nil {
		return nil, err
	}
	var ids []string
	comparisons, inSide := map[string]*comparison{}, [2]map[string]bool{{}, {}}
	for _, run := range runs {
		prompts := [2]*builder.Prompt{{}, run.Prompt}
		if len(before.Pack.Files) > 0 && hasOptions(before.Pack, run.Variant) {
			if prompts[0], err = before.Prompt(ctx, run.Variant); err != nil {
				return nil, err
			}
		}
		texts := map[string][2]text.Traced{}
		for _, side := range []int{1, 0} {
			for _, section := range prompts[side].Sections {
				pair := texts[section.ID]
				pair[side] = section.Traced
				texts[section.ID], inSide[side][section.ID] = pair, inSide[side][section.ID] || section.Included()
				if comparisons[section.ID] == nil {
					ids, comparisons[section.ID] = append(ids, section.ID), &comparison{id: section.ID, shown: map[shownLine]bool{}, byText: true}
				}
			}
		}
		for id, pair := range texts {
			if c := comparisons[id]; c.diffs <= maxDiffsPerSection {
				c.show(pair, after.Pack.Describe(run.Variant))
			}
		}
	}
	changes := []SectionChange{}
	for _, id := range ids {
		status := changed
		if !inSide[0][id] {
			status = added
		} else if !inSide[1][id] {
			status = removed
		}
		if c := comparisons[id]; c.diffs > 0 {
			changes = append(changes, SectionChange{ID: id, Status: status, Diff: c.out.String()})
		}
	}
	return changes, nil
}
