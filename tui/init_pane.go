package tui

import (
	"strings"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// An initPane offers to copy a built-in pack, which cannot be edited.
type initPane struct{ input textinput.Model }

func (p *initPane) update(_ scene, msg tea.KeyMsg) tea.Msg {
	if dir := strings.TrimSpace(p.input.Value()); key.Matches(msg, keyAccept) && dir != "" {
		return initMsg(dir)
	}
	p.input, _ = p.input.Update(msg)
	return nil
}

func (p *initPane) view(s scene, width, _ int) []string {
	offer := "\nPack " + s.source.Pack.Name + " is built in, so it has no files to edit. Copy it to a folder, as init does, and preview the copy? Nothing is overwritten.\n"
	rows := append([]string{s.theme.rule(s.theme.strong.Render("Make a copy to edit"), width)}, indented(layout.Wrap(offer, width-2))...)
	return append(rows, " Folder: "+showable(p.input.View()))
}

func (p *initPane) footer(scene) []key.Binding { return []key.Binding{as(keyAccept, "copy")} }
