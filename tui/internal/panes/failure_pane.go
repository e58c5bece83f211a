package panes

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

type failurePane struct{ pager }

// NewFailure shows the whole error of a command, with its output.
func NewFailure(message string) Pane {
	content := func(width int) []string { return indented(layout.Wrap(message, width-2)) }
	return &failurePane{pager{title: "Why the run failed", content: content}}
}

func (p *failurePane) Update(_ Scene, msg tea.KeyMsg) tea.Msg {
	p.scroll(msg)
	return closeOn(msg, KeyFailure)
}

func (p *failurePane) Footer(Scene) []key.Binding { return []key.Binding{Arrows("scroll")} }
