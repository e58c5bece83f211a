package rules

import "context"

var deadImportRule = Rule{
	ID: "dead-import", Severity: Warning,
	Summary: "an @path in CLAUDE.md or GEMINI.md that names no file",
	Details: `The agent says nothing of it, and goes without those instructions. Correct the path, which is relative to the file
that has it, or put it in backticks. An @name that does not look like a file is passed over.
Gemini CLI takes punctuation and a #fragment for a part of the path.`,
	Bad:  "-- CLAUDE.md --\nFollow @docs/gone.md",
	Good: "-- CLAUDE.md --\nFollow @style.md and ask @alice.smith\n-- style.md --\nBe brief.",
	skip: func(s Subject) string {
		if s.Source.Imports == nil {
			return notApplicable
		}
		return ""
	},
	reads: readsSource,
	start: func(p *pass) Hooks {
		return Hooks{Done: func(context.Context) error {
			for _, mention := range p.source.Imports.Dead {
				p.Report(Finding{At: mention.SpanAt(0).From, Length: len(mention.Text)}, "", "there is no file %s, so nothing is imported", mention.Text)
			}
			return nil
		}}
	},
}
