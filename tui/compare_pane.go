package tui

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/review"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// A comparePane follows the shown preview against the pin, or against git HEAD.
type comparePane struct {
	pager
	withHead bool
}

func (m *model) pin() tea.Cmd {
	if m.pinned == m.shown {
		m.pinned = nil
		return m.say("unpinned")
	}
	m.pinned = m.shown
	return m.say("pinned; change anything, then %s compares", keyCompare.Help().Key)
}

func (m *model) compareWithPin() tea.Cmd {
	if m.pinned == nil {
		return m.say("nothing is pinned; %s pins this variant", keyPin.Help().Key)
	}
	return m.open(&comparePane{pager: pager{title: "Since the pin"}})
}

func (m *model) compareWithHead() tea.Cmd {
	if m.source.Program != nil {
		return m.say("under --exec, HEAD would have to be checked out and run; pin with %s instead", keyPin.Help().Key)
	}
	return m.open(&comparePane{pager: pager{title: "Since git HEAD"}, withHead: true})
}

func (p *comparePane) refresh(m *model) tea.Cmd {
	shown, base, config, edits, t := m.shown, m.pinned, m.config, maps.Clone(m.edits), m.theme
	return m.jobs.start(&m.jobs.pane, func(ctx context.Context) outcome {
		var c comparison
		var err error
		if p.withHead {
			base, err = previewAtHead(ctx, config, shown, edits)
		} else if base.encoding != shown.encoding {
			base, err = buildPreview(ctx, base.source, base.variant, newCounter(shown.encoding), false)
		}
		if err == nil {
			c, err = compare(base, shown)
		}
		return func(m *model) tea.Cmd {
			if err != nil {
				m.say("cannot compare: %s", m.explain(err))
				return m.open(nil)
			}
			p.set(func(width int) []string { return append(variantRows(t, base, shown, width), c.rows(t, width)...) })
			return nil
		}
	})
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

func previewAtHead(ctx context.Context, config Config, shown *preview, edits map[string][]string) (*preview, error) {
	source, err := sourceAtHead(ctx, config, shown.source)
	if err != nil {
		return nil, err
	}
	if source.Pack == nil { // all of it is new
		return &preview{Measured: lint.Measured{Prompt: &builder.Prompt{}}, source: shown.source}, nil
	}
	source.Set = nil
	return buildPreview(ctx, withEdits(source, edits), fitted(shown.variant, source), newCounter(shown.encoding), false)
}

// sourceAtHead has no pack if HEAD lacks the pack or the file.
func sourceAtHead(ctx context.Context, config Config, source builder.Source) (builder.Source, error) {
	if source.File == nil {
		pack, err := review.PackAt(ctx, source.Pack, "HEAD")
		if err != nil || pack == nil {
			return builder.Source{}, err
		}
		return config.Reload(pack)
	}
	name := source.File.Name
	if !text.OnDisk(name) {
		return source, errors.New("this text came from stdin, so git has no earlier version of it")
	}
	dir, base := path.Split(name)
	tree, err := review.Committed(ctx, cmp.Or(dir, "."), "HEAD")
	if err != nil {
		return source, err
	}
	if source.File, err = text.ReadFS(tree, base, "<HEAD>/"+name, text.MaxSize); errors.Is(err, fs.ErrNotExist) {
		return builder.Source{}, nil
	}
	return source, err
}

func (p *comparePane) update(m *model, msg tea.KeyMsg) tea.Cmd {
	return p.updateLive(m, msg, keyCompare, keyCompareHead)
}

func (p *comparePane) footer(m *model) []key.Binding { return liveFooter(m) }
