package rules

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"unicode"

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
the branch; init --update looks for one. If only the environment can take it, paste the waiver that the finding prints.
A passage of under eight letters gets no finding, nor does a name such as read_file that the code also uses as a key.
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
	reads: readsSweep | readsOptions,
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
		f := findingIn("", gap.Text, 0, len(gap.Text.Text))
		f.Start, f.End, f.Unreached = 0, 0, true
		// Secrets go before the text is cut, because a part of one would not be known for one.
		known := secrets.Around(gap.Text)
		excerpt, match := excerptOf(secrets.Mask(gap.Text.Text, known...)), excerptOf(secrets.Quotable(gap.Text.Text, known...))
		which := "match: " + strconv.Quote(match)
		if !strings.ContainsFunc(match, unicode.IsLetter) && match != excerpt {
			which = "line: " + strconv.Itoa(f.At.Line())
		}
		f.Excerpt = cmp.Or(match, excerpt)
		f.Waiver = fmt.Sprintf("{rule: unreached, file: %s, %s, reason: WHY}", strconv.Quote(f.At.File.Name), which)
		f.Cure = p.options.UpdateCommand
		more := ""
		if n := len(gap.Passages) - 1; n > 0 {
			more = " and " + text.Plural(n, "more passage")
		}
		p.Report(f, "", `no variant shows "%s"%s, %s`, excerpt, more, cmp.Or(gap.Condition, "though the prompt's code refers to it"))
	}
}

func excerptOf(s string) string { return strings.TrimSpace(text.Head(s, 60, text.Chars)) }
