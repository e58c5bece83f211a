package rules

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/lanes"
	"github.com/remoteclaw/promptscope/builder/secrets"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var unstableRule = Rule{
	ID: "unstable", Severity: Warning,
	Summary: "a builder gives other text or tools for the same params in a fresh process",
	Details: `A provider caches a prompt only up to the first byte that differs. Sort what comes from a set or a map, and
pass the time in as a param. The check costs one more process: a worker is asked again for up to 32 variants that
between them have each distinct section, and --exec for the largest variant.`,
	Bad: `-- builder.py --
def build(**params):
    return "We sell " + ", ".join({"tea", "rice", "miso", "soy", "nori", "tofu", "sake", "udon", "soba", "yuzu"})`,
	Good: `-- builder.py --
def build(**params):
    return "We sell " + ", ".join(sorted({"tea", "rice", "miso", "soy", "nori", "tofu", "sake", "udon", "soba", "yuzu"}))`,
	skip:  needsParams,
	reads: readsSource | readsSweep | readsCounter,
	start: func(p *pass) Hooks {
		if p.source.Program == nil {
			return Hooks{} // a pack reads no clock, and keeps its lists in order
		}
		fresh, process := *p.source, p.source.Process().Afresh()
		if process == nil {
			p.Skip("the program has no process of its own")
			return Hooks{}
		}
		fresh.Program = process
		return Hooks{Done: func(ctx context.Context) error { return askAgain(ctx, p, fresh) }}
	},
}

// secondsPattern finds a time of day or a Unix time, which only a later second would change.
var secondsPattern = text.LazyRegexp(`\d:\d\d:\d\d|\b[12]\d{9}\b`)

func askAgain(ctx context.Context, p *pass, fresh builder.Source) error {
	defer fresh.Process().Close()
	most := 1
	if fresh.Process().Persistent() {
		most = 32
	}
	runs := p.sweep.CoveringRuns(most)
	if slices.ContainsFunc(p.sweep.Pieces, func(piece *sweep.Piece) bool { return piece.Tool == nil && secondsPattern().MatchString(piece.Text) }) {
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
		}
	}
	again := make([]*builder.Prompt, len(runs))
	if err := lanes.Try(ctx, len(runs), func(ctx context.Context, i int) (err error) {
		again[i], err = fresh.Draft(ctx, runs[i].Variant)
		return err
	}); err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n")
		p.Skip("the fresh process failed: " + reason)
		return ctx.Err()
	}
	reported := map[string]bool{}
	for i, run := range runs {
		if d, differs := firstDifference(run.Prompt, again[i], p.source.Secrets()); differs && !reported[d.finding.Section] {
			reported[d.finding.Section], d.finding.Variant = true, run.Variant
			p.Report(d.finding, "", "for the same params, a fresh process gave %q in place of %q; no cache can keep the %s from here on", d.now, d.was, p.cost(d.rest))
		}
	}
	return nil
}

// A difference is where two prompts part, what each has there, and what follows in the first.
type difference struct {
	finding        Finding
	was, now, rest string
}

// firstDifference takes the tools first, as the providers' caches do.
func firstDifference(a, b *builder.Prompt, secrets []string) (d difference, differs bool) {
	if was, now := definitions(a.Tools), definitions(b.Tools); was != now {
		at := partingAt(was, now)
		tools := a.Tools
		if len(tools) == 0 {
			tools = b.Tools
		}
		tool := tools[min(strings.Count(was[:at], "\n"), len(tools)-1)]
		return difference{Finding{At: tool.At, Section: tool.ID()}, glimpse(was, at, secrets), glimpse(now, at, secrets), was[at:] + a.Text}, true
	}
	if a.Text == b.Text {
		return d, false
	}
	at := partingAt(a.Text, b.Text)
	d = difference{was: glimpse(a.Text, at, secrets), now: glimpse(b.Text, at, secrets), rest: a.Text[at:]}
	for _, section := range a.Sections {
		if section.Included() && (section.Offset <= at || d.finding.At.File == nil) {
			start := max(0, min(at-section.Offset, len(section.Text)))
			d.finding = findingIn(section.ID, section.Traced, start, min(start+len(d.was), len(section.Text)))
		}
	}
	d.finding.At = cmp.Or(d.finding.At, (&text.File{Name: "<builder>"}).At(0))
	return d, true
}

func definitions(tools []builder.Tool) string {
	var all strings.Builder
	for _, tool := range tools {
		all.WriteString(tool.Definition + "\n")
	}
	return all.String()
}

// partingAt returns the start of the first word that differs.
func partingAt(a, b string) int {
	at := 0
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	for at > 0 && at < len(a) && !utf8.RuneStart(a[at]) {
		at--
	}
	return len(strings.TrimRightFunc(a[:at], func(r rune) bool { return r == '_' || unicode.In(r, unicode.Latin, unicode.Digit) }))
}

// glimpse masks before it cuts, because a part of a secret would not be known for one.
func glimpse(s string, from int, known []string) string {
	line, _, _ := strings.Cut(secrets.Mask(s, known...)[from:], "\n")
	return text.Head(line, 40, text.Chars)
}
