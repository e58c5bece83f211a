package panes

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

type commandPane struct {
	pager
	command string
}

func (p *commandPane) Update(_ Scene, msg tea.KeyMsg) tea.Msg {
	if key.Matches(msg, KeyCopySection, KeyCopyPrompt) {
		return CopyMsg{"the command", p.command}
	}
	p.scroll(msg)
	return closeOn(msg, KeyCommand)
}

func (p *commandPane) Footer(Scene) []key.Binding { return []key.Binding{As(KeyCopySection, "copy")} }

// NewCommand shows a command to copy.
func NewCommand(command string) Pane {
	content := func(width int) []string { return indented(layout.Wrap("\n"+command, width-2)) }
	return &commandPane{pager{title: "The command for this exact state", content: content}, command}
}
