package lint

import (
	"context"
	"slices"

	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var unboundedRule = Rule{
	ID: "unbounded", Severity: Warning,
	Summary: "a param of free text and no declared size reaches a budgeted section",
	Details: `A budget is proven only for values within their declared sizes. Give the param maxChars (a list also maxItems), longest or oneOf.
A param that has no sample and that toggles set is bounded by their options.`,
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
	skip:  needsOwnText,
	reads: readsPack | readsBudgets,
	start: func(p *pass) hooks {
		return hooks{done: func(context.Context) error {
			for _, spec := range p.pack.Sections {
				budgeted := slices.ContainsFunc(p.peaks, func(b *sweep.Peak) bool { return b.Section == "" || b.Section == spec.ID })
				for _, name := range spec.Prints {
					if param := p.pack.Param(name); budgeted && param.Unbounded() {
						size := "maxChars"
						if param.List() {
							size = "maxItems and maxChars"
						}
						p.at(param.At, "", "param %s reaches section %s with no declared size, so no budget is proven; give it %s", name, spec.ID, size)
					}
				}
			}
			return nil
		}}
	},
}
