package panes

import (
	"cmp"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/viewport"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/lint/table"
)

// A pager scrolls content that is laid out anew only when the width changes.
type pager struct {
	title string
	// waiting says what is under way while there is no content.
	waiting  string
	content  func(width int) []string
	viewport viewport.Model
	laidOut  bool
}

func (p *pager) set(content func(width int) []string) { p.content, p.laidOut = content, false }

func (p *pager) scroll(msg tea.KeyMsg) {
	p.viewport.SetYOffset(p.viewport.YOffset + steps(msg, p.viewport.Height-1))
}

// updateLive is for a pager that follows the preview: the toggles work in it too.
func (p *pager) updateLive(s Scene, msg tea.KeyMsg, openers ...key.Binding) tea.Msg {
	if key.Matches(msg, KeyNextOption, KeyLastOption, KeyNumbered, KeyRequest) {
		return s.CycleToggle(msg)
	}
	p.scroll(msg)
	return closeOn(msg, openers...)
}

func liveFooter(s Scene) []key.Binding {
	if len(s.Toggles()) == 0 {
		return []key.Binding{Arrows("scroll")}
	}
	if s.HasRequests() {
		return []key.Binding{Arrows("scroll"), RequestKeys()}
	}
	return []key.Binding{Arrows("scroll"), KeyNextOption}
}

func (p *pager) View(s Scene, width, height int) []string {
	title := s.Theme.Strong.Render(p.title)
	if p.content == nil {
		return []string{s.Theme.rule(title, width), s.Theme.Dim.Render(cmp.Or(p.waiting, " working…"))}
	}
	p.viewport.Height = max(1, height-1)
	if !p.laidOut || p.viewport.Width != width {
		p.viewport.Width, p.laidOut = width, true
		p.viewport.SetContent(strings.Join(p.content(width), "\n"))
	}
	p.viewport.SetYOffset(p.viewport.YOffset)
	if !p.viewport.AtBottom() {
		title += s.Theme.Dim.Render(" ↓ more, at " + table.Percent(p.viewport.ScrollPercent()))
	}
	return append([]string{s.Theme.rule(title, width)}, strings.Split(p.viewport.View(), "\n")...)
}

func indented(rows []string) []string {
	for i := range rows {
		rows[i] = " " + rows[i]
	}
	return rows
}
