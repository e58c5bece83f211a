package lint

import (
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var cachePrefixRule = Rule{
	ID: "cache-prefix", Severity: Warning,
	Summary: "a value that changes with each message stands ahead of stable text",
	Details: `Providers reuse only a prefix that is the same byte for byte, so all that follows such a value is paid for in full on every turn.
In a pack it is a param with changes: message; in a prompt file, a clock time, a UUID or a message id. Move it to the end.`,
	Bad: `-- prompt.yaml --
params: {now: {sample: "09:30", changes: message}}
-- main.md --
The time is {{.now}}.
You book tables for a restaurant.`,
	Good: `-- prompt.yaml --
params: {now: {sample: "09:30", changes: message}}
-- main.md --
You book tables for a restaurant.
The time is {{.now}}.`,
	reads: readsPack | readsSweep | readsCounter,
	start: startCachePrefix,
}

func startCachePrefix(p *pass) hooks {
	reported := map[string]bool{}
	report := func(piece *sweep.Piece, v volatile) {
		if reported[v.cause] {
			return
		}
		reported[v.cause] = true
		behind := []string{piece.Text[v.start:]}
		for _, later := range sweep.Included(p.sweep.Current[piece.Slot+1:]) {
			behind = append(behind, later.Text)
		}
		f := findingIn(piece.ID, piece.Traced, v.start, max(v.end, v.start+1))
		if printed := printedAt(piece.Traced, v); printed.File != nil {
			f.At, f.length = printed, 0
		}
		p.report(f, v.cause, "%s changes with each message, which makes the %s from here on uncacheable; move it to the end",
			v.cause, text.Plural(p.counter.Count(strings.Join(behind, builder.Separator)), "token"))
	}
	return hooks{
		text: func(piece *sweep.Piece) {
			found := volatiles(p.can, p.pack, piece.Traced)
			last := lastStableText(piece, found)
			for _, v := range found {
				if v.end <= last {
					report(piece, v)
				}
			}
		},
		pair: func(before, after *sweep.Piece) {
			found := volatiles(p.can, p.pack, before.Traced)
			if len(found) > 0 && lastStableText(after, volatiles(p.can, p.pack, after.Traced)) >= 0 {
				for _, v := range found {
					report(before, v)
				}
			}
		},
	}
}

func printedAt(in text.Traced, v volatile) text.Place {
	for _, span := range in.Spans {
		if span.Start == v.start && span.Param == v.cause {
			return span.PrintedAt
		}
	}
	return text.Place{}
}

// lastStableText returns where the last text worth caching starts, or -1. A label
// on the line of a changing value, and a heading, are not worth it.
func lastStableText(piece *sweep.Piece, found []volatile) int {
	const longLabel = 60
	s, last := piece.Text, -1
	for line := range piece.Markdown().Lines() {
		from, shared := line.Start, false
		for ; len(found) > 0 && found[0].start <= line.End(); found = found[1:] {
			from, shared = max(from, found[0].end), shared || found[0].end > found[0].start
			if found[0].end > line.End() {
				break
			}
		}
		rest := s[min(from, line.End()):line.End()]
		if strings.ContainsFunc(rest, unicode.IsLetter) && piece.Markdown().HeadingAt(line.Start) == nil && (!shared || len(rest) >= longLabel) {
			last = from
		}
	}
	return last
}
