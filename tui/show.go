package tui

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/tui/internal/panes"
)

// render builds the preview that the user has asked for.
func (m *model) render() tea.Cmd {
	source, variant, counter, withCosts := m.lint.Limited(panes.WithEdits(m.Source, m.Edits)), m.Variant, m.counter, m.Reader.ShowCosts
	return m.jobs.start(&m.jobs.preview, func(ctx context.Context) outcome {
		next, err := panes.BuildPreview(builder.Urgent(ctx), source, variant, counter, withCosts)
		return func(m *model) tea.Cmd {
			m.renderErr, m.Failed = err, err != nil
			if err != nil {
				m.afterRender = nil
				return m.followImports()
			}
			return tea.Batch(m.show(next), m.followImports(), m.lookForSaves())
		}
	})
}

// show swaps the preview, and keeps the selection and the scroll position.
func (m *model) show(next *panes.Preview) tea.Cmd {
	previous := m.Shown
	m.Shown = next
	if previous == nil {
		m.Reader.Load(next.Document, 0, 0)
	} else {
		m.describeChange(previous, next)
		if i := slices.IndexFunc(next.Entries, previous.Entries[m.Selected].SameAs); i >= 0 {
			m.Selected = i
		}
		m.Selected = min(m.Selected, len(next.Entries)-1)
		m.Reader.Load(next.Document, next.Carry(previous, m.Reader.Top), next.Carry(previous, m.Reader.Cursor))
		m.Agree()
	}
	m.Reader.Resize(m.regions().text.size())
	if m.afterRender != nil {
		m.afterRender()
		m.afterRender = nil
	}
	return tea.Batch(m.markFindings(), m.refreshPane())
}
