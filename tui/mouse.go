package tui

import tea "github.com/charmbracelet/bubbletea"

const wheelRows = 3

func (m *model) mouse(event tea.MouseEvent) tea.Cmd {
	if event.Action != tea.MouseActionPress || m.shown == nil {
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
		return m.answer(m.pane.update(m.scene, tea.KeyMsg{Type: arrow}))
	case m.regions().sidebar.holds(event.X, event.Y):
		m.selectEntry(m.selected + direction)
	default:
		m.reader.scroll(direction * wheelRows)
		m.followCursor()
	}
	return nil
}

func (m *model) click(x, y int) tea.Cmd {
	switch area := m.regions(); {
	case m.pane != nil:
		if clickable, ok := m.pane.(clickablePane); ok && area.body.holds(x, y) {
			return m.answer(clickable.click(m.scene, x, y-area.body.y))
		}
	case area.sidebar.holds(x, y):
		_, clicks := m.viewSidebar(area.sidebar)
		return m.answer(clicks[y-area.sidebar.y])
	case area.text.holds(x, y):
		if rows, i := m.visibleRows(), y-area.text.y-1; i >= 0 && i < len(rows) && rows[i].start >= 0 {
			m.goTo(rows[i].start)
		}
	}
	return nil
}
