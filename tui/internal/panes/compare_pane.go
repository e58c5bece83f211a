package panes

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/review"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// A comparePane follows the shown preview against the pin, or against git HEAD.
type comparePane struct {
	pager
	// head opens the project at HEAD; it is nil for the pin.
	head *head
}

// CompareWithPin asks for the pane that follows the preview against the pin.
func (s Scene) CompareWithPin() tea.Msg {
	if s.Pinned == nil {
		return notice("nothing is pinned; %s pins this variant", KeyPin.Help().Key)
	}
	return OpenMsg{&comparePane{pager: pager{title: "Since the pin"}}}
}

func (p *comparePane) Refresh(s Scene) paneWork {
	s.Edits = maps.Clone(s.Edits)
	return func(ctx context.Context) func() tea.Msg {
		base, err := p.base(ctx, s)
		var c comparison
		if err == nil {
			c, err = compare(base, s.Shown)
		}
		return func() tea.Msg {
			if err != nil && p.head != nil && p.head.from.Run != nil { // its output and the advice need room
				return OpenMsg{NewFailure("cannot compare: " + s.Explain(err))}
			}
			if err != nil {
				return Several{notice("cannot compare: %s", s.Explain(err)), closePane}
			}
			p.set(func(width int) []string {
				return slices.Concat(variantRows(s.Theme, base, s.Shown, width), budgetRows(base, s.Shown), c.rows(s.Theme, width))
			})
			return nil
		}
	}
}

func (p *comparePane) base(ctx context.Context, s Scene) (*Preview, error) {
	switch {
	case p.head != nil:
		return previewAtHead(ctx, p.head, s.Shown, s.Edits)
	case s.Pinned.Encoding != s.Shown.Encoding:
		return BuildPreview(ctx, s.Pinned.Source, s.Pinned.Variant, NewCounter(s.Shown.Encoding), false)
	}
	return s.Pinned, nil
}

func variantRows(t Theme, before, after *Preview, width int) []string {
	if len(after.Variant) == 0 {
		return nil
	}
	describe := func(label string, p *Preview) string {
		return layout.Clip(t.Dim.Render(label)+p.Source.Pack.Describe(p.Variant), width)
	}
	return []string{describe(" - ", before), describe(" + ", after), ""}
}

// budgetRows give each budget that applies, before and after.
func budgetRows(before, after *Preview) []string {
	var rows []string
	for _, now := range after.gauges {
		was := 0
		if i := slices.IndexFunc(before.gauges, func(g lint.Gauge) bool { return g.ID == now.ID && g.Unit == now.Unit }); i >= 0 {
			was = before.gauges[i].Used
		}
		rows = append(rows, fmt.Sprintf(" budget %s: %s → %s %s, %s", now.ID, tokens.Figure(was, now.Estimate), now.Figures(), now.UnitName(), now.Margin()))
	}
	return rows
}

// A head is the project at git HEAD. It is opened once for as long as its pane is,
// since that can take a checkout and a worker.
type head struct {
	from   *project.Project
	mu     sync.Mutex
	source *builder.Source
}

func (h *head) open(ctx context.Context, current builder.Source) (builder.Source, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.source == nil {
		source, err := h.from.Head(ctx, current)
		if err != nil {
			return source, err
		}
		h.source = &source
	}
	return *h.source, nil
}

func (p *comparePane) Close() {
	if p.head == nil {
		return
	}
	p.head.mu.Lock()
	defer p.head.mu.Unlock()
	if p.head.source != nil {
		p.head.from.Release(*p.head.source)
	}
}

func previewAtHead(ctx context.Context, h *head, shown *Preview, edits map[string][]string) (*Preview, error) {
	source, err := h.open(ctx, shown.Source)
	if err != nil {
		return nil, err
	}
	if source.Pack == nil { // all of it is new
		return &Preview{Measured: lint.Measured{Prompt: &builder.Prompt{}}, Source: shown.Source}, nil
	}
	source.Set = nil
	variant := Fitted(shown.Variant, source)
	if !source.TakesParams() { // a request's number means nothing on the other side
		if variant, err = review.LikestRequest(ctx, source, &builder.Prompt{Text: shown.system, Tools: shown.Tools}); err != nil {
			return nil, err
		}
	}
	return BuildPreview(builder.Urgent(ctx), WithEdits(source, edits), variant, NewCounter(shown.Encoding), false)
}

func (p *comparePane) Update(s Scene, msg tea.KeyMsg) tea.Msg {
	return p.updateLive(s, msg, KeyCompare, KeyCompareHead)
}

func (p *comparePane) Footer(s Scene) []key.Binding { return liveFooter(s) }

// NewComparisonWithHead follows the preview against git HEAD.
func NewComparisonWithHead(from *project.Project) Pane {
	pane := &comparePane{pager: pager{title: "Since git HEAD"}, head: &head{from: from}}
	if from.Run != nil {
		pane.waiting = " running the command in a copy of HEAD…"
	}
	return pane
}
