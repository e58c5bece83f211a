package tui

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/program"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// A comparePane follows the shown preview against the pin, or against git HEAD.
type comparePane struct {
	pager
	// head opens the project at HEAD; it is nil for the pin.
	head *head
}

func (m *model) pin() tea.Cmd {
	if m.pinned == m.shown {
		m.pinned = nil
		return m.say("unpinned")
	}
	m.pinned = m.shown
	return m.say("pinned; change anything, then %s compares", keyCompare.Help().Key)
}

func (s scene) compareWithPin() tea.Msg {
	if s.pinned == nil {
		return notice("nothing is pinned; %s pins this variant", keyPin.Help().Key)
	}
	return openMsg{&comparePane{pager: pager{title: "Since the pin"}}}
}

func (m *model) compareWithHead() tea.Cmd {
	return m.open(&comparePane{pager: pager{title: "Since git HEAD"}, head: &head{from: m.origin}})
}

func (p *comparePane) refresh(s scene) paneWork {
	s.edits = maps.Clone(s.edits)
	return func(ctx context.Context) func() tea.Msg {
		base, err := p.base(ctx, s)
		var c comparison
		if err == nil {
			c, err = compare(base, s.shown)
		}
		return func() tea.Msg {
			if err != nil {
				return several{notice("cannot compare: %s", s.explain(err)), closePane}
			}
			p.set(func(width int) []string {
				return slices.Concat(variantRows(s.theme, base, s.shown, width), budgetRows(base, s.shown), c.rows(s.theme, width))
			})
			return nil
		}
	}
}

func (p *comparePane) base(ctx context.Context, s scene) (*preview, error) {
	switch {
	case p.head != nil:
		return previewAtHead(ctx, p.head, s.shown, s.edits)
	case s.pinned.encoding != s.shown.encoding:
		return buildPreview(ctx, s.pinned.source, s.pinned.variant, newCounter(s.shown.encoding), false)
	}
	return s.pinned, nil
}

func variantRows(t theme, before, after *preview, width int) []string {
	if len(after.variant) == 0 {
		return nil
	}
	describe := func(label string, p *preview) string {
		return layout.Clip(t.dim.Render(label)+p.source.Pack.Describe(p.variant), width)
	}
	return []string{describe(" - ", before), describe(" + ", after), ""}
}

// budgetRows give each budget that applies, before and after.
func budgetRows(before, after *preview) []string {
	var rows []string
	for _, now := range after.gauges {
		was := 0
		if i := slices.IndexFunc(before.gauges, func(g lint.Gauge) bool { return g.ID == now.ID && g.Unit == now.Unit }); i >= 0 {
			was = before.gauges[i].Used
		}
		rows = append(rows, fmt.Sprintf(" budget %s: %s → %s %s, %s", now.ID, tokens.Figure(was, now.Estimate), now.Figure(), now.UnitName(), now.Margin()))
	}
	return rows
}

// A head is the project at git HEAD. It is opened once for as long as its pane is,
// since that can take a checkout and a worker.
type head struct {
	from   origin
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

func (p *comparePane) close() {
	if p.head == nil {
		return
	}
	p.head.mu.Lock()
	defer p.head.mu.Unlock()
	if p.head.source != nil {
		p.head.from.Release(*p.head.source)
	}
}

func previewAtHead(ctx context.Context, h *head, shown *preview, edits map[string][]string) (*preview, error) {
	source, err := h.open(ctx, shown.source)
	if err != nil {
		return nil, err
	}
	if source.Pack == nil { // all of it is new
		return &preview{Measured: lint.Measured{Prompt: &builder.Prompt{}}, source: shown.source}, nil
	}
	source.Set = nil
	return buildPreview(program.Urgent(ctx), withEdits(source, edits), fitted(shown.variant, source), newCounter(shown.encoding), false)
}

func (p *comparePane) update(s scene, msg tea.KeyMsg) tea.Msg {
	return p.updateLive(s, msg, keyCompare, keyCompareHead)
}

func (p *comparePane) footer(s scene) []key.Binding { return liveFooter(s) }
