package rules

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/secrets"
	"github.com/remoteclaw/promptscope/builder/text"
)

const giftBuilder = `-- builder.py --
def build(vip=False):
    return "You answer for a bicycle shop." + (" Offer a free service." if vip else "")`

var unreachedRule = Rule{
	ID: "unreached", Severity: Warning,
	Summary: "text in a builder's sources that no variant shows",
	Details: `Text that no variant shows is in no budget, and nobody has read it in its place. Give the pack a toggle that takes
the branch, or under --run a command that does. init --update looks for a toggle, and puts what it cannot reach in the
pack's unseen.txt. A listed passage gets no finding, unless it alone is over a budget.
Only prose of eight letters or more gets a finding: no path, id or SQL, and no text that only a guess ties to the prompt.
A source that cannot be parsed gets one, since its reach is unknown.`,
	Bad: giftBuilder,
	Good: giftBuilder + `
-- prompt.yaml --
params: {vip: {type: bool}}
toggles: {vip: {"off": {vip: false}, "on": {vip: true}}}`,
	skip: func(s Subject) string {
		if s.Source.Program == nil && s.Source.Files == nil {
			return notApplicable
		}
		if s.readsUnreached() { // a source that cannot be parsed is still to be named
			return ""
		}
		return needsFullSweep(s)
	},
	reads: readsSweep | readsOptions | readsPack | readsBudgets | readsCounter,
	start: func(p *pass) Hooks {
		return Hooks{Done: func(context.Context) error {
			reportUnreached(p)
			return nil
		}}
	},
}

func reportUnreached(p *pass) {
	reach := p.sweep.Reach
	switch {
	case reach != nil && reach.FromFunction && len(reach.Passages)+len(reach.Unknown) == 0:
		p.Skip("none of the builder's text is written in the project's own sources, so its reach is unknown")
		return
	case reach == nil || len(reach.Passages)+len(reach.Unknown)+len(reach.Unparsed) == 0:
		p.Skip("no source of the builder is known to hold its text; name them with --watch")
		return
	case reach.Unparsed != nil:
		p.Skip("only TypeScript, JavaScript, Python and Go are read, so the reach of " + text.List(reach.Unparsed) + " is unknown")
	}
	for _, fault := range reach.Unknown {
		p.Report(Finding{At: fault.At, Tentative: true}, "", "this source cannot be parsed, so its reach is unknown: %s", fault.Cause)
	}
	if !p.fullSweep {
		p.Skip("it needs a full sweep")
		return
	}
	for _, gap := range reach.Gaps {
		reportGap(p, gap)
	}
}

// reportGap leaves it to the engine to pass over a branch that the unseen list has, since a waiver comes first.
func reportGap(p *pass, gap builder.Gap) {
	var all []Unseen
	first, unlisted, tooLarge := gap.Text, 0, ""
	for i, passage := range gap.Passages {
		unseen := UnseenOf(passage, gap.Condition)
		all = append(all, unseen)
		isListed := p.options.ListsAll || p.pack.Unseen.Has(unseen.At.File.Name, unseen.Hash)
		over := ""
		if isListed {
			if over = p.overBudget(unseen, passage.ForTool); over == "" {
				continue
			}
		}
		if unlisted == 0 && i > 0 {
			first = firstLine(passage)
		}
		unlisted, tooLarge = unlisted+1, cmp.Or(tooLarge, over)
	}
	f := findingIn("", first, 0, len(first.Text))
	f.Start, f.End, f.Unreached = 0, 0, true
	f.Unseen, f.Listed, f.Fails = all, unlisted == 0, tooLarge != ""
	// Secrets go before the text is cut, because a part of one would not be known for one.
	known := secrets.Around(first)
	excerpt, match := excerptOf(secrets.Mask(first.Text, known...)), excerptOf(secrets.Quotable(first.Text, known...))
	which := "match: " + strconv.Quote(match)
	if !strings.ContainsFunc(match, unicode.IsLetter) && match != excerpt {
		which = "line: " + strconv.Itoa(f.At.Line())
	}
	f.Excerpt = cmp.Or(match, excerpt)
	f.Waiver = fmt.Sprintf("{rule: unreached, file: %s, %s, reason: WHY}", strconv.Quote(f.At.File.Name), which)
	message := `no variant shows "` + excerpt + `"`
	if unlisted > 1 {
		message += " and " + text.Plural(unlisted-1, "more passage")
	}
	if gap.Condition != "" {
		message += ", " + gap.Condition
	}
	if f.Fails {
		message += "; " + tooLarge
	} else {
		f.Cure = p.options.UpdateCommand
	}
	p.Report(f, "", "%s", message)
}

// firstLine is the first that has a letter.
func firstLine(passage *builder.Passage) text.Traced {
	for _, part := range passage.Parts {
		for line := range text.Lines(part.Text) {
			if strings.ContainsFunc(line.Text, unicode.IsLetter) {
				return part.Slice(line.Start, line.End()).TrimSpace()
			}
		}
	}
	return passage.Parts[0]
}

func excerptOf(s string) string { return strings.TrimSpace(text.Head(s, 60, text.Chars)) }
