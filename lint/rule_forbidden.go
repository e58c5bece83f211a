package lint

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var forbiddenRule = Rule{
	ID: "forbidden", Severity: Error,
	Summary: "a forbidden string or pattern",
	Details: `A string matches in any letter case, in full-width forms, split by invisible characters, or wrapped over lines.
It is found where pieces join to form it and, on a full sweep, in a branch that no variant takes.
An entry {regex: …, message: …} is a Go regular expression with its own message.`,
	Bad: `-- prompt.yaml --
forbidden: [OpenClaw]
-- main.md --
You run inside openclaw.`,
	Good: `-- prompt.yaml --
forbidden: [OpenClaw]
-- main.md --
You run inside RemoteClaw.`,
	reads: readsPack | readsOptions,
	start: startForbidden,
}

// seamBytes is how far to each side of two sections' seam a match is looked for.
const seamBytes = 200

type bans struct {
	list   []builder.Ban
	folded []string
}

func startForbidden(p *pass) hooks {
	b := bans{list: slices.Clone(p.pack.Forbidden)}
	for _, extra := range p.options.Forbid {
		b.list = append(b.list, builder.Ban{Text: extra})
	}
	crossesSeams := false
	for _, ban := range b.list {
		b.folded = append(b.folded, folding{loose: true}.fold(ban.Text))
		crossesSeams = crossesSeams || ban.Pattern != nil || strings.Contains(b.folded[len(b.folded)-1], " ")
	}
	if len(b.list) == 0 {
		return hooks{}
	}
	h := hooks{text: func(piece *sweep.Piece) {
		b.find(piece.Text, func(start, end int, subject, message string) {
			p.in(piece, start, end, subject, "%s", message)
		})
	}}
	if crossesSeams {
		h.pair = func(before, after *sweep.Piece) { b.checkSeam(p, before, after) }
	}
	switch {
	case !p.can.RenderSections:
	case p.fullSweep:
		h.done = func(context.Context) error { b.checkUnreached(p); return nil }
	default:
		p.skip("it reads the branches that are not taken only on a full sweep")
	}
	return h
}

func (b bans) checkSeam(p *pass, before, after *sweep.Piece) {
	from := max(0, len(before.Text)-seamBytes)
	for !utf8.RuneStart(before.Text[from]) {
		from++
	}
	tail := before.Text[from:]
	b.find(tail+builder.Separator+text.Head(after.Text, seamBytes, text.Chars), func(start, end int, subject, message string) {
		if start < len(tail) && end > len(tail)+len(builder.Separator) {
			p.in(before, from+start, len(before.Text), subject, "%s (formed where %s meets %s)", message, before.ID, after.ID)
		}
	})
}

// checkUnreached finds only what the sweep has not: a place is reported once.
func (b bans) checkUnreached(p *pass) {
	for _, spec := range p.pack.Sections {
		for _, literal := range spec.Literals {
			b.find(literal.Text, func(start, end int, subject, message string) {
				f := findingIn(spec.ID, literal, start, end)
				f.Start, f.End = 0, 0
				p.report(f, subject, "%s (in text that no variant prints)", message)
			})
		}
	}
}

func (b bans) find(s string, found func(start, end int, subject, message string)) {
	folded := map[folding]string{}
	for i, ban := range b.list {
		how := folding{loose: ban.Pattern == nil}
		if _, ok := folded[how]; !ok {
			folded[how] = how.fold(s)
		}
		var ranges [][]int
		if ban.Pattern != nil {
			ranges = slices.DeleteFunc(ban.Pattern.FindAllStringIndex(folded[how], -1), func(r []int) bool { return r[0] == r[1] })
		} else {
			for start, end := range text.Occurrences(folded[how], b.folded[i]) {
				ranges = append(ranges, []int{start, end})
			}
		}
		if len(ranges) > 0 {
			how.unfold(s, ranges)
		}
		if ban.Pattern != nil && folded[how] != s { // the pattern may ask for what folding removes
			ranges = append(ranges, ban.Pattern.FindAllStringIndex(s, -1)...)
		}
		for _, r := range ranges {
			subject, message := b.folded[i], fmt.Sprintf("forbidden text %q", ban.Text)
			if ban.Pattern != nil {
				subject, message = ban.Pattern.String(), fmt.Sprintf("forbidden pattern /%s/", ban.Pattern)
			}
			if ban.Message != "" {
				message += ": " + ban.Message
			}
			found(r[0], r[1], subject, message)
		}
	}
}
