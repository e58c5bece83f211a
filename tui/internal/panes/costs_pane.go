package panes

import (
	"context"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// A costsPane lists the costliest lines and tools first.
type costsPane struct {
	items           []costItem
	unit            string
	at, first, rows int
}

type costItem struct {
	offset, cost  int
	figure, where string
	text          string
}

// maxCostItems is more than anybody scrolls through, and keeps a huge prompt quick.
const maxCostItems = 500

// OpenCosts asks for the list of the costliest lines.
func (s Scene) OpenCosts() tea.Msg { return OpenMsg{&costsPane{}} }

func (p *costsPane) Refresh(s Scene) paneWork {
	return func(context.Context) func() tea.Msg {
		scale := s.Shown.costScale(NewCounter(s.Shown.Encoding))
		items := costliest(s.Shown, scale)
		return func() tea.Msg {
			p.items, p.unit = items, scale.Name
			return nil
		}
	}
}

func costliest(shown *Preview, scale costScale) []costItem {
	var items []costItem
	var filler [][]int
	for _, section := range shown.Sections {
		for _, at := range shown.Source.Pack.Filler(section.Traced, shown.Variant) {
			filler = append(filler, []int{section.Offset + at[0], section.Offset + at[1]})
		}
	}
	for i := range shown.Document.lineStarts {
		if line := shown.Document.line(i); line.End > line.Start && line.Start < len(shown.system) {
			// Nobody can shorten filler, so it does not count here.
			written, from := "", line.Start
			for ; len(filler) > 0 && filler[0][0] < line.End; filler = filler[1:] {
				written, from = written+shown.system[from:filler[0][0]], filler[0][1]
			}
			written += shown.system[from:min(line.End+1, len(shown.system))]
			cost := scale.cost(written)
			items = append(items, costItem{offset: line.Start, cost: cost, figure: tokens.Figure(cost, scale.estimate), text: strings.TrimSuffix(written, "\n")})
		}
	}
	for _, e := range shown.Entries {
		if e.tool != nil {
			cost := scale.cost(e.tool.Counted())
			items = append(items, costItem{offset: e.Start, cost: cost, figure: tokens.Figure(cost, scale.inTokens), text: e.tool.Description.Text})
		}
	}
	slices.SortStableFunc(items, func(a, b costItem) int { return b.cost - a.cost })
	items = items[:min(len(items), maxCostItems)]
	for i := range items {
		items[i].where = shown.Entries[shown.entryAt(items[i].offset)].ID
	}
	return items
}

func (p *costsPane) Update(_ Scene, msg tea.KeyMsg) tea.Msg {
	p.at = layout.Clamp(p.at+steps(msg, p.rows), len(p.items))
	if key.Matches(msg, KeyAccept) && len(p.items) > 0 {
		return Several{closePane, GoToMsg(p.items[p.at].offset)}
	}
	return closeOn(msg, KeyCostliest)
}

func (p *costsPane) Click(s Scene, _, y int) tea.Msg {
	clicked := layout.Clamp(p.first+y-1, len(p.items))
	if y > 0 && clicked == p.at {
		return p.Update(s, tea.KeyMsg{Type: tea.KeyEnter}) // a second click opens it
	}
	p.at = clicked
	return nil
}

func (p *costsPane) View(s Scene, width, height int) []string {
	t := s.Theme
	if p.unit == "" {
		return []string{t.rule(t.Strong.Render("Costliest first"), width), t.Dim.Render(" working…")}
	}
	rows := []string{t.rule(t.Strong.Render("Costliest first")+t.Dim.Render(" in "+p.unit), width)}
	p.at = layout.Clamp(p.at, len(p.items))
	from, to := layout.Window(len(p.items), p.at, height-1)
	p.first, p.rows = from, to-from
	for i, item := range p.items[from:to] {
		line := layout.Right(item.figure, 7) + "  " + layout.Fit(text.Inline(item.where), 18) + " " + text.Inline(text.Head(item.text, width, text.Chars))
		rows = append(rows, t.item(line, from+i == p.at, width))
	}
	return rows
}

func (p *costsPane) Footer(Scene) []key.Binding {
	return []key.Binding{Arrows("line"), As(KeyAccept, "go to it")}
}

// A costScale measures text in the unit of the tightest budget, or else in tokens.
type costScale struct {
	Name               string
	inTokens, estimate bool
	cost               func(string) int
}

func (p *Preview) costScale(counter *tokens.Counter) costScale {
	budget := builder.Budget{Unit: builder.Tokens}
	if len(p.gauges) > 0 {
		budget = p.gauges[0].Budget
	}
	if budget.Unit != builder.Tokens {
		return costScale{Name: string(budget.Unit), cost: func(s string) int { return lint.SizeOf(s, nil).In(budget.Unit) }}
	}
	if budget.Encoding != "" {
		counter = NewCounter(budget.Encoding)
	}
	return costScale{Name: "tokens (" + counter.Encoding() + ")", inTokens: true, estimate: tokens.Estimated(counter.Encoding()), cost: counter.Count}
}
