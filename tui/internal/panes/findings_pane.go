package panes

import (
	"fmt"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

type findingsPane struct{ at, first, rows int }

func (s Scene) findings() []lint.Finding {
	if s.Checks.Result == nil {
		return nil
	}
	return s.Checks.Result.Findings
}

// OpenFindings asks for the list of findings.
func (s Scene) OpenFindings() tea.Msg {
	if len(s.findings()) == 0 && s.Checks.Err == nil && !s.Checks.Running {
		return notice("lint has no findings")
	}
	return OpenMsg{&findingsPane{}}
}

// FindingAtCursor returns the finding on the cursor's row, or nil.
func (b *Browser) FindingAtCursor() *lint.Finding {
	if b.Shown == nil || !b.Reader.Focused {
		return nil
	}
	row := b.Reader.row(b.Reader.Cursor)
	for i, f := range b.Here {
		if e, ok := b.Shown.ExtentOf(f); ok && e.End > e.Start && e.End > row.Start && e.Start < row.End {
			return &b.Here[i]
		}
	}
	return nil
}

func (p *findingsPane) Update(s Scene, msg tea.KeyMsg) tea.Msg {
	findings := s.findings()
	p.at = layout.Clamp(p.at+steps(msg, p.rows), len(findings))
	switch {
	case len(findings) == 0:
	case key.Matches(msg, KeyAccept) && findings[p.at].Unreached:
		return OpenMsg{newSourcePane(s, findings[p.at], p)}
	case key.Matches(msg, KeyAccept):
		return FindingMsg(findings[p.at])
	case key.Matches(msg, KeyEdit):
		return EditMsg(findings[p.at].At)
	}
	return closeOn(msg, KeyFindings)
}

func (p *findingsPane) Click(s Scene, _, y int) tea.Msg {
	if y >= 1 && y <= p.rows {
		clicked := layout.Clamp(p.first+y-1, len(s.findings()))
		if clicked == p.at {
			return p.Update(s, tea.KeyMsg{Type: tea.KeyEnter}) // a second click opens it
		}
		p.at = clicked
	}
	return nil
}

func (p *findingsPane) View(s Scene, width, height int) []string {
	findings, t := s.findings(), s.Theme
	rows := []string{t.rule(t.Strong.Render("Findings")+t.Dim.Render(" in all variants"), width)}
	switch {
	case s.Checks.Err != nil:
		return append(rows, indented(layout.Wrap("Lint could not run: "+s.Explain(s.Checks.Err), width-2))...)
	case len(findings) == 0:
		return append(rows, " "+s.LintStatus())
	}
	p.at = layout.Clamp(p.at, len(findings))
	from, to := layout.Window(len(findings), p.at, height/2)
	p.first, p.rows = from, to-from
	for i := from; i < to; i++ {
		f := findings[i]
		summary := fmt.Sprintf("%-14s %s:%d  %s", f.Rule, f.File, f.Line, f.Message)
		rows = append(rows, t.Sign(f.Severity)+t.item(text.Inline(summary), i == p.at, width-2))
	}
	f := findings[p.at]
	detail := fmt.Sprintf("%s:%d:%d\n%s", f.File, f.Line, f.Column, f.Message)
	if f.Snippet != "" {
		detail += fmt.Sprintf("\n%d | %s", f.Line, f.Snippet)
	}
	if len(f.Variant) > 0 {
		detail += "\nin " + s.Source.Pack.Describe(f.Variant)
	}
	if f.Waiver != "" {
		detail += "\nto waive it: " + f.Waiver
	}
	rows = append(rows, t.rule(fmt.Sprintf("%s %d of %d", f.Severity, p.at+1, len(findings)), width))
	return append(rows, indented(layout.Wrap(detail, width-2))...)
}

func (p *findingsPane) Footer(Scene) []key.Binding {
	return []key.Binding{Arrows("finding"), As(KeyAccept, "go to it"), As(KeyEdit, "edit its line")}
}
