package review

import (
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"io"
	"slices"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/builder/tokens"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/report"
	"github.com/remoteclaw/promptscope/lint/table"
)

//go:embed page.html page_sizes.html page.css
var pageFiles embed.FS

// A pagePrompt is one prompt, as the page shows it.
type pagePrompt struct {
	Name, Subject string
	// Status and Diff are set in the review of a change.
	Status string
	Diff   *Diff
	Err    error
	Cards  []card
	// Skipped are the budgets that were not measured.
	Skipped []lint.Skip
	Tools   toolSet
	// Toggle names what the options are of.
	Toggle    string
	Options   []OptionWorst
	Estimate  bool
	Lint      *lint.Result
	Unreached []string
	Notes     []string
}

func writeHTML[T any](w io.Writer, prompts []report.Prompt[T], entries Entries) error {
	var parts []pagePrompt
	switch prompts := any(prompts).(type) {
	case []report.Prompt[Diff]:
		for _, verdict := range verdicts(prompts, entries) {
			parts = append(parts, verdict.forPage())
		}
	case []report.Prompt[Budgets]:
		for _, prompt := range prompts {
			part := cmp.Or(prompt.Result, &Budgets{}).forPage(nil)
			part.Name, part.Err = prompt.Name, prompt.Err
			parts = append(parts, part)
		}
	}
	// Only the page has lint's findings, which can bring a prompt further forward.
	slices.SortStableFunc(parts, func(a, b pagePrompt) int { return a.urgency() - b.urgency() })
	page, err := template.New("page.html").Funcs(template.FuncMap{
		"number": text.Number, "plural": text.Plural, "visible": text.Visible,
		"figure": tokens.Figure, "colour": palette{}.colour, "overview": overview, "growth": growth,
		"width": func(part, whole int) string { return fmt.Sprintf("%.2f", 100*table.Share(part, whole)) },
	}).ParseFS(pageFiles, "*")
	if err != nil {
		return err
	}
	return page.Execute(w, parts)
}

func (v promptVerdict) forPage() (p pagePrompt) {
	if d := v.Diff; d != nil {
		p = cmp.Or(d.After, d.bareBudgets()).forPage(d)
		p.Subject += ", against " + d.Base
		p.Notes = slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.Notes, d.Notes))))
	}
	p.Name, p.Status, p.Diff, p.Err = v.Name, v.Status, v.Diff, v.Err
	return p
}

// bareBudgets stands in for After, with the totals and not what fills them.
func (d *Diff) bareBudgets() *Budgets {
	b := &Budgets{Pack: d.Pack, Encoding: d.Encoding, Estimate: d.Estimate, pack: &builder.Pack{}}
	for _, c := range d.Budgets {
		b.Budgets = append(b.Budgets, WorstCase{BudgetResult: c.result()})
	}
	return b
}

// forPage takes the change that has led to these sizes, if there is one.
func (b *Budgets) forPage(d *Diff) pagePrompt {
	p := pagePrompt{
		Subject: "Pack " + b.Pack + ", with tokens counted in " + table.Encoding(b.Encoding, b.Estimate),
		Cards:   b.cards(d), Skipped: b.Skipped, Estimate: b.Estimate,
		Lint: b.Lint, Unreached: b.unreached, Notes: b.Notes,
	}
	if b.Lint != nil {
		p.Tools = b.Lint.Tools
	}
	for _, worst := range b.Budgets {
		if tools := toolSet(worst.Tools); worst.Encoding == "" && tools.Total().Chars > p.Tools.Total().Chars {
			p.Tools = tools
		}
	}
	if len(b.Channels) > 1 {
		p.Toggle = b.pack.Leading().Name
		p.Options = slices.SortedStableFunc(slices.Values(b.Channels), func(x, y OptionWorst) int { return y.Chars - x.Chars })
	}
	return p
}

// growth words a difference, as "+67 chars".
func growth(before, after int, noun string) string {
	if after < before {
		return "-" + text.Plural(before-after, noun)
	}
	return "+" + text.Plural(after-before, noun)
}

// A palette numbers the sections of a page, so that each has one colour, and its own.
type palette map[string]int

func (p palette) colour(id string) template.CSS {
	if _, ok := p[id]; !ok {
		p[id] = len(p)
	}
	// Steps of the golden angle never come back to a hue, and keep neighbours far apart.
	hue, lightness := 250+137.508*float64(p[id]), []int{56, 78, 67}[p[id]%3]
	return template.CSS(fmt.Sprintf("oklch(%d%% 0.12 %.1f)", lightness, hue)) //nolint:gosec // it holds only numbers
}
