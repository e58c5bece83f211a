package pack

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/remoteclaw/promptscope/builder/internal/environ"
	"github.com/remoteclaw/promptscope/builder/internal/value"
	"github.com/remoteclaw/promptscope/builder/text"
)

// The toggle that a pack with declared sizes gets for free.
const (
	valuesToggle  = "values"
	sampleOption  = "sample"
	longestOption = "longest"
)

// RequestToggle is the toggle whose options are the requests of a source.
const RequestToggle = "request"

// A Toggle is a named choice. Its first option is the default.
type Toggle struct {
	Name    string
	Options []string
	At      text.Place

	patches map[string]value.Value
	aliases map[string]string
	// env has the variables of each option that has any.
	env map[string]environ.Changes
	// unsized marks the choice of a value that is printed, and has no declared size.
	unsized bool
	// picksRequest marks the toggle that WithRequests adds.
	picksRequest bool
	// listed are the options of a choice that its declaration names: those of a bool or a oneOf.
	listed []string
}

// Listed reports whether an option of a choice is a declared value, and not one that we make up or leave out.
func (t *Toggle) Listed(option string) bool { return slices.Contains(t.listed, option) }

// Measurable reports whether an option has a size. One that makes up a value of no
// declared size shows the rules a branch, but would give a budget a made-up figure.
func (t *Toggle) Measurable(option string) bool { return !t.unsized || option != presentOption }

// Automatic reports whether this is the toggle "values" that a pack gets for free.
func (t *Toggle) Automatic() bool { return t.patches == nil && t.Name == valuesToggle }

// PicksRequest reports whether the options are the requests of a source, and set no param.
func (t *Toggle) PicksRequest() bool { return t.picksRequest }

// WithRequests returns the pack with a last toggle that picks one of so many requests, or with none.
func (p *Pack) WithRequests(count int) *Pack {
	own := p.Toggles
	if !p.picksRequest() && count == 0 || p.picksRequest() && count == len(own[len(own)-1].Options) {
		return p
	}
	if p.picksRequest() {
		own = own[:len(own)-1]
	}
	with := *p
	with.Toggles, with.toggleIndexes = nil, map[string]int{}
	for _, toggle := range own {
		with.addToggle(toggle)
	}
	toggle := Toggle{Name: RequestToggle, At: p.Files[0].At(0), aliases: map[string]string{}, picksRequest: true}
	for i := range count {
		option := strconv.Itoa(i + 1)
		toggle.Options, toggle.aliases[option] = append(toggle.Options, option), option
	}
	if count > 0 {
		with.addToggle(toggle)
	}
	return &with
}

func (p *Pack) picksRequest() bool {
	return len(p.Toggles) > 0 && p.Toggles[len(p.Toggles)-1].picksRequest
}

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

// Toggle returns the toggle with a name, in any letter case, or the choice with it, or nil.
func (p *Pack) Toggle(name string) *Toggle {
	if i := p.toggleIndex(name); i >= 0 {
		return &p.Toggles[i]
	}
	if i, ok := p.choiceIndex[name]; ok {
		return &p.Choices[i]
	}
	return nil
}

func (p *Pack) toggleIndex(name string) int {
	if i, ok := p.toggleIndexes[strings.ToLower(name)]; ok {
		return i
	}
	return -1
}

func (p *Pack) addToggle(t Toggle) {
	p.toggleIndexes[strings.ToLower(t.Name)] = len(p.Toggles)
	p.Toggles = append(p.Toggles, t)
}

// Leading returns the toggle that reviews set side by side, or nil if the pack declares
// none. It is the request or the chat host's channel where there is one, and else the first.
func (p *Pack) Leading() *Toggle {
	if p.picksRequest() {
		return p.Toggle(RequestToggle)
	}
	if channel := p.hostToggle(); channel != nil {
		return channel
	}
	if len(p.Toggles) == 0 || p.Toggles[0].Automatic() {
		return nil
	}
	return &p.Toggles[0]
}

// Grows reports whether the pack has the toggle "values" for free. It is the last.
func (p *Pack) Grows() bool { return len(p.Toggles) > 0 && p.Toggles[len(p.Toggles)-1].Automatic() }

// Option resolves a toggle and an option as a person typed them: in any letter
// case, or by an alias. An unknown one is an error that suggests the nearest.
func (p *Pack) Option(toggle, option string) (name, chosen string, err error) {
	t := p.Toggle(strings.TrimSpace(toggle))
	if t == nil {
		names := make([]string, len(p.Toggles))
		for i := range p.Toggles {
			names[i] = p.Toggles[i].Name
		}
		if strings.HasPrefix(toggle, choicePrefix) {
			names = names[:0]
			for _, choice := range p.Choices {
				names = append(names, choice.Name)
			}
		}
		return "", "", errors.New(text.Unknown("toggle", toggle, names))
	}
	_, chosen, ok := p.HasOption(t.Name, option)
	if !ok {
		return "", "", errors.New(text.Unknown(t.Name+" option", option, t.Options))
	}
	return t.Name, chosen, nil
}

// HasOption is Option for a caller that has no use for the error.
func (p *Pack) HasOption(toggle, option string) (name, chosen string, ok bool) {
	t := p.Toggle(toggle)
	if t == nil {
		return "", "", false
	}
	option = strings.TrimSpace(option)
	if t.aliases != nil {
		chosen, ok = t.aliases[strings.ToLower(option)]
	} else if i := slices.IndexFunc(t.Options, func(o string) bool { return strings.EqualFold(o, option) }); i >= 0 { // a choice
		chosen, ok = t.Options[i], true
	}
	return t.Name, chosen, ok
}

// Describe writes a variant in the pack's order, as in "channel=line hints=on".
// Where a search has many toggles, those at their defaults are left out.
func (p *Pack) Describe(v Variant) string {
	const few = 8
	var terms []string
	for _, t := range slices.Concat(p.Toggles, p.Choices) {
		if option, ok := v[t.Name]; ok && (t.picksRequest || p.Runs == 0 || len(p.Toggles) <= few || option != t.Options[0]) {
			terms = append(terms, t.Name+"="+option)
		}
	}
	return strings.Join(terms, " ")
}
