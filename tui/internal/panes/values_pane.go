package panes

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

// A ValuesPane edits params in place. Each valid keystroke shows in the prompt below.
type ValuesPane struct {
	params []builder.Param
	at     int
	input  textarea.Model
	fault  string
}

// OpenValues asks for the pane in which params are typed.
func (s Scene) OpenValues() tea.Msg {
	if !s.Source.TakesParams() {
		return s.SayNoToggles()
	}
	params := slices.DeleteFunc(slices.Clone(s.Source.Pack.Params), func(p builder.Param) bool { return !p.Plain() || p.Secret || p.Loaded })
	if len(params) == 0 {
		return notice("this pack has no params that can be typed")
	}
	p := &ValuesPane{params: params}
	p.focus(s, max(0, slices.IndexFunc(params, func(p builder.Param) bool { return p.Untrusted })))
	return OpenMsg{p}
}

// typedValues returns the params as they would be typed: before any filler.
func (s Scene) typedValues() *builder.Params {
	variant := s.Variant
	if toggle := s.Source.Pack.Toggle("values"); toggle != nil && toggle.Automatic() {
		variant = variant.With(toggle.Name, toggle.Options[0])
	}
	values, err := WithEdits(s.Source, s.Edits).Values(variant)
	if err != nil {
		return &builder.Params{}
	}
	return values
}

func (p *ValuesPane) focus(s Scene, at int) {
	p.at, p.fault = (at+len(p.params))%len(p.params), ""
	p.input = s.Theme.newTextArea(strings.Join(s.typedValues().Lines(p.params[p.at].Name), "\n"))
}

// Update takes a key.
func (p *ValuesPane) Update(s Scene, msg tea.KeyMsg) tea.Msg {
	param, row := p.params[p.at], p.input.LineInfo()
	atTop, atBottom := p.input.Line() == 0 && row.RowOffset == 0, p.input.Line() == p.input.LineCount()-1 && row.RowOffset >= row.Height-1
	switch {
	case key.Matches(msg, KeyNextField), msg.Type == tea.KeyDown && atBottom:
		p.focus(s, p.at+1)
	case key.Matches(msg, KeyLastField), msg.Type == tea.KeyUp && atTop:
		p.focus(s, p.at-1)
	case key.Matches(msg, KeyAccept) && !param.List():
		if p.fault == "" {
			return closePane
		}
	case key.Matches(msg, KeyReset):
		s.Edits = maps.Clone(s.Edits)
		delete(s.Edits, param.Name)
		p.focus(s, p.at)
		return ValueMsg{Param: param.Name}
	default:
		before := p.input.Value()
		p.input, _ = p.input.Update(msg)
		if p.input.Value() != before {
			return p.apply(s, param.Name)
		}
	}
	return nil
}

func (p *ValuesPane) apply(s Scene, name string) tea.Msg {
	lines := strings.Split(p.input.Value(), "\n")
	if _, err := s.Source.Pack.WithValue(name, lines...); err != nil {
		p.fault = strings.TrimPrefix(err.Error(), name+": ")
		return nil
	}
	p.fault = ""
	return ValueMsg{name, lines}
}

// View draws the pane.
func (p *ValuesPane) View(s Scene, width, height int) []string {
	const labelWidth = 21
	t, values := s.Theme, s.typedValues()
	var rows []string
	focusRow := 0
	for i, param := range p.params {
		label := param.Name
		if s.Edits[param.Name] != nil {
			label += "*"
		}
		label = t.item(label, i == p.at, labelWidth-1) + " "
		if i != p.at {
			rows = append(rows, label+t.Param.Render(layout.Clip(text.Inline(text.Head(strings.Join(values.Lines(param.Name), ", "), width, text.Chars)), width-labelWidth-1)))
			continue
		}
		lines := 1
		if param.List() || p.input.LineCount() > 1 {
			lines = max(2, height/4)
		}
		field := viewArea(&p.input, width-labelWidth-1, lines)
		if p.fault != "" {
			for _, row := range layout.Wrap("✗ "+p.fault, width-labelWidth-1) {
				field = append(field, t.Bad.Render(row))
			}
		}
		rows = append(rows, layout.Beside([]string{label}, labelWidth, "", field)...)
		focusRow = len(rows) - 1 - len(field)/2
	}
	from, to := layout.Window(len(rows), focusRow, height*2/3)
	return append([]string{t.rule(t.Strong.Render("Try your own values"), width)}, rows[from:to]...)
}

// Footer lists the keys that apply.
func (p *ValuesPane) Footer(Scene) []key.Binding {
	accept := As(KeyAccept, "done")
	if p.params[p.at].List() {
		accept = As(KeyAccept, "new item")
	}
	return []key.Binding{KeyNextField, accept, KeyReset}
}
