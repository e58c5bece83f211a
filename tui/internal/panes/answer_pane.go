package panes

import (
	"strings"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textarea"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder/host/reply"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// An answerPane shows what the host would do with an answer, as it is typed.
type answerPane struct {
	input   textarea.Model
	options reply.Options
}

// OpenAnswer asks for the pane in which a model's answer is tried.
func (s Scene) OpenAnswer() tea.Msg {
	options, _ := s.Shown.Source.ReplyOptions(s.Shown.Variant) // without params, the pack's own settings hold
	return OpenMsg{&answerPane{input: s.Theme.newTextArea(""), options: options}}
}

func (p *answerPane) Update(_ Scene, msg tea.KeyMsg) tea.Msg {
	if key.Matches(msg, KeyHeartbeat) {
		p.options.Heartbeat = !p.options.Heartbeat
	} else {
		p.input, _ = p.input.Update(msg)
	}
	return nil
}

func (p *answerPane) View(s Scene, width, height int) []string {
	t, occasion := s.Theme, "What the host does"
	if p.options.Channel != "" {
		occasion += " on " + text.Inline(p.options.Channel)
	}
	if p.options.Heartbeat {
		occasion += ", after a heartbeat poll"
	}
	rows := append([]string{t.rule(t.Strong.Render("Type a model's answer"), width)}, indented(viewArea(&p.input, width-2, height/4))...)
	rows = append(rows, t.rule(t.Strong.Render(occasion), width))
	if p.input.Value() == "" {
		return append(rows, t.Dim.Render(" For example: Which size? [[quick_replies: Small, Large]]"))
	}
	for i, line := range strings.Split(reply.Parse(p.input.Value(), p.options).String(), "\n") {
		style := t.plain
		if i == 0 {
			style = t.Key
		} else if strings.HasPrefix(line, "Warning") {
			style = t.Warn
		}
		for _, row := range layout.Wrap(line, width-2) {
			rows = append(rows, " "+style.Render(row))
		}
	}
	return rows
}

func (p *answerPane) Footer(Scene) []key.Binding { return []key.Binding{KeyHeartbeat} }
