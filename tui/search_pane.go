package tui

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A searchPane takes the query on the status line, over the main screen.
type searchPane struct {
	input textinput.Model
	from  int
}

func (m *model) openSearch() tea.Cmd {
	m.reader.search("")
	return m.open(&searchPane{input: m.theme.newLineInput(""), from: m.reader.cursor})
}

func (p *searchPane) update(m *model, msg tea.KeyMsg) tea.Cmd {
	if key.Matches(msg, keyAccept) {
		m.goToMatch(p.from)
		return m.open(nil)
	}
	p.input, _ = p.input.Update(msg)
	m.reader.search(p.input.Value())
	m.goToMatch(p.from)
	return nil
}

func (p *searchPane) view(m *model, _, _ int) []string { return m.viewMain() }

func (p *searchPane) footer(*model) []key.Binding { return []key.Binding{as(keyAccept, "done")} }

func (p *searchPane) line(m *model) string {
	return " /" + tame(p.input.View()) + "  " + m.theme.dim.Render(text.Inline(m.notice))
}

func (m *model) nextMatch(msg tea.KeyMsg) tea.Cmd {
	matches := m.reader.matches
	if m.reader.query == "" {
		return m.say("there is no search yet; %s starts one", keySearch.Help().Key)
	}
	from := m.reader.cursor + 1
	if key.Matches(msg, keyLastHit) && len(matches) > 0 {
		from = matches[(matches.firstFrom(m.reader.cursor)+len(matches)-1)%len(matches)].start
	}
	m.goToMatch(from)
	return nil
}

// firstFrom returns the index of the first extent at or after an offset, and
// wraps around.
func (es extents) firstFrom(offset int) int {
	return max(0, slices.IndexFunc(es, func(e extent) bool { return e.start >= offset }))
}

func (m *model) goToMatch(from int) {
	switch matches := m.reader.matches; {
	case len(matches) > 0:
		i := matches.firstFrom(from)
		m.goTo(matches[i].start)
		m.say("match %s of %s", text.Number(i+1), text.Number(len(matches)))
	case m.reader.query != "":
		m.say("no match for %q", m.reader.query)
	}
}
