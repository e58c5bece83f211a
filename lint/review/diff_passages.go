package review

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/secrets"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
)

// A PassageChange is a line of text that no variant shows, and that only one side has.
type PassageChange struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Status is "added" or "removed". A line that was edited is both.
	Status string `json:"status"`
	Text   string `json:"text"`

	written text.Traced
}

// A writtenLine is a line of a prompt's sources, between two holes.
type writtenLine struct {
	text.Traced
	// shown means that some variant is known to have it.
	shown bool
}

// written returns the text of a pack or a builder, whether or not a variant has it.
func (v *version) written() (lines []writtenLine) {
	add := func(all []text.Traced, shown bool) {
		for _, t := range all {
			for _, line := range linesOf(t) {
				lines = append(lines, writtenLine{line, shown})
			}
		}
	}
	switch {
	case v.sweep == nil:
	case v.sweep.Reach != nil:
		for _, passage := range v.sweep.Reach.Passages {
			add(passage.Parts, passage.Reached)
		}
	case v.source.HasTemplates():
		for _, spec := range v.source.Pack.Sections {
			add(spec.Literals, false)
		}
		add(v.source.Pack.OwnValues(), false)
	}
	return lines
}

func linesOf(t text.Traced) (lines []text.Traced) {
	for line := range text.Lines(t.Text) {
		if own := t.Slice(line.Start, line.End()).TrimSpace(); own.SpanAt(0).From.File != nil && own.Text != "" {
			lines = append(lines, own)
		}
	}
	return lines
}

// withProse adds to the passages of two builders the rest of the prose in the files that hold them.
func withProse(passages [2][]writtenLine, nets [2]*builder.Reach) (sides [2][]writtenLine) {
	names, ends := map[string]bool{}, map[text.Place]bool{}
	first := func(t text.Traced) text.Place { return t.SpanAt(0).From }
	last := func(t text.Traced) text.Place { return t.SpanAt(len(t.Text) - 1).From }
	for _, line := range slices.Concat(passages[:]...) {
		names[first(line.Traced).File.Name], ends[first(line.Traced)], ends[last(line.Traced)] = true, true, true
	}
	var prose [2][]text.Traced
	gained := map[string]int{}
	for side, reach := range nets {
		for _, name := range slices.Sorted(maps.Keys(names)) {
			for _, t := range reach.Net.TextsIn(name) {
				for _, line := range linesOf(t.Traced) {
					if t.IsProse && (!ends[first(line)] || !ends[last(line)]) {
						prose[side] = append(prose[side], line)
						gained[line.Text] += 2*side - 1
					}
				}
			}
		}
	}
	for side, reach := range nets {
		sides[side] = passages[side]
		for _, line := range prose[side] {
			if gained[line.Text] != 0 {
				sides[side] = append(sides[side], writtenLine{line, reach.Net.Shows(line, 0) == builder.InPrompt})
			}
		}
	}
	return sides
}

func (v *version) reach() *builder.Reach {
	if v.sweep == nil {
		return nil
	}
	return v.sweep.Reach
}

// revisionPrefix is how the files of a pack in a git revision start.
var revisionPrefix = text.LazyRegexp(`^<[^>]*>/`)

// compareUnshown lists the written lines that differ, and that the diffs of the sections lack.
func compareUnshown(before, after *version, sections []SectionChange) (changes []PassageChange) {
	known := append(before.secrets(), after.secrets()...)
	sides := [2][]writtenLine{before.written(), after.written()}
	if before.reach() != nil && after.reach() != nil {
		sides = withProse(sides, [2]*builder.Reach{before.reach(), after.reach()})
	}
	if after.reach() != nil { // the change may be the one that takes a file out of git
		sides[0] = slices.DeleteFunc(sides[0], func(line writtenLine) bool {
			return after.reach().IsPrivate(line.SpanAt(0).From.File.Name)
		})
	}
	for own, side := range []struct {
		*version
		status, sign string
	}{{before, removed, "-"}, {after, added, "+"}} {
		other := map[string]int{}
		for _, line := range sides[1-own] {
			other[line.Text]++
		}
		reported := diffLines(sections, side.sign)
		// Of two lines with one text, the one that shows is taken for the one that has stayed.
		for _, line := range sides[own] {
			if line.shown {
				other[line.Text]--
			}
		}
		for _, line := range stayedFirst(sides[own], sides[1-own]) {
			if !line.shown {
				other[line.Text]--
			}
			if line.shown || other[line.Text] >= 0 {
				continue
			}
			masked, at := lint.Mask(line.Text, append(secrets.Around(line.Traced), known...)...), line.SpanAt(0).From
			if side.source.HasTemplates() && (side.shows(line.Text) && len(sections) > 0 || strings.Contains(reported, masked)) {
				continue
			}
			file := revisionPrefix().ReplaceAllString(at.File.Name, "")
			changes = append(changes, PassageChange{file, at.Line(), side.status, masked, line.Traced})
		}
	}
	slices.SortStableFunc(changes, func(a, b PassageChange) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return changes
}

// stayedFirst puts the lines that the other side has in the same file before the rest, so that
// a text that one more file now holds is reported in that file.
func stayedFirst(own, other []writtenLine) []writtenLine {
	key := func(line writtenLine) [2]string {
		return [2]string{path.Base(line.SpanAt(0).From.File.Name), line.Text}
	}
	known := map[[2]string]bool{}
	for _, line := range other {
		known[key(line)] = true
	}
	stayed := slices.DeleteFunc(slices.Clone(own), func(line writtenLine) bool { return !known[key(line)] })
	rest := slices.DeleteFunc(slices.Clone(own), func(line writtenLine) bool { return known[key(line)] })
	return append(stayed, rest...)
}

// diffLines returns the lines of the sections' diffs that start with a sign.
func diffLines(sections []SectionChange, sign string) string {
	var lines strings.Builder
	for _, section := range sections {
		for line := range strings.Lines(section.Diff) {
			if strings.HasPrefix(line, sign) {
				lines.WriteString(line)
			}
		}
	}
	return lines.String()
}
