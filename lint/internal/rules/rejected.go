package rules

import (
	"context"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint/internal/sweep"
)

const rejectedExample = `-- prompt.yaml --
tools: [tools.json]
-- main.md --
You answer for a bicycle shop.
-- tools.json --
`

var rejectedRule = Rule{
	ID: "rejected", Severity: Warning,
	Summary: "a request that a provider would refuse, over a tool's name, a schema or a block",
	Details: `The request's shape tells the provider; --provider, or a pack's providers, says so outright. Tools whose shape
tells none, such as MCP's, are held to the limits on names, duplicates and the root of a schema.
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
	for _, refusal := range prompt.Envelope.Refusals(prompt.Tools, providers) {
		f, what := Finding{At: refusal.At, Variant: run.Variant}, "this request"
		if refusal.Tool != nil {
			f.Section, what = refusal.Tool.ID(), "the tool "+text.Head(refusal.Tool.Name, 80, text.Chars)
		}
		if refusal.Path != "" {
			what += ", at " + refusal.Path
		}
		if f.At.InOutput() {
			f.At = sourceOf(prompt, refusal.Tool, f.At)
		}
		p.Report(f, what+refusal.Cause, "%s would refuse %s: %s; %s", text.List(refusal.Providers), what, refusal.Cause, refusal.Cure)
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
