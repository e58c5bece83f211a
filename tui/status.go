package tui

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/lipgloss"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
	"github.com/remoteclaw/promptscope/tui/internal/panes"
)

func (m *model) viewStatus() string {
	if search, ok := m.pane.(*panes.SearchPane); ok {
		return search.View(m.Scene, m.Width, 1)[0] + "  " + m.Theme.Dim.Render(text.Inline(m.notice))
	}
	line := " " + text.Inline(m.change)
	switch here := m.FindingAtCursor(); {
	case m.notice != "":
		line = " " + m.Theme.Strong.Render(text.Inline(m.notice))
	case m.Shown != nil && cmp.Or(m.loadErr, m.renderErr) != nil:
		line = m.Theme.Warn.Render(" this is the last good preview; it returns with the next good save")
	case m.jobs.preview.running && m.Source.Program != nil:
		line = m.Theme.Dim.Render(" running your builder…")
	case here != nil && m.pane == nil:
		line = " " + m.Theme.Sign(here.Severity) + " " + text.Inline(here.Rule+": "+here.Message)
	case m.Shown != nil && m.pane == nil && m.Shown.Entries[m.Selected].Part != nil && m.Shown.Entries[m.Selected].Reason != "":
		line = " " + text.Inline(m.Shown.Entries[m.Selected].Reason)
	case m.Reader.ShowCache && m.pane == nil:
		line = m.CacheLine()
	case m.Reader.ShowCosts && m.pane == nil && m.Shown != nil && m.Reader.Costs != nil:
		line = cmp.Or(strings.TrimRight(line, " "), m.Theme.Dim.Render(" each line's cost is in "+m.Reader.Scale.Name+"; "+panes.KeyCostliest.Help().Key+" lists the costliest"))
	case m.change == "" && m.Shown != nil && m.Shown.Request:
		line = m.Theme.Dim.Render(" " + m.aboutRequests())
	}
	return layout.Clip(line, m.Width)
}

func (m *model) aboutRequests() string {
	if count, distinct := m.Source.Sent(); count > 1 {
		return fmt.Sprintf("%s sent, %s distinct, largest first; conversations are not counted", text.Number(count), text.Number(distinct))
	}
	return "a request: its conversation is not counted"
}

func (m *model) viewFooter() string {
	footer := help.New()
	footer.ShortSeparator, footer.Styles = "  ", help.Styles{ShortKey: m.Theme.Key, ShortDesc: m.Theme.Dim}
	if m.pane != nil {
		return " " + footer.ShortHelpView(append(m.pane.Footer(m.Scene), panes.KeyBack))
	}
	// The last of the keys that apply give way to help and quit.
	keys, always := m.mainKeys(), footer.ShortHelpView([]key.Binding{panes.KeyHelp, panes.KeyQuit})
	for len(keys) > 0 && lipgloss.Width(footer.ShortHelpView(keys)+always)+3 > m.Width {
		keys = keys[:len(keys)-1]
	}
	return layout.Spread(" "+footer.ShortHelpView(keys), always+" ", m.Width)
}

// mainKeys are the keys that apply now, the most useful first.
func (m *model) mainKeys() []key.Binding {
	again := panes.As(panes.KeyRun, "run again")
	if m.awaitsRequests() {
		return []key.Binding{again}
	}
	hasToggles, result := len(m.Toggles()) > 0, m.Checks.Result
	var keys []key.Binding
	for _, k := range []struct {
		applies bool
		binding key.Binding
	}{
		{m.HasRequests() && len(m.Toggles()[0].Options) > 1, panes.RequestKeys()},
		{!m.Reader.Focused, panes.Arrows("section")},
		{m.Reader.Focused, panes.Arrows("line")},
		{!m.Reader.Focused, panes.As(panes.KeyFocus, "text")},
		{m.Reader.Focused, panes.As(panes.KeyFocus, "sections")},
		{len(m.Reader.Matches) > 0, panes.As(panes.KeyNextHit, "next match")},
		{m.Checks.Err != nil || result != nil && len(result.Findings) > 0, panes.As(panes.KeyFindings, "findings")},
		{m.Pinned != nil, panes.As(panes.KeyCompare, "compare")},
		{hasToggles && m.Source.Params == nil && !m.HasRequests(), panes.As(panes.KeyWorst, "worst case")},
		{m.Shown == nil || !m.SelectedPlace().InOutput(), panes.As(panes.KeyEdit, "edit")},
		{m.project.Run != nil, again},
		{m.HasRequests(), panes.As(panes.KeyWorst, "worst case")},
		{true, panes.KeySearch},
		{m.Source.TakesParams(), panes.As(panes.KeyValues, "try values")},
		{hasToggles, panes.As(panes.KeyMatrix, "matrix")},
		{m.Pinned == nil, panes.As(panes.KeyPin, "pin")},
		{true, panes.As(panes.KeyCosts, "line costs")},
		{true, panes.As(panes.KeyCostliest, "costliest")},
		{true, panes.As(panes.KeyCache, "cache")},
	} {
		if k.applies {
			keys = append(keys, k.binding)
		}
	}
	return keys
}
