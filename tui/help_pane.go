package tui

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

type helpPane struct{ pager }

func (s scene) openHelp() tea.Msg {
	return openMsg{&helpPane{pager{title: "Keys", content: s.theme.helpRows}}}
}

func (t theme) helpRows(width int) []string {
	const columnWidth, keyWidth = 39, 11
	columns := make([][]string, max(1, min(3, width/columnWidth)))
	for _, group := range keyGroups() {
		shortest := 0
		for i := range columns {
			if len(columns[i]) < len(columns[shortest]) {
				shortest = i
			}
		}
		rows := []string{" " + t.strong.Render(group.title)}
		for _, action := range group.actions {
			rows = append(rows, " "+t.key.Render(layout.Fit(action.Help().Key, keyWidth))+action.Help().Desc)
		}
		columns[shortest] = append(append(columns[shortest], rows...), "")
	}
	rows := columns[0]
	for i, column := range columns[1:] {
		rows = layout.Beside(rows, (i+1)*columnWidth, "", column)
	}
	return append(rows, layout.Wrap(" Mouse: the wheel scrolls; a click picks a toggle, a section or a line.", width)...)
}

func (p *helpPane) update(_ scene, msg tea.KeyMsg) tea.Msg {
	p.scroll(msg)
	return closeOn(msg, keyHelp)
}

func (p *helpPane) footer(scene) []key.Binding { return []key.Binding{arrows("scroll")} }
