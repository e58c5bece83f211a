package rules

import (
	"context"
	"fmt"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

const rejectedExample = `-- prompt.yaml --
tools: [tools.json]
providers: [anthropic]
-- main.md --
You answer for a bicycle shop.
-- tools.json --
`

var rejectedRule = Rule{
	ID: "rejected", Severity: Error,
	Summary: "a request that a provider would refuse, over a tool's name, a schema or a block",
	Details: `It is an error if the refusal is certain and the provider is known: from --provider, a pack's providers, or a model's name
that is the provider's own. Otherwise the request's shape picks the checks, and they are warnings. A model that is plainly
another's, such as llama3.3:70b, turns them off. A severity in the pack holds for all refusals.
Tools whose shape tells no provider, such as MCP's, are held to MCP's names, and checked for duplicates, a schema's root and $ref.
JSON that holds messages or tools in a shape that is not known gets a finding too, since it is read as text.`,
	Bad:   rejectedExample + `[{"name": "orders/list", "input_schema": {"type": "object"}}]`,
	Good:  rejectedExample + `[{"name": "list_orders", "input_schema": {"type": "object"}}]`,
	reads: readsPack | readsSweep | readsOptions,
	start: func(p *pass) Hooks {
		return Hooks{Done: func(ctx context.Context) error {
			requests, complete := p.sweep.Requests()
			if !complete {
				p.Skip("too many toggles bear on the tools, so it has not tried them all")
			}
			for i := 0; i < len(requests) && !p.Full() && ctx.Err() == nil; i++ {
				checkRequest(p, requests[i])
			}
			return ctx.Err()
		}}
	},
}

func checkRequest(p *pass, run sweep.Run) {
	prompt, providers := run.Prompt, p.options.Providers
	if prompt.Misread {
		p.Report(Finding{At: prompt.Sections[0].SpanAt(0).From, WholeFile: true, Tentative: true, Variant: run.Variant}, "shape",
			"this JSON holds messages or tools, but no system text or tools in a shape that is known; it is read as text, conversation and all")
	}
	if providers == nil {
		providers = p.pack.Providers
	}
	hasOwnSeverity := false
	for _, setting := range p.pack.Rules {
		hasOwnSeverity = hasOwnSeverity || setting.Rule == "rejected"
	}
	for _, refusal := range prompt.Envelope.Refusals(prompt.Tools, providers) {
		f, what := Finding{At: refusal.At, Variant: run.Variant}, "this request"
		f.Tentative = !refusal.Certain && !hasOwnSeverity
		if refusal.Tool != nil {
			f.Section, what = refusal.Tool.ID(), "the tool "+text.Head(refusal.Tool.Name, 80, text.Chars)
		}
		if refusal.Path != "" {
			what += ", at " + refusal.Path
		}
		if f.At.InOutput() {
			f.At = sourceOf(prompt, refusal.Tool, f.At)
		}
		// A warning at the same place, for a request to another model, must not hide an error.
		subject := fmt.Sprint(what, refusal.Cause, f.Tentative)
		p.Report(f, subject, "%s would refuse %s: %s; %s", text.List(refusal.Providers), what, refusal.Cause, refusal.Cure)
	}
}

// sourceOf returns the nearest place in a builder's sources: the tool's, or else the system text's.
func sourceOf(prompt *builder.Prompt, tool *builder.Tool, otherwise text.Place) text.Place {
	if tool != nil {
		return tool.At
	}
	for _, section := range prompt.Sections {
		if i := slices.IndexFunc(section.Spans, func(s text.Span) bool { return s.From.File != nil && text.OnDisk(s.From.File.Name) }); i >= 0 {
			return section.Spans[i].From
		}
	}
	return otherwise
}
