package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

type region struct{ x, y, width, height int }

func (r region) holds(x, y int) bool {
	return x >= r.x && x < r.x+r.width && y >= r.y && y < r.y+r.height
}

// regions are the parts of the screen between the top rows and the bottom rows.
type regions struct{ body, sidebar, text region }

const (
	bottomRows = 4
	// stackBelow is the width under which the text goes below the sidebar.
	stackBelow = 64
)

func (m *model) regions() regions {
	top := 1 + len(m.banner())
	body := region{0, top, m.width, max(0, m.height-top-bottomRows)}
	if _, below := m.pane.(*valuesPane); below || m.width < stackBelow {
		half := body.height / 2
		return regions{body, region{0, top, m.width, half}, region{0, top + half, m.width, body.height - half}}
	}
	side := min(56, max(37, m.width/3))
	return regions{body, region{0, top, side, body.height}, region{side + 1, top, m.width - side - 1, body.height}}
}

func (m *model) View() string {
	area := m.regions()
	rows := slices.Concat([]string{m.viewTitle()}, m.banner(), layout.Rows(m.viewBody(area.body), area.body.height),
		[]string{m.theme.rule("", m.width), m.viewGauge(), m.viewStatus(), m.viewFooter()})
	rows = layout.Rows(rows, m.height)
	for i, row := range rows {
		rows[i] = ansi.Truncate(row, m.width, "")
	}
	return strings.Join(rows, "\n")
}

func (m *model) viewBody(area region) []string {
	if _, searching := m.pane.(*searchPane); searching || m.pane == nil {
		return m.viewMain()
	}
	rows := m.pane.view(m.scene, area.width, area.height)
	if _, above := m.pane.(*valuesPane); above {
		rows = append(rows, m.viewText(area.width, area.height-len(rows))...)
	}
	return rows
}

// bodyHeight is the rows that a pane has, unless a banner takes some.
func (s scene) bodyHeight() int { return s.height - 1 - bottomRows }

func (m *model) viewMain() []string {
	area := m.regions()
	sidebar, _ := m.viewSidebar(area.sidebar)
	prompt := m.viewText(area.text.width, area.text.height)
	if area.text.x == 0 {
		return append(sidebar, prompt...)
	}
	rows := layout.Beside(sidebar, area.sidebar.width, m.theme.dim.Render("│"), prompt)
	if len(rows) > 0 {
		rows[0] = strings.Replace(rows[0], "│", "┬", 1)
	}
	return rows
}

func (m *model) viewTitle() string {
	t, parts := m.theme, []string{"pack " + m.source.Pack.Name}
	if label := m.source.Can().Label; label != "" {
		parts = append([]string{label}, parts...)
	}
	parts = append(parts, m.encoding)
	if m.pinned != nil {
		parts = append(parts, "pinned")
	}
	status := m.lintStatus()
	if m.loadErr != nil {
		status = t.bad.Render("✗ cannot load")
	}
	return layout.Spread(" "+t.key.Render("promptscope")+"  "+text.Inline(strings.Join(parts, " · ")), status+" ", m.width)
}

// banner shows a fault above the last good preview.
func (m *model) banner() []string {
	err := cmp.Or(m.loadErr, m.renderErr)
	if err == nil {
		return nil
	}
	rows := layout.Wrap(m.explain(err), m.width-3)
	rows = rows[:min(len(rows), max(2, m.height/3))]
	for i, row := range rows {
		sign := "   "
		if i == 0 {
			sign = " ✗ "
		}
		rows[i] = m.theme.bad.Render(sign + row)
	}
	return rows
}

// explain words an error, with the line at fault if it has one.
func (s scene) explain(err error) string {
	message := err.Error()
	if at := placeOf(err); at.File != nil {
		start, end := at.LineBounds()
		message += fmt.Sprintf("\n%d | %s", at.Line(), text.Head(at.File.Text[start:end], 200, text.Chars))
	}
	return lint.Mask(message, s.source.Secrets()...)
}
