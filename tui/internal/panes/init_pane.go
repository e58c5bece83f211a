package panes

import (
	"strings"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// An initPane offers to copy a built-in pack, which cannot be edited.
type initPane struct{ input textinput.Model }

func (p *initPane) Update(_ Scene, msg tea.KeyMsg) tea.Msg {
	if dir := strings.TrimSpace(p.input.Value()); key.Matches(msg, KeyAccept) && dir != "" {
		return InitMsg(dir)
	}
	p.input, _ = p.input.Update(msg)
	return nil
}

func (p *initPane) View(s Scene, width, _ int) []string {
	offer := "\nPack " + s.Source.Pack.Name + " is built in, so it has no files to edit. Copy it to a folder, as init does, and preview the copy? Nothing is overwritten.\n"
	rows := append([]string{s.Theme.rule(s.Theme.Strong.Render("Make a copy to edit"), width)}, indented(layout.Wrap(offer, width-2))...)
	return append(rows, " Folder: "+showable(p.input.View()))
}

func (p *initPane) Footer(Scene) []key.Binding { return []key.Binding{As(KeyAccept, "copy")} }

// NewInit asks for the folder of the copy.
func NewInit(t Theme) Pane { return &initPane{input: t.newLineInput("prompt")} }
