package tui

import (
	"context"
	"maps"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/project"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// A comparePane follows the shown preview against the pin, or against git HEAD.
type comparePane struct {
	pager
	// head opens the project at HEAD; it is nil for the pin.
	head origin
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
	if m.source.Can().RunCode {
		return m.say("under --exec, HEAD would have to be checked out and run; pin with %s instead", keyPin.Help().Key)
	}
	return m.open(&comparePane{pager: pager{title: "Since git HEAD"}, head: m.origin})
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
				return append(variantRows(s.theme, base, s.shown, width), c.rows(s.theme, width)...)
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

func previewAtHead(ctx context.Context, from origin, shown *preview, edits map[string][]string) (*preview, error) {
	source, err := project.AtHead(ctx, shown.source, from.Reopen)
	if err != nil {
		return nil, err
	}
	if source.Pack == nil { // all of it is new
		return &preview{Measured: lint.Measured{Prompt: &builder.Prompt{}}, source: shown.source}, nil
	}
	source.Set = nil
	return buildPreview(ctx, withEdits(source, edits), fitted(shown.variant, source), newCounter(shown.encoding), false)
}

func (p *comparePane) update(s scene, msg tea.KeyMsg) tea.Msg {
	return p.updateLive(s, msg, keyCompare, keyCompareHead)
}

func (p *comparePane) footer(s scene) []key.Binding { return liveFooter(s) }
