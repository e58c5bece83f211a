package tui

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/tui/internal/panes"
)

func (m *model) describeChange(before, after *panes.Preview) {
	var toggled []string
	for _, toggle := range slices.Concat(after.Source.Pack.Toggles, after.Source.Pack.Choices) {
		if option := after.Variant[toggle.Name]; option != before.Variant[toggle.Name] {
			toggled = append(toggled, toggle.Name+" → "+cmp.Or(option, toggle.Options[0]))
		}
	}
	cause := strings.Join(toggled, ", ")
	switch {
	case before.Encoding != after.Encoding:
		cause = after.Encoding
	case before.Text == after.Text && len(toggled) == 1:
		name, _, _ := strings.Cut(cause, " ")
		m.change = cause + " changes nothing: " + whyIdle(after, name)
		return
	case before.Text == after.Text && maps.Equal(before.Variant, after.Variant):
		return
	case len(toggled) > 2:
		cause = text.Plural(len(toggled), "toggle")
	case len(toggled) == 0:
		cause = "last edit"
	}
	was, is, about := before.Of(builder.OfRequest), after.Of(builder.OfRequest), ""
	if before.TotalIsEstimate() || after.TotalIsEstimate() {
		about = "≈"
	}
	m.change = fmt.Sprintf("%s: %s chars, %s%s tokens", cause, text.Signed(is.Chars-was.Chars), about, text.Signed(is.Tokens-was.Tokens))
}

// whyIdle explains a toggle that left the text as it was.
func whyIdle(p *panes.Preview, name string) string {
	pack := p.Source.Pack
	toggle := slices.IndexFunc(pack.Toggles, func(t builder.Toggle) bool { return t.Name == name })
	for _, owner := range pack.Toggles { // init names the toggle of a field after its owner's
		if option := cmp.Or(p.Variant[owner.Name], owner.Options[0]); option == "absent" && strings.HasPrefix(name, owner.Name+".") {
			return owner.Name + " is absent"
		}
	}
	if values, err := p.Source.Values(p.Variant); err == nil {
		for _, param := range pack.Params {
			if slices.Index(param.Toggles, toggle) > 0 && param.Plain() && len(values.Lines(param.Name)) == 0 && !pack.Toggles[toggle].Automatic() {
				return fmt.Sprintf("this %s has no %s", pack.Toggles[param.Toggles[0]].Name, name)
			}
		}
	}
	for _, section := range p.Sections {
		if section.Spec != nil && slices.Contains(section.Spec.Toggles, toggle) && !section.Included() {
			return fmt.Sprintf("section %s is omitted (%s)", section.ID, section.Reason)
		}
	}
	return "both options give the same text here"
}
