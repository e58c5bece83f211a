package main

import (
	"cmp"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/table"
)

func (a *app) printSections(source builder.Source, counter *tokens.Counter, format string) error {
	measured, err := a.measureStart(source, counter)
	if err != nil {
		return err
	}
	prompt := describePrompt(source, measured, counter)
	if format == "json" {
		return report.JSON(a.stdout, prompt)
	}
	subject := cmp.Or(source.Pack.Describe(prompt.Variant), source.Name())
	a.print("pack %s (%s): %s\n", text.Inline(prompt.Pack), prompt.Encoding, text.Inline(subject))
	whole, figure := measured.Of(builder.OfRequest), func(n int) string { return tokens.Figure(n, prompt.Estimate) }
	t := table.New("lrrl", "section", "chars", "tokens", "")
	for _, section := range prompt.Sections {
		if section.Included {
			t.Add(section.ID, text.Number(section.Chars), figure(section.Tokens), table.Bar(table.Share(section.Chars, whole.Chars), 40))
		} else {
			t.Add(section.ID, "-", "-", "omitted: "+section.Reason)
		}
		for _, part := range section.Parts {
			switch {
			case part.Reason != "":
				t.Add("  "+part.Name, "-", "-", part.Reason)
			case part.Truncated:
				t.Add("  "+part.Name, text.Number(part.Chars), figure(part.Tokens), "cut from "+text.Number(part.RawChars))
			default:
				t.Add("  "+part.Name, text.Number(part.Chars), figure(part.Tokens))
			}
		}
	}
	t.Add("total", text.Number(prompt.Chars), figure(prompt.Tokens))
	for _, tool := range prompt.Tools {
		t.Add(tool.ID, text.Number(tool.Chars), tokens.Figure(tool.Tokens, true), table.Bar(table.Share(tool.Chars, whole.Chars), 40))
	}
	if len(prompt.Tools) > 0 {
		t.Add("request", text.Number(whole.Chars), tokens.Figure(whole.Tokens, true))
	}
	a.print("%s", t.Text(""))
	for _, gauge := range measured.Gauges(source.Pack, prompt.Variant) {
		a.print("budget %s: %s of %s %s, %s", gauge.ID, gauge.Figures(), text.Number(gauge.Under), gauge.UnitName(), gauge.Margin())
	}
	for _, note := range prompt.Notes {
		a.print("note: %s", text.Inline(note))
	}
	return nil
}
