package review

import (
	"cmp"
	_ "embed" // the page
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"github.com/remoteclaw/promptscope/builder"
	"github.com/remoteclaw/promptscope/builder/text"
	"github.com/remoteclaw/promptscope/lint"
	"github.com/remoteclaw/promptscope/lint/table"
)

//go:embed page.html
var pageTemplate string

// A pagePrompt is one prompt, as the page shows it.
type pagePrompt struct {
	Name, Subject, Verdict string
	Err                    error
	Fails                  bool
	Cards                  []card
	// Toggle names what the options are of.
	Toggle    string
	Options   []optionBar
	Diff      *Diff
	Lint      *lint.Result
	Unreached []string
	Notes     []string
}

// A card is one budget.
type card struct {
	WorstCase
	Title, Standing, Change, Setting string
	Rows                             []row
	// Scale is the size that fills the bar.
	Scale int
	Texts []markedText
}

type optionBar struct {
	OptionWorst
	Scale int
}

type markedSection struct {
	id      string
	text    text.Traced
	filler  [][]int
	secrets []string
}

// A markedText is a section, cut into stretches that each have one class.
type markedText struct {
	ID    string
	Parts []marked
}

type marked struct{ Class, Text string }

func writeHTML(w io.Writer, prompts []pagePrompt, remarks []string) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"number": text.Number, "plural": text.Plural, "visible": text.Visible, "lines": diffMarks, "place": inFile,
		"width": func(part, whole int) string { return fmt.Sprintf("%.2f", 100*table.Share(part, whole)) },
		"shade": func(i int) int { return i % 8 },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, struct {
		Prompts []pagePrompt
		Remarks []string
	}{prompts, remarks})
}

func (b *Budgets) forPage() pagePrompt { return b.withChange(nil) }

func (d *Diff) forPage() pagePrompt {
	return cmp.Or(d.After, &Budgets{Pack: d.Pack, Encoding: d.Encoding}).withChange(d)
}

func (b *Budgets) withChange(d *Diff) pagePrompt {
	p := pagePrompt{Subject: "Pack " + b.Pack + ", with tokens counted in " + table.Encoding(b.Encoding, b.Estimate), Diff: d, Lint: b.Lint, Unreached: b.unreached, Notes: b.Notes}
	for _, skip := range b.Skipped {
		p.Notes = append(p.Notes, "budget "+skip.ID+" was skipped: "+skip.Reason)
	}
	added := map[string]bool{}
	if d != nil {
		p.Subject, p.Notes = p.Subject+", against "+d.Base, slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.Notes, d.Notes))))
		for line := range strings.Lines(diffLines(d.Sections, "+")) {
			added[strings.TrimSpace(line[1:])] = true
		}
	}
	for _, worst := range b.Budgets {
		p.Cards = append(p.Cards, b.card(worst, d, added))
	}
	// Of two budgets that are as tight, the one for fewer variants says more.
	slices.SortStableFunc(p.Cards, func(x, y card) int {
		return cmp.Or(cmp.Compare(table.Share(y.Gauge().Held(), y.Under), table.Share(x.Gauge().Held(), x.Under)), b.narrowness(y.ID)-b.narrowness(x.ID))
	})
	p.Verdict, p.Fails = verdict(p.Cards, b.Lint)
	if len(b.Channels) > 1 {
		p.Toggle = b.pack.Leading().Name
		options := slices.SortedStableFunc(slices.Values(b.Channels), func(x, y OptionWorst) int { return y.Chars - x.Chars })
		for _, option := range options {
			p.Options = append(p.Options, optionBar{option, options[0].Chars})
		}
	}
	return p
}

func (b *Budgets) narrowness(id string) int {
	if i := slices.IndexFunc(b.pack.Budgets, func(budget builder.Budget) bool { return budget.ID == id }); i >= 0 {
		return len(b.pack.Budgets[i].When)
	}
	return 0
}

func verdict(cards []card, result *lint.Result) (words string, fails bool) {
	switch {
	case len(cards) == 0 || cards[0].Under == 0:
		words = "No limit is set for this prompt."
	case cards[0].Gauge().Over():
		words, fails = fmt.Sprintf("Too large: “%s” is %s.", cards[0].Title, cards[0].Standing), true
	case cards[0].Exhaustive != nil:
		words = fmt.Sprintf("Every variant that was tried fits. The tightest budget, “%s”, %s.", cards[0].Title, cards[0].Standing)
	default:
		words = fmt.Sprintf("The prompt fits. Its tightest budget, “%s”, %s.", cards[0].Title, cards[0].Standing)
	}
	if result != nil && !result.OK && !fails {
		return words + " But the check fails: see the findings.", true
	}
	return words, fails
}

