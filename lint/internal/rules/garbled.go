package rules

import (
	"context"
	"html"
	"slices"
	"strings"
	"sync"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var garbledRule = Rule{
	ID: "garbled", Severity: Warning,
	Summary: `what a wrong escape or decoding leaves: HTML entities, mojibake, a literal \n`,
	Details: `The model reads these as they stand, and may repeat them to users. Turn off the template engine's escaping
for HTML, read files as UTF-8, and encode JSON only once. Code is passed over, and so is XML that is escaped on
purpose, such as the skills block. It also finds an emoji that was cut in two, the indentation of source code,
and words that JSON has turned into \u escapes.`,
	Bad: `-- main.md --
You work for O&#39;Neil &amp; Sons.\nThe cafÃ© opens at nine.`,
	Good:  "-- main.md --\nYou work for O'Neil & Sons.\nThe café opens at nine. In HTML, write `&amp;`.",
	reads: readsPack | readsSweep | readsCounter,
	start: func(p *pass) Hooks {
		hasHalfPair := sync.OnceValue(func() bool {
			return slices.ContainsFunc(p.sweep.Runs(), func(run sweep.Run) bool { return run.Prompt.Envelope.HalfPair.File != nil })
		})
		return Hooks{Done: func(context.Context) error {
			for _, run := range p.sweep.Runs() {
				findIndentation(p, run)
			}
			return nil
		}, Text: func(piece *sweep.Piece) {
			inSkill := false // a skill's description may run over several lines
			for line := range piece.Markdown().ProseLines() {
				inSkill = inSkill || strings.HasPrefix(strings.TrimSpace(line.Text), "<description>")
				report := func(start, end int, format string, args ...any) {
					if !p.isUntrusted(piece, line.Start+start) {
						p.in(piece, line.Start+start, line.Start+end, format, format, args...)
					}
				}
				if !inSkill {
					findEntity(line.Text, report)
				}
				inSkill = inSkill && !strings.Contains(line.Text, "</description>")
				findEscape(p, line.Text, report)
				if start, end, meant := text.FindMojibake(line.Text); line.Text[start:end] == "\ufffd" && hasHalfPair() {
					report(start, end, "this is half of an emoji (a lone surrogate), which some providers refuse; cut text by code points, not by UTF-16 units")
				} else if end > 0 {
					report(start, end, "%q looks like text that was decoded wrongly%s", line.Text[start:end], meant)
				}
			}
		}}
	},
}

// A lineReport takes a fault in a byte range of a line. Each kind is reported once a line.
type lineReport func(start, end int, format string, args ...any)

var (
	entityPattern = text.LazyRegexp(`&(?:#\d{2,7}|#[xX][0-9a-fA-F]{2,6}|[A-Za-z]{2,8});`)
	// onPurpose is a line of XML or HTML, or one that is about escaping.
	onPurpose = text.LazyRegexp(`(?i)^\s*<\w[^<>]*>.*</\w+>|\b(?:escap|entit|encod)(?:e|es|ed|ing|y|ies)\b`)
)

func findEntity(line string, report lineReport) {
	if !strings.Contains(line, "&") || !strings.Contains(line, ";") {
		return
	}
	for _, m := range entityPattern().FindAllStringIndex(line, 100) {
		entity := line[m[0]:m[1]]
		// A name that only starts like an entity, such as &notes; does, is decoded in part.
		if meant := html.UnescapeString(entity); text.Chars(meant) == 1 {
			if !onPurpose().MatchString(line) {
				report(m[0], m[1], "%s is an HTML entity, and the model will not see %q; turn off the escaping", entity, meant)
			}
			return
		}
	}
}

// findIndentation finds a prompt that is nearly all indented, which no structure of its own accounts for.
func findIndentation(p *pass, run sweep.Run) {
	const indent = "    "
	source, first, indented, flush := run.Prompt.Text, -1, 0, 0
	if strings.Count(source, "\n"+indent) < 2 {
		return
	}
	for line := range text.Lines(source) {
		switch words := strings.TrimLeft(line.Text, " "); {
		case words == "":
		case !strings.HasPrefix(line.Text, indent):
			if flush++; words != line.Text || strings.ContainsAny(words[:1], "<{[`~") || strings.HasSuffix(words, ":") && line.Start == 0 {
				return
			}
		case first < 0:
			first = line.End() - len(words)
			fallthrough
		default:
			indented++
		}
	}
	if indented < 3 || indented < 2*flush || flush > 3 && indented < 5*flush {
		return
	}
	for _, section := range run.Prompt.Sections {
		if at := first - section.Offset; at >= 0 && at < len(section.Text) {
			f := findingIn(section.ID, section.Traced, at, at+1)
			f.Variant = run.Variant
			p.Report(f, "indentation", "%d of %d lines keep the indentation of source code; dedent the template first, and fill in values with line breaks after that", indented, indented+flush)
		}
	}
}
