package panes

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// A pickerPane lists every toggle, and beside them the options of one.
type pickerPane struct {
	toggle    int
	inOptions bool
	// The first rows in view, for clicks.
	firstToggle, firstOption int
	// query is set while a name is being typed.
	query *textinput.Model
}

const pickerWidth = 56

// OpenPicker asks for the list of toggles.
func (s Scene) OpenPicker() tea.Msg {
	if len(s.Toggles()) == 0 {
		return s.SayNoToggles()
	}
	return OpenMsg{&pickerPane{}}
}

// option returns the index of the chosen toggle's current option, or -1.
func (p *pickerPane) option(s Scene) int {
	p.toggle = layout.Clamp(p.toggle, len(s.Toggles())) // a reload may take toggles away
	toggle := s.Toggles()[p.toggle]
	return slices.Index(toggle.Options, s.Variant[toggle.Name])
}

func (p *pickerPane) choose(s Scene, option int) tea.Msg {
	toggle := s.Toggles()[p.toggle]
	return VariantMsg(s.Variant.With(toggle.Name, toggle.Options[layout.Clamp(option, len(toggle.Options))]))
}

func (p *pickerPane) Update(s Scene, msg tea.KeyMsg) tea.Msg {
	if len(s.Toggles()) == 0 {
		return closePane
	}
	if p.query != nil {
		p.find(s, msg)
		return nil
	}
	switch option, by := p.option(s), steps(msg, s.bodyHeight()-2); {
	case key.Matches(msg, KeySearch):
		p.query, p.inOptions = new(s.Theme.newLineInput("")), false
	case key.Matches(msg, keyStep):
		return s.stepToggle(p.toggle, 1)
	case key.Matches(msg, KeyAccept) && p.inOptions:
		return closePane
	case key.Matches(msg, KeyLeft, KeyRight, KeyAccept):
		p.inOptions = !key.Matches(msg, KeyLeft)
	case key.Matches(msg, KeyFocus):
		p.inOptions = !p.inOptions
	case by != 0 && p.inOptions:
		return p.choose(s, option+by)
	default:
		p.toggle = layout.Clamp(p.toggle+by, len(s.Toggles()))
	}
	return closeOn(msg, KeyPicker)
}

var keyStep = key.NewBinding(key.WithKeys(" "), key.WithHelp("space", "next option"))

// find goes to the first toggle whose name holds what has been typed.
func (p *pickerPane) find(s Scene, msg tea.KeyMsg) {
	if key.Matches(msg, KeyAccept) {
		p.query = nil
		return
	}
	*p.query, _ = p.query.Update(msg)
	if i := slices.IndexFunc(s.Toggles(), func(t builder.Toggle) bool {
		return strings.Contains(strings.ToLower(t.Name), strings.ToLower(p.query.Value()))
	}); i >= 0 {
		p.toggle = i
	}
}

func (p *pickerPane) Click(s Scene, x, y int) tea.Msg {
	if y == 0 || len(s.Toggles()) == 0 {
		return nil
	}
	p.inOptions = x >= min(pickerWidth, s.Width*3/5)
	if p.inOptions {
		p.option(s)
		return p.choose(s, p.firstOption+y-1)
	}
	p.toggle = layout.Clamp(p.firstToggle+y-1, len(s.Toggles()))
	return nil
}

func (p *pickerPane) View(s Scene, width, height int) []string {
	toggles, t, side := s.Toggles(), s.Theme, min(pickerWidth, width*3/5)
	heading := t.Strong.Render("Toggles")
	if p.query != nil {
		heading += " /" + showable(p.query.View())
	}
	title := []string{t.rule(heading, width)}
	if len(toggles) == 0 {
		return title
	}
	var left, right []string
	option, keys := p.option(s), toggleKeys(s.Toggles())
	from, to := layout.Window(len(toggles), p.toggle, height-1)
	for p.firstToggle = from; from < to; from++ {
		name := toggles[from].Name
		left = append(left, t.item(layout.Fit(keys[from], 2)+layout.Fit(name, side*2/3-1)+" "+s.Variant[name], from == p.toggle, side-1))
	}
	options := toggles[p.toggle].Options
	from, to = layout.Window(len(options), option, height-1)
	for p.firstOption = from; from < to; from++ {
		bullet := "○ "
		if from == option {
			bullet = "● "
		}
		right = append(right, t.item(bullet+options[from], from == option && p.inOptions, min(30, width-side-1)))
	}
	return append(title, layout.Beside(left, side, t.Dim.Render("│"), layout.Rows(right, height-1))...)
}

func (p *pickerPane) Footer(Scene) []key.Binding {
	if p.query != nil {
		return []key.Binding{As(KeyAccept, "done")}
	}
	if p.inOptions {
		return []key.Binding{Arrows("option"), As(KeyLeft, "toggles"), As(KeyAccept, "done")}
	}
	return []key.Binding{Arrows("toggle"), keyStep, As(KeyAccept, "its options"), As(KeySearch, "find")}
}
