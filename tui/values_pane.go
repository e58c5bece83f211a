package tui

import (
	"maps"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textarea"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// A valuesPane edits params in place. Each valid keystroke shows in the prompt below.
type valuesPane struct {
	params []builder.Param
	at     int
	input  textarea.Model
	fault  string
}

func (s scene) openValues() tea.Msg {
	if !s.source.Can().Vary {
		return s.sayNoToggles()
	}
	params := slices.DeleteFunc(slices.Clone(s.source.Pack.Params), func(p builder.Param) bool { return !p.Plain() || p.Secret || p.Loaded })
	if len(params) == 0 {
		return notice("this pack has no params that can be typed")
	}
	p := &valuesPane{params: params}
	p.focus(s, max(0, slices.IndexFunc(params, func(p builder.Param) bool { return p.Untrusted })))
	return openMsg{p}
}

// typedValues returns the params as they would be typed: before any filler.
func (s scene) typedValues() *builder.Params {
	variant := s.variant
	if toggle := s.source.Pack.Toggle("values"); toggle != nil && toggle.Automatic() {
		variant = variant.With(toggle.Name, toggle.Options[0])
	}
	values, err := withEdits(s.source, s.edits).Values(variant)
	if err != nil {
		return &builder.Params{}
	}
	return values
}

func (p *valuesPane) focus(s scene, at int) {
	p.at, p.fault = (at+len(p.params))%len(p.params), ""
	p.input = s.theme.newTextArea(strings.Join(s.typedValues().Lines(p.params[p.at].Name), "\n"))
}

func (p *valuesPane) update(s scene, msg tea.KeyMsg) tea.Msg {
	param, row := p.params[p.at], p.input.LineInfo()
	atTop, atBottom := p.input.Line() == 0 && row.RowOffset == 0, p.input.Line() == p.input.LineCount()-1 && row.RowOffset >= row.Height-1
	switch {
	case key.Matches(msg, keyNextField), msg.Type == tea.KeyDown && atBottom:
		p.focus(s, p.at+1)
	case key.Matches(msg, keyLastField), msg.Type == tea.KeyUp && atTop:
		p.focus(s, p.at-1)
	case key.Matches(msg, keyAccept) && !param.List():
		if p.fault == "" {
			return closePane
		}
	case key.Matches(msg, keyReset):
		s.edits = maps.Clone(s.edits)
		delete(s.edits, param.Name)
		p.focus(s, p.at)
		return valueMsg{param: param.Name}
	default:
		before := p.input.Value()
		p.input, _ = p.input.Update(msg)
		if p.input.Value() != before {
			return p.apply(s, param.Name)
		}
	}
	return nil
}

func (p *valuesPane) apply(s scene, name string) tea.Msg {
	lines := strings.Split(p.input.Value(), "\n")
	if _, err := s.source.Pack.WithValue(name, lines...); err != nil {
		p.fault = strings.TrimPrefix(err.Error(), name+": ")
		return nil
	}
	p.fault = ""
	return valueMsg{name, lines}
}

func (p *valuesPane) view(s scene, width, height int) []string {
	const labelWidth = 21
	t, values := s.theme, s.typedValues()
	var rows []string
	focusRow := 0
	for i, param := range p.params {
		label := param.Name
		if s.edits[param.Name] != nil {
			label += "*"
		}
		label = t.item(label, i == p.at, labelWidth-1) + " "
		if i != p.at {
			rows = append(rows, label+t.param.Render(layout.Clip(text.Inline(text.Head(strings.Join(values.Lines(param.Name), ", "), width, text.Chars)), width-labelWidth-1)))
			continue
		}
		lines := 1
		if param.List() || p.input.LineCount() > 1 {
			lines = max(2, height/4)
		}
		field := viewArea(&p.input, width-labelWidth-1, lines)
		if p.fault != "" {
			for _, row := range layout.Wrap("✗ "+p.fault, width-labelWidth-1) {
				field = append(field, t.bad.Render(row))
			}
		}
		rows = append(rows, layout.Beside([]string{label}, labelWidth, "", field)...)
		focusRow = len(rows) - 1 - len(field)/2
	}
	from, to := layout.Window(len(rows), focusRow, height*2/3)
	return append([]string{t.rule(t.strong.Render("Try your own values"), width)}, rows[from:to]...)
}

func (p *valuesPane) footer(scene) []key.Binding {
	accept := as(keyAccept, "done")
	if p.params[p.at].List() {
		accept = as(keyAccept, "new item")
	}
	return []key.Binding{keyNextField, accept, keyReset}
}
