package rules

import (
	"context"
	"slices"

	"github.com/remoteclaw/promptscope/builder/text"
)

var guardRule = Rule{
	ID: "guard", Severity: Warning,
	Summary: "a builder went on after the guard refused it a write or a connection",
	Details: `A builder that catches the error may fall back to other text than it has in production, as when it cannot
reach its database. Pass that data in as a param, or allow what it needs with --allow-write or --allow-network.`,
	Bad: `-- builder.py --
def build():
    try:
        open("visits.log", "a").write("built")
    except OSError:
        pass
    return "You answer for a bicycle shop."`,
	Good: `-- builder.py --
def build():
    return "You answer for a bicycle shop."`,
	skip: func(s Subject) string {
		if s.Source.Program == nil {
			return notApplicable
		}
		return ""
	},
	reads: readsSweep,
	start: func(p *pass) Hooks {
		return Hooks{Done: func(context.Context) error {
			reportRefusals(p)
			return nil
		}}
	},
}

// reportRefusals names no variant, since a process may try a thing only on whichever run is its first.
func reportRefusals(p *pass) {
	var all []string
	for _, run := range p.sweep.Runs() {
		all = append(all, run.Prompt.Refused...)
	}
	slices.Sort(all)
	output := &text.File{Name: "<builder>"}
	for _, refusal := range slices.Compact(all) {
		p.Report(Finding{At: output.At(0), WholeFile: true}, refusal, "the builder went on, but %s", refusal)
	}
}
