package rules

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var budgetRule = Rule{
	ID: "budget", Severity: Error,
	Summary: "a variant that is not under its budget",
	Details: `Each budget is held against the largest of all the variants that its when allows, with every value that the params' declarations allow.
In an estimated encoding, the ceiling must be under it: the estimate plus its measured error.
"Under" is strict: 6,000 chars fail a budget of 6000. Trim the sections that the finding names, or raise the budget.`,
	Bad: `-- prompt.yaml --
budgets: [{id: tiny, under: {chars: 40}}]
-- main.md --
Please always try to keep your answers as short as you can.`,
	Good: `-- prompt.yaml --
budgets: [{id: tiny, under: {chars: 40}}]
-- main.md --
Keep your answers short.`,
	reads: readsPack | readsBudgets | readsOptions,
	start: func(p *pass) Hooks {
		return Hooks{Done: func(ctx context.Context) error {
			over := slices.DeleteFunc(slices.Clone(p.peaks), func(peak *sweep.Peak) bool { return !peak.Gauge().Over() })
			for len(over) > 0 {
				peak, others := over[0], []string(nil)
				over = slices.DeleteFunc(over[1:], func(other *sweep.Peak) bool { // one overflow is one finding
					same := other.Unit == peak.Unit && other.Under == peak.Under && other.Gauge().Held() == peak.Gauge().Held() && other.Section == peak.Section && maps.Equal(other.Variant(), peak.Variant())
					if same {
						others = append(others, other.ID)
					}
					return same
				})
				if err := reportOverrun(ctx, p, peak, others); err != nil {
					return err
				}
			}
			return nil
		}}
	},
}

func reportOverrun(ctx context.Context, p *pass, peak *sweep.Peak, others []string) error {
	_, shares, err := peak.Shares(ctx)
	if err != nil {
		return err
	}
	grown, err := peak.Grown(ctx)
	if err != nil {
		return err
	}
	f, what := Finding{At: peak.At, Section: peak.Section, Variant: peak.Variant()}, "the worst case"
	if p.file != nil {
		f.At, f.WholeFile, what = p.file.At(0), true, "the prompt"
	}
	if p.options.RenderCommand != nil && (p.file == nil || len(f.Variant) > 0) {
		f.Command = p.options.RenderCommand(f.Variant)
	}
	if f.At.File == nil { // the budget came from a flag
		f.At, f.WholeFile = p.pack.Files[0].At(0), true
	}
	largest := ""
	if peak.Section != "" {
		what = "section " + peak.Section
	} else {
		largest = "; largest sections: " + largestSections(shares, peak.Unit, peak.Estimate())
	}
	if len(grown) > 0 {
		largest += "; grown to their longest: " + text.List(grown)
	}
	for _, id := range others {
		largest += "; this also breaks budget " + id
	}
	if peak.At.File != nil {
		largest += p.options.PackAdvice
	}
	gauge := peak.Gauge()
	p.Report(f, peak.ID+" "+string(peak.Unit), "budget %s: %s has %s %s, %s; it must be under %s, so cut %s%s",
		peak.ID, what, gauge.Figures(), gauge.UnitName(), gauge.Margin(),
		text.Number(peak.Under), tokens.Figure(gauge.Held()-peak.Under+1, gauge.Estimate), largest)
	return nil
}

func largestSections(shares []sweep.Share, unit builder.Unit, estimate bool) string {
	slices.SortStableFunc(shares, func(a, b sweep.Share) int { return cmp.Compare(b.In(unit), a.In(unit)) })
	var named []string
	for _, share := range shares[:min(3, len(shares))] {
		named = append(named, fmt.Sprintf("%s (%s)", share.ID, tokens.Figure(share.In(unit), estimate)))
	}
	return strings.Join(named, ", ")
}
