package match

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/remoteclaw/promptscope/builder/internal/reach"
	"github.com/remoteclaw/promptscope/builder/internal/reach/code"
	"github.com/remoteclaw/promptscope/builder/text"
)

func textOf(source string, role Role) *Text {
	file := &text.File{Name: "a.txt", Text: source}
	t := &Text{Node: &code.Node{}, Role: role, Parts: []text.Traced{file.Excerpt(0, len(source))}}
	t.Cut(nil)
	return t
}

func TestAnOutputShowsTextsWhateverTheirCaseAndWrapping(t *testing.T) {
	whole := textOf("Greet {name} and answer in plain words.", Counted)
	half := textOf("Never promise a refund.\nAsk for the order's number.", Counted)
	stray := textOf("Sign off with the shop's name.", Dormant)
	run := &reach.Run{Text: "GREET Ann and answer\n  in plain words. Never promise a refund. Sign off with the shop's name."}

	result, shown := New([]*Text{whole, half, stray}, &Runtime{}).Match(run), Shown{}
	shown.Add(result)

	assert.Equal(t, []*Text{whole}, result.Whole)
	assert.Equal(t, []*Text{stray}, result.Strays)
	assert.False(t, shown.Has(half))
	assert.Equal(t, "Ask for the order's number.", shown.FirstMissing(half).Text)
	placed := text.Traced{Text: run.Text, Spans: run.Spans}
	assert.Equal(t, "a.txt:1:28", placed.SpanAt(len("GREET Ann and answer\n  in ")).From.String())
}

func TestEqualTextsShareTheirOccurrences(t *testing.T) {
	const line = "Be kind to every customer.\n"
	twins := []*Text{textOf(line, Counted), textOf(line, Counted), textOf(line, Counted)}
	m, output := New(twins, &Runtime{}), line+line

	var l letters
	l.read(output)
	assert.Len(t, m.index.find(nil, output, l), 2)
	assert.Equal(t, twins[:2], m.Match(&reach.Run{Text: output}).Whole)
}

func TestTextsThatDifferOnlyInCaseKeepTheirOwnOccurrences(t *testing.T) {
	label, otherLabel := textOf("Current sender: %s", Counted), textOf("Current sender: %s", Counted)
	heading := textOf("## Current Sender", Counted)

	result := New([]*Text{label, otherLabel, heading}, &Runtime{}).Match(&reach.Run{Text: "## Current Sender\nCurrent sender: Ann"})

	assert.ElementsMatch(t, []*Text{label, heading}, result.Whole)
}
