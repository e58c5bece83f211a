package tui

import (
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

func (m *model) openValues() tea.Cmd {
	if m.source.File != nil {
		return m.sayNoToggles()
	}
	params := slices.DeleteFunc(slices.Clone(m.source.Pack.Params), func(p builder.Param) bool { return !p.Plain() || p.Secret || p.Loaded })
	if len(params) == 0 {
		return m.say("this pack has no params that can be typed")
	}
	p := &valuesPane{params: params}
	p.focus(m, max(0, slices.IndexFunc(params, func(p builder.Param) bool { return p.Untrusted })))
	return m.open(p)
}

// typedValues returns the params as they would be typed: before any filler.
func (m *model) typedValues() *builder.Params {
	variant := m.variant
	if toggle := m.source.Pack.Toggle("values"); toggle != nil && toggle.Automatic() {
		variant = variant.With(toggle.Name, toggle.Options[0])
	}
	values, err := withEdits(m.source, m.edits).Values(variant)
	if err != nil {
		return &builder.Params{}
	}
	return values
}

func (p *valuesPane) focus(m *model, at int) {
	p.at, p.fault = (at+len(p.params))%len(p.params), ""
	p.input = m.theme.newTextArea(strings.Join(m.typedValues().Lines(p.params[p.at].Name), "\n"))
}

func (p *valuesPane) update(m *model, msg tea.KeyMsg) tea.Cmd {
	param, row := p.params[p.at], p.input.LineInfo()
	atTop, atBottom := p.input.Line() == 0 && row.RowOffset == 0, p.input.Line() == p.input.LineCount()-1 && row.RowOffset >= row.Height-1
	switch {
	case key.Matches(msg, keyNextField), msg.Type == tea.KeyDown && atBottom:
		p.focus(m, p.at+1)
	case key.Matches(msg, keyLastField), msg.Type == tea.KeyUp && atTop:
		p.focus(m, p.at-1)
	case key.Matches(msg, keyAccept) && !param.List():
		if p.fault == "" {
			return m.open(nil)
		}
	case key.Matches(msg, keyReset):
		delete(m.edits, param.Name)
		p.focus(m, p.at)
		return m.render()
	default:
		before := p.input.Value()
		p.input, _ = p.input.Update(msg)
		if p.input.Value() != before {
			return p.apply(m, param.Name)
		}
	}
	return nil
}

func (p *valuesPane) apply(m *model, name string) tea.Cmd {
	lines := strings.Split(p.input.Value(), "\n")
	if _, err := m.source.Pack.WithValue(name, lines...); err != nil {
		p.fault = strings.TrimPrefix(err.Error(), name+": ")
		return nil
	}
	m.edits[name], p.fault = lines, ""
	m.afterRender = func() {
		for _, section := range m.shown.Sections {
			if i := slices.IndexFunc(section.Spans, func(s text.Span) bool { return s.Param == name }); i >= 0 {
				m.selected = m.shown.entryAt(section.Offset)
				m.reader.cursor = section.Offset + section.Spans[i].Start
				m.reader.top = m.reader.advance(m.reader.cursor, -2)
				return
			}
		}
	}
	return m.render()
}

func (p *valuesPane) view(m *model, width, height int) []string {
	const labelWidth = 21
	t, values := m.theme, m.typedValues()
	var rows []string
	focusRow := 0
	for i, param := range p.params {
		label := param.Name
		if m.edits[param.Name] != nil {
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
	rows = append([]string{t.rule(t.strong.Render("Try your own values"), width)}, rows[from:to]...)
	return append(rows, m.viewText(width, height-len(rows))...)
}

func (p *valuesPane) footer(*model) []key.Binding {
	accept := as(keyAccept, "done")
	if p.params[p.at].List() {
		accept = as(keyAccept, "new item")
	}
	return []key.Binding{keyNextField, accept, keyReset}
}
