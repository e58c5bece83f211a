package review

import (
	"fmt"
	"io"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/table"
)

// Write writes the review in one of the Formats.
func (d *Diff) Write(w io.Writer, format string) error {
	return WriteAll(w, format, []report.Prompt[Diff]{{Result: d}}, Entries{}, true)
}

func (d *Diff) layout(p *page) {
	subject := "Pack " + d.Pack
	if len(d.Files) > 0 {
		subject = text.Plural(len(d.Files), "file") + ", held to pack " + d.Pack + ","
	}
	p.heading(fmt.Sprintf("%s against %s (%s)", subject, d.Base, table.Encoding(d.Encoding, d.Estimate)))
	for _, note := range d.Notes {
		p.line("note: " + note)
	}
	if d.NewPack {
		p.line("The base has no such pack or file, so all of it is new.")
	}
	t := table.New("llrrrll", "budget", "unit", "before", "after", "change", "now", "moved by")
	for _, b := range d.Budgets {
		t.Add(inFile(b.ID, b.File), builder.Budget{Unit: b.Unit, Of: b.Of, Encoding: b.Encoding}.UnitName(), b.gauge(b.Before).Figure(), b.now().Figures(), text.Signed(b.After-b.Before), b.standing(), b.movers())
	}
	p.table(t)
	if len(d.Sections)+len(d.Passages) == 0 {
		p.heading("No section's text has changed")
	}
	for _, section := range d.Sections {
		status := section.Status
		if section.Moved && status != moved {
			status += ", and moved"
		}
		p.heading(fmt.Sprintf("Section %s: %s", inFile(section.ID, section.File), status))
		if section.Diff != "" {
			p.diff(section.Diff)
		}
	}
	if len(d.Passages) > 0 {
		p.heading("Changes to text that no variant shows")
		p.diff(d.passageLines())
	}
}

func (d *Diff) passageLines() string {
	var lines strings.Builder
	for _, change := range d.Passages {
		fmt.Fprintf(&lines, "%s %s:%d: %s\n", map[string]string{added: "+", removed: "-"}[change.Status], change.File, change.Line, change.Text)
	}
	return lines.String()
}

func (b BudgetChange) gauge(worst int) lint.Gauge {
	return lint.BudgetResult{Under: b.Under, Worst: worst, Estimate: b.Estimate, Exhaustive: b.Exhaustive}.Gauge()
}

// now is the gauge after the change.
func (b BudgetChange) now() lint.Gauge {
	gauge := b.gauge(b.After)
	gauge.Ceiling = b.Ceiling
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
