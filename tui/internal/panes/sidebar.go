package panes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/table"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// A sidebar collects rows, and what a click on each does.
type sidebar struct {
	*Browser
	width  int
	rows   []string
	clicks map[int]tea.Msg
}

func (s *sidebar) add(row string, click tea.Msg) {
	s.clicks[len(s.rows)], s.rows = click, append(s.rows, row)
}

// ViewSidebar also returns what a click on each row does.
func (b *Browser) ViewSidebar(width, height int) ([]string, map[int]tea.Msg) {
	s := sidebar{Browser: b, width: width, clicks: map[int]tea.Msg{}}
	s.add(s.Theme.rule("", width), nil)
	// The five usual toggles and ten sections fit in 24 rows; more have to share.
	s.addToggles(height/4 + 1)
	if s.Shown != nil {
		s.addSections(height - len(s.rows))
		s.addBudgets(height - len(s.rows))
	}
	return layout.Rows(s.rows, height), s.clicks
}

func (s *sidebar) addToggles(room int) {
	toggles, keys, t := s.Toggles(), toggleKeys(s.Toggles()), s.Theme
	if len(toggles) == 0 || room == 0 {
		return
	}
	count := len(toggles)
	if count > room {
		count = room - 1
	}
	nameWidth := 0
	for _, toggle := range toggles[:count] {
		nameWidth = min(s.width/2, max(nameWidth, lipgloss.Width(toggle.Name)))
	}
	for i, toggle := range toggles[:count] {
		row := " " + t.Key.Render(cmp.Or(keys[i], " ")) + " " + layout.Fit(toggle.Name, nameWidth) + "  "
		s.add(row+s.options(toggle, s.width-lipgloss.Width(row)-1), s.stepToggle(i, 1))
	}
	if count < len(toggles) {
		var names []string
		for _, toggle := range toggles[count:] {
			names = append(names, toggle.Name)
		}
		s.add(" "+t.Key.Render(KeyPicker.Help().Key)+t.Dim.Render(fmt.Sprintf(" %d more: %s", len(names), strings.Join(names, ", "))), s.OpenPicker())
	}
	s.add("", nil)
}

// options shows all of a toggle's options if they fit, and else the chosen one.
func (s *sidebar) options(toggle builder.Toggle, width int) string {
	chosen, t := s.Variant[toggle.Name], s.Theme
	if chosen == "" {
		return t.Dim.Render("as in --params")
	}
	if toggle.PicksRequest() {
		return t.Strong.Render(chosen) + t.Dim.Render(" of "+text.Number(len(toggle.Options)))
	}
	if lipgloss.Width(strings.Join(toggle.Options, " "))+2 > width {
		return t.Strong.Render("["+chosen+"]") + t.Dim.Render(fmt.Sprintf(" %d/%d", slices.Index(toggle.Options, chosen)+1, len(toggle.Options)))
	}
	shown := make([]string, len(toggle.Options))
	for i, option := range toggle.Options {
		shown[i] = t.Dim.Render(option)
		if option == chosen {
			shown[i] = t.Strong.Render("[" + option + "]")
		}
	}
	return strings.Join(shown, " ")
}

func (s *sidebar) addSections(room int) {
	entries, total, t := s.Shown.Entries, s.Shown.Of(builder.OfRequest), s.Theme
	charsWidth, tokensWidth := max(6, len(text.Number(total.Chars))), max(7, len(text.Number(total.Tokens))+2)
	// Where figures are long, the bar gives way before the names do.
	rest := s.width - charsWidth - tokensWidth - 4
	nameWidth := max(1, min(14, rest), min(24, rest-5))
	barWidth := rest - nameWidth
	figures := func(chars, count string) string {
		return layout.Right(chars, charsWidth) + layout.Right(count, tokensWidth)
	}
	from, to := layout.Window(len(entries), s.Selected, room-2)

	heading, shareHeading := "section", " share"
	if barWidth < len("share") {
		shareHeading = ""
	}
	if to-from < len(entries) {
		heading = fmt.Sprintf("section %d/%d", s.Selected+1, len(entries))
	}
	s.add(t.Dim.Render(" "+layout.Fit(heading, nameWidth+1)+figures("chars", "tokens")+shareHeading), nil)
	for i := from; i < to; i++ {
		e := entries[i]
		label, share := text.Inline(e.ID), t.accent.Render(table.Bar(table.Share(e.size.Chars, s.Shown.largest), barWidth))
		if e.Part != nil {
			label, share = "  "+label, rawSize(t, e.Part, barWidth)
		}
		name := t.item(label, i == s.Selected, nameWidth+1)
		row := name + t.Sign(s.severityIn(e)) + figures(text.Number(e.size.Chars), tokens.Figure(e.size.Tokens, e.tool != nil || tokens.Estimated(s.Shown.Encoding))) + " " + share
		if e.Reason != "" {
			if i != s.Selected {
				name = t.Dim.Render(name)
			}
			row = name + t.Sign(s.severityIn(e)) + t.Dim.Render(text.Inline(e.Reason))
		}
		s.add(row, SelectMsg(i))
	}
	s.add(t.Strong.Render(" "+layout.Fit("total", nameWidth+1)+figures(text.Number(total.Chars), tokens.Figure(total.Tokens, s.Shown.TotalIsEstimate()))), nil)
}

// rawSize stands in a file's row where a section has its bar.
func rawSize(t Theme, part *builder.Part, width int) string {
	style, size := t.Dim, "raw "+text.Number(part.Raw)
	if part.Truncated {
		style = t.Warn
	}
	if part.Raw == 0 {
		return ""
	} else if len(size) > width {
		size = "/" + compact(part.Raw)
	}
	return style.Render(size)
}

// Concerns reports whether a finding is about an entry.
func (p *Preview) Concerns(f lint.Finding, e entry) bool {
	return f.Section == p.Sections[e.Section].ID && (e.Part == nil || e.Part.At.File.Name == f.File)
}

// severityIn returns that of the gravest finding in an entry.
func (b *Browser) severityIn(e entry) lint.Severity {
	severity := lint.Off
	for _, f := range b.Here {
		if b.Shown.Concerns(f, e) && severity != lint.Error {
			severity = f.Severity
		}
	}
	return severity
}

// addBudgets uses the room of a tall screen for the worst case of every budget.
func (s *sidebar) addBudgets(room int) {
	result := s.Checks.Result
	if result == nil || len(result.Budgets) == 0 || room < len(result.Budgets)+2 || len(s.Toggles()) == 0 {
		return
	}
	s.add("", nil)
	s.add(s.Theme.Dim.Render(" worst case of each budget"), nil)
	for _, budget := range result.Budgets {
		gauge := budget.Gauge()
		unit := string(budget.Unit)
		if gauge.Ceiling > 0 { // there is room for one figure, so it is the one that decides
			gauge.Used, unit = gauge.Ceiling, "ceiling"
		}
		label := " " + layout.Fit(budget.ID, 11) + layout.Right(gauge.Figure(), 7) + " " + layout.Fit(unit, max(7, len(unit)+1))
		s.add(label+s.bar(gauge.Share(), s.width-lipgloss.Width(label)-6)+layout.Right(table.Percent(gauge.Share()), 5),
			VariantMsg(Fitted(budget.Variant, s.Source)))
	}
}
