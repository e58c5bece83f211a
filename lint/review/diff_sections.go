package review

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"sort"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

const maxDiffsPerSection = 24

// A SectionChange is a section whose text or place differs.
type SectionChange struct {
	ID string `json:"id"`
	// File is set where prompt files are compared.
	File string `json:"file,omitempty"`
	// Status is "added", "removed", "changed" or "moved".
	Status string `json:"status"`
	// Moved is also true for a section that has both changed and moved.
	Moved bool `json:"moved,omitempty"`
	// Diff is a unified diff of the rendered text. It shows each changed line of
	// the sources once, in the first variant that has it.
	Diff string `json:"diff"`
}

// compareText finds what has changed in the text, whether or not a variant shows it.
func (d *Diff) compareText(ctx context.Context, before, after *version, counter *tokens.Counter) (err error) {
	list := newChangeList(before, after)
	if d.Sections, err = compareSections(ctx, before, after, list); err != nil {
		return err
	}
	if before.sweep != nil {
		d.Passages = compareUnshown(before, after, d.Sections)
	}
	d.Changes = list.changes(d.Sections, d.Passages)
	d.Cost.Lines = growthOf(list.edits, counter)
	d.partial = after.searched() || after.reach() != nil && len(after.reach().Unknown) > 0
	return nil
}

func compareSections(ctx context.Context, before, after *version, list *changeList) ([]SectionChange, error) {
	movedIDs, err := movedSections(ctx, before, after)
	if err != nil {
		return nil, err
	}
	changes, err := compareParagraphs(ctx, before, after, list)
	if err != nil {
		return nil, err
	}
	removedIDs := slices.DeleteFunc(slices.Clone(before.ids), func(id string) bool { return after.pieces[id] != nil })
	for _, id := range slices.Concat(after.ids, removedIDs) {
		if isParagraph(id) && !before.declares(id) && !after.declares(id) {
			continue
		}
		c := comparison{id: id, versions: [2]*version{before, after}, list: list, shown: map[shownLine]bool{}}
		if err := c.run(ctx); err != nil {
			return nil, err
		}
		change := SectionChange{ID: id, Moved: movedIDs[id], Diff: c.out.String()}
		switch was, is := before.has(id), after.has(id); {
		case is && !was:
			change.Status = added
		case was && !is:
			change.Status = removed
		case c.diffs > 0:
			change.Status = changed
		case change.Moved:
			change.Status = moved
		default:
			continue
		}
		changes = append(changes, change)
	}
	return changes, nil
}

// movedSections finds the fewest sections whose moving explains the new order.
func movedSections(ctx context.Context, before, after *version) (map[string]bool, error) {
	found := map[string]bool{}
	if before.sweep == nil || after.sweep == nil {
		return found, nil
	}
	for v, order := range after.sweep.Orders {
		fitted, _ := before.fit(v, after)
		prompt, err := before.sweep.Prompt(ctx, fitted)
		if err != nil {
			return nil, err
		}
		was := map[string]int{}
		for i, section := range prompt.Sections {
			if section.Included() || before.source.HasTemplates() {
				was[section.ID] = i + 1
			}
		}
		shared := slices.DeleteFunc(order, func(id string) bool { return was[id] == 0 })
		// Those that stayed are the longest run that is in the old order too.
		var ends []int
		previous, stayed := make([]int, len(shared)), map[string]bool{}
		for i, id := range shared {
			length := sort.Search(len(ends), func(n int) bool { return was[shared[ends[n]]] > was[id] })
			previous[i] = -1
			if length > 0 {
				previous[i] = ends[length-1]
			}
			if length == len(ends) {
				ends = append(ends, i)
			}
			ends[length] = i
		}
		for i := append([]int{-1}, ends...)[len(ends)]; i >= 0; i = previous[i] {
			stayed[shared[i]] = true
		}
		for _, id := range shared {
			found[id] = found[id] || !stayed[id]
		}
	}
	return found, nil
}

// A comparison follows one section through every variant of both versions.
type comparison struct {
	id       string
	versions [2]*version
	list     *changeList
	shown    map[shownLine]bool
	// lines are those of each version, whatever the options.
	lines [2]map[string]bool
	diffs int
	out   strings.Builder
}

// A shownLine is a line of the sources, or else of an output.
type shownLine struct {
	file *text.File
	line int
	text string
}

// run goes through the settings of each side in turn. If the texts differ in any
// variant, they do in one where all that only the other side reads is at its default.
func (c *comparison) run(ctx context.Context) error {
	for _, own := range []int{1, 0} {
		for _, piece := range c.versions[own].pieces[c.id] {
			for v := range c.versions[own].sweep.Renderings(piece) {
				if err := c.compare(ctx, piece, v, own); err != nil || ctx.Err() != nil {
					return errors.Join(err, ctx.Err())
				}
			}
		}
	}
	return nil
}

