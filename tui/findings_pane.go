package tui

import (
	"fmt"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

type findingsPane struct{ at, first, rows int }

func (s scene) findings() []lint.Finding {
	if s.checks.result == nil {
		return nil
	}
	return s.checks.result.Findings
}

func (s scene) openFindings() tea.Msg {
	if len(s.findings()) == 0 && s.checks.err == nil && !s.checks.running {
		return notice("lint has no findings")
	}
	return openMsg{&findingsPane{}}
}

func (b *browser) findingAtCursor() *lint.Finding {
	if b.preview == nil || !b.reader.focused {
		return nil
	}
	row := b.reader.row(b.reader.cursor)
	for i, f := range b.here {
		if e, ok := b.preview.extentOf(f); ok && e.end > e.start && e.end > row.start && e.start < row.end {
			return &b.here[i]
		}
	}
	return nil
}

func (p *findingsPane) update(s scene, msg tea.KeyMsg) tea.Msg {
	findings := s.findings()
	p.at = layout.Clamp(p.at+steps(msg, p.rows), len(findings))
	switch {
	case len(findings) == 0:
	case key.Matches(msg, keyAccept):
		return findingMsg(findings[p.at])
	case key.Matches(msg, keyEdit):
		return editMsg(findings[p.at].At)
	}
	return closeOn(msg, keyFindings)
}

func (p *findingsPane) click(s scene, _, y int) tea.Msg {
	if y >= 1 && y <= p.rows {
		clicked := layout.Clamp(p.first+y-1, len(s.findings()))
		if clicked == p.at {
			return p.update(s, tea.KeyMsg{Type: tea.KeyEnter}) // a second click opens it
		}
		p.at = clicked
	}
	return nil
}

func (p *findingsPane) view(s scene, width, height int) []string {
	findings, t := s.findings(), s.theme
	rows := []string{t.rule(t.strong.Render("Findings")+t.dim.Render(" in all variants"), width)}
	switch {
	case s.checks.err != nil:
		return append(rows, indented(layout.Wrap("Lint could not run: "+s.explain(s.checks.err), width-2))...)
	case len(findings) == 0:
		return append(rows, " "+s.lintStatus())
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
		detail += "\nin " + s.source.Pack.Describe(f.Variant)
	}
	rows = append(rows, t.rule(fmt.Sprintf("%s %d of %d", f.Severity, p.at+1, len(findings)), width))
	return append(rows, indented(layout.Wrap(detail, width-2))...)
}

func (p *findingsPane) footer(scene) []key.Binding {
	return []key.Binding{arrows("finding"), as(keyAccept, "go to it"), as(keyEdit, "edit its line")}
}
