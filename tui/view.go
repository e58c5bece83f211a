package tui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
	"github.com/remoteclaw/promptscope/tui/internal/panes"
)

type region struct{ x, y, width, height int }

func (r region) holds(x, y int) bool {
	return x >= r.x && x < r.x+r.width && y >= r.y && y < r.y+r.height
}

func (r region) size() (width, height int) { return r.width, r.height }

// regions are the parts of the screen between the top rows and the bottom rows.
type regions struct{ body, sidebar, text region }

// stackBelow is the width under which the text goes below the sidebar.
const stackBelow = 64

func (m *model) regions() regions {
	top := 1 + len(m.banner())
	body := region{0, top, m.Width, max(0, m.Height-top-panes.BottomRows)}
	if _, below := m.pane.(*panes.ValuesPane); below || m.Width < stackBelow {
		half := body.height / 2
		return regions{body, region{0, top, m.Width, half}, region{0, top + half, m.Width, body.height - half}}
	}
	side := min(56, max(37, m.Width/3))
	return regions{body, region{0, top, side, body.height}, region{side + 1, top, m.Width - side - 1, body.height}}
}

func (m *model) View() string {
	area := m.regions()
	rows := slices.Concat([]string{m.viewTitle()}, m.banner(), layout.Rows(m.viewBody(area.body), area.body.height),
		[]string{m.ViewWorstCase(), m.ViewGauge(), m.viewStatus(), m.viewFooter()})
	rows = layout.Rows(rows, m.Height)
	for i, row := range rows {
		rows[i] = ansi.Truncate(row, m.Width, "")
	}
	return strings.Join(rows, "\n")
}

func (m *model) viewBody(area region) []string {
	if _, searching := m.pane.(*panes.SearchPane); searching || m.pane == nil {
		return m.viewMain()
	}
	rows := m.pane.View(m.Scene, area.width, area.height)
	if _, above := m.pane.(*panes.ValuesPane); above {
		rows = append(rows, m.ViewText(area.width, area.height-len(rows))...)
	}
	return rows
}

func (m *model) viewMain() []string {
	area := m.regions()
	if m.awaitsRequests() {
		return m.viewNoRequests(area.body)
	}
	sidebar, _ := m.ViewSidebar(area.sidebar.width, area.sidebar.height)
	prompt := m.ViewText(area.text.width, area.text.height)
	if area.text.x == 0 {
		return append(sidebar, prompt...)
	}
	rows := layout.Beside(sidebar, area.sidebar.width, m.Theme.Dim.Render("│"), prompt)
	if len(rows) > 0 {
		rows[0] = strings.Replace(rows[0], "│", "┬", 1)
	}
	return rows
}

func (m *model) viewTitle() string {
	t, parts := m.Theme, []string{"pack " + m.Source.Pack.Name}
	if label := cmp.Or(m.commandLabel(), m.Source.Name()); label != "" {
		parts = append([]string{label}, parts...)
	}
	parts = append(parts, m.Encoding)
	if m.Pinned != nil {
		parts = append(parts, "pinned")
	}
	status := cmp.Or(m.commandStatus(), m.LintStatus())
	if m.loadErr != nil {
		status = t.Bad.Render("✗ cannot load")
	}
	return layout.Spread(" "+t.Key.Render("promptscope")+"  "+text.Inline(strings.Join(parts, " · ")), status+" ", m.Width)
}

func (m *model) banner() []string { return append(m.faultBanner(), m.commandBanner()...) }

// faultBanner shows a fault above the last good preview.
func (m *model) faultBanner() []string {
	err := cmp.Or(m.loadErr, m.renderErr)
	if err == nil {
		return nil
	}
	rows := layout.Wrap(m.Explain(err), m.Width-3)
	rows = rows[:min(len(rows), max(2, m.Height/3))]
	for i, row := range rows {
		sign := "   "
		if i == 0 {
			sign = " ✗ "
		}
		rows[i] = m.Theme.Bad.Render(sign + row)
	}
	return rows
}
