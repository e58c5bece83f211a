package tui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/tui/internal/panes"
)

func (m *model) goToFinding(f lint.Finding) tea.Cmd {
	if f.Variant == nil && f.Section == "" {
		return m.say("this finding is in no variant's text; %s opens its line", panes.KeyEdit.Help().Key)
	}
	variant := m.Variant
	if f.Variant != nil {
		variant = panes.Fitted(f.Variant, m.Source)
	}
	m.Edits = map[string][]string{} // lint saw none of them
	m.afterRender = func() {
		for i, e := range m.Shown.Entries {
			if m.Shown.Concerns(f, e) {
				m.SelectEntry(i)
			}
		}
		if e, ok := m.Shown.ExtentOf(f); ok && e.End > e.Start {
			m.GoTo(e.Start)
			return
		}
		// A cut has no text of its own, but its marker comes from that very place.
		section := m.Shown.Sections[m.Shown.Entries[m.Selected].Section]
		if i := slices.IndexFunc(section.Spans, func(s text.Span) bool { return s.From == f.At }); i >= 0 {
			m.GoTo(section.Offset + (section.Spans[i].Start+section.Spans[i].End)/2)
		}
	}
	return tea.Batch(m.open(nil), m.setVariant(variant))
}

// setValue shows a typed value where the prompt prints it.
func (m *model) setValue(v panes.ValueMsg) tea.Cmd {
	if v.Lines == nil {
		delete(m.Edits, v.Param)
		return m.render()
	}
	m.Edits[v.Param] = v.Lines
	m.afterRender = func() { m.RevealParam(v.Param) }
	return m.render()
}
