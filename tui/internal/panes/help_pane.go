package panes

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

type helpPane struct{ pager }

// A KeyGroup is a titled part of the help.
type KeyGroup struct {
	Title string
	Keys  []key.Binding
}

// NewHelp lists some keys.
func NewHelp(t Theme, groups []KeyGroup) Pane {
	return &helpPane{pager{title: "Keys", content: func(width int) []string { return t.helpRows(groups, width) }}}
}

func (t Theme) helpRows(groups []KeyGroup, width int) []string {
	const columnWidth, keyWidth = 39, 11
	columns := make([][]string, max(1, min(3, width/columnWidth)))
	for _, group := range groups {
		shortest := 0
		for i := range columns {
			if len(columns[i]) < len(columns[shortest]) {
				shortest = i
			}
		}
		rows := []string{" " + t.Strong.Render(group.Title)}
		for _, action := range group.Keys {
			rows = append(rows, " "+t.Key.Render(layout.Fit(action.Help().Key, keyWidth))+action.Help().Desc)
		}
		columns[shortest] = append(append(columns[shortest], rows...), "")
	}
	rows := columns[0]
	for i, column := range columns[1:] {
		rows = layout.Beside(rows, (i+1)*columnWidth, "", column)
	}
	return append(rows, layout.Wrap(" Mouse: the wheel scrolls; a click picks a toggle, a section or a line.", width)...)
}

func (p *helpPane) Update(_ Scene, msg tea.KeyMsg) tea.Msg {
	p.scroll(msg)
	return closeOn(msg, KeyHelp)
}

func (p *helpPane) Footer(Scene) []key.Binding { return []key.Binding{Arrows("scroll")} }
