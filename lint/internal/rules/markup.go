package rules

import (
	"context"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var markupRule = Rule{
	ID: "markup", Severity: Warning,
	Summary: "a block or fence that is never closed, a wrong closing tag, a heading with nothing under it",
	Details: `The model reads all that follows an open block or fence as part of it. Each variant is read as a whole, so a
block may open in one section and close in another. A tag that a sentence mentions is no block. A heading may be
followed by a deeper one, or be the last line, and a run of # lines is taken for comments.`,
	Bad: `-- main.md --
<user_action>
Review the change.
</user_tool>`,
	Good: `-- main.md --
<user_action>
Review the change that <id> names.
</user_action>`,
	reads: readsSweep,
	start: func(p *pass) Hooks {
		return Hooks{Done: func(context.Context) error {
			checkMarkup(p)
			return nil
		}}
	},
}

func checkMarkup(p *pass) {
	report := func(faults []note, v builder.Variant) {
		for _, fault := range faults {
			p.Report(fault.finding(v), "", "%s", fault.value)
		}
	}
	complete := sweep.Walk(p.sweep, func(step sweep.Step[outline]) (outline, bool) {
		next, faults := readOutline(step)
		return next, len(faults) > 0
	}, func(step sweep.Step[outline], v builder.Variant) {
		_, faults := readOutline(step)
		report(faults, v)
	})
	if !complete {
		p.Skip("there are too many ways for sections to follow one another, so it has not tried them all")
	}
}
