package review

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

// A prompt with no headings has its paragraphs numbered, so an id says nothing of which
// paragraph it was before. They are paired by their text instead.

func isParagraph(id string) bool { return strings.HasPrefix(id, "paragraph-") }

func (v *version) declares(id string) bool {
	return slices.ContainsFunc(v.pieces[id], func(p *sweep.Piece) bool { return p.Spec != nil })
}

func (v *version) paragraphs(ctx context.Context, variant builder.Variant) ([]builder.Section, error) {
	if v.sweep == nil {
		return nil, nil
	}
	prompt, err := v.sweep.Prompt(ctx, variant)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(slices.Clone(prompt.Sections), func(s builder.Section) bool { return !isParagraph(s.ID) || s.Spec != nil }), nil
}

func compareParagraphs(ctx context.Context, before, after *version, list *changeList) ([]SectionChange, error) {
	changes, versions, seen := []SectionChange{}, [2]*version{before, after}, map[string]bool{}
	if !slices.ContainsFunc(slices.Concat(before.ids, after.ids), isParagraph) {
		return changes, nil
	}
	for _, own := range []int{1, 0} {
		for _, run := range versions[own].runs() {
			fitted, known := versions[1-own].fit(run.Variant, versions[own])
			var sides [2][]builder.Section
			var err error
			if sides[own], err = versions[own].paragraphs(ctx, run.Variant); err != nil {
				return nil, err
			}
			if sides[1-own], err = versions[1-own].paragraphs(ctx, fitted); err != nil {
				return nil, err
			}
			trial := list.try("", own, run.Variant, known)
			for _, pair := range pairParagraphs(sides[0], sides[1]) {
				if !known { // an option that one side lacks has taken nothing from that side
					pair[1-own] = builder.Section{}
				}
				change, key := describePair(pair), versions[own].withoutOptions(pair[0].Text+"\x00"+pair[1].Text, run.Variant)
				if change.ID == "" || !known && versions[1-own].shows(pair[own].Text) {
					continue
				}
				texts := [2]text.Traced{pair[0].Traced, pair[1].Traced}
				list.add(trial, change, texts)
				if seen[key] || len(changes) >= 8*maxDiffsPerSection && len(run.Variant) > 0 {
					continue
				}
				label := strings.TrimSpace(change.ID + " " + versions[own].source.Pack.Describe(run.Variant))
				change.Diff = list.unified(label, texts)
				seen[key], changes = true, append(changes, change)
			}
		}
	}
	return changes, nil
}

func describePair(pair [2]builder.Section) SectionChange {
	switch {
	case pair[0].ID == "":
		return SectionChange{ID: pair[1].ID, Status: added}
	case pair[1].ID == "":
		return SectionChange{ID: pair[0].ID, Status: removed}
	}
	return SectionChange{ID: pair[1].ID, Status: changed}
}

// pairParagraphs returns those that differ, each beside the one that it replaces, if any.
func pairParagraphs(before, after []builder.Section) (pairs [][2]builder.Section) {
	numbers := map[string]int{}
	asNumbers := func(sections []builder.Section) string {
		var lines strings.Builder
		for _, s := range sections {
			if numbers[s.Text] == 0 {
				numbers[s.Text] = len(numbers) + 1
			}
			lines.WriteString(strconv.Itoa(numbers[s.Text]) + "\n")
		}
		return lines.String()
	}
	old, passed, shift := asNumbers(before), 0, 0
	first := 0
	for _, edit := range udiff.Lines(old, asNumbers(after)) {
		first, passed = first+strings.Count(old[passed:edit.Start], "\n"), edit.Start
		gone, come := strings.Count(old[edit.Start:edit.End], "\n"), strings.Count(edit.New, "\n")
		for i := range max(gone, come) {
			var pair [2]builder.Section
			if i < gone {
				pair[0] = before[first+i]
			}
			if i < come {
				pair[1] = after[first+shift+i]
			}
			pairs = append(pairs, pair)
		}
		shift += come - gone
	}
	return pairs
}

// withoutKeptParagraphs leaves out of a worst case the paragraphs that the other has too.
func withoutKeptParagraphs(own, other []sweep.Share) []sweep.Share {
	kept := map[string]int{}
	for _, share := range other {
		kept[share.Text]++
	}
	return slices.DeleteFunc(slices.Clone(own), func(share sweep.Share) bool {
		kept[share.Text]--
		return isParagraph(share.ID) && kept[share.Text] >= 0
	})
}
