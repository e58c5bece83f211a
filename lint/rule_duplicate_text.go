package lint

import (
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var duplicateTextRule = Rule{
	ID: "duplicate-text", Severity: Warning,
	Summary: "a paragraph that appears twice in one variant",
	Details: `The second copy costs tokens on every turn, and the two drift apart when one is edited.
Paragraphs compare equal however they are wrapped. Headings, and paragraphs under 40 bytes, do not count.`,
	Bad: `-- main.md --
Never promise a delivery date that the courier has not confirmed.

Be friendly.

Never promise a delivery date that the courier has not confirmed.`,
	Good: `-- main.md --
Never promise a delivery date that the courier has not confirmed.

Be friendly.`,
	start: startDuplicateText,
}

const shortestDuplicate = 40

func startDuplicateText(p *pass) hooks {
	copies := &meetings{meet: func(first, later note) {
		if !p.full() {
			cost := p.options.Counter.Count(later.piece.Text[later.start:later.end])
			p.in(later.piece, later.start, later.end, "", "this paragraph repeats %s, and costs %s again", first.where(), text.Plural(cost, "token"))
		}
	}}
	return hooks{meetings: copies, text: func(piece *sweep.Piece) {
		for start, end := range text.Paragraphs(piece.Text) {
			for start < end && isHeading(piece.Text[start:end]) {
				_, rest, _ := strings.Cut(piece.Text[start:end], "\n")
				start = end - len(rest)
			}
			if words := squeezed(piece.Text[start:end]); len(words) >= shortestDuplicate {
				copies.add(words, note{piece: piece, start: start, end: end})
			}
		}
	}}
}

func isHeading(s string) bool {
	return strings.HasPrefix(s, "#") && strings.HasPrefix(strings.TrimLeft(s, "#"), " ")
}
