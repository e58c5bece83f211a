package pack

import (
	"slices"
	"strconv"

	"github.com/remoteclaw/promptscope/builder/internal/template"
	"github.com/remoteclaw/promptscope/builder/internal/value"
)

// ends says whether an item is the first, and whether it is the last, in every list that it is in.
type ends [2]bool

var endNames = [2]string{".@first", ".@last"}

// mostLengths is how many short lengths of a list are tried, beside its sample's and its largest.
// mostPaired is how many options a list may have for each pair of them to be tried side by side.
const mostLengths, mostPaired = 8, 8

func (p *Pack) addListChoicesOf(spec *SectionSpec) {
	if spec.template == nil {
		return
	}
	ragged := spec.template.Ragged()
	for _, use := range spec.uses() {
		for _, n := range p.reached(use) {
			if !p.Param(n.path[0]).Loaded {
				p.addListChoices(n, ragged)
			}
		}
	}
}

// addListChoices lets a list be short, since the text around it then meets in other ways, and
// lets the item at a ragged end of a section differ from the others. So may the first of a
// list of options, since two of those side by side may spell forbidden text.
func (p *Pack) addListChoices(n *node, ragged ends) {
	add := func(name string, options []string) *int {
		p.Choices = append(p.Choices, Toggle{Name: choicePrefix + choiceName(n.name()) + name, Options: options, At: n.declared.At})
		return new(len(p.Choices) - 1)
	}
	inList := slices.ContainsFunc(slices.Collect(n.ancestry), func(around *node) bool { return around.declared.kind == value.List })
	if options := len(n.declared.options); n.declared.kind == value.List && n.declared.maxItems > 1 && 1 < options && options <= mostPaired {
		ragged[0] = true
	}
	for side, name := range endNames {
		if ragged[side] && inList && n.choice >= 0 && n.ends[side] == nil && (n.declared.kind != value.List || n.declared.oneOf != nil || n.parent != nil) {
			n.ends[side] = add(name, p.Choices[n.choice].Options)
			p.Choices[*n.ends[side]].unsized = p.Choices[n.choice].unsized
		}
	}
	if n.length == nil && !n.toggled && n.declared.maxItems > 1 && n.hasOnlyOwnText() {
		options := []string{sampleOption}
		for length := 1; length < n.declared.maxItems && length <= mostLengths; length++ {
			options = append(options, strconv.Itoa(length))
		}
		n.length = add(".@items", options)
	}
}

// hasOnlyOwnText reports whether a list can be printed with no text but the pack's, which a ban is about.
func (n *node) hasOnlyOwnText() bool {
	return n.declared.oneOf != nil || n.used(template.Ranged) && !slices.ContainsFunc(n.below(), func(inner *node) bool {
		return inner.used(template.Printed) && inner.declared.kind != value.Bool && inner.declared.oneOf == nil && (inner == n || inner.declared.Required)
	})
}

// listChoices are the indexes in Pack.Choices of those that addListChoices gave the node.
func (n *node) listChoices() (indexes []int) {
	for _, index := range []*int{n.ends[0], n.ends[1], n.length} {
		if index != nil {
			indexes = append(indexes, *index)
		}
	}
	return indexes
}

// optionAt returns the index of the node's option for an item, which an end's own choice overrides.
func (p *Pack) optionAt(n *node, v Variant, at ends) int {
	if n.choice < 0 {
		return 0
	}
	option := slices.Index(p.Choices[n.choice].Options, v[p.Choices[n.choice].Name])
	for side, index := range n.ends {
		if index != nil && at[side] && v[p.Choices[*index].Name] != "" && v[p.Choices[*index].Name] != sampleOption {
			option = slices.Index(p.Choices[*index].Options, v[p.Choices[*index].Name])
		}
	}
	return option
}

// withLength gives a list that has items as many as a variant asks for.
func (p *Pack) withLength(n *node, list value.Value, v Variant) value.Value {
	if n.length == nil || len(list.Items) == 0 {
		return list
	}
	if length, err := strconv.Atoi(v[p.Choices[*n.length].Name]); err == nil {
		list.Items = slices.Repeat(list.Items, length)[:length]
	}
	return list
}

// of returns where an item stands, in a list that stands at e.
func (e ends) of(i, items int) ends { return ends{e[0] && i == 0, e[1] && i == items-1} }
