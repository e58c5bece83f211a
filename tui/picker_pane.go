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

func (m *model) openPicker() tea.Cmd {
	if len(m.toggles()) == 0 {
		return m.sayNoToggles()
	}
	return m.open(&pickerPane{})
}

// option returns the index of the chosen toggle's current option, or -1.
func (p *pickerPane) option(m *model) int {
	p.toggle = layout.Clamp(p.toggle, len(m.toggles())) // a reload may take toggles away
	toggle := m.toggles()[p.toggle]
	return slices.Index(toggle.Options, m.variant[toggle.Name])
}

func (p *pickerPane) choose(m *model, option int) tea.Cmd {
	toggle := m.toggles()[p.toggle]
	return m.setVariant(m.variant.With(toggle.Name, toggle.Options[layout.Clamp(option, len(toggle.Options))]))
}

func (p *pickerPane) update(m *model, msg tea.KeyMsg) tea.Cmd {
	if len(m.toggles()) == 0 {
		return m.open(nil)
	}
	switch option, by := p.option(m), steps(msg, m.regions().body.height-2); {
	case key.Matches(msg, keyAccept) && p.inOptions:
		return m.open(nil)
	case key.Matches(msg, keyLeft, keyRight, keyAccept):
		p.inOptions = !key.Matches(msg, keyLeft)
	case key.Matches(msg, keyFocus):
		p.inOptions = !p.inOptions
	case by != 0 && p.inOptions:
		return p.choose(m, option+by)
	default:
		p.toggle = layout.Clamp(p.toggle+by, len(m.toggles()))
	}
	return m.closeOn(msg, keyPicker)
}

func (p *pickerPane) click(m *model, x, y int) tea.Cmd {
	if y == 0 || len(m.toggles()) == 0 {
		return nil
	}
	p.inOptions = x >= min(pickerWidth, m.width*3/5)
	if p.inOptions {
		p.option(m)
		return p.choose(m, p.firstOption+y-1)
	}
	p.toggle = layout.Clamp(p.firstToggle+y-1, len(m.toggles()))
	return nil
}

func (p *pickerPane) view(m *model, width, height int) []string {
	toggles, t, side := m.toggles(), m.theme, min(pickerWidth, width*3/5)
	title := []string{t.rule(t.strong.Render("Toggles"), width)}
	if len(toggles) == 0 {
		return title
	}
	var left, right []string
	option, keys := p.option(m), toggleKeys(m.source.Pack)
	from, to := layout.Window(len(toggles), p.toggle, height-1)
	for p.firstToggle = from; from < to; from++ {
		name := toggles[from].Name
		left = append(left, t.item(layout.Fit(keys[from], 2)+layout.Fit(name, side/2)+m.variant[name], from == p.toggle, side-1))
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

func (p *pickerPane) footer(*model) []key.Binding {
	if p.inOptions {
		return []key.Binding{arrows("option"), as(keyLeft, "toggles"), as(keyAccept, "done")}
	}
	return []key.Binding{arrows("toggle"), as(keyAccept, "its options")}
}
