package panes

import (
	"fmt"

	"github.com/charmbracelet/bubbles/progress"
	"github.com/charmbracelet/lipgloss"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint/table"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// ViewGauge draws the tightest budget of the variant on screen.
func (s Scene) ViewGauge() string {
	if s.Shown == nil {
		return ""
	}
	total := s.Shown.Of(builder.OfRequest)
	if len(s.Shown.gauges) == 0 {
		return fmt.Sprintf(" %s chars, %s tokens", text.Number(total.Chars), tokens.Figure(total.Tokens, s.Shown.TotalIsEstimate())) + s.Theme.Dim.Render("  no budget applies")
	}
	gauge := s.Shown.gauges[0]
	style, _ := s.Theme.heat(gauge.Share())
	label := " budget " + s.Theme.Strong.Render(gauge.ID) + " "
	figures := fmt.Sprintf(" %4s  %s of %s %s, ", table.Percent(gauge.Share()), gauge.Figures(), text.Number(gauge.Under), gauge.UnitName()) +
		style.Render(gauge.Margin())
	if lipgloss.Width(label+figures) > s.Width { // the headroom matters most
		return layout.Clip(label+style.Render(gauge.Margin())+" ("+string(gauge.Unit)+")", s.Width)
	}
	return label + s.bar(gauge.Share(), min(60, s.Width-lipgloss.Width(label+figures)-1)) + figures
}

// ViewWorstCase is the rule above the gauge. It has the worst case of the gauge's budget, which is what the gate holds.
func (s Scene) ViewWorstCase() string {
	if s.Shown == nil || len(s.Shown.gauges) == 0 || s.Checks.Result == nil || !s.Source.TakesParams() && len(s.Toggles()) == 0 || s.Source.Params != nil {
		return s.Theme.rule("", s.Width)
	}
	for _, budget := range s.Checks.Result.Budgets {
		if shown, worst := s.Shown.gauges[0], budget.Gauge(); budget.ID == shown.ID && budget.Unit == shown.Unit {
			style, _ := s.Theme.heat(worst.Share())
			return s.Theme.rule(fmt.Sprintf("worst case of %s: %s %s, %s", text.Inline(worst.ID), worst.Figures(), worst.UnitName(), style.Render(worst.Margin())), s.Width)
		}
	}
	return s.Theme.rule("", s.Width)
}

// bar draws the share of a budget that is used.
func (s Scene) bar(share float64, width int) string {
	if width < 1 {
		return ""
	}
	_, color := s.Theme.heat(share)
	bar := progress.New(progress.WithSolidFill(color), progress.WithoutPercentage(), progress.WithWidth(width), progress.WithColorProfile(s.Theme.colors))
	bar.EmptyColor = grey
	return bar.ViewAs(share)
}
