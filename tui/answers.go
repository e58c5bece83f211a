package tui

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/tui/internal/panes"
)

// answer does what a pane has asked for.
func (m *model) answer(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case panes.Several:
		var cmds []tea.Cmd
		for _, one := range msg {
			cmds = append(cmds, m.answer(one))
		}
		return tea.Batch(cmds...)
	case panes.OpenMsg:
		return m.open(msg.Pane)
	case panes.NoticeMsg:
		m.notice = string(msg)
	case panes.VariantMsg:
		return m.setVariant(builder.Variant(msg))
	case panes.ValueMsg:
		return m.setValue(msg)
	case panes.SelectMsg:
		m.Reader.Focused = false
		m.SelectEntry(int(msg))
	case panes.GoToMsg:
		m.GoTo(int(msg))
	case panes.FindingMsg:
		return m.goToFinding(lint.Finding(msg))
	case panes.EditMsg:
		return m.editAt(text.Place(msg))
	case panes.CopyMsg:
		return m.copy(msg.What, msg.Text)
	case panes.SearchMsg:
		m.Reader.Search(msg.Query)
		return m.answer(m.GoToMatch(msg.From))
	case panes.InitMsg:
		return m.initPack(string(msg))
	}
	return nil
}

func (m *model) open(p panes.Pane) tea.Cmd {
	m.jobs.pane.stop()
	closing, ok := m.pane.(panes.ClosingPane)
	m.pane = p
	if ok {
		return tea.Batch(inBackground(closing.Close), m.refreshPane())
	}
	return m.refreshPane()
}

func (m *model) refreshPane() tea.Cmd {
	live, ok := m.pane.(panes.LivePane)
	if !ok || m.Shown == nil {
		return nil
	}
	work := live.Refresh(m.Scene)
	return m.jobs.start(&m.jobs.pane, func(ctx context.Context) outcome {
		finish := work(ctx)
		return func(m *model) tea.Cmd { return m.answer(finish()) }
	})
}
