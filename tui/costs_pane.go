package tui

import (
	"context"
	"slices"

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

func (s scene) openCosts() tea.Msg { return openMsg{&costsPane{}} }

func (p *costsPane) refresh(s scene) paneWork {
	return func(context.Context) func() tea.Msg {
		scale := s.shown.costScale(newCounter(s.shown.encoding))
		items := costliest(s.shown, scale)
		return func() tea.Msg {
			p.items, p.unit = items, scale.name
			return nil
		}
	}
}

func costliest(shown *preview, scale costScale) []costItem {
	var items []costItem
	for i := range shown.document.lineStarts {
		if line := shown.document.line(i); line.end > line.start && line.start < len(shown.system) {
			cost := scale.cost(shown.system[line.start:min(line.end+1, len(shown.system))])
			items = append(items, costItem{offset: line.start, cost: cost, figure: tokens.Figure(cost, scale.estimate), text: shown.system[line.start:line.end]})
		}
	}
	for _, e := range shown.entries {
		if e.tool != nil {
			cost := scale.cost(e.tool.Definition)
			items = append(items, costItem{offset: e.start, cost: cost, figure: tokens.Figure(cost, scale.inTokens), text: e.tool.Description.Text})
		}
	}
	slices.SortStableFunc(items, func(a, b costItem) int { return b.cost - a.cost })
	items = items[:min(len(items), maxCostItems)]
	for i := range items {
		items[i].where = shown.entries[shown.entryAt(items[i].offset)].id
	}
	return items
}

func (p *costsPane) update(_ scene, msg tea.KeyMsg) tea.Msg {
	p.at = layout.Clamp(p.at+steps(msg, p.rows), len(p.items))
	if key.Matches(msg, keyAccept) && len(p.items) > 0 {
		return several{closePane, goToMsg(p.items[p.at].offset)}
	}
	return closeOn(msg, keyCostliest)
}

func (p *costsPane) click(s scene, _, y int) tea.Msg {
	clicked := layout.Clamp(p.first+y-1, len(p.items))
	if y > 0 && clicked == p.at {
		return p.update(s, tea.KeyMsg{Type: tea.KeyEnter}) // a second click opens it
	}
	p.at = clicked
	return nil
}

func (p *costsPane) view(s scene, width, height int) []string {
	t := s.theme
	if p.unit == "" {
		return []string{t.rule(t.strong.Render("Costliest first"), width), t.dim.Render(" working…")}
	}
	rows := []string{t.rule(t.strong.Render("Costliest first")+t.dim.Render(" in "+p.unit), width)}
	p.at = layout.Clamp(p.at, len(p.items))
	from, to := layout.Window(len(p.items), p.at, height-1)
	p.first, p.rows = from, to-from
	for i, item := range p.items[from:to] {
		line := layout.Right(item.figure, 7) + "  " + layout.Fit(text.Inline(item.where), 18) + " " + text.Inline(text.Head(item.text, width, text.Chars))
		rows = append(rows, t.item(line, from+i == p.at, width))
	}
	return rows
}

func (p *costsPane) footer(scene) []key.Binding {
	return []key.Binding{arrows("line"), as(keyAccept, "go to it")}
}

// A costScale measures text in the unit of the tightest budget, or else in tokens.
type costScale struct {
	name               string
	inTokens, estimate bool
	cost               func(string) int
}

func (p *preview) costScale(counter *tokens.Counter) costScale {
	budget := builder.Budget{Unit: builder.Tokens}
	if len(p.gauges) > 0 {
		budget = p.gauges[0].Budget
	}
	if budget.Unit != builder.Tokens {
		return costScale{name: string(budget.Unit), cost: func(s string) int { return lint.SizeOf(s, nil).In(budget.Unit) }}
	}
	if budget.Encoding != "" {
		counter = newCounter(budget.Encoding)
	}
	return costScale{name: "tokens (" + counter.Encoding() + ")", inTokens: true, estimate: tokens.Estimated(counter.Encoding()), cost: counter.Count}
}
