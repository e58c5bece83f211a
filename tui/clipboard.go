package tui

import (
	"context"
	"io"
	"os"

	"github.com/atotto/clipboard"
	"github.com/aymanbagabas/go-osc52/v2"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder/text"
)

func (m *model) copySection() tea.Cmd {
	e := m.Shown.Entries[m.Selected]
	if e.Reason != "" {
		return m.say("%s is omitted, so there is nothing to copy", e.ID)
	}
	return m.copy(e.ID, m.Shown.Text[e.Start:e.End])
}

// copy uses both ways: OSC 52 works over SSH, and the system's clipboard in
// terminals that lack OSC 52.
func (m *model) copy(what, s string) tea.Cmd {
	terminal := m.terminal
	return m.jobs.start(&m.jobs.side, func(context.Context) outcome {
		sequence := osc52.New(s).String()
		if os.Getenv("TMUX") != "" {
			sequence += osc52.New(s).Tmux().String()
		} else if os.Getenv("STY") != "" {
			sequence = osc52.New(s).Screen().String()
		}
		if _, err := io.WriteString(terminal, sequence); err != nil {
			return saying("could not copy: %v", err)
		}
		if _, isReal := terminal.(*os.File); isReal && os.Getenv("SSH_TTY") == "" {
			_ = clipboard.WriteAll(s) // there may be none
		}
		return saying("copied %s (%s)", what, text.Plural(text.Chars(s), "char"))
	})
}
