package tui

import (
	"maps"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/tui/internal/panes"
)

// setVariant also drops a typed value that would hide what a changed toggle does.
func (m *model) setVariant(next builder.Variant) tea.Cmd {
	for _, param := range m.Source.Pack.Params {
		for _, i := range param.Toggles {
			if toggle := m.Source.Pack.Toggles[i]; m.Edits[param.Name] != nil && !toggle.Automatic() && next[toggle.Name] != m.Variant[toggle.Name] {
				delete(m.Edits, param.Name)
				m.say("%s sets %s, so your own value is dropped", toggle.Name, param.Name)
			}
		}
	}
	m.Variant = next
	return m.render()
}

func (m *model) jumpToWorst() tea.Cmd {
	switch c := &m.Checks; {
	case len(m.Toggles()) == 0 && (len(m.Source.Pack.Choices) == 0 || !m.Source.TakesParams()):
		return m.answer(m.SayNoToggles())
	case m.Source.Params != nil:
		return m.say("--params gives one variant, so there is no worst case to look for")
	case m.jobs.lint.running:
		c.WantWorst = true
		return m.say("looking for the worst case…")
	case c.Err != nil:
		return m.say("the worst case is not known, because lint could not run; %s shows why", panes.KeyFindings.Help().Key)
	case maps.Equal(m.Variant, c.Result.Worst):
		return m.say("this is the worst case")
	}
	return m.setVariant(m.Checks.Result.Worst)
}

func (m *model) switchEncoding() tea.Cmd {
	names := tokens.Encodings()
	m.Encoding = names[(slices.Index(names, m.Encoding)+1)%len(names)]
	m.counter = panes.NewCounter(m.Encoding)
	return tea.Batch(m.render(), m.check())
}
