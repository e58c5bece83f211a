package rules

import (
	"context"
	"slices"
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
In a pack it is a param with changes: message, or the flags in inboundContext; in a prompt file, a clock time, a UUID or
a message id that is no example. Move it to the end. If your host caches the system prompt as one block, only the user's turn will do.
It also finds a request whose last cache mark comes well before 512 tokens, the least that a model caches, in a prompt that has more.`,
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

func startCachePrefix(p *pass) Hooks {
	c := cachePrefix{pass: p, reported: map[string]bool{}, seen: map[*builder.Prompt]bool{}}
	return Hooks{Done: c.check}
}

type cachePrefix struct {
	*pass
	reported map[string]bool
	seen     map[*builder.Prompt]bool
}

// check looks at a whole variant wherever a changing value can have stable text behind it.
func (c cachePrefix) check(ctx context.Context) error {
	reportEarlyMarks(c.pass)
	found := map[*sweep.Piece][]volatile{}
	for _, piece := range c.sweep.Pieces {
		if v := volatiles(c.file, c.pack, piece.Traced); len(v) > 0 && piece.Included() && piece.Tool == nil {
			found[piece] = v
		}
	}
	if len(found) == 0 {
		return nil
	}
	stable := slices.DeleteFunc(slices.Clone(c.sweep.Pieces), func(p *sweep.Piece) bool {
		return p.Tool != nil || lastStableText(p.Markdown(), p.Traced, found[p]) < 0
	})
	for _, piece := range c.sweep.Pieces {
		for _, later := range stable {
			if !slices.ContainsFunc(found[piece], func(v volatile) bool { return !c.reported[v.cause] }) || c.file != nil && len(c.seen) > 0 {
				break
			}
			if later.Slot < piece.Slot || later == piece && lastStableText(piece.Markdown(), piece.Traced, found[piece]) < found[piece][0].end {
				continue
			}
			if v, together := c.sweep.Together(piece, later); together {
				prompt, err := c.sweep.Prompt(ctx, v)
				if err != nil {
					return err
				}
				c.inPrompt(prompt, v)
			}
		}
	}
	return nil
}

func (c cachePrefix) inPrompt(prompt *builder.Prompt, variant builder.Variant) {
	if c.seen[prompt] {
		return
	}
	c.seen[prompt] = true
	found, lastStable := make([][]volatile, len(prompt.Sections)), -1
	for i, section := range slices.Backward(prompt.Sections) {
		found[i] = volatiles(c.file, c.pack, section.Traced)
		if lastStable >= 0 {
			continue
		}
		if at := lastStableText(text.ReadMarkdown(section.Text), section.Traced, found[i]); at >= 0 {
			lastStable = section.Offset + at
		}
	}
	for i, section := range prompt.Sections {
		for _, v := range found[i] {
			if c.reported[v.cause] || section.Offset+v.end > lastStable || !section.Included() {
				continue
			}
			c.reported[v.cause] = true
			f := findingIn(section.ID, section.Traced, v.start, max(v.end, v.start+1))
			f.Variant = variant
			if printed := printedAt(section.Traced, v); printed.File != nil {
				f.At, f.Length = printed, 0
			}
			c.Report(f, v.cause, "%s changes with each message, which makes the %s from here on uncacheable; move it to the end, or into the user's turn",
				v.cause, c.cost(prompt.Text[section.Offset+v.start:]))
		}
	}
}

func printedAt(in text.Traced, v volatile) text.Place {
	for _, span := range in.Spans {
		if span.Start <= v.start && v.start < max(span.End, span.Start+1) && span.Param == v.cause {
			return span.PrintedAt
		}
	}
	return text.Place{}
}

// lastStableText returns where the last text worth caching starts, or -1. A label on the
// line of a changing value, a short line of "Label: value", and a heading are not worth it.
func lastStableText(markdown *text.Markdown, in text.Traced, found []volatile) int {
	const longLabel = 60
	last := -1
	for line := range markdown.Lines() {
		from, shared := line.Start, false
		for ; len(found) > 0 && found[0].start <= line.End(); found = found[1:] {
			from, shared = max(from, found[0].end), shared || found[0].end > found[0].start
			if found[0].end > line.End() {
				break
			}
		}
		rest := in.Text[min(from, line.End()):line.End()]
		if label, _, ok := strings.Cut(line.Text, ": "); ok && in.SpanAt(line.Start).Param == "" && in.SpanAt(line.Start+len(label+": ")).Param != "" {
			shared = true
		}
		if strings.ContainsFunc(rest, unicode.IsLetter) && markdown.HeadingAt(line.Start) == nil && (!shared || len(rest) >= longLabel) {
			last = from
		}
	}
	return last
}
