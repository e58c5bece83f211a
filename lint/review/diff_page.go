package review

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/table"
)

// Write writes the review in one of the Formats.
func (d *Diff) Write(w io.Writer, format string) error {
	return WriteAll(w, format, []report.Prompt[Diff]{{Result: d}}, Entries{}, true)
}

// layoutDiffs answers for all prompts whether a limit is broken and whether the gate was loosened,
// and then for each what changed and what that cost.
func (p *page) layoutDiffs(prompts []report.Prompt[Diff], entries Entries) {
	all := verdicts(prompts, entries)
	if !slices.ContainsFunc(all, func(v promptVerdict) bool { return v.Status != unchanged }) {
		p.answer(nothingChanged(all), nil)
	}
	p.answer(limitsAnswer(all))
	p.answer(gateAnswer(all))
	isOne := len(all) == 1 && all[0].Name == ""
	if !isOne {
		t := table.New("ll", "prompt", "status")
		for _, v := range all {
			t.Add(v.Name, v.marks())
		}
		p.heading(text.Plural(len(all), "prompt"))
		p.table(t)
	}
	for _, v := range all {
		if v.Diff == nil || len(all) > 1 && v.rank() == needsNothing && len(v.Diff.Notes) == 0 {
			continue
		}
		if !isOne {
			p.title(v.Name + ": " + v.Status)
		}
		v.Diff.layout(p)
	}
}

func (d *Diff) layout(p *page) {
	switch {
	case d.BaseFailed:
		p.heading("The base could not run, so all of the text is shown as new")
	case d.NewPack:
		p.heading("The base has no such pack or file, so all of it is new")
	case len(d.Changes) == 0 && d.status() != unchanged:
		p.heading("No text has changed")
	}
	for _, change := range d.Changes {
		change.layout(p)
	}
	subject := "pack " + d.Pack
	if len(d.Files) > 0 {
		subject = text.Plural(len(d.Files), "file") + ", held to pack " + d.Pack + ","
	}
	p.heading(fmt.Sprintf("Cost of %s against %s (%s)", subject, d.Base, table.Encoding(d.Encoding, d.Estimate)))
	if grown := d.Cost.Lines; d.Cost.IsElsewhere() {
		p.line(fmt.Sprintf("Chars %s and tokens %s in the lines that changed, but the largest request keeps its size.",
			signed(grown.Chars, false), signed(grown.Tokens, d.Cost.Estimate)))
	}
	p.table(d.Cost.table(len(d.Files)))
	t := table.New("llrrrll", "budget", "unit", "before", "after", "change", "now", "moved by")
	for _, b := range d.Budgets {
		t.Add(inFile(b.ID, b.File), b.now().UnitName(), b.gauge(b.Before).Figure(), b.now().Figures(),
			signed(b.After-b.Before, b.Estimate), b.standing(), b.movers())
	}
	if len(d.Budgets) > 0 {
		p.table(t)
	}
	for _, note := range d.Notes {
		p.line("note: " + note)
	}
}

func (c Change) layout(p *page) {
	title := c.Title()
	if c.File != "" {
		title += ", at " + c.Place()
	}
	if c.Settings != "" {
		title += " (" + c.Settings + ")"
	}
	p.heading(title)
	var lines strings.Builder
	for _, line := range c.Lines {
		lines.WriteString(line.plain() + "\n")
	}
	if len(c.Lines) > 0 {
		p.diff(lines.String())
	}
}

// plain writes a line as a diff does, and the words of an edited one as git's word diff does.
func (l ChangedLine) plain() string {
	if sign := map[string]string{added: "+", removed: "-"}[l.status()]; sign != "" {
		return sign + l[0].Text
	}
	formats := map[string]string{kept: "%s", removed: "[-%s-]", added: "{+%s+}"}
	var out strings.Builder
	for _, span := range l {
		fmt.Fprintf(&out, formats[span.Status], span.Text)
	}
	return "!" + out.String()
}

func (c Cost) table(files int) *table.Table {
	of := "largest request"
	if files > 1 {
		of = "all files"
	}
	t := table.New("lrrr", of, "before", "after", "change")
	add := func(name string, before, after int, estimate bool) {
		t.Add(name, tokens.Figure(before, estimate), tokens.Figure(after, estimate), signed(after-before, estimate))
	}
	add("chars", c.Before.Chars, c.After.Chars, false)
	add("tokens", c.Before.Tokens, c.After.Tokens, c.Estimate)
	if c.hasTools() {
		add("chars in tools", c.Before.ToolChars, c.After.ToolChars, false)
		add("tokens in tools", c.Before.ToolTokens, c.After.ToolTokens, true)
	}
	return t
}

func signed(n int, estimate bool) string {
	if estimate && n != 0 {
		return "≈" + text.Signed(n)
	}
	return text.Signed(n)
}

// result is the budget as lint finds it after the change.
func (b BudgetChange) result() lint.BudgetResult {
	return lint.BudgetResult{
		ID: b.ID, File: b.File, Unit: b.Unit, Of: b.Of, Under: b.Under, Worst: b.After, Ceiling: b.Ceiling,
		Encoding: b.Encoding, Estimate: b.Estimate, Exhaustive: b.Exhaustive,
	}
}

// now is the gauge after the change.
func (b BudgetChange) now() lint.Gauge { return b.result().Gauge() }

// gauge is for writing another size of the budget, which has no ceiling.
func (b BudgetChange) gauge(worst int) lint.Gauge {
	gauge := b.now()
	gauge.Used, gauge.Ceiling = worst, 0
	return gauge
}

// movers lists the sections that have moved a budget, each with its change.
func (b BudgetChange) movers() string {
	var movers []string
	for _, move := range b.Moved {
		movers = append(movers, move.ID+" "+text.Signed(move.After-move.Before))
	}
	return text.List(movers)
}

// standing says where a budget stands now, and whether its limit was moved.
func (b BudgetChange) standing() string {
	margin := b.now().Margin()
	switch {
	case b.Under == 0 && b.UnderBefore == 0:
		return "no limit"
	case b.Under == 0:
		return "budget removed"
	case b.UnderBefore != 0 && b.UnderBefore != b.Under:
		return fmt.Sprintf("%s (limit %s → %s)", margin, text.Number(b.UnderBefore), text.Number(b.Under))
	}
	return margin
}

func inFile(id, file string) string {
	if file == "" {
		return id
	}
	return id + " in " + file
}
