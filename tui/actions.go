package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/tui/internal/panes"
)

func (m *model) toggleCosts() tea.Cmd {
	m.Reader.ShowCosts = !m.Reader.ShowCosts
	if m.Reader.ShowCosts && m.Reader.Costs == nil {
		return m.render()
	}
	return nil
}

func (m *model) toggleCache() tea.Cmd {
	m.Reader.ShowCache = !m.Reader.ShowCache
	if m.Reader.ShowCache {
		m.Reader.Resize(m.regions().text.size())
		m.Reader.Reveal(m.Shown.Prefix.End)
		m.FollowCursor()
	}
	return nil
}

func (m *model) openCommand() tea.Cmd {
	command := lint.Mask(m.project.Command(m.Source.Pack, m.Variant, m.Edits, m.Encoding), m.Source.Secrets()...)
	return m.open(panes.NewCommand(command))
}

func (m *model) pin() tea.Cmd {
	if m.Pinned == m.Shown {
		m.Pinned = nil
		return m.say("unpinned")
	}
	m.Pinned = m.Shown
	return m.say("pinned; change anything, then %s compares", panes.KeyCompare.Help().Key)
}

func (m *model) compareWithHead() tea.Cmd {
	return m.open(panes.NewComparisonWithHead(m.project))
}

func (m *model) openSearch() tea.Cmd {
	m.Reader.Search("")
	return m.open(panes.NewSearch(m.Theme, m.Reader.Cursor))
}

func (m *model) openTurn() tea.Cmd { return m.open(panes.NewTurn(m.project.Turn)) }
