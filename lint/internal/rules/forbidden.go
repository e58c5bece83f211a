package rules

import (
	"fmt"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
)

var forbiddenRule = Rule{
	ID: "forbidden", Severity: Error,
	Summary: "a forbidden string or pattern",
	Details: `A string matches in any letter case, in full-width forms, split by invisible characters, or wrapped over lines.
It is found where pieces join to form it and, on a full sweep, in any branch, option, default or sample of the pack.
In a builder's or a command's source files it is found in any string, template or data, whether or not a variant shows it.
Comments, keys, and what is only compared, logged or thrown pass. For a file that is never sent, add a waiver:
{rule: forbidden, file: docs/old.md, match: Acme, reason: never sent}.
An entry {regex: …, message: …} is a Go regular expression with its own message.
An entry with a when, such as {text: "[[buttons:", when: {channel: {not: line}}}, is banned only in those variants.`,
	Bad: `-- prompt.yaml --
forbidden: [OpenClaw]
-- main.md --
You run inside openclaw.`,
	Good: `-- prompt.yaml --
forbidden: [OpenClaw]
-- main.md --
You run inside RemoteClaw.`,
	reads: readsPack | readsSweep | readsOptions,
	start: startForbidden,
}

// bans are those that share a condition.
type bans struct {
	list []preparedBan
	when builder.Condition
}

type preparedBan struct {
	builder.Ban
	// folded is for a string, and partial for a pattern.
	folded  string
	partial partialPattern
	// advice ends the message.
	advice string
}

func startForbidden(p *pass) Hooks {
	// Bans that share a condition share a search.
	var groups []*bans
	add := func(ban builder.Ban, advice string) {
		i := slices.IndexFunc(groups, func(b *bans) bool { return b.when.String() == ban.When.String() })
		if i < 0 {
			i, groups = len(groups), append(groups, &bans{when: ban.When})
		}
		groups[i].add(ban, advice)
	}
	for _, ban := range p.pack.Forbidden {
		add(ban, p.options.PackAdvice)
	}
	for _, extra := range p.options.Forbid {
		add(builder.Ban{Text: extra}, "")
	}
	var all []Hooks
	for _, b := range groups {
		if p.sweep.Meets(b.when) {
			all = append(all, scanner{find: b.find, anywhere: b.unanchored().find, across: b.across, when: b.when}.hooks(p))
		} else {
			p.Skip("no variant that was checked has " + b.when.String() + ", which some entries are for")
		}
	}
	return joined(all)
}

func (b *bans) add(ban builder.Ban, advice string) {
	prepared := preparedBan{Ban: ban, folded: folding{loose: true}.fold(ban.Text), advice: advice}
	if ban.Pattern != nil {
		prepared.partial = newPartialPattern(ban.Pattern)
	}
	b.list = append(b.list, prepared)
}

func (b *bans) unanchored() *bans {
	loose := &bans{list: slices.Clone(b.list)}
	for i, ban := range loose.list {
		if ban.Pattern != nil {
			loose.list[i].Pattern = unanchored(ban.Pattern)
		}
	}
	return loose
}

func (b *bans) across(s string, seam int) (found, pending bool) {
	if seam < len(s) {
		b.find(s, func(m match) { found = found || m.start < seam && m.end > seam })
	}
	for _, how := range []folding{{loose: true}, {}} {
		if !slices.ContainsFunc(b.list, func(ban preparedBan) bool { return how.loose == (ban.Pattern == nil) }) {
			continue
		}
		before := how.fold(s[:seam])
		folded := before + how.fold(s[seam:])
		for _, ban := range b.list {
			if how.loose && ban.Pattern == nil {
				pending = pending || endsInStartOf(folded, ban.folded, len(before))
			} else if !how.loose && ban.Pattern != nil {
				pending = pending || ban.partial.pending(folded, len(before))
			}
		}
	}
	return found, pending
}

func (b *bans) find(s string, found func(match)) {
	folded := map[folding]string{}
	for _, ban := range b.list {
		how := folding{loose: ban.Pattern == nil}
		if _, ok := folded[how]; !ok {
			folded[how] = how.fold(s)
		}
		var ranges [][]int
		if ban.Pattern != nil {
			ranges = slices.DeleteFunc(ban.Pattern.FindAllStringIndex(folded[how], -1), func(r []int) bool { return r[0] == r[1] })
		} else {
			for start, end := range text.Occurrences(folded[how], ban.folded) {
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
			subject, message := ban.folded, fmt.Sprintf("forbidden text %q", ban.Text)
			if ban.Pattern != nil {
				subject, message = ban.Pattern.String(), fmt.Sprintf("forbidden pattern /%s/", ban.Pattern)
			}
			if ban.Message != "" {
				message += ": " + ban.Message
			}
			message += ban.advice
			found(match{start: r[0], end: r[1], subject: subject, message: message})
		}
	}
}
