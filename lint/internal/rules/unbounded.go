package rules

import (
	"context"
	"slices"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var unboundedRule = Rule{
	ID: "unbounded", Severity: Warning,
	Summary: "a param that keeps a budget from being proven, or tools that no budget covers",
	Details: `A budget is proven only for values within their declared sizes. Give the param maxChars (a list also maxItems), longest or oneOf; a number needs longest.
It also fires where a template escapes a value again or branches on its text, and where longest is shorter than maxChars.
A param that has no sample and that toggles set is bounded by their options.
Tools are often most of a request, so a pack that has budgets needs one with of: request or of: tools if any variant has a tool.`,
	Bad: `-- prompt.yaml --
params: {shop: {sample: Corner Cycles}}
budgets: [{id: all, under: {chars: 500}}]
-- main.md --
You answer for {{.shop}}.`,
	Good: `-- prompt.yaml --
params: {shop: {sample: Corner Cycles, maxChars: 80}}
budgets: [{id: all, under: {chars: 500}}]
-- main.md --
You answer for {{.shop}}.`,
	reads: readsPack | readsSource | readsSweep | readsBudgets,
	start: func(p *pass) Hooks {
		if reason := needsOwnText(Subject{Source: *p.source}); reason != "" {
			p.Skip(reason)
		}
		return Hooks{Done: func(context.Context) error {
			reportToolsLeftOut(p)
			if p.templates {
				reportUnbounded(p)
			}
			return nil
		}}
	},
}

// reportToolsLeftOut spares a built-in pack, which the user cannot mend.
func reportToolsLeftOut(p *pass) {
	coversTools := slices.ContainsFunc(p.peaks, func(peak *sweep.Peak) bool { return peak.Of.HasTools() })
	if len(p.pack.Budgets) == 0 || coversTools || !p.sweep.HasTools() || !text.OnDisk(p.pack.Files[0].Name) {
		return
	}
	p.at(p.pack.Budgets[0].At, "tools", "no budget covers the tools, so they can grow unseen; add one with of: request, as init --update does")
}

func reportUnbounded(p *pass) {
	if spec := p.sweep.TooOpen; spec != nil {
		p.at(spec.At, "", "section %s reads too many optional values at once to sweep them, so the figures are those of the toggles alone and prove nothing more; split the section, or make some params required", spec.ID)
	}
	for i := range p.pack.Sections {
		spec, budgeted, wide := &p.pack.Sections[i], false, false
		for _, peak := range p.peaks {
			if peak.Section == "" && peak.Of.HasPrompt() || peak.Section == spec.ID {
				budgeted, wide = true, wide || peak.Unit.Wide()
			}
		}
		if !budgeted {
			continue
		}
		for _, doubt := range p.pack.SizeDoubts(spec, wide) {
			p.at(doubt.At, doubt.Param, "param %s %s, so no budget is proven; %s", doubt.Param, doubt.Cause, doubt.Cure)
		}
	}
}
