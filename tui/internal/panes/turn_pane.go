package panes

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/host/turn"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint/table"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// A turnPane shows the parts of a whole turn as one bar of the context window.
type turnPane struct {
	pager
	load func(builder.Source) (turn.Request, error)
}

func (p *turnPane) Refresh(s Scene) paneWork {
	return func(context.Context) func() tea.Msg {
		source := s.Shown.Source
		source.Set = s.Shown.Variant
		request, err := p.load(source)
		request.System, request.Tools = s.Shown.system, s.Shown.Tools
		planned, _ := turn.Plan(request, NewCounter(s.Shown.Encoding).Count) // only a summary can fail
		return func() tea.Msg {
			p.set(func(width int) []string {
				if err != nil {
					return indented(layout.Wrap(s.Explain(err), width-2))
				}
				return turnRows(s.Theme, planned, tokens.Estimated(s.Shown.Encoding), width-2)
			})
			return nil
		}
	}
}

func turnRows(t Theme, planned turn.Turn, estimate bool, width int) []string {
	parts := slices.Concat(planned.Parts, []turn.Part{{Name: "free", Tokens: max(0, planned.Room()-planned.Tokens)}, {Name: "reserve", Tokens: planned.Reserve}})
	// Each part has its own pattern, so that the bar reads without colour.
	patterns := map[string]func(int) string{}
	for name, look := range map[string]struct {
		glyph string
		paint func(...string) string
	}{
		"system": {"█", t.accent.Render}, "tools": {"▌", t.Key.Render}, "note": {"▚", t.Warn.Render}, "history": {"▒", t.Param.Render},
		"message": {"▓", t.good.Render}, "free": {"·", t.Dim.Render}, "reserve": {"░", t.Dim.Render},
	} {
		patterns[name] = func(cells int) string { return look.paint(strings.Repeat(look.glyph, cells)) }
	}
	bar, rows := "", []string{""}
	for i, cells := range apportion(parts, width) {
		if part := parts[i]; part.Tokens > 0 {
			bar += patterns[part.Name](cells)
			rows = append(rows, fmt.Sprintf("%s %-8s%10s tokens %5s", patterns[part.Name](2), part.Name, tokens.Figure(part.Tokens, estimate && part.Name != "reserve" || part.Name == "tools"), table.Percent(table.Share(part.Tokens, planned.Window))))
		}
	}
	notes := fmt.Sprintf("\nA window of %s tokens; %s dropped from the history.", text.Number(planned.Window), text.Plural(planned.Dropped, "message"))
	if !planned.Fits {
		notes += "\nThe system prompt and the new message alone do not fit."
	}
	if len(planned.Messages) == 0 {
		notes += "\nStart with --message, --history, --window and --reserve to see your own turn."
	}
	return indented(append(append([]string{"", bar}, rows...), layout.Wrap(notes, width)...))
}

// apportion shares out a bar's cells, with at least one for any part that is there.
func apportion(parts []turn.Part, width int) []int {
	cells, total, widest, used := make([]int, len(parts)), 0, 0, 0
	for _, part := range parts {
		total += part.Tokens
	}
	for i, part := range parts {
		if part.Tokens > 0 {
			cells[i] = max(1, int(math.Round(table.Share(part.Tokens, total)*float64(width))))
		}
		used += cells[i]
		if cells[i] > cells[widest] {
			widest = i
		}
	}
	cells[widest] = max(0, cells[widest]+width-used)
	return cells
}

func (p *turnPane) Update(s Scene, msg tea.KeyMsg) tea.Msg { return p.updateLive(s, msg, KeyTurn) }

func (p *turnPane) Footer(s Scene) []key.Binding { return liveFooter(s) }

// NewTurn shows the turn that load gathers.
func NewTurn(load func(builder.Source) (turn.Request, error)) Pane {
	return &turnPane{pager{title: "One turn"}, load}
}
