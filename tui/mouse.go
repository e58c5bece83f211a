package tui

import (
	"github.com/remoteclaw/promptscope/tui/internal/panes"

	tea "github.com/charmbracelet/bubbletea"
)

const wheelRows = 3

func (m *model) mouse(event tea.MouseEvent) tea.Cmd {
	if event.Action != tea.MouseActionPress || m.Shown == nil {
		return nil
	}
	m.notice = ""
	switch event.Button {
	case tea.MouseButtonWheelUp:
		return m.wheel(event, -1, tea.KeyUp)
	case tea.MouseButtonWheelDown:
		return m.wheel(event, 1, tea.KeyDown)
	case tea.MouseButtonLeft:
		return m.click(event.X, event.Y)
	default:
		return nil
	}
}

func (m *model) wheel(event tea.MouseEvent, direction int, arrow tea.KeyType) tea.Cmd {
	switch {
	case m.pane != nil:
		return m.answer(m.pane.Update(m.Scene, tea.KeyMsg{Type: arrow}))
	case m.regions().sidebar.holds(event.X, event.Y):
		m.SelectEntry(m.Selected + direction)
	default:
		m.Reader.Scroll(direction * wheelRows)
		m.FollowCursor()
	}
	return nil
}

func (m *model) click(x, y int) tea.Cmd {
	switch area := m.regions(); {
	case m.pane != nil:
		if clickable, ok := m.pane.(panes.ClickablePane); ok && area.body.holds(x, y) {
			return m.answer(clickable.Click(m.Scene, x, y-area.body.y))
		}
	case area.sidebar.holds(x, y):
		_, clicks := m.ViewSidebar(area.sidebar.width, area.sidebar.height)
		return m.answer(clicks[y-area.sidebar.y])
	case area.text.holds(x, y):
		if rows, i := m.VisibleRows(), y-area.text.y-1; i >= 0 && i < len(rows) && rows[i].Start >= 0 {
			m.GoTo(rows[i].Start)
		}
	}
	return nil
}
