package review

import (
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

const everyVariant = "every variant"

// A trialGroup is a section on one side. Numbered paragraphs are one section, with no id.
type trialGroup struct {
	section string
	side    int
}

// A trial is a variant in which a section was compared. It sets only the toggles that bear on the section.
type trial struct {
	trialGroup
	variant builder.Variant
	// onBothSides is false if the other side lacks one of its options.
	onBothSides bool
}

func (l *changeList) try(section string, side int, variant builder.Variant, onBothSides bool) *trial {
	t := &trial{trialGroup{section, side}, variant, onBothSides}
	l.trials[t.trialGroup] = append(l.trials[t.trialGroup], t)
	return t
}

// settings words the variants that show an edit. The side that has the line is asked first, since
// the other may not read the toggle that decides it.
func (l *changeList) settings(edit *listedEdit) (words string) {
	for _, side := range []int{edit.side(), 1 - edit.side()} {
		shown := slices.DeleteFunc(slices.Clone(edit.shownIn), func(t *trial) bool { return t.side != side })
		if len(shown) == 0 || !l.hasVariants[side] {
			continue
		}
		words = describeTrials(l.versions[side].source.Pack, shown, l.trials[shown[0].trialGroup])
		if words != everyVariant || edit.status() != changed {
			break
		}
	}
	return words
}

func (v *version) hasVariants() bool {
	if v.source.HasTemplates() {
		return v.sweep.Variants() > 1 || len(v.source.Pack.Choices) > 0
	}
	return len(v.runs()) > 1
}

// describeTrials names the options that set some trials apart from all, or gives an example if none do.
func describeTrials(pack *builder.Pack, shown, all []*trial) string {
	isShown := map[*trial]bool{}
	for _, t := range shown {
		isShown[t] = true
	}
	// An option that only one side has tells nothing of an edit to the text that both have.
	others := slices.DeleteFunc(slices.Clone(all), func(t *trial) bool {
		return isShown[t] || shown[0].onBothSides && !t.onBothSides
	})
	var terms []string
	for _, toggle := range slices.Concat(pack.Toggles, pack.Choices) {
		options := map[string]bool{}
		for _, t := range shown {
			options[t.variant[toggle.Name]] = true
		}
		before := len(others)
		others = slices.DeleteFunc(others, func(t *trial) bool {
			option, isSet := t.variant[toggle.Name]
			return isSet && !options[""] && !options[option]
		})
		if len(others) < before {
			terms = append(terms, describeOptions(toggle.Name, toggle.Options, options))
		}
	}
	switch {
	case len(others) > 0:
		return strings.TrimSuffix("some variants, such as "+pack.Describe(shown[0].variant), ", such as ")
	case len(terms) == 0:
		return everyVariant
	}
	return strings.Join(terms, " and ")
}

func describeOptions(name string, all []string, chosen map[string]bool) string {
	in := slices.DeleteFunc(slices.Clone(all), func(option string) bool { return !chosen[option] })
	out := slices.DeleteFunc(slices.Clone(all), func(option string) bool { return chosen[option] })
	if len(in) > 2 && len(out) < len(in) {
		return "any " + name + " but " + text.List(out)
	}
	return name + "=" + text.List(in)
}
