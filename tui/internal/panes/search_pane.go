package panes

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/remoteclaw/promptscope/builder/text"
)

// A SearchPane takes the query on the status line, over the main screen.
type SearchPane struct {
	input textinput.Model
	from  int
}

// Update takes a key.
func (p *SearchPane) Update(_ Scene, msg tea.KeyMsg) tea.Msg {
	if key.Matches(msg, KeyAccept) {
		return Several{SearchMsg{p.input.Value(), p.from}, closePane}
	}
	p.input, _ = p.input.Update(msg)
	return SearchMsg{p.input.Value(), p.from}
}

// View is the field, which goes on the status line.
func (p *SearchPane) View(Scene, int, int) []string { return []string{" /" + showable(p.input.View())} }

// Footer lists the keys that apply.
func (p *SearchPane) Footer(Scene) []key.Binding { return []key.Binding{As(KeyAccept, "done")} }

// NextMatch goes to the next match, or the previous one.
func (b *Browser) NextMatch(msg tea.KeyMsg) tea.Msg {
	matches := b.Reader.Matches
	if b.Reader.query == "" {
		return notice("there is no search yet; %s starts one", KeySearch.Help().Key)
	}
	from := b.Reader.Cursor + 1
	if key.Matches(msg, KeyLastHit) && len(matches) > 0 {
		from = matches[(matches.firstFrom(b.Reader.Cursor)+len(matches)-1)%len(matches)].Start
	}
	return b.GoToMatch(from)
}

// firstFrom returns the index of the first extent at or after an offset, and
// wraps around.
func (es Extents) firstFrom(offset int) int {
	return max(0, slices.IndexFunc(es, func(e Extent) bool { return e.Start >= offset }))
}

// GoToMatch goes to the first match from an offset on.
func (b *Browser) GoToMatch(from int) tea.Msg {
	switch matches := b.Reader.Matches; {
	case len(matches) > 0:
		i := matches.firstFrom(from)
		b.GoTo(matches[i].Start)
		return notice("match %s of %s", text.Number(i+1), text.Number(len(matches)))
	case b.Reader.query != "":
		return notice("no match for %q", b.Reader.query)
	}
	return nil
}

// NewSearch searches from an offset on.
func NewSearch(t Theme, from int) Pane { return &SearchPane{input: t.newLineInput(""), from: from} }
