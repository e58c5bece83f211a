package review

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/lint"
)

// unshown makes hunks of the passages, less those that an edit has shown already.
func (l *changeList) unshown(passages []PassageChange) (changes []Change) {
	// A base that is a folder has its files under another path, so they are matched by their own names.
	byName := map[string][2][]*maskedLine{}
	for _, passage := range passages {
		side := slices.Index([]string{removed, added}, passage.Status)
		if slices.ContainsFunc(l.edits, func(e *listedEdit) bool { return e.shows(passage, side) }) {
			continue
		}
		name := path.Base(passage.File)
		sides := byName[name]
		sides[side] = append(sides[side], newMaskedLine(passage.written, passage.Text))
		byName[name] = sides
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		var previous lineEdit
		for i, pair := range pairLines(byName[name][0], byName[name][1]) {
			edit := l.describe(pair.maskedAlike(), nil)
			if i == 0 || edit.file != previous.file || edit.line < previous.line || edit.line > previous.line+1 {
				changes = append(changes, Change{Unshown: true, Status: pair.status()})
			}
			last := &changes[len(changes)-1]
			if last.Status != pair.status() {
				last.Status = changed
			}
			last.add(edit)
			previous = edit
		}
	}
	return changes
}

func (e *listedEdit) shows(passage PassageChange, side int) bool {
	line := e.linePair[side]
	return line != nil && (e.file == "" || e.file == passage.File) && strings.Contains(line.Text, passage.written.Text)
}

// maskedAlike hides in the new line, which the kept words are taken from, the secrets of the old one.
func (p linePair) maskedAlike() linePair {
	if p.status() != changed {
		return p
	}
	var known []string
	for i, word := range p[0].words() {
		if p[0].hasSecret(p[0].starts[i], p[0].starts[i+1]) {
			known = append(known, word)
		}
	}
	return linePair{p[0], newMaskedLine(p[1].Traced, lint.Mask(p[1].masked, known...))}
}
