package tui

import (
	"context"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// An initPane offers to copy a built-in pack, which cannot be edited.
type initPane struct{ input textinput.Model }

func (p *initPane) update(m *model, msg tea.KeyMsg) tea.Cmd {
	dir, name := strings.TrimSpace(p.input.Value()), m.source.Pack.Name
	if !key.Matches(msg, keyAccept) || dir == "" {
		p.input, _ = p.input.Update(msg)
		return nil
	}
	return m.jobs.start(&m.jobs.side, func(context.Context) outcome {
		if err := builder.Init(dir, name); err != nil {
			return saying("%v", err)
		}
		return func(m *model) tea.Cmd {
			m.say("now showing your copy in %s; %s edits it", dir, keyEdit.Help().Key)
			return tea.Batch(m.open(nil), m.reload(dir))
		}
	})
}

func (p *initPane) view(m *model, width, _ int) []string {
	offer := "\nPack " + m.source.Pack.Name + " is built in, so it has no files to edit. Copy it to a folder, as init does, and preview the copy? Nothing is overwritten.\n"
	rows := append([]string{m.theme.rule(m.theme.strong.Render("Make a copy to edit"), width)}, indented(layout.Wrap(offer, width-2))...)
	return append(rows, " Folder: "+tame(p.input.View()))
}

func (p *initPane) footer(*model) []key.Binding { return []key.Binding{as(keyAccept, "copy")} }