func (c *comparison) compare(ctx context.Context, piece *sweep.Piece, v builder.Variant, own int) (err error) {
	var texts [2]text.Traced
	fitted, known := c.versions[1-own].fit(v, c.versions[own])
	if texts[1-own], err = c.versions[1-own].text(ctx, c.id, fitted); err != nil {
		return err
	}
	texts[own] = piece.Traced
	if piece.Tool != nil {
		texts[own] = readable(*piece.Tool)
	}
	trial := c.list.try(c.id, own, v, known)
	// An option that one side lacks is set against the default, if it brings text of its own.
	if texts[0].Text == texts[1].Text || !known && !c.bringsText(texts[own].Text, v, 1-own) {
		return nil
	}
	isNew := c.diffs <= maxDiffsPerSection && c.showsNewLines(texts, v, own)
	if !known { // the other side's default has lost nothing, so only what is new is shown
		texts[1-own] = text.Traced{Text: c.linesKnown(texts[own].Text, v, 1-own)}
	}
	c.list.add(trial, SectionChange{ID: c.id}, texts)
	if !isNew {
		return nil
	}
	c.diffs++
	if c.diffs > maxDiffsPerSection {
		c.out.WriteString("(more variants differ)\n")
		return nil
	}
	label := strings.TrimSpace(c.id + " " + c.versions[own].source.Pack.Describe(v))
	c.out.WriteString(c.list.unified(label, texts))
	return nil
}

// withoutOptions blanks out the variant's own options, so that "On irc." is no news after "On line."
// The option of a choice is the param's value, and so is text like any other.
func (v *version) withoutOptions(line string, variant builder.Variant) string {
	return wordPattern.ReplaceAllStringFunc(line, func(word string) string {
		for _, toggle := range v.source.Pack.Toggles {
			if word == variant[toggle.Name] && !toggle.PicksRequest() {
				return "\x00"
			}
		}
		return word
	})
}

var wordPattern = regexp.MustCompile(`[\w-]+`)

func (c *comparison) bringsText(s string, v builder.Variant, other int) bool {
	return c.linesKnown(s, v, other) != s
}

// linesKnown returns the lines of a text that the other side has too, in some variant.
func (c *comparison) linesKnown(s string, v builder.Variant, other int) string {
	if c.lines[other] == nil {
		c.lines[other] = map[string]bool{"": true}
		for _, piece := range c.versions[other].pieces[c.id] {
			variant := piece.Variant()
			for line := range strings.SplitSeq(piece.Text, "\n") {
				c.lines[other][line], c.lines[other][c.versions[other].withoutOptions(line, variant)] = true, true
			}
		}
	}
	return strings.Join(slices.DeleteFunc(strings.Split(s, "\n"), func(line string) bool {
		return !c.lines[other][line] && !c.lines[other][c.versions[1-other].withoutOptions(line, v)]
	}), "\n")
}

// showsNewLines reports whether the two texts differ at a line of the sources
// that no earlier diff has shown.
func (c *comparison) showsNewLines(texts [2]text.Traced, v builder.Variant, own int) bool {
	isNew, shift := false, 0
	note := func(in text.Traced, start, end int) {
		for line := range strings.Lines(in.Text[min(start, len(in.Text)):min(end, len(in.Text))]) {
			// A value in the line may be what has changed, and is written elsewhere.
			for at := start; at < start+len(line); {
				span := in.SpanAt(at)
				key := shownLine{file: span.From.File, line: span.From.Line()}
				if !c.versions[own].source.HasTemplates() || c.versions[own].pieces[c.id][0].Tool != nil {
					key = shownLine{text: c.versions[own].withoutOptions(line, v)}
				}
				isNew, c.shown[key] = isNew || !c.shown[key], true
				at = max(at+1, span.End)
			}
			start += len(line)
		}
	}
	for _, edit := range udiff.Lines(asLines(texts[0].Text), asLines(texts[1].Text)) {
		// A line that is replaced is news by what replaces it.
		if edit.New == "" {
			note(texts[0], edit.Start, edit.End)
		}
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

// unified returns a unified diff of two texts, with their secrets masked.
func (l *changeList) unified(label string, texts [2]text.Traced) string {
	old, now := lint.Mask(texts[0].Text, l.secrets...), lint.Mask(texts[1].Text, l.secrets...)
	return udiff.Unified("before: "+label, "after: "+label, asLines(old), asLines(now))
}
