package rules

import (
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

var requiredRule = Rule{
	ID: "required", Severity: Error,
	Summary: "a required section, or text that it must contain, is missing",
	Details: `A section with required: true must have text in every variant that its when allows.
Each mustContain text must be in the section, in that letter case, wherever the section is included.
Under --exec this holds for sections that declare their heading.`,
	Bad: `-- prompt.yaml --
sections: [{id: safety, file: main.md, required: true, mustContain: [privacy]}]
-- main.md --
Be careful.`,
	Good: `-- prompt.yaml --
sections: [{id: safety, file: main.md, required: true, mustContain: [privacy]}]
-- main.md --
Be careful, and respect privacy.`,
	skip:  needsSections,
	reads: readsPack,
	start: func(p *pass) Hooks {
		skipHeadless(p, func(spec builder.SectionSpec) bool { return spec.Required || spec.MustContain != nil })
		return Hooks{Text: func(piece *sweep.Piece) { checkRequired(p, piece) }}
	},
}

func checkRequired(p *pass, piece *sweep.Piece) {
	spec := piece.Spec
	if spec == nil {
		return
	}
	report := func(subject, format string, args ...any) {
		p.Report(Finding{At: spec.At, Section: spec.ID, Variant: piece.Variant()}, subject, format, args...)
	}
	if spec.Required && piece.Missing {
		report("", "required section %s is missing: %s", spec.ID, piece.Reason)
	}
	for _, needed := range spec.MustContain {
		if piece.Included() && !strings.Contains(squeezed(piece.Text), squeezed(needed)) {
			report(needed, "section %s must contain %q", spec.ID, needed)
		}
	}
}

// squeezed makes text compare equal however it is wrapped.
func squeezed(s string) string { return strings.Join(strings.Fields(s), " ") }

// skipHeadless lists the sections that a rule would check, but cannot find in a
// program's output.
func skipHeadless(p *pass, applies func(builder.SectionSpec) bool) {
	var ids []string
	for _, spec := range p.pack.Sections {
		if !p.templates && spec.Heading == "" && applies(spec) {
			ids = append(ids, spec.ID)
		}
	}
	if len(ids) > 0 {
		p.Skip("no heading is declared to find " + strings.Join(ids, ", ") + " by")
	}
}
