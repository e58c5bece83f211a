package review

import (
	"fmt"
	"io"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/table"
)

// Write writes the review in one of the Formats.
func (d *Diff) Write(w io.Writer, format string) error { return write(w, format, d) }

func (d *Diff) layout(p *page) {
	p.heading(fmt.Sprintf("Pack %s against %s (%s)", d.Pack, d.Base, d.Encoding))
	if d.NewPack {
		p.line("The base has no such pack, so all of it is new.")
	}
	t := table.New("llrrrll", "budget", "unit", "before", "after", "change", "now", "moved by")
	for _, b := range d.Budgets {
		var moved []string
		for _, move := range b.Moved {
			moved = append(moved, move.ID+" "+text.Signed(move.After-move.Before))
		}
		t.Add(b.ID, string(b.Unit), text.Number(b.Before), text.Number(b.After), text.Signed(b.After-b.Before), b.standing(), strings.Join(moved, ", "))
	}
	p.table(t)
	if len(d.Sections) == 0 {
		p.heading("No section's text has changed")
	}
	for _, section := range d.Sections {
		p.heading(fmt.Sprintf("Section %s: %s", section.ID, section.Status))
		if section.Diff != "" {
			p.diff(section.Diff)
		}
	}
}

// standing says where a budget stands now, and whether its limit was moved.
func (b BudgetChange) standing() string {
	margin := lint.BudgetResult{Under: b.Under, Worst: b.After}.Gauge().Margin()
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
