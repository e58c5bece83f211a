package tui

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
)

// checks is what lint says: of the pack as CI would see it, and of the text shown.
type checks struct {
	result  *lint.Result
	err     error
	running bool

	progress  chan progressMsg
	runs      progressMsg
	wantWorst bool
}

type progressMsg struct{ done, total int }

func (m *model) check() tea.Cmd {
	source, progress := m.source, m.checks.progress
	options := lint.Options{Counter: newCounter(m.encoding), Progress: func(done, total int) {
		select {
		case progress <- progressMsg{done, total}:
		default:
		}
	}}
	if source.Params != nil {
		source.Set = m.pinnedAtStart
	}
	m.checks.runs, m.checks.running = progressMsg{}, true
	return m.jobs.start(&m.jobs.lint, func(ctx context.Context) outcome {
		result, err := lint.Run(ctx, options, source)
		return func(m *model) tea.Cmd {
			m.checks.result, m.checks.err, m.checks.running = result, err, false
			if !m.checks.wantWorst {
				return m.followImports()
			}
			m.checks.wantWorst, m.notice = false, ""
			return m.jumpToWorst()
		}
	})
}

func (m *model) awaitProgress() tea.Cmd {
	ctx, progress := m.jobs.ctx, m.checks.progress
	return func() tea.Msg {
		select {
		case msg := <-progress:
			return msg
		case <-ctx.Done():
			return nil
		}
	}
}

// markFindings lints the shown variant alone, which gives exact places in its text.
func (m *model) markFindings() tea.Cmd {
	shown := m.shown
	source := shown.source
	source.Set = builder.Variant{}
	for _, choice := range source.Pack.Choices {
		if source.Can().RenderSections {
			source.Set[choice.Name] = choice.Options[0]
		}
	}
	maps.Copy(source.Set, shown.variant)
	return m.jobs.start(&m.jobs.marks, func(ctx context.Context) outcome {
		result, _ := lint.Run(ctx, lint.Options{Counter: newCounter(shown.encoding)}, source) // check reports the error
		findings := cmp.Or(result, &lint.Result{}).Findings
		return func(m *model) tea.Cmd {
			m.here = findings
			m.reader.errors, m.reader.warnings = shown.marks(findings, lint.Error), shown.marks(findings, lint.Warning)
			return nil
		}
	})
}

func (p *preview) marks(findings []lint.Finding, severity lint.Severity) extents {
	var all, merged extents
	for _, f := range findings {
		if e, ok := p.extentOf(f); ok && f.Severity == severity && e.end > e.start {
			all = append(all, e)
		}
	}
	slices.SortFunc(all, func(a, b extent) int { return a.start - b.start })
	for _, e := range all {
		if last := len(merged) - 1; last >= 0 && e.start <= merged[last].end {
			merged[last].end = max(merged[last].end, e.end)
		} else {
			merged = append(merged, e)
		}
	}
	return merged
}

// extentOf places a finding in the prompt. It is empty for one about a whole section.
func (p *preview) extentOf(f lint.Finding) (extent, bool) {
	for _, section := range p.Sections {
		if section.ID == f.Section {
			return extent{section.Offset + min(f.Start, len(section.Text)), section.Offset + min(f.End, len(section.Text))}, true
		}
	}
	return extent{}, false
}

func (s scene) lintStatus() string {
	c, t := s.checks, s.theme
	switch {
	case c.running && c.runs.total > 0:
		return t.dim.Render(fmt.Sprintf("lint: run %s of %s…", text.Number(c.runs.done), text.Number(c.runs.total)))
	case c.running || c.result == nil && c.err == nil:
		return t.dim.Render("lint: checking…")
	case c.err != nil:
		return t.bad.Render("✗ lint could not run")
	}
	errors, warnings := c.result.Count(lint.Error), c.result.Count(lint.Warning)
	switch {
	case errors > 0:
		return t.bad.Render(fmt.Sprintf("✗ lint: %s, %s", text.Plural(errors, "error"), text.Plural(warnings, "warning")))
	case warnings > 0:
		return t.warn.Render("! lint: " + text.Plural(warnings, "warning"))
	}
	return t.good.Render("✓ lint ok") + t.dim.Render(", "+text.Plural(c.result.Variants, "variant"))
}
