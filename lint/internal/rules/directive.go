package rules

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/host/reply"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var directiveRule = Rule{
	ID: "directive", Severity: Warning,
	Summary: "an example tag or LINE directive that the host would not parse; two silent tokens",
	Details: `The model copies the prompt's examples, and users see the raw text of whatever the host does not parse.
Each example is judged alone, as the command reply would judge it. The tags' spellings are the pack's reply.tags.
A prompt that teaches two different silent tokens gets one of them delivered.`,
	Bad: `-- main.md --
Ask with [[confirm: Book it? | Yes]]`,
	Good: `-- main.md --
Ask with [[confirm: Book it? | Yes | No]]`,
	reads: readsPack | readsSweep,
	start: startDirective,
}

var silentTokens = []string{"NO_REPLY", "NOREPLY", "NO_RESPONSE", "SILENT_REPLY", "__SILENT__", "[SILENT]"}

func startDirective(p *pass) Hooks {
	tokens := silentTokens
	if own := p.pack.Reply.SilentToken; own != "" {
		tokens = append([]string{own}, tokens...)
	}
	var silent repeats
	done := func(context.Context) error {
		silent.each(p, true, func(first, later note, v builder.Variant) {
			p.Report(later.finding(v), "", "a second silent token: %s here, but %s at %s; the host knows only one", later.value, first.value, first.where())
		})
		return nil
	}
	return Hooks{Done: done, Text: func(piece *sweep.Piece) {
		for _, fault := range reply.CheckExamples(piece.Text, p.pack.Reply) {
			p.in(piece, fault.Start, fault.End, "", "%s", fault.Message)
		}
		var taught []note
		for _, token := range tokens {
			for start, end := range text.Occurrences(piece.Text, token) {
				if standsAlone(piece.Text, start, end) {
					taught = append(taught, note{piece: piece, start: start, end: end, value: token})
					break // one place a section is enough
				}
			}
		}
		slices.SortStableFunc(taught, func(a, b note) int { return a.start - b.start })
		for _, n := range taught {
			silent.add("", n)
		}
	}}
}

func standsAlone(s string, start, end int) bool {
	before, _ := utf8.DecodeLastRuneInString(s[:start])
	after, _ := utf8.DecodeRuneInString(s[end:])
	return !strings.ContainsFunc(string([]rune{before, after}), func(r rune) bool {
		return r == '_' || r == '@' || unicode.In(r, unicode.Latin, unicode.Digit)
	})
}
