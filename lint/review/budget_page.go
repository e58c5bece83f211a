package review

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/table"
)

// Write writes the review in one of the Formats.
func (b *Budgets) Write(w io.Writer, format string) error {
	return WriteAll(w, format, []report.Prompt[Budgets]{{Result: b}}, Entries{}, true)
}

func (b *Budgets) layout(p *page) {
	for _, worst := range b.Budgets {
		b.layoutWorstCase(p, worst)
	}
	if len(b.Channels) > 0 {
		b.layoutChannels(p)
	}
	for _, skip := range b.Skipped {
		p.line(fmt.Sprintf("skipped budget %s: %s", skip.ID, skip.Reason))
	}
	for _, note := range b.Notes {
		p.line("note: " + note)
	}
	if len(b.Budgets) == 0 {
		p.line("pack " + b.Pack + ": no budget applies")
	}
}

func (b *Budgets) layoutWorstCase(p *page, worst WorstCase) {
	title := fmt.Sprintf("%s: %s %s", worst.ID, worst.Gauge().Figure(), worst.Gauge().UnitName())
	if gauge := worst.Gauge(); worst.Under > 0 {
		title = fmt.Sprintf("%s: %s of %s %s (%s), %s", worst.ID, gauge.Figures(), text.Number(worst.Under),
			gauge.UnitName(), table.Percent(gauge.Share()), gauge.Margin())
	}
	p.heading(title + ", in " + cmp.Or(worst.File, "pack "+b.Pack))
	if len(worst.Variant) > 0 {
		p.line("at " + b.pack.Describe(worst.Variant))
	}
	inRows := slices.Concat(slices.Collect(maps.Values(worst.padded))...)
	if grown := slices.DeleteFunc(slices.Clone(worst.Grown), func(param string) bool { return slices.Contains(inRows, param) }); len(grown) > 0 {
		p.line("grown: " + text.List(grown))
	}
	estimate, rows, biggest := tokens.Estimated(cmp.Or(worst.Encoding, b.Encoding)), worst.rows(), 0
	for _, row := range rows {
		biggest = max(biggest, row.Size)
	}
	t := table.New("lrrrl", "section", "chars", "tokens", "share", "")
	for _, row := range rows {
		// The filler of a row is the lighter end of its bar.
		share, filled := fmt.Sprintf("%d%%", row.Percent), table.Share(row.Filler, row.Chars)*table.Share(row.Size, biggest)
		bar := table.Bar(table.Share(row.Size, biggest)-filled, 30) + strings.Repeat("░", int(math.Ceil(30*filled)))
		if row.Filler > 0 {
			bar += strings.TrimSuffix(" "+text.Number(row.Filler)+" filler: "+text.List(worst.padded[row.ID]), ": ")
		}
		if row.Outside {
			share, bar = "-", "not in this budget"
		}
		t.Add(row.ID, text.Number(row.Chars), tokens.Figure(row.Tokens, estimate || row.IsTool), share, bar)
	}
	t.Add("total", text.Number(worst.Total.Chars), tokens.Figure(worst.Total.Tokens, estimate || worst.Of.HasTools()), "",
		fmt.Sprintf("%.1f%% of a %s-token window", 100*worst.WindowShare, text.Number(b.Window)))
	p.table(t)
	var totals []string
	for _, total := range worst.Encodings {
		figure := tokens.Figure(total.Tokens, total.Estimate)
		if !total.Estimate {
			figure = "=" + figure
		}
		totals = append(totals, total.Encoding+figure)
	}
	p.line(strings.Join(totals, "  "))
}

// layoutChannels uses three columns in a terminal, so that it all fits a screen.
func (b *Budgets) layoutChannels(p *page) {
	channels, toggle := slices.Clone(b.Channels), b.pack.Leading().Name
	slices.SortStableFunc(channels, func(a, b OptionWorst) int { return b.Chars - a.Chars })
	columns := min(3, (len(channels)+6)/7)
	if p.markdown {
		columns = 1
	}
	rows := (len(channels) + columns - 1) / columns
	t := table.New(strings.Repeat("lr", columns), slices.Repeat([]string{toggle, "chars/tok"}, columns)...)
	for row := range rows {
		var cells []string
		for i := row; i < len(channels); i += rows {
			cells = append(cells, channels[i].Option, lint.Gauge{Used: channels[i].Chars, Searched: channels[i].Searched}.Figure()+"/"+tokens.Figure(channels[i].Tokens, b.Estimate))
		}
		t.Add(cells...)
	}
	title := "Worst case of each " + toggle + " (" + b.Encoding + ")"
	if p.markdown {
		p.heading(title)
		p.table(t)
	} else {
		if len(b.Budgets) > 1 { // with one, the whole review has to fit a screen
			p.heading(title)
		}
		p.out.WriteString(t.Text(""))
	}
}
