package tui

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/tui/internal/layout"
)

// A pickerPane lists every toggle, and beside them the options of one.
type pickerPane struct {
	toggle    int
	inOptions bool
	// The first rows in view, for clicks.
	firstToggle, firstOption int
}

const pickerWidth = 44

func (s scene) openPicker() tea.Msg {
	if len(s.toggles()) == 0 {
		return s.sayNoToggles()
	}
	return openMsg{&pickerPane{}}
}

// option returns the index of the chosen toggle's current option, or -1.
func (p *pickerPane) option(s scene) int {
	p.toggle = layout.Clamp(p.toggle, len(s.toggles())) // a reload may take toggles away
	toggle := s.toggles()[p.toggle]
	return slices.Index(toggle.Options, s.variant[toggle.Name])
}

func (p *pickerPane) choose(s scene, option int) tea.Msg {
	toggle := s.toggles()[p.toggle]
	return variantMsg(s.variant.With(toggle.Name, toggle.Options[layout.Clamp(option, len(toggle.Options))]))
}

func (p *pickerPane) update(s scene, msg tea.KeyMsg) tea.Msg {
	if len(s.toggles()) == 0 {
		return closePane
	}
	switch option, by := p.option(s), steps(msg, s.bodyHeight()-2); {
	case key.Matches(msg, keyAccept) && p.inOptions:
		return closePane
	case key.Matches(msg, keyLeft, keyRight, keyAccept):
		p.inOptions = !key.Matches(msg, keyLeft)
	case key.Matches(msg, keyFocus):
		p.inOptions = !p.inOptions
	case by != 0 && p.inOptions:
		return p.choose(s, option+by)
	default:
		p.toggle = layout.Clamp(p.toggle+by, len(s.toggles()))
	}
	return closeOn(msg, keyPicker)
}

func (p *pickerPane) click(s scene, x, y int) tea.Msg {
	if y == 0 || len(s.toggles()) == 0 {
		return nil
	}
	p.inOptions = x >= min(pickerWidth, s.width*3/5)
	if p.inOptions {
		p.option(s)
		return p.choose(s, p.firstOption+y-1)
	}
	p.toggle = layout.Clamp(p.firstToggle+y-1, len(s.toggles()))
	return nil
}

func (p *pickerPane) view(s scene, width, height int) []string {
	toggles, t, side := s.toggles(), s.theme, min(pickerWidth, width*3/5)
	title := []string{t.rule(t.strong.Render("Toggles"), width)}
	if len(toggles) == 0 {
		return title
	}
	var left, right []string
	option, keys := p.option(s), toggleKeys(s.toggles())
	from, to := layout.Window(len(toggles), p.toggle, height-1)
	for p.firstToggle = from; from < to; from++ {
		name := toggles[from].Name
		left = append(left, t.item(layout.Fit(keys[from], 2)+layout.Fit(name, side/2)+s.variant[name], from == p.toggle, side-1))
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
	return append(title, layout.Beside(left, side, t.dim.Render("│"), layout.Rows(right, height-1))...)
}

func (p *pickerPane) footer(scene) []key.Binding {
	if p.inOptions {
		return []key.Binding{arrows("option"), as(keyLeft, "toggles"), as(keyAccept, "done")}
	}
	return []key.Binding{arrows("toggle"), as(keyAccept, "its options")}
}