func (b *Budgets) card(worst WorstCase, d *Diff, added map[string]bool) card {
	gauge := worst.Gauge()
	c := card{WorstCase: worst, Title: inFile(worst.ID, worst.File), Setting: b.pack.Describe(worst.Variant), Scale: max(worst.Under, gauge.Held())}
	c.Rows = slices.DeleteFunc(worst.rows(), func(r row) bool { return r.Outside })
	switch {
	case worst.Under == 0:
		c.Standing = "has no limit"
	case gauge.Held() == worst.Under:
		c.Standing = "at its limit, which it must stay under"
	case gauge.Over():
		c.Standing = amount(gauge.Held()-worst.Under, gauge.UnitName()) + " over its limit"
	case gauge.Searched:
		c.Standing = "has at most " + amount(worst.Headroom, gauge.UnitName()) + " to spare"
	default:
		c.Standing = "has " + amount(worst.Headroom, gauge.UnitName()) + " to spare"
	}
	if d != nil {
		c.Change = d.changeOf(worst)
	}
	for _, section := range worst.texts {
		c.Texts = append(c.Texts, markedText{section.id, section.mark(added)})
	}
	return c
}

var singular = strings.NewReplacer("chars", "char", "bytes", "byte", "tokens", "token")

// amount words a count of a budget's unit, whose name may not end in the noun: "1 claude token (request)".
func amount(n int, unit string) string {
	if n == 1 {
		unit = singular.Replace(unit)
	}
	return text.Number(n) + " " + unit
}

func (d *Diff) changeOf(worst WorstCase) string {
	i := slices.IndexFunc(d.Budgets, func(b BudgetChange) bool { return b.ID == worst.ID && b.Unit == worst.Unit && b.File == worst.File })
	if i < 0 {
		return ""
	}
	change, words := d.Budgets[i], "This change leaves its size as it was"
	if by := change.After - change.Before; by != 0 {
		words = fmt.Sprintf("This change takes it from %s to %s, by %s (%s)", text.Number(change.Before), text.Number(change.After), text.Signed(by), change.movers())
	}
	if change.UnderBefore != change.Under && change.UnderBefore > 0 {
		words += fmt.Sprintf(", and moves the limit from %s", text.Number(change.UnderBefore))
	}
	return words + "."
}

// mark leaves a section that holds a secret unmarked, since masking moves its text.
func (s markedSection) mark(added map[string]bool) (parts []marked) {
	if masked := lint.Mask(s.text.Text, s.secrets...); masked != s.text.Text {
		return []marked{{Text: masked}}
	}
	classes := make([]string, len(s.text.Text))
	paint := func(start, end int, class string) {
		for i := start; i < end; i++ {
			classes[i] = class
		}
	}
	for line := range text.Lines(s.text.Text) {
		if words := strings.TrimSpace(line.Text); words != "" && added[words] {
			paint(line.Start, line.End(), "new")
		}
	}
	for _, span := range s.text.Spans {
		if span.Param != "" && classes[min(span.Start, len(classes)-1)] == "" && (span.End-span.Start < len(classes) || !span.Copied) && !isAuthors(span) {
			paint(span.Start, span.End, "value")
		}
	}
	for _, at := range s.filler {
		paint(at[0], at[1], "filler")
	}
	for start, end := 0, 1; start < len(classes); end++ {
		if end == len(classes) || classes[end] != classes[start] {
			parts, start = append(parts, marked{classes[start], s.text.Text[start:end]}), end
		}
	}
	return parts
}

// isAuthors is true of a value that comes from a text file of the pack, as hints do.
func isAuthors(span text.Span) bool {
	return span.From.File != nil && strings.HasSuffix(span.From.File.Name, ".md")
}

func diffMarks(unified string) (lines []marked) {
	for line := range strings.Lines(unified) {
		switch label, isLabel := strings.CutPrefix(line, "+++ after: "); {
		case isLabel:
			lines = append(lines, marked{"label", label})
		case !strings.HasPrefix(line, "--- before: ") && !strings.HasPrefix(line, "@@"):
			lines = append(lines, marked{map[byte]string{'+': "new", '-': "gone"}[line[0]], line})
		}
	}
	return lines
}
