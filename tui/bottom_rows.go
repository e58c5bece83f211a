package tui

import (
	"cmp"
	"fmt"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/progress"
	"github.com/charmbracelet/lipgloss"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/table"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

func (s scene) viewGauge() string {
	if s.shown == nil {
		return ""
	}
	total := s.shown.Total
	if len(s.shown.gauges) == 0 {
		return fmt.Sprintf(" %s chars, %s tokens", text.Number(total.Chars), s.shown.tokens(total.Tokens)) + s.theme.dim.Render("  no budget applies")
	}
	gauge := s.shown.gauges[0]
	style, _ := s.theme.heat(gauge.Share())
	label := " budget " + s.theme.strong.Render(gauge.ID) + " "
	figures := fmt.Sprintf(" %4s  %s of %s %s, ", table.Percent(gauge.Share()), gauge.Figure(), text.Number(gauge.Under), gauge.UnitName()) +
		style.Render(gauge.Margin())
	if lipgloss.Width(label+figures) > s.width { // the headroom matters most
		return layout.Clip(label+style.Render(gauge.Margin())+" ("+string(gauge.Unit)+")", s.width)
	}
	return label + s.bar(gauge.Share(), min(60, s.width-lipgloss.Width(label+figures)-1)) + figures
}

// bar draws the share of a budget that is used.
func (s scene) bar(share float64, width int) string {
	if width < 1 {
		return ""
	}
	_, color := s.theme.heat(share)
	bar := progress.New(progress.WithSolidFill(color), progress.WithoutPercentage(), progress.WithWidth(width), progress.WithColorProfile(s.theme.colors))
	bar.EmptyColor = grey
	return bar.ViewAs(share)
}

func (m *model) viewStatus() string {
	if search, ok := m.pane.(*searchPane); ok {
		return search.view(m.scene, m.width, 1)[0] + "  " + m.theme.dim.Render(text.Inline(m.notice))
	}
	line := " " + text.Inline(m.change)
	switch here := m.findingAtCursor(); {
	case m.notice != "":
		line = " " + m.theme.strong.Render(text.Inline(m.notice))
	case m.shown != nil && cmp.Or(m.loadErr, m.renderErr) != nil:
		line = m.theme.warn.Render(" this is the last good preview; it returns with the next good save")
	case m.jobs.preview.running && m.source.Can().RunCode:
		line = m.theme.dim.Render(" running your builder…")
	case here != nil && m.pane == nil:
		line = " " + m.theme.sign(here.Severity) + " " + text.Inline(here.Rule+": "+here.Message)
	case m.shown != nil && m.pane == nil && m.shown.entries[m.selected].part != nil && m.shown.entries[m.selected].reason != "":
		line = " " + text.Inline(m.shown.entries[m.selected].reason)
	case m.reader.showCache && m.pane == nil:
		line = m.cacheLine()
	case m.reader.showCosts && m.pane == nil && m.shown != nil && m.reader.costs != nil:
		line += m.theme.dim.Render(" each line's cost is in " + m.reader.scale.name + "; " + keyCostliest.Help().Key + " lists the costliest")
	case m.change == "" && m.shown != nil && m.shown.Request:
		line = m.theme.dim.Render(" a request: its conversation is not counted")
	}
	return layout.Clip(line, m.width)
}

func (m *model) viewFooter() string {
	footer := help.New()
	footer.ShortSeparator, footer.Styles = "  ", help.Styles{ShortKey: m.theme.key, ShortDesc: m.theme.dim}
	if m.pane != nil {
		return " " + footer.ShortHelpView(append(m.pane.footer(m.scene), keyBack))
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
		{!m.source.Can().RunCode || m.shown != nil && m.selectedPlace().File != nil && text.OnDisk(m.selectedPlace().File.Name), as(keyEdit, "edit")},
		{true, keySearch},
		{m.source.Can().Vary, as(keyValues, "try values")},
		{hasToggles, as(keyMatrix, "matrix")},
		{m.pinned == nil, as(keyPin, "pin")},
		{true, as(keyCosts, "line costs")},
		{true, as(keyCostliest, "costliest")},
		{true, as(keyCache, "cache")},
	} {
		if k.applies {
			keys = append(keys, k.binding)
		}
	}
	return keys
}
