package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A changeList hears of every pair of texts that a comparison meets, and keeps each edit once.
type changeList struct {
	versions [2]*version
	secrets  []string
	// values has the text of each side's own values.
	values [2]string
	// hasVariants is false for a side with a single prompt.
	hasVariants [2]bool
	// compared remembers the edits of two texts, which many variants share.
	compared map[[3]string][]lineEdit
	trials   map[trialGroup][]*trial
	edits    []*listedEdit
	byKey    map[string]*listedEdit
	// listed has each side's lines that are part of an edit, without their variant's options.
	listed [2]map[string]bool
}

// A listedEdit is an edit as it was first seen, with all the trials that show it.
type listedEdit struct {
	lineEdit
	section SectionChange
	// previous is the edit of the line above, if that has one.
	previous *listedEdit
	shownIn  []*trial
}

func newChangeList(before, after *version) *changeList {
	l := &changeList{
		versions: [2]*version{before, after}, secrets: append(before.secrets(), after.secrets()...),
		compared: map[[3]string][]lineEdit{}, trials: map[trialGroup][]*trial{}, byKey: map[string]*listedEdit{},
		listed: [2]map[string]bool{{}, {}},
	}
	for side, v := range l.versions {
		if v.sweep == nil {
			continue
		}
		var values []string
		for _, value := range v.source.Pack.OwnValues() {
			values = append(values, value.Text)
		}
		l.values[side], l.hasVariants[side] = strings.Join(values, "\n"), v.hasVariants()
	}
	return l
}

// add lists the edits between a section's two texts in one trial.
func (l *changeList) add(t *trial, section SectionChange, texts [2]text.Traced) {
	pair := [3]string{section.ID, texts[0].Text, texts[1].Text}
	if l.compared[pair] == nil {
		l.compared[pair] = l.lineEdits(section.ID, texts)
	}
	own, repeats := l.versions[t.side], map[string]int{}
	var previous *listedEdit
	for _, edit := range l.compared[pair] {
		key := l.whereIs(edit, t) + "\x00" + own.withoutOptions(edit.words, t.variant)
		repeats[key]++
		key += fmt.Sprint("\x00", repeats[key])
		line := own.withoutOptions(edit.linePair[edit.side()].Text, t.variant)
		if !edit.follows {
			previous = nil
		}
		// Under an option that one side lacks, a line that was only edited looks wholly new.
		if l.byKey[key] == nil && (t.onBothSides || !l.listed[edit.side()][line]) {
			l.byKey[key] = &listedEdit{lineEdit: edit, section: section, previous: previous}
			l.edits = append(l.edits, l.byKey[key])
		}
		if previous = l.byKey[key]; previous == nil {
			continue
		}
		previous.shownIn = append(previous.shownIn, t)
		for side, line := range edit.linePair {
			if line != nil && t.onBothSides {
				l.listed[side][own.withoutOptions(line.Text, t.variant)] = true
			}
		}
	}
}

// whereIs tells apart edits with the same words. The lines of a batch repeat one prompt, and so don't.
func (l *changeList) whereIs(edit lineEdit, t *trial) string {
	isBatch := l.versions[edit.side()].source.File != nil && (l.hasVariants[0] || l.hasVariants[1])
	if edit.file == "" || isBatch {
		return t.section
	}
	return fmt.Sprint(edit.file, ":", edit.line)
}

// changes joins the edits into hunks, and adds the sections and passages that those don't account for.
func (l *changeList) changes(sections []SectionChange, passages []PassageChange) []Change {
	changes, statuses := []Change{}, map[string]string{}
	for _, section := range sections {
		statuses[section.ID] = section.Status
	}
	for i, edit := range l.edits {
		id := edit.section.ID
		next := Change{
			Section: id, Tool: l.isTool(id), Status: cmp.Or(edit.section.Status, statuses[id], changed),
			File: edit.file, Line: edit.line, Settings: l.settings(edit),
		}
		last := len(changes) - 1
		continues := i > 0 && edit.previous == l.edits[i-1] && edit.adjoins(edit.previous, next.Tool)
		if !continues || changes[last].Settings != next.Settings {
			changes = append(changes, next)
		} else if edit.afterBlank {
			changes[last].Lines = append(changes[last].Lines, ChangedLine{{edit.status(), ""}})
		}
		changes[len(changes)-1].add(edit.lineEdit)
	}
	for _, section := range sections {
		bare := Change{Section: section.ID, Tool: l.isTool(section.ID), Status: section.Status, Lines: []ChangedLine{}}
		bare.File, bare.Line = l.startOf(section.ID)
		if section.Moved {
			bare.Status = moved
		}
		hasLines := slices.ContainsFunc(changes, func(c Change) bool { return c.Section == section.ID })
		if section.Moved || section.Diff == "" && !hasLines {
			changes = append(changes, bare)
		}
	}
	return append(changes, l.unshown(passages)...)
}

// adjoins reports whether an edit is written near enough to the one before to share its place.
func (e *listedEdit) adjoins(previous *listedEdit, inTool bool) bool {
	const near = 3
	return e.file == "" || e.side() != previous.side() || inTool ||
		e.file == previous.file && max(e.line-previous.line, previous.line-e.line) <= near
}

// add appends a line. The first line that is not a removal places the change.
func (c *Change) add(edit lineEdit) {
	onlyRemovals := !slices.ContainsFunc(c.Lines, func(line ChangedLine) bool { return line.status() != removed })
	if edit.file != "" && (c.File == "" || onlyRemovals && edit.status() != removed) {
		c.File, c.Line = edit.file, edit.line
	}
	c.Lines, c.Secret = append(c.Lines, edit.marked), c.Secret || edit.secret
}

func (l *changeList) isTool(id string) bool {
	pieces := l.versions[1].pieces[id]
	if len(pieces) == 0 {
		pieces = l.versions[0].pieces[id]
	}
	return len(pieces) > 0 && pieces[0].Tool != nil
}

func (l *changeList) startOf(id string) (file string, line int) {
	for _, piece := range slices.Concat(l.versions[1].pieces[id], l.versions[0].pieces[id]) {
		if file, line = sourceLine(piece.SpanAt(0).From); file != "" {
			break
		}
	}
	return file, line
}
