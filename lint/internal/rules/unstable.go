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
	Summary: "a builder gives other text or tools for the same params, in a fresh process or a later call",
	Details: `A provider caches a prompt only up to the first byte that differs. Sort what comes from a set or a map, and
pass the time in as a param. The check costs one more process: a worker is asked again for up to 32 variants that
between them have each distinct section, and --exec for the largest variant. The worker is then asked for them once
more, which shows state that is kept between calls, such as a list of the module that each call appends to.`,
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
	if slices.ContainsFunc(p.sweep.Pieces, func(piece *sweep.Piece) bool { return piece.Tool == nil && secondsPattern().MatchString(piece.Text) }) {
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
		}
	}
	all := p.sweep.Runs()
	if !fresh.Process().Persistent() || len(all) == 0 {
		compareRuns(ctx, p, fresh, p.sweep.CoveringRuns(1), false)
		return ctx.Err()
	}
	// The sweep's last variant comes first, and its first comes after it: so each meets what the other has left behind.
	runs := append([]sweep.Run{all[len(all)-1]}, p.sweep.CoveringRuns(32)...)
	if compareRuns(ctx, p, fresh, runs, false) {
		fresh.Process().Forget()
		compareRuns(ctx, p, fresh, append([]sweep.Run{all[0]}, runs...), true)
	}
	return ctx.Err()
}

// compareRuns builds some runs again, and reports each section that differs from the sweep's.
func compareRuns(ctx context.Context, p *pass, fresh builder.Source, runs []sweep.Run, isRepeat bool) (same bool) {
	again := make([]*builder.Prompt, len(runs))
	if err := lanes.InOrder(ctx, len(runs), func(ctx context.Context, i int) (err error) {
		again[i], err = fresh.Draft(ctx, runs[i].Variant)
		return err
	}); err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n")
		p.Skip("the fresh process failed: " + reason)
		return false
	}
	reported := map[string]bool{}
	for i, run := range runs {
		if d, differs := firstDifference(run.Prompt, again[i], p.source.Secrets()); differs && !reported[d.finding.Section] {
			reported[d.finding.Section], d.finding.Variant = true, run.Variant
			p.Report(d.finding, "", cause(ctx, fresh, run, isRepeat)+"; no cache can keep the %s from here on", d.now, d.was, p.cost(d.rest))
		}
	}
	return len(reported) == 0
}

// cause words a difference. Earlier calls are to blame if a process that has had none agrees with the sweep.
func cause(ctx context.Context, source builder.Source, run sweep.Run, isRepeat bool) string {
	if !isRepeat && (!source.Process().Persistent() || !firstCallAgrees(ctx, source, run)) {
		return "for the same params, a fresh process gave %q in place of %q"
	}
	return "the builder keeps state between calls: for the same params, a later call gave %q in place of %q"
}

func firstCallAgrees(ctx context.Context, source builder.Source, run sweep.Run) bool {
	source.Program = source.Process().Afresh()
	defer source.Process().Close()
	prompt, err := source.Draft(ctx, run.Variant)
	if err != nil {
		return false
	}
	_, differs := firstDifference(run.Prompt, prompt, nil)
	return !differs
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
	d = difference{was: glimpse(a.Text, at, secrets), now: glimpse(b.Text, at, secrets), rest: cmp.Or(a.Text[at:], b.Text[at:])}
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

// leadingLine takes in the line breaks before it, since a difference may start with one.
var leadingLine = text.LazyRegexp(`^\n*.*`)

// glimpse masks before it cuts, because a part of a secret would not be known for one.
func glimpse(s string, from int, known []string) string {
	return text.Head(leadingLine().FindString(secrets.Mask(s, known...)[from:]), 40, text.Chars)
}
