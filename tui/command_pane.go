package tui

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

type commandPane struct {
	pager
	command string
}

func (m *model) openCommand() tea.Cmd {
	command := lint.Mask(m.origin.Command(m.source.Pack, m.variant, m.edits, m.encoding), m.source.Secrets()...)
	content := func(width int) []string { return indented(layout.Wrap("\n"+command, width-2)) }
	return m.open(&commandPane{pager{title: "The command for this exact state", content: content}, command})
}

func (p *commandPane) update(_ scene, msg tea.KeyMsg) tea.Msg {
	if key.Matches(msg, keyCopySection, keyCopyPrompt) {
		return copyMsg{"the command", p.command}
	}
	p.scroll(msg)
	return closeOn(msg, keyCommand)
}

func (p *commandPane) footer(scene) []key.Binding { return []key.Binding{as(keyCopySection, "copy")} }
