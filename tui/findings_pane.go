package tui

import (
	"fmt"
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

type findingsPane struct{ at, first, rows int }

func (m *model) findings() []lint.Finding {
	if m.checks.result == nil {
		return nil
	}
	return m.checks.result.Findings
}

func (m *model) openFindings() tea.Cmd {
	if len(m.findings()) == 0 && m.checks.err == nil && !m.jobs.lint.running {
		return m.say("lint has no findings")
	}
	return m.open(&findingsPane{})
}

func (m *model) findingAtCursor() *lint.Finding {
	if m.shown == nil || !m.reader.focused {
		return nil
	}
	row := m.reader.row(m.reader.cursor)
	for i, f := range m.checks.here {
		if e, ok := m.shown.extentOf(f); ok && e.end > e.start && e.end > row.start && e.start < row.end {
			return &m.checks.here[i]
		}
	}
	return nil
}

func (p *findingsPane) update(m *model, msg tea.KeyMsg) tea.Cmd {
	findings := m.findings()
	p.at = layout.Clamp(p.at+steps(msg, p.rows), len(findings))
	switch {
	case len(findings) == 0:
	case key.Matches(msg, keyAccept):
		return m.goToFinding(findings[p.at])
	case key.Matches(msg, keyEdit):
		return m.editAt(findings[p.at].At)
	}
	return m.closeOn(msg, keyFindings)
}

func (p *findingsPane) click(m *model, _, y int) tea.Cmd {
	if y >= 1 && y <= p.rows {
		clicked := layout.Clamp(p.first+y-1, len(m.findings()))
		if clicked == p.at {
			return p.update(m, tea.KeyMsg{Type: tea.KeyEnter}) // a second click opens it
		}
		p.at = clicked
	}
	return nil
}

func (m *model) goToFinding(f lint.Finding) tea.Cmd {
	if f.Variant == nil && f.Section == "" {
		return m.say("this finding is in no variant's text; %s opens its line", keyEdit.Help().Key)
	}
	variant := m.variant
	if f.Variant != nil {
		variant = fitted(f.Variant, m.source)
	}
	m.edits = map[string][]string{} // lint saw none of them
	m.afterRender = func() {
		for i, e := range m.shown.entries {
			if m.shown.concerns(f, e) {
				m.selectEntry(i)
			}
		}
		if e, ok := m.shown.extentOf(f); ok && e.end > e.start {
			m.goTo(e.start)
			return
		}
		// A cut has no text of its own, but its marker comes from that very place.
		section := m.shown.Sections[m.shown.entries[m.selected].section]
		if i := slices.IndexFunc(section.Spans, func(s text.Span) bool { return s.From == f.At }); i >= 0 {
			m.goTo(section.Offset + (section.Spans[i].Start+section.Spans[i].End)/2)
		}
	}
	return tea.Batch(m.open(nil), m.setVariant(variant))
}

func (p *findingsPane) view(m *model, width, height int) []string {
	findings, t := m.findings(), m.theme
	rows := []string{t.rule(t.strong.Render("Findings")+t.dim.Render(" in all variants"), width)}
	switch {
	case m.checks.err != nil:
		return append(rows, indented(layout.Wrap("Lint could not run: "+m.explain(m.checks.err), width-2))...)
	case len(findings) == 0:
		return append(rows, " "+m.lintStatus())
	}
	p.at = layout.Clamp(p.at, len(findings))
	from, to := layout.Window(len(findings), p.at, height/2)
	p.first, p.rows = from, to-from
	for i := from; i < to; i++ {
		f := findings[i]
		summary := fmt.Sprintf("%-14s %s:%d  %s", f.Rule, f.File, f.Line, f.Message)
		rows = append(rows, t.sign(f.Severity)+t.item(text.Inline(summary), i == p.at, width-2))
	}
	f := findings[p.at]
	detail := fmt.Sprintf("%s:%d:%d\n%s", f.File, f.Line, f.Column, f.Message)
	if f.Snippet != "" {
		detail += fmt.Sprintf("\n%d | %s", f.Line, f.Snippet)
	}
	if len(f.Variant) > 0 {
		detail += "\nin " + m.source.Pack.Describe(f.Variant)
	}
	rows = append(rows, t.rule(fmt.Sprintf("%s %d of %d", f.Severity, p.at+1, len(findings)), width))
	return append(rows, indented(layout.Wrap(detail, width-2))...)
}

func (p *findingsPane) footer(*model) []key.Binding {
	return []key.Binding{arrows("finding"), as(keyAccept, "go to it"), as(keyEdit, "edit its line")}
}
