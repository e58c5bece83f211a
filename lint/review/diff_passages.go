package review

import (
	"cmp"
	"slices"
	"strings"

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
			for line := range text.Lines(t.Text) {
				if own := t.Slice(line.Start, line.End()).TrimSpace(); own.SpanAt(0).From.File != nil && own.Text != "" {
					lines = append(lines, writtenLine{own, shown})
				}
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

// revisionPrefix is how the files of a pack in a git revision start.
var revisionPrefix = text.LazyRegexp(`^<[^>]*>/`)

// compareUnshown lists the written lines that differ, and that the diffs of the sections lack.
func compareUnshown(before, after *version, sections []SectionChange) (changes []PassageChange) {
	known := append(before.secrets(), after.secrets()...)
	sides := [2][]writtenLine{before.written(), after.written()}
	if after.sweep != nil && after.sweep.Reach != nil { // the change may be the one that takes a file out of git
		sides[0] = slices.DeleteFunc(sides[0], func(line writtenLine) bool {
			return after.sweep.Reach.IsPrivate(line.SpanAt(0).From.File.Name)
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
		for _, line := range sides[own] {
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
			changes = append(changes, PassageChange{revisionPrefix().ReplaceAllString(at.File.Name, ""), at.Line(), side.status, masked})
		}
	}
	slices.SortStableFunc(changes, func(a, b PassageChange) int { return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line) })
	return changes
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
