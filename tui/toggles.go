package tui

import (
	"maps"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/tokens"
)

// toggles are none for a prompt file, whatever its pack has.
func (s scene) toggles() []builder.Toggle {
	if !s.source.Can().Vary {
		return nil
	}
	toggles := slices.Clip(s.source.Pack.Toggles)
	for _, choice := range s.source.Pack.Choices {
		if s.variant[choice.Name] != "" { // the worst case, a finding or a flag has needed it
			toggles = append(toggles, choice)
		}
	}
	return toggles
}

func (s scene) sayNoToggles() tea.Msg {
	if !s.source.Can().Vary {
		return notice("a prompt file is finished text, so it has no toggles or values")
	}
	return notice("this pack has no toggles")
}

func (s scene) cycleToggle(msg tea.KeyMsg) tea.Msg {
	if len(s.toggles()) == 0 {
		return s.sayNoToggles()
	}
	pressed := strings.ToLower(msg.String())
	i := slices.Index(toggleKeys(s.toggles()), pressed)
	if i < 0 {
		missing := "number " + pressed
		if j := slices.IndexFunc(letteredToggles, func(name string) bool { return name[:1] == pressed }); j >= 0 {
			missing = letteredToggles[j]
		}
		return notice("this pack has no toggle %s; %s lists those that it has", missing, keyPicker.Help().Key)
	}
	if key.Matches(msg, keyLastOption) {
		return s.stepToggle(i, -1)
	}
	return s.stepToggle(i, 1)
}

func (s scene) stepToggle(i, by int) tea.Msg {
	toggle := s.toggles()[i]
	count, at := len(toggle.Options), slices.Index(toggle.Options, s.variant[toggle.Name])
	if count == 1 && at == 0 {
		return notice("%s has only one option", toggle.Name)
	}
	if at < 0 && by < 0 { // under --params a toggle starts out not applied
		at = 0
	}
	return variantMsg(s.variant.With(toggle.Name, toggle.Options[(at+by+count)%count]))
}

// setVariant also drops a typed value that would hide what a changed toggle does.
func (m *model) setVariant(next builder.Variant) tea.Cmd {
	for _, param := range m.source.Pack.Params {
		for _, i := range param.Toggles {
			if toggle := m.source.Pack.Toggles[i]; m.edits[param.Name] != nil && !toggle.Automatic() && next[toggle.Name] != m.variant[toggle.Name] {
				delete(m.edits, param.Name)
				m.say("%s sets %s, so your own value is dropped", toggle.Name, param.Name)
			}
		}
	}
	m.variant = next
	return m.render()
}

func (m *model) jumpToWorst() tea.Cmd {
	switch c := &m.checks; {
	case len(m.toggles()) == 0 && (len(m.source.Pack.Choices) == 0 || !m.source.Can().RenderSections):
		return m.answer(m.sayNoToggles())
	case m.source.Params != nil:
		return m.say("--params gives one variant, so there is no worst case to look for")
	case m.jobs.lint.running:
		c.wantWorst = true
		return m.say("looking for the worst case…")
	case c.err != nil:
		return m.say("the worst case is not known, because lint could not run; %s shows why", keyFindings.Help().Key)
	case maps.Equal(m.variant, c.result.Worst):
		return m.say("this is the worst case")
	}
	return m.setVariant(m.checks.result.Worst)
}

func (m *model) switchEncoding() tea.Cmd {
	names := tokens.Encodings()
	m.encoding = names[(slices.Index(names, m.encoding)+1)%len(names)]
	m.counter = newCounter(m.encoding)
	return tea.Batch(m.render(), m.check())
}

// newCounter gives slow work a counter of its own, so that it holds up no key.
func newCounter(encoding string) *tokens.Counter {
	counter, _ := tokens.New(encoding) // the name came from package tokens
	return counter
}

// fitted returns as much of a variant as another pack has options for.
func fitted(v builder.Variant, source builder.Source) builder.Variant {
	source.Set = builder.Variant{}
	for name, option := range v {
		if name, option, err := source.Pack.Option(name, option); err == nil {
			source.Set[name] = option
		}
	}
	return source.Start()
}
