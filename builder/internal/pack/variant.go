package pack

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// The toggle that a pack with declared sizes gets for free.
const (
	valuesToggle  = "values"
	sampleOption  = "sample"
	longestOption = "longest"
)

// A Toggle is a named choice. Its first option is the default.
type Toggle struct {
	Name    string
	Options []string
	At      text.Place

	patches map[string]value.Value
	aliases map[string]string
}

// Automatic reports whether this is the toggle "values" that a pack gets for free.
func (t *Toggle) Automatic() bool { return t.patches == nil }

// A Variant maps toggles to options.
type Variant map[string]string

// With returns a copy of v with one toggle set.
func (v Variant) With(toggle, option string) Variant {
	next := Variant{}
	maps.Copy(next, v)
	next[toggle] = option
	return next
}

// A Condition maps toggles to the options that it allows.
type Condition map[string][]string

// Holds reports whether v is known to meet the condition.
func (c Condition) Holds(v Variant) bool {
	for toggle, options := range c {
		if !slices.Contains(options, v[toggle]) {
			return false
		}
	}
	return true
}

// String lists the toggles by name, as in "channel=line hints=on|off".
func (c Condition) String() string {
	var terms []string
	for _, toggle := range slices.Sorted(maps.Keys(c)) {
		terms = append(terms, toggle+"="+strings.Join(c[toggle], "|"))
	}
	return strings.Join(terms, " ")
}

// Toggle returns the toggle with a name, in any letter case, or nil.
func (p *Pack) Toggle(name string) *Toggle {
	if i := p.toggleIndex(name); i >= 0 {
		return &p.Toggles[i]
	}
	return nil
}

func (p *Pack) toggleIndex(name string) int {
	return slices.IndexFunc(p.Toggles, func(t Toggle) bool { return strings.EqualFold(t.Name, name) })
}

// Option resolves a toggle and an option as a person typed them: in any letter
// case, or by an alias. An unknown one is an error that suggests the nearest.
func (p *Pack) Option(toggle, option string) (name, chosen string, err error) {
	t := p.Toggle(strings.TrimSpace(toggle))
	if t == nil {
		names := make([]string, len(p.Toggles))
		for i := range p.Toggles {
			names[i] = p.Toggles[i].Name
		}
		return "", "", errors.New(text.Unknown("toggle", toggle, names))
	}
	chosen, ok := t.aliases[strings.ToLower(strings.TrimSpace(option))]
	if !ok {
		return "", "", errors.New(text.Unknown(t.Name+" option", option, t.Options))
	}
	return t.Name, chosen, nil
}

// Describe writes a variant in the pack's order, as in "channel=line hints=on".
func (p *Pack) Describe(v Variant) string {
	var terms []string
	for _, t := range p.Toggles {
		if option, ok := v[t.Name]; ok {
			terms = append(terms, t.Name+"="+option)
		}
	}
	return strings.Join(terms, " ")
}
