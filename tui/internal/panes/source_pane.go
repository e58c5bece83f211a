package panes

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// A sourcePane shows a finding in its file, since no variant has its text.
type sourcePane struct {
	pager
	finding lint.Finding
	back    Pane
}

func newSourcePane(s Scene, f lint.Finding, back Pane) Pane {
	content := func(width int) []string {
		const before, after = 5, 200
		lines := strings.Split(lint.Mask(f.At.File.Content(), s.Source.Secrets()...), "\n")
		rows := append(indented(layout.Wrap(f.Rule+": "+f.Message, width-2)), "")
		for n := max(1, f.Line-before); n <= min(len(lines), f.Line+after); n++ {
			gutter, style := fmt.Sprintf(" %5d │ ", n), s.Theme.Dim
			if n == f.Line {
				gutter, style = fmt.Sprintf("▸%5d │ ", n), s.Theme.Strong
			}
			for _, row := range layout.Wrap(lines[n-1], width-10) {
				rows, gutter = append(rows, style.Render(gutter+row)), "       │ "
			}
		}
		return rows
	}
	return &sourcePane{pager{title: text.Inline(f.File), content: content}, f, back}
}

func (p *sourcePane) Update(_ Scene, msg tea.KeyMsg) tea.Msg {
	switch p.scroll(msg); {
	case key.Matches(msg, KeyEdit):
		return EditMsg(p.finding.At)
	case key.Matches(msg, KeyFindings, KeyQuit):
		return OpenMsg{p.back}
	}
	return nil
}

func (p *sourcePane) Footer(Scene) []key.Binding {
	return []key.Binding{Arrows("scroll"), As(KeyEdit, "edit this line"), As(KeyFindings, "findings")}
}
