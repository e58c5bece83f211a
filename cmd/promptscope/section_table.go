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
	subject := cmp.Or(source.Pack.Describe(prompt.Variant), source.Can().Label)
	a.print("pack %s (%s): %s\n", text.Inline(prompt.Pack), prompt.Encoding, text.Inline(subject))
	t := table.New("lrrl", "section", "chars", "tokens", "")
	for _, section := range prompt.Sections {
		if section.Included {
			t.Add(section.ID, text.Number(section.Chars), text.Number(section.Tokens), table.Bar(table.Share(section.Chars, prompt.Chars), 40))
		} else {
			t.Add(section.ID, "-", "-", "omitted: "+section.Reason)
		}
		for _, part := range section.Parts {
			switch {
			case part.Reason != "":
				t.Add("  "+part.Name, "-", "-", part.Reason)
			case part.Truncated:
				t.Add("  "+part.Name, text.Number(part.Chars), text.Number(part.Tokens), "cut from "+text.Number(part.RawChars))
			default:
				t.Add("  "+part.Name, text.Number(part.Chars), text.Number(part.Tokens))
			}
		}
	}
	t.Add("total", text.Number(prompt.Chars), text.Number(prompt.Tokens))
	a.print("%s", t.Text(""))
	for _, gauge := range measured.Gauges(source.Pack, prompt.Variant) {
		a.print("budget %s: %s of %s %s, %s", gauge.ID, text.Number(gauge.Used), text.Number(gauge.Under), gauge.Unit, gauge.Margin())
	}
	return nil
}
