package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/progress"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/table"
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
	body := m.viewMain
	if m.pane != nil {
		body = func() []string { return m.pane.view(m, area.body.width, area.body.height) }
	}
	rows := slices.Concat([]string{m.viewTitle()}, m.banner(), layout.Rows(body(), area.body.height),
		[]string{m.theme.rule("", m.width), m.viewGauge(), m.viewStatus(), m.viewFooter()})
	rows = layout.Rows(rows, m.height)
	for i, row := range rows {
		rows[i] = ansi.Truncate(row, m.width, "")
	}
	return strings.Join(rows, "\n")
}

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
	if m.source.File != nil {
		parts = append([]string{m.source.File.Name}, parts...)
	} else if m.source.Program != nil {
		parts = append(parts, "--exec")
	}
	parts = append(parts, m.counter.Encoding())
	if m.pinned != nil {
		parts = append(parts, "pinned")
	}
	return layout.Spread(" "+t.key.Render("promptscope")+"  "+text.Inline(strings.Join(parts, " · ")), m.lintStatus()+" ", m.width)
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
func (m *model) explain(err error) string {
	message := err.Error()
	if at := placeOf(err); at.File != nil {
		start, end := at.LineBounds()
		message += fmt.Sprintf("\n%d | %s", at.Line(), text.Head(at.File.Text[start:end], 200, text.Chars))
	}
	return lint.Mask(message, m.source.Secrets()...)
}

func (m *model) viewGauge() string {
	if m.shown == nil {
		return ""
	}
	total := m.shown.Total
	if len(m.shown.gauges) == 0 {
		return fmt.Sprintf(" %s chars, %s tokens", text.Number(total.Chars), text.Number(total.Tokens)) + m.theme.dim.Render("  no budget applies")
	}
	gauge := m.shown.gauges[0]
	style, _ := m.theme.heat(gauge.Share())
	label := " budget " + m.theme.strong.Render(gauge.ID) + " "
	figures := fmt.Sprintf(" %4s  %s of %s %s, ", table.Percent(gauge.Share()), text.Number(gauge.Used), text.Number(gauge.Under), gauge.Unit) +
		style.Render(gauge.Margin())
	return label + m.bar(gauge.Share(), min(60, m.width-lipgloss.Width(label+figures)-1)) + figures
}

// bar draws the share of a budget that is used.
func (m *model) bar(share float64, width int) string {
	if width < 1 {
		return ""
	}
	_, color := m.theme.heat(share)
	bar := progress.New(progress.WithSolidFill(color), progress.WithoutPercentage(), progress.WithWidth(width), progress.WithColorProfile(m.theme.colors))
	bar.EmptyColor = grey
	return bar.ViewAs(share)
}

func (m *model) viewStatus() string {
	if search, ok := m.pane.(*searchPane); ok {
		return search.line(m)
	}
	line := " " + text.Inline(m.change)
	switch here := m.findingAtCursor(); {
	case m.notice != "":
		line = " " + m.theme.strong.Render(text.Inline(m.notice))
	case m.shown != nil && cmp.Or(m.loadErr, m.renderErr) != nil:
		line = m.theme.warn.Render(" this is the last good preview; it returns with the next good save")
	case m.jobs.preview.running && m.source.Program != nil:
		line = m.theme.dim.Render(" running your builder…")
	case here != nil && m.pane == nil:
		line = " " + m.theme.sign(here.Severity) + " " + text.Inline(here.Rule+": "+here.Message)
	case m.shown != nil && m.pane == nil && m.shown.entries[m.selected].part != nil && m.shown.entries[m.selected].reason != "":
		line = " " + text.Inline(m.shown.entries[m.selected].reason)
	case m.reader.showCache && m.pane == nil:
		line = m.cacheLine()
	}
	return layout.Clip(line, m.width)
}

func (m *model) viewFooter() string {
	footer := help.New()
	footer.ShortSeparator, footer.Styles = "  ", help.Styles{ShortKey: m.theme.key, ShortDesc: m.theme.dim}
	if m.pane != nil {
		return " " + footer.ShortHelpView(append(m.pane.footer(m), keyBack))
	}
	// The last of the keys that apply give way to help and quit.
	keys, always := m.mainKeys(), footer.ShortHelpView([]key.Binding{keyHelp, keyQuit})
	for len(keys) > 0 && lipgloss.Width(footer.ShortHelpView(keys)+always)+3 > m.width {
		keys = keys[:len(keys)-1]
	}
	return layout.Spread(" "+footer.ShortHelpView(keys), always+" ", m.width)
}

// mainKeys are the keys that apply now, the most useful first.
func (m *model) mainKeys() []key.Binding {
	hasToggles, result := len(m.toggles()) > 0, m.checks.result
	var keys []key.Binding
	for _, k := range []struct {
		applies bool
		binding key.Binding
	}{
		{!m.reader.focused, arrows("section")},
		{m.reader.focused, arrows("line")},
		{!m.reader.focused, as(keyFocus, "text")},
		{m.reader.focused, as(keyFocus, "sections")},
		{len(m.reader.matches) > 0, as(keyNextHit, "next match")},
		{m.checks.err != nil || result != nil && len(result.Findings) > 0, as(keyFindings, "findings")},
		{m.pinned != nil, as(keyCompare, "compare")},
		{hasToggles && m.source.Params == nil, as(keyWorst, "worst case")},
		{m.source.Program == nil, as(keyEdit, "edit")},
		{true, keySearch},
		{m.source.File == nil, as(keyValues, "try values")},
		{hasToggles, as(keyMatrix, "matrix")},
		{m.pinned == nil, as(keyPin, "pin")},
		{true, as(keyCosts, "line costs")},
		{true, as(keyCache, "cache")},
	} {
		if k.applies {
			keys = append(keys, k.binding)
		}
	}
	return keys
}
