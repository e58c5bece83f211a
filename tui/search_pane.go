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

func (p *searchPane) update(_ scene, msg tea.KeyMsg) tea.Msg {
	if key.Matches(msg, keyAccept) {
		return several{searchMsg{p.input.Value(), p.from}, closePane}
	}
	p.input, _ = p.input.Update(msg)
	return searchMsg{p.input.Value(), p.from}
}

// view is the field, which goes on the status line.
func (p *searchPane) view(scene, int, int) []string { return []string{" /" + showable(p.input.View())} }

func (p *searchPane) footer(scene) []key.Binding { return []key.Binding{as(keyAccept, "done")} }

func (b *browser) nextMatch(msg tea.KeyMsg) tea.Msg {
	matches := b.reader.matches
	if b.reader.query == "" {
		return notice("there is no search yet; %s starts one", keySearch.Help().Key)
	}
	from := b.reader.cursor + 1
	if key.Matches(msg, keyLastHit) && len(matches) > 0 {
		from = matches[(matches.firstFrom(b.reader.cursor)+len(matches)-1)%len(matches)].start
	}
	return b.goToMatch(from)
}

// firstFrom returns the index of the first extent at or after an offset, and
// wraps around.
func (es extents) firstFrom(offset int) int {
	return max(0, slices.IndexFunc(es, func(e extent) bool { return e.start >= offset }))
}

func (b *browser) goToMatch(from int) tea.Msg {
	switch matches := b.reader.matches; {
	case len(matches) > 0:
		i := matches.firstFrom(from)
		b.goTo(matches[i].start)
		return notice("match %s of %s", text.Number(i+1), text.Number(len(matches)))
	case b.reader.query != "":
		return notice("no match for %q", b.reader.query)
	}
	return nil
}
